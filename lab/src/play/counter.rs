//! Counting one thread's games. A game takes microseconds, so nothing here touches a name until the end.

use std::collections::BTreeMap;

use cardwright_engine::{CardUse, Pack, Summary};

use crate::results::{Add, CardCounts, Counts, Paired, Pairs, Plan, count_by_draws};

/// The most at a table. In arrays of this size, no index needs a check.
const SEATS: usize = 8;

/// One numbering for the cards of the packs with and without the patch.
pub struct CardNames {
    keys: Vec<String>,
    /// For each pack, the number of each of its cards.
    numbers: Vec<Vec<usize>>,
    /// For each pack, the names of its measures.
    measures: Vec<Vec<String>>,
}

impl CardNames {
    pub fn new<'a>(packs: impl Iterator<Item = &'a Pack>) -> Self {
        let (mut keys, mut known) = (Vec::new(), BTreeMap::new());
        let mut number = |key: String| {
            *known.entry(key).or_insert_with_key(|key| {
                keys.push(key.clone());
                keys.len() - 1
            })
        };
        let names = |pack: &Pack| {
            let cards = pack.cards().into_iter().map(|card| number(card.key));
            (cards.collect(), pack.measures().into_iter().map(str::to_owned).collect())
        };
        let (numbers, measures) = packs.map(names).unzip();
        Self { keys, numbers, measures }
    }
}

/// What one entrant has done with one card.
#[derive(Clone, Default)]
struct Card {
    /// The number of the last game in which it was drawn, and in which it was played.
    last_drawn: u64,
    last_played: u64,
    last_offered: u64,
    last_taken: u64,
    counts: CardCounts,
}

pub struct Counter<'a> {
    names: &'a CardNames,
    counts: Counts,
    /// For each pack, a row of all cards for each entrant.
    cards: Vec<Vec<Card>>,
    /// Such rows for the games in which a card was played with the patch and without.
    played: Vec<Paired>,
    counts_rounds: bool,
}

impl<'a> Counter<'a> {
    pub fn new(plan: &Plan, names: &'a CardNames) -> Self {
        let (counts, cells) = (Counts::new(plan), plan.entrants.len() * names.keys.len());
        let played = vec![Paired::default(); if counts.patched.is_some() { cells } else { 0 }];
        Self {
            names,
            counts,
            cards: vec![vec![Card::default(); cells]; names.numbers.len()],
            played,
            counts_rounds: plan.unit.is_some(),
        }
    }

    /// Counts a game as it went under each pack.
    pub fn count(
        &mut self,
        number: u64,
        seating: &[usize],
        games: &[cardwright_engine::Result<Summary>],
    ) {
        let length = |game: &Summary| if self.counts_rounds { game.rounds } else { game.turns };
        for (pack, (game, tally)) in games.iter().zip(self.counts.tallies_mut()).enumerate() {
            let game = match game {
                Ok(game) => game,
                Err(error) => {
                    tally.count_failure(number, error);
                    continue;
                }
            };
            let seat_of = |used: &CardUse| used.player.index() % SEATS;
            let mut drawn = [0; SEATS];
            game.cards.iter().for_each(|used| drawn[seat_of(used)] += u64::from(!used.played));
            tally.count_game(seating, game, &drawn[..seating.len()], length(game));
            tally.count_measures(seating, game, &self.names.measures[pack]);
            let (cards, numbers) = (&mut self.cards[pack][..], &self.names.numbers[pack][..]);
            let (row, mut seats) = (self.names.keys.len(), [(0, false); SEATS]);
            for ((seat, entrant), standing) in seats.iter_mut().zip(seating).zip(game.standings()) {
                *seat = (entrant * row, standing.won);
            }
            for used in &game.cards {
                let (first, won) = &seats[seat_of(used)];
                let card = &mut cards[first + numbers[usize::from(used.card)]];
                if used.played {
                    card.counts.plays += 1;
                    if std::mem::replace(&mut card.last_played, number) != number {
                        card.counts.when_played.count(*won);
                    }
                } else if std::mem::replace(&mut card.last_drawn, number) != number {
                    count_by_draws(&mut card.counts.by_draws, drawn[seat_of(used)], *won);
                    card.counts.drawn_among += drawn[seat_of(used)];
                }
            }
            for take in &game.takes {
                let seat = take.player.index();
                let card = &mut cards[seating[seat] * row + numbers[usize::from(take.card)]];
                let counts = &mut card.counts.taking;
                counts.offered +=
                    u64::from(std::mem::replace(&mut card.last_offered, number) != number);
                counts.passed_over += u64::from(!take.taken);
                counts.copies += u64::from(take.taken);
                if take.taken && std::mem::replace(&mut card.last_taken, number) != number {
                    counts.when_taken.count(game.standings()[seat].won);
                    counts.first_turns += u64::from(take.turn);
                }
            }
        }
        if let ([Ok(before), Ok(after)], Some(patched)) = (games, &mut self.counts.patched) {
            patched.pairs.count(seating, [before, after], [before, after].map(length));
            self.count_played(number, seating, [before, after]);
        }
    }

    fn count_played(&mut self, number: u64, seating: &[usize], games: [&Summary; 2]) {
        for (pack, game) in games.into_iter().enumerate() {
            for used in game.cards.iter().filter(|used| used.played) {
                let cell = cell(self.names, pack, seating[used.player.index()], used.card);
                // Forgetting the game as it is counted skips the card's other plays in it.
                let [before, after] = [0, 1]
                    .map(|pack| std::mem::take(&mut self.cards[pack][cell].last_played) == number);
                if before || after {
                    self.played[cell].count(before, after);
                }
            }
        }
    }

    pub fn finish(mut self) -> Counts {
        let keys = &self.names.keys;
        let row = keys.len().max(1);
        for (tally, cards) in self.counts.tallies_mut().zip(self.cards) {
            for (named, cards) in tally.cards.iter_mut().zip(cards.chunks(row)) {
                let used =
                    keys.iter().zip(cards).filter(|(_, card)| card.counts != CardCounts::default());
                named.extend(used.map(|(key, card)| {
                    let mut counts = card.counts.clone();
                    counts.by_draws.iter().for_each(|games| counts.when_drawn.add(games));
                    (key.clone(), counts)
                }));
            }
        }
        if let Some(Pairs { played, .. }) =
            self.counts.patched.as_mut().map(|patched| &mut patched.pairs)
        {
            for (named, cards) in played.iter_mut().zip(self.played.chunks(row)) {
                named.extend(
                    keys.iter()
                        .cloned()
                        .zip(cards.iter().copied())
                        .filter(|(_, card)| card.games > 0),
                );
            }
        }
        self.counts
    }
}

#[inline]
fn cell(names: &CardNames, pack: usize, entrant: usize, card: u16) -> usize {
    entrant * names.keys.len() + names.numbers[pack][usize::from(card)]
}
