//! `cardwright sim`, and all that `compare` shares with it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cardwright::packs::Packs;
use cardwright_engine::Error::Malformed;
use cardwright_engine::text::printable;
use cardwright_lab::{Axis, Budget, Experiment, Options, Results, Shard, Subject, Sweep};
use cardwright_repl::files::write_atomically;
use clap::ValueHint;

use super::games::{self, as_failure};
use super::shell::shell_word;
use super::{Result, budget, output, repl, report};

/// The most places whose script errors are saved.
const MOST_SAVED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Files, deck codes, or names of the pack's decks. One plays itself, and more than a table holds
    /// play all pairings. With none, the default decks keep their seats
    #[arg(value_name = "DECK", value_hint = ValueHint::FilePath)]
    decks: Vec<OsString>,
    /// How many games to play in all, or in each run of a sweep [default: 1000, unless --seconds is given]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Play no more games than fit in this time
    #[arg(long, value_name = "N", value_parser = budget::seconds, conflicts_with = "shard")]
    seconds: Option<std::time::Duration>,
    /// One run for each value of a setting or of Card.stat: NAME=3..6 or NAME=a,b. It may be given twice
    #[arg(long, value_name = "NAME=VALUES", conflicts_with_all = ["open", "record", "profile"])]
    sweep: Vec<Axis>,
    /// Also count the games apart by a fact of their set-up: whether this card is in the game, or an expression
    #[arg(long, value_name = "CARD_OR_EXPRESSION")]
    split: Option<String>,
    /// A bot for each deck or seat: random, greedy, planner, mcts, trained:FILE, one that the pack
    /// declares, or one with a budget such as mcts:2000. Fewer repeat [default: random]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    bots: Vec<String>,
    /// Have the bots change seats from game to game, even though no decks are given
    #[arg(long)]
    rotate: bool,
    #[command(flatten)]
    table: games::Args,
    /// Play only the I-th of N parts, and print it for `cardwright merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["csv", "html", "all"])]
    shard: Option<Shard>,
    /// Instead of playing them all, open this game in the REPL. They count from 1
    #[arg(long, value_name = "GAME", conflicts_with_all = ["output", "shard"])]
    open: Option<u64>,
    /// Instead of playing them all, print this game as a scenario
    #[arg(long, value_name = "GAME", conflicts_with_all = ["output", "shard", "open"])]
    record: Option<u64>,
    /// Also tell which closures and functions the time goes to, by file and line
    #[arg(long, conflicts_with_all = ["shard", "open", "record"])]
    profile: bool,
    /// Where games that end in a script error are saved
    #[arg(long, value_name = "DIR", default_value = "failed-games", value_hint = ValueHint::DirPath)]
    failures: PathBuf,
    #[command(flatten)]
    report: report::Args,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    play(args, packs, None)
}

pub fn play(args: &Args, packs: &Packs, patched: Option<&Packs>) -> Result {
    args.report.check()?;
    let subject = Subject::new(packs.sources()?, |pack| games::decks(&args.decks, pack))?;
    let patched_subject = patched.map(|patched| {
        let patches = patched.arguments().skip(packs.arguments().count());
        let patches: Vec<String> = patches.map(|patch| patch.display().to_string()).collect();
        Subject::new(patched.sources()?, |pack| {
            games::decks(&args.decks, pack).map_err(|error| {
                let patches = patches.join(", ");
                Malformed(format!(
                    "a deck is legal without the patch {patches}, but not with it:\n{error}"
                ))
            })
        })
    });
    let mut options = args.table.options(subject.pack(), &args.bots)?;
    (options.rotate, options.split) = (args.rotate, args.split.clone());
    options.games =
        args.games.or(args.seconds.map(|_| Options::WITHOUT_END)).unwrap_or(options.games);
    // A game does not depend on how many others there are, so `--games` need not be given again.
    options.games = options.games.max(args.open.or(args.record).unwrap_or(0));
    let timed = |subject: Subject| if args.profile { subject.profiled() } else { subject };
    let patched_subject = patched_subject.transpose()?.map(timed);
    output::warnings(patched_subject.as_ref().unwrap_or(&subject).pack());
    let sweep = Sweep::new(&timed(subject), patched_subject.as_ref(), &args.sweep, &options);
    let sweep = sweep.map_err(as_failure)?;
    let experiment = &sweep.runs()[0];

    if let Some(number) = args.open.or(args.record) {
        let commands = experiment
            .scenario(number, patched.is_some(), &deck_words(args))
            .map_err(as_failure)?;
        return match patched.unwrap_or(packs) {
            packs if args.open.is_some() => repl::replay(commands, packs),
            packs => output::print(scenario(args, number, &commands, packs)),
        };
    }
    if options.games < experiment.games_in_a_round() && args.decks.len() > 2 {
        output::note(format_args!(
            "note: it takes {} games for all these decks to meet from every seat",
            experiment.games_in_a_round()
        ));
    }
    let (mut budget, games) = (Budget::default(), experiment.games(args.shard));
    budget.games = Some(games.saturating_mul(sweep.runs().len() as u64));
    (budget.time, budget.threads) = (args.seconds, args.table.threads());
    let (runs, progress) =
        budget::spend(budget, |progress| sweep.run(args.shard, budget, progress))?;
    let written = if args.shard.is_some() {
        runs.iter().try_for_each(|results| output::json(&results.as_shard()))
    } else {
        args.report.write_runs(&runs, experiment.profile(patched.is_some(), progress.finished()))
    };
    // In a sweep, those of the first run that has any.
    let has_failed =
        |results: &Results| [false, true].iter().any(|&it| !results.failures(it).is_empty());
    if let Some((experiment, results)) = sweep.runs().iter().zip(&runs).find(|it| has_failed(it.1))
    {
        for (is_patched, packs) in
            [(false, packs)].into_iter().chain(patched.map(|packs| (true, packs)))
        {
            save_failures(experiment, results, is_patched, args, packs)?;
        }
    }
    written.and_then(|()| runs.iter().try_for_each(report::status))
}

/// Saves the first game that failed at each place.
fn save_failures(
    experiment: &Experiment,
    results: &Results,
    patched: bool,
    args: &Args,
    packs: &Packs,
) -> Result {
    for failed in results.failures(patched).iter().take(MOST_SAVED) {
        let (number, folder) = (failed.first_game, &args.failures);
        let path = folder.join(format!(
            "seed-{}-game-{number}{}.scenario",
            args.table.seed,
            if patched { "-patched" } else { "" }
        ));
        let commands = experiment.scenario(number, patched, &deck_words(args))?;
        super::folders::create_folder(folder)?;
        let mut packs = packs.clone();
        if let Some(script) = experiment.sweep_script() {
            write_atomically(&path.with_extension("rhai"), script)?;
            packs = packs.with(path.with_extension("rhai"))?;
        }
        let packs = &packs;
        write_atomically(&path, scenario(args, number, &commands, packs))?;
        let cause = failed.error.lines().next().unwrap_or_default();
        output::note(format_args!(
            "error in game {number}: {cause}\n  to see it again: cardwright run {}{}",
            shell_word(&path),
            pack_flags(packs)
        ));
    }
    Ok(())
}

fn scenario(args: &Args, number: u64, commands: &[String], packs: &Packs) -> String {
    let how = format!("# cardwright run FILE{}", pack_flags(packs)).replace('\n', " ");
    printable(&format!(
        "{how}\nscenario game {number} of seed {}\n{}\n",
        args.table.seed,
        commands.join("\n")
    ))
}

/// The decks as a scenario in any folder can name them.
fn deck_words(args: &Args) -> Vec<String> {
    let whole_path =
        |deck: &OsString| Path::new(deck).canonicalize().ok().filter(|path| path.is_file());
    args.decks
        .iter()
        .map(|deck| {
            whole_path(deck).map_or_else(
                || deck.to_string_lossy().into_owned(),
                |path| path.display().to_string(),
            )
        })
        .collect()
}

fn pack_flags(packs: &Packs) -> String {
    packs.arguments().map(|pack| format!(" --pack {}", shell_word(pack))).collect()
}
