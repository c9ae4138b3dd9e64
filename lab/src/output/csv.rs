//! A report for a spreadsheet: one figure a row.

use cardwright_engine::text::{as_cell, printable};
use serde::Serialize;

use crate::Report;
use crate::report::{Estimate, Figures};

#[derive(Default, Serialize)]
struct Row {
    /// `base`, `patched` or `change`; or which run of a sweep, or which part of a split.
    run: String,
    measure: String,
    deck: String,
    /// The other deck, the seat, the card or the number of turns.
    item: String,
    value: String,
    low: String,
    high: String,
    games: Option<u64>,
    verdict: String,
}

pub struct Rows {
    run: String,
    rows: Vec<Row>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { run: "base".to_owned(), rows: Vec::new() }
    }
}

impl Report {
    /// The report as CSV, with a header. No name in it can be taken for a formula.
    pub fn csv(&self) -> String {
        let mut rows = Rows::default();
        rows.report("", self);
        rows.finish()
    }
}

pub fn written(rows: impl IntoIterator<Item = impl Serialize>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| writer.serialize(row))
        .expect("rows of plain fields can be written to memory");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

impl Rows {
    pub fn finish(self) -> String {
        written(self.rows)
    }

    /// `label` says which of several it is, if it is not alone.
    pub fn report(&mut self, label: &str, report: &Report) {
        let run = |kind: &str| as_text(format!("{label} {kind}").trim());
        self.run = run(if label.is_empty() { "base" } else { "" });
        self.figures(&report.figures);
        if let Some(comparison) = &report.comparison {
            self.run = run("patched");
            self.figures(&comparison.patched);
            self.run = run("change");
            for change in &comparison.changes {
                let [deck, item] =
                    [&change.deck, &change.item].map(|it| it.as_deref().unwrap_or_default());
                let row = self.estimated(&word(change.measure), deck, item, change.change);
                self.rows.push(Row { verdict: word(change.verdict), ..row });
            }
        }
        for (by, runs) in report.split_runs().iter() {
            runs.iter().for_each(|(value, part)| {
                self.report(format!("{label} {by}={}", value[0]).trim(), part)
            });
        }
    }

    /// An estimate about a card, with a verdict.
    pub fn judged(
        &mut self,
        measure: &str,
        card: &str,
        estimate: Option<Estimate>,
        verdict: String,
    ) {
        let row = estimate.map_or_else(
            || self.row(measure, "", card, String::new()),
            |it| self.estimated(measure, "", card, it),
        );
        self.rows.push(Row { verdict, ..row });
    }

    fn row(&self, measure: &str, deck: &str, item: &str, value: String) -> Row {
        Row {
            run: self.run.clone(),
            measure: measure.to_owned(),
            deck: as_text(deck),
            item: as_text(item),
            value,
            ..Row::default()
        }
    }

    fn estimated(
        &self,
        measure: &str,
        deck: &str,
        item: &str,
        Estimate { value, low, high, games }: Estimate,
    ) -> Row {
        Row {
            low: decimal(low),
            high: decimal(high),
            games: Some(games),
            ..self.row(measure, deck, item, decimal(value))
        }
    }

    pub fn plain(&mut self, measure: &str, deck: &str, item: &str, value: impl ToString) {
        self.rows.push(self.row(measure, deck, item, value.to_string()));
    }

    pub fn estimate(&mut self, measure: &str, deck: &str, item: &str, estimate: Option<Estimate>) {
        let row = estimate.map(|estimate| self.estimated(measure, deck, item, estimate));
        self.rows.extend(row);
    }

    fn figures(&mut self, figures: &Figures) {
        for (measure, count) in [
            ("games", figures.games),
            ("draws", figures.draws),
            ("errors", figures.errors),
            ("moves", figures.moves),
        ] {
            self.plain(measure, "", "", count);
        }
        for (measure, count) in [("losses", figures.losses), ("scored", figures.scored)] {
            if count > 0 {
                self.plain(measure, "", "", count);
            }
        }
        figures.endings.iter().for_each(|it| self.estimate("ending", "", &it.reason, it.share));
        self.estimate("first_player_advantage", "", "", figures.first_player_advantage);
        figures
            .seats
            .iter()
            .for_each(|seat| self.estimate("seat_win_rate", "", &seat.name, seat.win_rate));
        for ((deck, wins), matchups) in figures.decks.iter().zip(&figures.wins).zip(&figures.matrix)
        {
            let name = &deck.name;
            self.plain("wins", name, "", wins);
            for (measure, rate) in [
                ("win_rate", deck.win_rate),
                ("going_first", deck.going_first),
                ("going_later", deck.going_later),
            ] {
                self.estimate(measure, name, "", rate);
            }
            figures
                .decks
                .iter()
                .zip(matchups)
                .for_each(|(other, &rate)| self.estimate("matchup", name, &other.name, rate));
            let measures =
                deck.measures.iter().map(|(item, spread)| ("measure", item.as_str(), spread));
            for (measure, item, spread) in
                deck.score.iter().map(|it| ("score", "", it)).chain(measures)
            {
                self.estimate(measure, name, item, Some(spread.mean));
                for (part, value) in [
                    ("deviation", spread.deviation),
                    ("lowest", spread.lowest),
                    ("highest", spread.highest),
                ] {
                    self.plain(&format!("{measure}_{part}"), name, item, decimal(value));
                }
            }
            for card in &deck.cards {
                self.estimate("drawn", name, &card.name, card.drawn);
                self.estimate("played", name, &card.name, card.played);
                self.plain("plays_per_game", name, &card.name, decimal(card.plays_per_game));
                self.estimate("win_rate_when_drawn", name, &card.name, card.win_rate_when_drawn);
                self.estimate("win_rate_when_played", name, &card.name, card.win_rate_when_played);
                self.estimate("impact", name, &card.name, card.impact);
                if card.unplayed {
                    self.rows.push(self.row("impact", name, &card.name, String::new()));
                }
                if let Some(row) = self.rows.last_mut().filter(|_| card.clear || card.unplayed) {
                    row.verdict = if card.clear { "clear" } else { "unplayed" }.to_owned();
                }
                if let Some(it) = &card.taking {
                    self.estimate("taken", name, &card.name, it.taken);
                    self.estimate("taken_when_offered", name, &card.name, it.taken_when_offered);
                    self.plain("copies_per_game", name, &card.name, decimal(it.copies_per_game));
                    it.first_turn.iter().for_each(|&turn| {
                        self.plain("first_turn", name, &card.name, decimal(turn))
                    });
                    self.estimate("win_rate_when_taken", name, &card.name, it.win_rate_when_taken);
                }
            }
        }
        if let Some(length) = &figures.length {
            match length.unit.as_str() {
                "turn" => self.estimate("turns", "", "", Some(length.mean)),
                unit => self.estimate("rounds", "", unit, Some(length.mean)),
            }
            (length.shortest..).zip(&length.histogram).for_each(|(turns, games)| {
                self.plain("games_of_length", "", &turns.to_string(), games)
            });
        }
    }
}

fn decimal(number: f64) -> String {
    format!("{number:.5}")
}

/// A variant's name as it is in JSON.
pub fn word(variant: impl Serialize) -> String {
    serde_json::to_value(variant)
        .ok()
        .and_then(|word| word.as_str().map(str::to_owned))
        .unwrap_or_default()
}

/// A name that no spreadsheet runs as a formula, even one that splits rows at semicolons.
pub fn as_text(name: &str) -> String {
    as_cell(&printable(name).replace('\n', " "))
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn a_name_is_never_a_formula() {
        assert_eq!(
            ["=1+1", " @SUM(A1)", "-2", "\t+x", "a;=1", "a\n=1"].map(as_text),
            ["'=1+1", "' @SUM(A1)", "'-2", "' +x", "a;'=1", "a =1"]
        );
        assert_eq!(as_text("Two-Headed Ogre"), "Two-Headed Ogre");
    }
}
