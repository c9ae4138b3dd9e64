//! `cardwright balance`

use cardwright::packs::Packs;
use cardwright_lab::{Balance, Docket, Subject};

use super::{Result, budget, games, report};

#[derive(clap::Args)]
pub struct Args {
    /// The cards to judge [default: those that the last pack declares or patches]
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    /// The bot that plays every seat [default: planner]
    #[arg(long, value_name = "NAME")]
    bots: Option<String>,
    /// The points of win rate that a copy may gain or lose, and be fair
    #[arg(long, value_name = "POINTS", default_value_t = Docket::default().margin * 100.0, value_parser = points)]
    margin: f64,
    /// Compare every card with others of its cost, even one that has an earlier form or a twin
    #[arg(long)]
    pool: bool,
    #[command(flatten)]
    budget: budget::Args,
    #[command(flatten)]
    table: games::Args,
    #[command(flatten)]
    report: report::Args,
}

fn points(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.01..=100.0).contains(it))
        .ok_or("it is a number from 0.01 to 100")
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    args.report.check()?;
    let subject = Subject::new(packs.sources()?, |_| Ok(Vec::new()))?;
    let options = args.table.options(subject.pack(), args.bots.as_slice())?;
    let mut docket = Docket::default();
    (docket.cards, docket.margin) = (args.cards.clone(), args.margin / 100.0);
    docket.uses_relatives = !args.pool;
    let budget = args.budget.budget(args.table.threads());
    let (balance, progress) = budget::spend(budget, |progress| {
        Balance::judge(&subject, &docket, &options, budget, progress)
    })?;
    args.report.write(&balance, None)?;
    budget::status(&progress)
}
