//! Several runs side by side: those of a sweep, or the parts of a split.

use super::document::{Document, Findings, Part};
use super::sheets::Sheet;
use super::wording::{self, NONE, count, interval, points, rate, whole};
use super::{charts, csv};
use crate::report::{Estimate, Figures};
use crate::{Report, SweepReport};

/// A report, with the values that set it apart.
type Run<'a> = (Vec<String>, &'a Report);

/// A row for each run and deck, under the `names` of what differs.
pub fn sheet(title: &str, names: &[&str], runs: &[Run]) -> Sheet {
    let has = |test: &dyn Fn(&Figures) -> bool| runs.iter().any(|run| test(&run.1.figures));
    let has_scores = has(&|it| it.decks.iter().any(|deck| deck.score.is_some()));
    let has_first = has(&|it| it.first_player_advantage.is_some());
    let length = runs.iter().find_map(|run| run.1.figures.length.as_ref()).map(|it| it.heading());
    let who = if runs.iter().any(|run| run.1.rotated) { "<Deck" } else { "<Seat" };
    let names: Vec<String> = names.iter().map(|name| format!("<{name}")).collect();
    let mut columns: Vec<&str> = names.iter().map(String::as_str).collect();
    columns.push("Games");
    columns.extend(length.as_deref().into_iter().chain(has_first.then_some("Going first")));
    let of_run = columns.len();
    columns
        .extend([who, "Win rate", "95% interval"].into_iter().chain(has_scores.then_some("Score")));
    let mean =
        |it: Option<Estimate>| it.map_or_else(|| NONE.to_owned(), |it| format!("{:.1}", it.value));
    let rows = runs.iter().flat_map(|(values, Report { figures, .. })| {
        let mut run = values.clone();
        run.push(whole(figures.games));
        run.extend(length.is_some().then(|| mean(figures.length.as_ref().map(|it| it.mean))));
        run.extend(has_first.then(|| points(figures.first_player_advantage)[0].clone()));
        figures.decks.iter().enumerate().map(move |(index, deck)| {
            let mut row = if index == 0 { run.clone() } else { vec![String::new(); of_run] };
            row.extend([deck.name.clone(), rate(deck.win_rate), interval(deck.win_rate)]);
            row.extend(has_scores.then(|| mean(deck.score.map(|it| it.mean))));
            row
        })
    });
    Sheet::new(title, &columns, rows)
}

/// Each deck's win rate from run to run.
pub fn chart(axis: &str, runs: &[Run]) -> maud::Markup {
    let labels: Vec<String> = runs.iter().map(|run| run.0.join(", ")).collect();
    let decks = runs.first().map_or(&[][..], |run| &run.1.figures.decks);
    let series = decks.iter().enumerate().map(|(index, deck)| {
        let rates =
            runs.iter().map(|run| run.1.figures.decks.get(index).and_then(|it| it.win_rate));
        (deck.name.as_str(), rates.collect())
    });
    charts::rates(axis, &labels, &series.collect::<Vec<_>>())
}

impl Report {
    pub(super) fn split_runs(&self) -> Option<(&str, Vec<Run<'_>>)> {
        let split = self.split.as_ref()?;
        Some((
            &split.by,
            split.groups.iter().map(|it| (vec![it.value.clone()], &it.report)).collect(),
        ))
    }
}

impl SweepReport {
    fn document(&self, all: bool) -> Document {
        let runs: Vec<_> = self.runs.iter().map(|run| (run.values.clone(), &run.report)).collect();
        let names: Vec<&str> = self.swept.iter().map(String::as_str).collect();
        let Some((_, first)) = runs.first() else { return Document::default() };
        let games = runs.iter().map(|run| run.1.figures.games).sum();
        let heading = format!(
            "{} of {}, for each {}",
            count(first.figures.games, "game"),
            self.packs.join(" + "),
            names.join(" and ")
        );
        let mut lines = vec![
            wording::spent(first.seed, games, self.seconds),
            "Every run has the same seeds.".to_owned(),
        ];
        lines.extend(
            runs.iter()
                .any(|run| run.1.interrupted)
                .then(|| "Interrupted: these are the games that had finished.".to_owned()),
        );
        let mut parts = vec![Part::Sheet(
            sheet("Win rates", &names, &runs),
            Some(chart(&names.join(", "), &runs)),
        )];
        for (values, report) in &runs {
            let label: Vec<_> =
                names.iter().zip(values).map(|(name, value)| format!("{name}={value}")).collect();
            let label = label.join(", ");
            let errors = wording::failures(report).into_iter();
            parts.extend(errors.map(|(heading, error)| {
                Part::Listing(format!("With {label}, {heading}"), error.to_owned())
            }));
            parts.extend(all.then(|| Part::Listing(format!("With {label}"), report.table(true))));
        }
        Document { heading, lines, parts }
    }
}

impl Findings for SweepReport {
    fn table(&self, all: bool) -> String {
        self.document(all).text()
    }

    fn csv(&self) -> String {
        let mut rows = csv::Rows::default();
        for run in &self.runs {
            let label =
                self.swept.iter().zip(&run.values).map(|(name, value)| format!("{name}={value}"));
            rows.report(&label.collect::<Vec<_>>().join(" "), &run.report);
        }
        rows.finish()
    }

    fn html(&self) -> String {
        self.document(false).html()
    }
}
