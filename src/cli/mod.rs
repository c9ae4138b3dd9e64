//! The command line: one file for each subcommand, each with its `Args` and its `run`, and what they share.

mod balance;
mod budget;
mod cards;
mod check;
mod combos;
mod compare;
mod completions;
mod deck;
mod definitions;
mod disk;
mod export;
mod failure;
mod folders;
mod games;
mod help;
mod lsp;
mod merge;
mod new;
mod optimize;
mod output;
mod print;
mod repl;
mod report;
mod run;
mod serve;
mod shell;
mod sim;
mod table;
mod test;
mod train;

use std::path::PathBuf;
use std::process::ExitCode;

use cardwright::packs::{self, DEFAULT, Packs};
use cardwright_engine::script_thread;
use clap::{Command as Parser, CommandFactory, FromArgMatches, Subcommand, ValueHint};
use failure::{Failure, Result};

/// Write cards and whole games in Rhai, then play, debug and simulate them.
///
/// With no command, opens the REPL.
#[derive(clap::Parser)]
#[command(name = "cardwright", version, max_term_width = 100)]
struct Cli {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    repl: repl::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Args)]
struct PackArgs {
    /// A built-in pack (such as classic or hearts), a folder, a .rhai file or a sheet. Repeat it to add to
    /// or override earlier ones; one with no game.rhai adds to classic
    #[arg(long, value_name = "NAME_OR_PATH", value_hint = ValueHint::AnyPath)]
    pack: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a browser, against bots or with friends
    Table(table::Args),
    /// Run REPL commands from a file, up to the first failure
    Run(run::Args),
    /// Run scenarios and compare their traces with stored snapshots
    Test(test::Args),
    /// Find the mistakes in a pack without anyone playing it
    Check(check::Args),
    /// Have bots play many games, and report win rates and cards' impacts
    Sim(sim::Args),
    /// Play the same games without and with a patch, and compare them
    Compare(compare::Args),
    /// Find the cards that are too strong or weak, and suggest costs
    Balance(balance::Args),
    /// Search for a better deck, and print it as a list
    Optimize(optimize::Args),
    /// Search for endless loops and one-turn kills
    Combos(combos::Args),
    /// Teach a bot to play the pack, by self-play
    Train(train::Args),
    /// Add up the shards of a sim or compare
    Merge(merge::Args),
    /// Host games in JSON lines on standard input and output
    Serve(serve::Args),
    /// List the cards
    Cards(cards::Args),
    /// Draw the cards as a PDF, as pictures, or for Tabletop Simulator
    Print(print::Args),
    /// Read and validate a deck
    Deck(deck::Args),
    /// Write a working game, or a set of cards, to start from
    New(new::Args),
    /// Copy a built-in pack out for editing
    Export(export::Args),
    /// Be an editor's language server for scripts, scenarios and decks
    Lsp(lsp::Args),
    /// Write Rhai definitions of the pack's functions and properties
    Definitions(definitions::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn dispatch(command: Option<Command>, repl: repl::Args, packs: &Packs) -> Result {
    match command {
        None => repl::run(repl, packs),
        Some(_) if repl != repl::Args::default() => {
            Err(Failure::Usage("the options of the REPL go with no command".to_owned()))
        }
        Some(Command::Table(args)) => table::run(args, packs),
        Some(Command::Run(args)) => run::run(&args, packs),
        Some(Command::Test(args)) => test::run(&args, packs),
        Some(Command::Sim(args)) => sim::run(&args, packs),
        Some(Command::Compare(args)) => compare::run(&args, packs),
        Some(Command::Balance(args)) => balance::run(&args, packs),
        Some(Command::Optimize(args)) => optimize::run(&args, packs),
        Some(Command::Combos(args)) => combos::run(&args, packs),
        Some(Command::Train(args)) => train::run(&args, packs),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Check(args)) => check::run(&args, packs),
        Some(Command::Serve(args)) => serve::run(&args, packs),
        Some(Command::Cards(args)) => cards::run(&args, packs),
        Some(Command::Print(args)) => print::run(&args, packs),
        Some(Command::Deck(args)) => deck::run(&args, packs),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Lsp(_)) => lsp::run(packs),
        Some(Command::Definitions(args)) => definitions::run(&args, packs),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}

pub fn main() -> ExitCode {
    let matches = parser().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let later = matches.subcommand().and_then(|(_, matches)| matches.get_many::<PathBuf>("pack"));
    let packs: Vec<PathBuf> =
        cli.packs.pack.iter().chain(later.into_iter().flatten()).cloned().collect();

    let plays = !matches!(
        matches.subcommand_name(),
        Some("new" | "export" | "merge" | "lsp" | "completions")
    );
    if plays
        && packs.is_empty()
        && let Some(folder) = passed_over_game()
    {
        let folder = shell::pack_argument(&folder);
        output::note(format_args!(
            "note: this is {DEFAULT}; to use the game in a folder, give --pack {folder}"
        ));
    }

    let work = move || dispatch(cli.command, cli.repl, &Packs::resolve(packs)?);
    let result = match script_thread().name("main".to_owned()).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(error.into()),
    };
    result.map_or_else(|failure: Failure| failure.report(), |()| ExitCode::SUCCESS)
}

/// A game's folder that is named on the command line, or else worked in, and so was probably meant.
fn passed_over_game() -> Option<PathBuf> {
    let folders = std::env::args_os().skip(1).map(PathBuf::from).chain([".".into()]);
    let is_other = |folder: &PathBuf| !folder.canonicalize().is_ok_and(|it| it.ends_with(DEFAULT));
    folders.filter(|folder| packs::has_game(folder)).find(is_other)
}

/// Every subcommand gets its own `--pack`. With clap's `global`, those after the subcommand would
/// replace those before it.
fn parser() -> Parser {
    let parser = Cli::command();
    let pack: Vec<_> =
        parser.get_arguments().filter(|arg| arg.get_id() == "pack").cloned().collect();
    help::grouped(parser.mut_subcommands(|command| command.args(&pack)))
}
