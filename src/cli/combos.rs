//! `cardwright combos`

use cardwright::packs::Packs;
use cardwright_lab::{Combos, Subject};

use super::{Result, budget, games, report};

#[derive(clap::Args)]
pub struct Args {
    /// Every combo has one of these [default: the cards that the last pack declares or patches]
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    #[command(flatten)]
    budget: budget::Args,
    #[command(flatten)]
    table: games::Args,
    #[command(flatten)]
    report: report::Args,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    args.report.check()?;
    let subject = Subject::new(packs.sources()?, |_| Ok(Vec::new()))?;
    let options = args.table.options(subject.pack(), &[])?;
    let budget = args.budget.budget(args.table.threads());
    let (combos, progress) = budget::spend(budget, |progress| {
        Combos::search(&subject, &args.cards, &options, budget, progress)
    })?;
    args.report.write(&combos, None)?;
    budget::status(&progress)
}
