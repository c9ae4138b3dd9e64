//! What the counts show. These structs are also the JSON output.

mod changes;
mod estimate;
mod impact;
#[cfg(test)]
mod interval_tests;
mod sweep;

pub(crate) use changes::{Change, Comparison, Measure, Verdict};
pub(crate) use estimate::{Estimate, z_among};
use serde::Serialize;
pub use sweep::SweepReport;

use crate::results::{CardCounts, CardsDrawn, Count, Counts, Plan, Scripts, Sums, Tally};
use crate::{FailedGames, Results};

/// Win rates and the other figures of a run, with their intervals. It serialises to the JSON output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub(crate) figures: Figures,
    pub(crate) seconds: f64,
    pub(crate) seed: u64,
    pub(crate) games_planned: u64,
    pub(crate) interrupted: bool,
    /// Whether the decks changed seats.
    pub(crate) rotated: bool,
    pub(crate) settings: std::collections::BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) comparison: Option<Comparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) split: Option<Split>,
}

/// The games again, in parts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Split {
    pub by: String,
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Group {
    pub value: String,
    #[serde(flatten)]
    pub report: Report,
}

/// For the games under one pack.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Figures {
    pub games: u64,
    pub wins: Vec<u64>,
    pub draws: u64,
    /// The solo and co-operative games that were lost, and that ended with only a score.
    pub losses: u64,
    pub scored: u64,
    pub errors: u64,
    pub moves: u64,
    pub packs: Vec<String>,
    pub decks: Vec<DeckFigures>,
    /// The win rate of each deck with each other at the table.
    pub matrix: Vec<Vec<Option<Estimate>>>,
    pub seats: Vec<SeatFigures>,
    /// The first seat's share of the games that were won, less an even share. There is none if
    /// different bots kept their seats, since it would be theirs.
    pub first_player_advantage: Option<Estimate>,
    pub length: Option<Length>,
    /// The commonest first.
    pub endings: Vec<EndingFigures>,
    pub failures: Vec<FailedGames>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct DeckFigures {
    pub name: String,
    pub bot: String,
    pub win_rate: Option<Estimate>,
    pub going_first: Option<Estimate>,
    pub going_later: Option<Estimate>,
    pub score: Option<Spread>,
    pub measures: std::collections::BTreeMap<String, Spread>,
    /// The greatest impact first.
    pub cards: Vec<CardFigures>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct SeatFigures {
    pub name: String,
    pub win_rate: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CardFigures {
    pub name: String,
    /// The shares of its deck's games in which it was drawn and played.
    pub drawn: Option<Estimate>,
    pub played: Option<Estimate>,
    pub plays_per_game: f64,
    pub win_rate_when_drawn: Option<Estimate>,
    pub win_rate_when_played: Option<Estimate>,
    /// The win rate when it was drawn, less that when it was not, with as many cards drawn.
    pub impact: Option<Estimate>,
    /// Its impact stands out even among all the report's cards.
    pub clear: bool,
    /// It was often held and hardly ever played, so it has no impact.
    pub unplayed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taking: Option<TakingFigures>,
}

/// How a card was bought or drafted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct TakingFigures {
    /// The share of its deck's games in which it was taken, and the same of those in which it could be.
    pub taken: Option<Estimate>,
    pub taken_when_offered: Option<Estimate>,
    pub copies_per_game: f64,
    /// The mean turn in which the first was taken.
    pub first_turn: Option<f64>,
    pub win_rate_when_taken: Option<Estimate>,
}

/// A mean with its interval, and how far single games lie from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Spread {
    #[serde(flatten)]
    pub mean: Estimate,
    /// The standard deviation.
    pub deviation: f64,
    pub lowest: f64,
    pub highest: f64,
}

impl Spread {
    fn new(sums: &Sums) -> Option<Self> {
        let ((sum, squares), (lowest, highest)) = (sums.totals(), sums.range()?);
        let mean = Estimate::mean(sum, squares, sums.games, 1)?;
        let variance = (squares - sum * mean.value).max(0.0) / (sums.games.max(2) - 1) as f64;
        Some(Self { mean, deviation: variance.sqrt(), lowest, highest })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct EndingFigures {
    pub reason: String,
    pub games: u64,
    pub share: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Length {
    /// `turn`, or what the game calls a round.
    pub unit: String,
    pub mean: Estimate,
    pub median: usize,
    pub shortest: usize,
    pub longest: usize,
    /// The number of games of each length from the shortest to the longest.
    pub histogram: Vec<u64>,
}

impl Report {
    /// Works out the figures.
    pub fn new(results: &Results) -> Self {
        let Results { plan, counts, seconds, .. } = results;
        let report = |counts| Self::of(plan, counts, *seconds, !results.is_complete());
        let mut groups: Vec<_> = counts
            .groups
            .iter()
            .map(|(value, counts)| Group { value: value.clone(), report: report(counts) })
            .collect();
        groups.sort_by_key(|group| group.value.parse::<i64>().ok());
        Self { split: plan.split.clone().map(|by| Split { by, groups }), ..report(counts) }
    }

    fn of(plan: &Plan, counts: &Counts, seconds: f64, interrupted: bool) -> Self {
        let patched = counts.patched.as_ref().zip(plan.patched_scripts.as_ref());
        Self {
            figures: Figures::new(plan, &plan.scripts, &counts.tally),
            seconds,
            split: None,
            seed: plan.seed,
            games_planned: plan.games,
            interrupted,
            rotated: plan.rotates,
            settings: plan.settings.iter().cloned().collect(),
            comparison: patched.map(|(patched, scripts)| {
                Comparison::new(plan, Figures::new(plan, scripts, &patched.tally), &patched.pairs)
            }),
        }
    }
}

impl Figures {
    fn new(plan: &Plan, scripts: &Scripts, tally: &Tally) -> Self {
        let finished = tally.games.saturating_sub(tally.errors);
        let seat = |(name, &wins): (&String, &u64)| SeatFigures {
            name: name.clone(),
            win_rate: Estimate::share(wins, finished),
        };
        let is_fair = plan.rotates || plan.entrants.iter().all(|it| it.bot == plan.entrants[0].bot);
        let first_share = Estimate::share(tally.seat_wins[0], tally.won())
            .filter(|_| tally.together == 0 && is_fair);
        let mut decks: Vec<_> = (0..plan.entrants.len())
            .map(|entrant| DeckFigures::new(plan, tally, entrant))
            .collect();
        let scored =
            decks.iter().flat_map(|deck| &deck.cards).filter(|it| it.impact.is_some()).count();
        for card in decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            card.clear = card.impact.is_some_and(|impact| impact.stands_out(scored));
        }
        let winners = 1.0 + tally.shared_wins as f64 / tally.won().max(1) as f64;
        let ending = |(reason, &games): (&String, &u64)| EndingFigures {
            reason: reason.clone(),
            games,
            share: Estimate::share(games, finished),
        };
        let mut endings: Vec<_> = tally.endings.0.iter().map(ending).collect();
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.games));
        Self {
            games: tally.games,
            wins: tally.wins.clone(),
            draws: tally.draws,
            losses: tally.losses,
            scored: tally.scored,
            endings,
            errors: tally.errors,
            moves: tally.moves,
            packs: scripts.packs.clone(),
            decks,
            matrix: tally
                .matchups
                .iter()
                .map(|row| row.iter().copied().map(Estimate::win_rate).collect())
                .collect(),
            seats: plan.seats.iter().zip(&tally.seat_wins).map(seat).collect(),
            first_player_advantage: first_share
                .filter(|_| plan.seats.len() > 1)
                .map(|share| share.shifted(-winners / plan.seats.len() as f64)),
            length: Length::new(&tally.lengths, finished, plan.unit.as_deref().unwrap_or("turn")),
            failures: tally.failures.0.clone(),
        }
    }
}

/// The games in `all` that are not in `some`.
fn other_games(all: Count, some: Count) -> Count {
    Count { wins: all.wins.saturating_sub(some.wins), games: all.games.saturating_sub(some.games) }
}

impl DeckFigures {
    fn new(plan: &Plan, tally: &Tally, entrant: usize) -> Self {
        let all = Count { wins: tally.wins[entrant], games: tally.finished[entrant] };
        let any =
            |test: fn(&CardCounts) -> bool| tally.cards.iter().flat_map(|it| it.values()).any(test);
        let known = (any(|it| it.plays > 0), any(|it| it.taking.passed_over > 0));
        let mut cards: Vec<_> = tally.cards[entrant]
            .iter()
            .map(|(name, counts)| {
                CardFigures::new(name, counts, all, &tally.cards_drawn[entrant], known)
            })
            .collect();
        let impact =
            |card: &CardFigures| card.impact.map_or(f64::NEG_INFINITY, |impact| impact.value);
        cards.sort_by(|a, b| impact(b).total_cmp(&impact(a)));
        let measures = tally.measures.iter();
        Self {
            name: plan.entrants[entrant].name.clone(),
            bot: plan.entrants[entrant].bot.clone(),
            win_rate: Estimate::win_rate(all),
            going_first: Estimate::win_rate(tally.going_first[entrant]),
            going_later: Estimate::win_rate(other_games(all, tally.going_first[entrant])),
            score: tally.scores.get(entrant).and_then(Spread::new),
            measures: measures
                .filter_map(|(name, sums)| Some((name.clone(), Spread::new(&sums[entrant])?)))
                .collect(),
            cards,
        }
    }
}

impl CardFigures {
    /// The last two say whether the game has cards that are played, and offers that are passed over.
    fn new(
        name: &str,
        counts: &CardCounts,
        all: Count,
        drawn: &CardsDrawn,
        (has_plays, has_offers): (bool, bool),
    ) -> Self {
        let (held, taking) = (counts.when_drawn.games, counts.taking);
        let unplayed = has_plays && held >= 20 && counts.when_played.games < held / 20;
        let taken = taking.when_taken.games;
        Self {
            name: name.to_owned(),
            drawn: Estimate::share(counts.when_drawn.games, all.games),
            played: Estimate::share(counts.when_played.games, all.games),
            plays_per_game: counts.plays as f64 / all.games.max(1) as f64,
            win_rate_when_drawn: Estimate::win_rate(counts.when_drawn),
            win_rate_when_played: Estimate::win_rate(counts.when_played),
            impact: impact::of(counts, all, drawn).filter(|_| !unplayed),
            clear: false,
            unplayed,
            taking: (taking.offered > 0).then(|| TakingFigures {
                taken: Estimate::share(taken, all.games),
                taken_when_offered: Estimate::share(taken, taking.offered).filter(|_| has_offers),
                copies_per_game: taking.copies as f64 / all.games.max(1) as f64,
                first_turn: (taken > 0).then(|| taking.first_turns as f64 / taken as f64),
                win_rate_when_taken: Estimate::win_rate(taking.when_taken),
            }),
        }
    }
}

impl Length {
    /// Its unit as a heading: `Turns`, `Deals`.
    pub fn heading(&self) -> String {
        let is_sibilant = ["s", "x", "ch", "sh"].iter().any(|end| self.unit.ends_with(end));
        let mut letters = self.unit.chars().chain(if is_sibilant { "es" } else { "s" }.chars());
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn new(lengths: &[u64], games: u64, unit: &str) -> Option<Self> {
        let (shortest, longest) = (
            lengths.iter().position(|&count| count > 0)?,
            lengths.iter().rposition(|&count| count > 0)?,
        );
        let (mut sum, mut squares, mut so_far, mut median) = (0.0, 0.0, 0_u64, shortest);
        for (turns, &count) in lengths.iter().enumerate().filter(|(_, count)| **count > 0) {
            if so_far < games.div_ceil(2) {
                median = turns;
            }
            so_far = so_far.saturating_add(count);
            sum += turns as f64 * count as f64;
            squares += turns as f64 * turns as f64 * count as f64;
        }
        let mean = Estimate::mean(sum, squares, games, 1)?;
        Some(Self {
            unit: unit.to_owned(),
            mean: Estimate { low: mean.low.max(0.0), ..mean },
            median,
            shortest,
            longest,
            histogram: lengths[shortest..=longest].to_vec(),
        })
    }
}
