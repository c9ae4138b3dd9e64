//! `cardwright train`

use std::ffi::OsString;
use std::path::PathBuf;

use cardwright::packs::Packs;
use cardwright_lab::Subject;
use cardwright_repl::files::write_atomically;
use clap::ValueHint;

use super::{Result, budget, folders, games, output};

#[derive(clap::Args)]
pub struct Args {
    /// The decks to train with [default: all of the pack's]
    #[arg(value_name = "DECK", value_hint = ValueHint::FilePath)]
    decks: Vec<OsString>,
    /// Where to write what it learns, for `--bots trained:FILE`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: PathBuf,
    #[command(flatten)]
    budget: budget::Args,
    #[command(flatten)]
    table: games::Args,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    folders::check_destination(&args.out)?;
    let subject = Subject::new(packs.sources()?, |pack| games::decks(&args.decks, pack))?;
    let options = args.table.options(subject.pack(), &[])?;
    let budget = args.budget.budget(args.table.threads());
    let (trained, progress) = budget::spend(budget, |progress| {
        cardwright_lab::train(&subject, &options, budget, progress)
    })?;
    write_atomically(&args.out, &trained.text)?;
    if let Some(error) = &trained.first_error {
        output::note(format_args!(
            "note: {} games ended in a script error. The first:\n{error}",
            trained.errors
        ));
    }
    let (file, size) = (args.out.display(), trained.text.len().div_ceil(1_000));
    output::line(format_args!(
        "Learnt from {} games in {:.1} s, with seed {}, and wrote {file} ({size} kB).\nTo play with it: --bots trained:{file}",
        trained.games, trained.seconds, options.seed
    ))?;
    budget::status(&progress)
}
