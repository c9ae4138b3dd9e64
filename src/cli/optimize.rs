//! `cardwright optimize`

use std::ffi::OsString;

use cardwright::packs::Packs;
use cardwright_lab::{Optimized, Subject};
use clap::ValueHint;

use super::{Result, budget, games, report};

#[derive(clap::Args)]
pub struct Args {
    /// The deck to start from [default: the pack's first default deck]
    #[arg(value_name = "DECK", value_hint = ValueHint::FilePath)]
    deck: Option<OsString>,
    /// A deck that it is to beat. It may be repeated [default: other forms of itself]
    #[arg(long, value_name = "DECK", requires = "deck", value_hint = ValueHint::FilePath)]
    against: Vec<OsString>,
    /// The bot that plays every seat [default: planner]
    #[arg(long, value_name = "NAME")]
    bots: Option<String>,
    #[command(flatten)]
    budget: budget::Args,
    #[command(flatten)]
    table: games::Args,
    #[command(flatten)]
    report: report::Args,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    args.report.check()?;
    let decks: Vec<OsString> = args.deck.iter().chain(&args.against).cloned().collect();
    let subject = Subject::new(packs.sources()?, |pack| games::decks(&decks, pack))?;
    let options = args.table.options(subject.pack(), args.bots.as_slice())?;
    let budget = args.budget.budget(args.table.threads());
    let (deck, progress) =
        budget::spend(budget, |progress| Optimized::search(&subject, &options, budget, progress))?;
    args.report.write(&deck, None)?;
    budget::status(&progress)
}
