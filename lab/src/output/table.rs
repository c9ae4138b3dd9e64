//! A report for a terminal.

use cardwright_engine::text::printable;

use super::document::Findings;
use super::layout::lay_out;
use super::sheets::{self, CARD_NOTE};
use super::{groups, wording};
use crate::Report;

/// With more cards than this in all, only some are shown unless all are asked for.
const MOST_CARDS: usize = 64;

impl Report {
    /// The report as plain text that is safe for a terminal. Long lists are cut short unless `all` is set.
    pub fn table(&self, all: bool) -> String {
        let mut blocks = vec![
            [wording::heading(self)]
                .into_iter()
                .chain(wording::circumstances(self))
                .collect::<Vec<_>>()
                .join("\n"),
        ];
        match &self.comparison {
            Some(comparison) => blocks.extend(sheets::changes(comparison, all).iter().map(lay_out)),
            None => blocks.extend(self.blocks(all)),
        }
        if let Some((by, runs)) = self.split_runs() {
            blocks.push(lay_out(&groups::sheet(&format!("Split by {by}"), &["Value"], &runs)));
            let each = runs.iter().filter(|_| all);
            blocks.extend(each.map(|(value, run)| {
                format!("Where {by} is {}:\n\n{}", value[0], run.table(all).trim_end())
            }));
        }
        blocks.extend(
            wording::failures(self)
                .into_iter()
                .map(|(heading, error)| format!("{heading}\n{error}")),
        );
        printable(&blocks.join("\n\n")) + "\n"
    }

    fn blocks(&self, all: bool) -> Vec<String> {
        let figures = &self.figures;
        let facts: Vec<String> = wording::facts(figures)
            .iter()
            .map(|(name, fact)| format!("{name:<13} {fact}"))
            .collect();
        let mut blocks = vec![lay_out(&sheets::standings(figures, self.rotated)), facts.join("\n")];
        blocks.extend(sheets::results(figures, self.rotated).iter().map(lay_out));
        if figures.decks.len() > figures.seats.len() && figures.seats.len() > 1 {
            blocks.push(lay_out(&sheets::matrix(figures)));
        }
        match figures.decks.iter().map(|deck| deck.cards.len()).sum() {
            0 => {}
            cards if all || cards <= MOST_CARDS => {
                blocks.extend(
                    figures
                        .decks
                        .iter()
                        .filter(|deck| !deck.cards.is_empty())
                        .map(|deck| lay_out(&sheets::cards(deck))),
                );
                blocks.push(CARD_NOTE.to_owned());
            }
            cards => {
                let lines = [lay_out(&sheets::highlights(figures))]
                    .into_iter()
                    .chain(sheets::unplayed(figures));
                blocks.push(format!(
                    "{}\n`--all` lists all {cards} cards.",
                    lines.collect::<Vec<_>>().join("\n")
                ));
            }
        }
        blocks.extend(figures.decks.iter().filter_map(sheets::takings).map(|it| lay_out(&it)));
        blocks
    }
}

impl Findings for Report {
    fn table(&self, all: bool) -> String {
        self.table(all)
    }

    fn csv(&self) -> String {
        self.csv()
    }

    fn html(&self) -> String {
        self.html()
    }
}
