//! `cardwright new`

use std::path::PathBuf;

use cardwright::packs;

use super::folders::write_folder;
use super::shell::pack_argument;
use super::{Result, output};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write, which must be new or empty
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// Write a set of cards for this built-in pack, instead of a game
    #[arg(long, value_name = "PACK", ignore_case = true, value_parser = SETS.map(|set| set.name))]
    extend: Option<String>,
    /// Start from a copy of this built-in game
    #[arg(long, value_name = "PACK", conflicts_with = "extend")]
    like: Option<String>,
}

struct Template {
    name: &'static str,
    /// Each file's path within the pack, and its text.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! template {
    ($name:literal: $($file:literal),*) => {
        template!(@all $name: $($file,)* "cards.rhai", "tests/cards.scenario", "tests/snapshots/cards.snap")
    };
    (@all $name:literal: $($file:literal),*) => {
        Template {
            name: $name,
            files: &[$(($file, include_str!(concat!("../../templates/", $name, "/", $file)))),*],
        }
    };
}

const GAME: Template = template!("game": "game.rhai", "decks/starter.txt");
const SETS: [Template; 3] = [
    template!("classic": "decks/custom-mage.txt"),
    template!("modern": "decks/custom-mage.txt"),
    template!("skirmish": "decks/custom-wildfire.txt"),
];

pub fn run(args: &Args) -> Result {
    let base = args.extend.as_ref();
    let set = base.and_then(|base| SETS.iter().find(|set| set.name.eq_ignore_ascii_case(base)));
    let files = set.unwrap_or(&GAME).files.iter();
    let files = match &args.like {
        Some(pack) => packs::built_in_files(pack)?,
        None => files.map(|(path, text)| (PathBuf::from(path), (*text).to_owned())).collect(),
    };
    write_folder(&args.dir, &files)?;

    let what = set.map_or("a game".to_owned(), |set| format!("a set of cards for {}", set.name));
    let what = args.like.as_ref().map_or(what, |pack| format!("a game like {pack}"));
    output::line(format_args!("Wrote {what} to {}:", args.dir.display()))?;
    files.iter().try_for_each(|(path, _)| output::line(format_args!("  {}", path.display())))?;

    let base =
        set.filter(|set| set.name != packs::DEFAULT).map(|set| format!("--pack {} ", set.name));
    let packs = format!("{}--pack {}", base.unwrap_or_default(), pack_argument(&args.dir));
    output::line("")?;
    output::line("Next:")?;
    output::line(format_args!(
        "  cardwright {packs}         # play it; `help` lists the commands"
    ))?;
    output::line(format_args!("  cardwright test {packs}    # run its scenarios"))?;
    output::line(format_args!("  cardwright check {packs}   # look for mistakes"))?;
    output::line(format_args!("  cardwright sim {packs}     # have bots play it"))
}
