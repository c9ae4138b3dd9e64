//! `cardwright check`

use cardwright::packs::Packs;
use cardwright_engine::text::counted;
use cardwright_engine::{CheckReport, Finding, Pack, Severity};
use serde_json::{Value, json};

use super::{Failure, Result, output};

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings for an editor: each with its file, line, column, message and suggestion
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    let report = Pack::check(&packs.sources()?);
    let errors = report.count(Severity::Error);
    let printed = if args.json { output::json(&as_json(&report)) } else { print(&report) };
    // A reader that has gone away does not make a wrong pack right.
    if errors > 0 { Err(Failure::Reported) } else { printed }
}

fn print(report: &CheckReport) -> Result {
    for Finding { severity, diagnostic, scenario, .. } in &report.findings {
        let label = if *severity == Severity::Error { "error" } else { "warning" };
        let text = diagnostic.to_string();
        let place = diagnostic.location.as_ref().map(|at| format!("{at}: ")).unwrap_or_default();
        output::line(format_args!(
            "{place}{label}: {}",
            text.strip_prefix(&place).unwrap_or(&text)
        ))?;
        if let Some(scenario) = scenario {
            output::line("  to reproduce it, give this to `cardwright run`:")?;
            scenario.lines().try_for_each(|line| output::line(format_args!("    {line}")))?;
        }
        output::line("")?;
    }
    let (errors, warnings) = (report.count(Severity::Error), report.count(Severity::Warning));
    let played = match (report.cards_played, report.games_played) {
        (0, 0) => "nothing could be played yet".to_owned(),
        (cards, games) => {
            format!("played {} and {}", counted(cards, "card"), counted(games, "random game"))
        }
    };
    match errors + warnings {
        0 => output::line(format_args!("no mistakes found; {played}")),
        _ if errors == 0 => {
            output::line(format_args!("{}; {played}", counted(warnings, "warning")))
        }
        _ if warnings == 0 => output::line(format_args!("{}; {played}", counted(errors, "error"))),
        _ => output::line(format_args!(
            "{}, {}; {played}",
            counted(errors, "error"),
            counted(warnings, "warning")
        )),
    }
}

fn as_json(report: &CheckReport) -> Value {
    let finding = |Finding { severity, diagnostic, scenario, .. }: &Finding| {
        let at = diagnostic.location.as_ref();
        json!({
            "severity": severity,
            "file": at.map(|at| &at.file),
            "line": at.map(|at| at.line),
            "column": at.map(|at| at.column),
            "span": diagnostic.span().map(|span| [span.start, span.end]),
            "source": at.map(|at| &at.source),
            "message": diagnostic.message,
            "help": diagnostic.help,
            "cards": diagnostic.cards,
            "scenario": scenario,
        })
    };
    json!({
        "errors": report.count(Severity::Error),
        "warnings": report.count(Severity::Warning),
        "cards_played": report.cards_played,
        "games_played": report.games_played,
        "findings": report.findings.iter().map(finding).collect::<Vec<_>>(),
    })
}
