//! Setting up one pair of games. Each deck has a few slots, which hold a card on trial in one game
//! and a filler in the other. All else is the same: the other cards, their order, and the dice.

use cardwright_engine::{Deck, Pack, PoolCard, Summary};

use super::evidence::Reading;
use crate::dice::Dice;
use crate::questions::trials::success;

/// The copies in a slot, for a deck that is large enough. More than the rules allow show an effect in far fewer games.
const COPIES: usize = 4;
/// How many fillers a card should have to be compared with.
const FEWEST_FILLERS: usize = 8;
/// How often a deck that breaks the pack's own rules is drawn anew.
const TRIES: usize = 20;

/// A card on trial.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    /// Its place in the pool.
    pub card: usize,
    /// What it costs in this round.
    pub cost: Option<i32>,
    /// Its filler, if it has one of its own.
    pub relative: Option<usize>,
    /// How much it needs more games.
    #[serde(with = "super::exact")]
    pub need: f64,
}

struct Slot {
    entry: usize,
    seat: usize,
    filler: usize,
    copies: usize,
    /// Which of the two games has the card.
    game: usize,
}

pub struct Pair {
    /// For each game and seat.
    pub decks: [Vec<Deck>; 2],
    pub seed: u64,
    slots: Vec<Slot>,
}

pub struct Draw<'a> {
    pub pack: &'a Pack,
    pub pool: &'a [PoolCard],
    pub entries: &'a [Entry],
    /// For each card of the pool, whether it may serve as a filler.
    pub is_filler: &'a [bool],
}

impl Draw<'_> {
    pub fn pair(&self, seats: usize, dice: &mut Dice) -> cardwright_engine::Result<Pair> {
        let mut pair = Pair { decks: Default::default(), seed: dice.seed(), slots: Vec::new() };
        for seat in 0..seats {
            let mut attempt = || self.decks(seat, &pair.slots, dice);
            let (decks, slots) =
                (1..TRIES).find_map(|_| attempt().ok()).map_or_else(attempt, Ok)?;
            pair.decks.iter_mut().zip(decks).for_each(|(game, deck)| game.push(deck));
            pair.slots.extend(slots);
        }
        Ok(pair)
    }

    fn decks(
        &self,
        seat: usize,
        others: &[Slot],
        dice: &mut Dice,
    ) -> cardwright_engine::Result<([Deck; 2], Vec<Slot>)> {
        let is_free =
            |entry: usize, slots: &[Slot]| others.iter().chain(slots).all(|it| it.entry != entry);
        // Cards of any faction fit every deck, so those of one faction say which it is.
        let claim = |(at, it): (usize, &Entry)| match self.pool[it.card].faction {
            _ if !is_free(at, &[]) => 0.0,
            Some(_) => it.need,
            None => it.need / 8.0,
        };
        let first = dice.weighted(self.entries.iter().enumerate().map(claim));
        let base = self
            .base(first.and_then(|it| self.pool[self.entries[it].card].faction.as_deref()), dice)?;
        let (faction, size) = (base.faction(), base.size());
        let fits =
            |card: usize| self.pool[card].faction.as_deref().is_none_or(|own| Some(own) == faction);
        let (copies, mut slots) = (COPIES.min(size / 6).max(1), Vec::<Slot>::new());
        while (slots.len() + 1) * copies <= (size * 3 / 5).max(1) {
            let need = |(at, it): (usize, &Entry)| {
                if fits(it.card) && is_free(at, &slots) { it.need } else { 0.0 }
            };
            let drawn = dice.weighted(self.entries.iter().enumerate().map(need));
            let Some(entry) = first.filter(|_| slots.is_empty()).or(drawn) else { break };
            let is_used = |card: usize| {
                slots.iter().any(|it| it.filler == card || self.entries[it.entry].card == card)
            };
            let is_open =
                |card: usize| fits(card) && !is_used(card) && card != self.entries[entry].card;
            let filler = match self.entries[entry].relative {
                Some(relative) => Some(relative).filter(|&it| !is_used(it)),
                None => self.filler(self.entries[entry].cost, is_open, dice),
            };
            let Some(filler) = filler.filter(|_| !is_used(self.entries[entry].card)) else { break };
            slots.push(Slot { entry, seat, filler, copies, game: dice.below(2) });
        }
        let key = |card: usize| self.pool[card].key.as_str();
        let in_slot = |name: &str| {
            slots
                .iter()
                .any(|it| key(it.filler) == name || key(self.entries[it.entry].card) == name)
        };
        let mut rest: Vec<&str> =
            base.cards().flat_map(|(name, copies)| std::iter::repeat_n(name, copies)).collect();
        // The slots take the places of their own cards first, and then of any.
        for _ in 0..slots.len() * copies {
            let at = rest
                .iter()
                .position(|name| in_slot(name))
                .unwrap_or_else(|| dice.below(rest.len()));
            rest.remove(at);
        }
        let deck = |game: usize| {
            let card = |it: &Slot| {
                (key(if it.game == game { self.entries[it.entry].card } else { it.filler }), copies)
            };
            let cards: Vec<_> =
                slots.iter().map(card).chain(rest.iter().map(|&name| (name, 1))).collect();
            self.pack.trial_deck(faction, &cards)
        };
        Ok(([deck(0)?, deck(1)?], slots))
    }

    /// The cheapest of a few random decks, since most have more dear cards than anyone would play.
    fn base(&self, faction: Option<&str>, dice: &mut Dice) -> cardwright_engine::Result<Deck> {
        let first = self.pack.random_deck(faction, dice.seed())?;
        let cost = |name: &str| {
            self.pool.iter().find(|it| it.key == name).and_then(|it| it.cost).unwrap_or(0)
        };
        let total = |deck: &Deck| {
            deck.cards().map(|(name, copies)| i64::from(cost(name)) * copies as i64).sum::<i64>()
        };
        let others =
            (0..2).filter_map(|_| self.pack.random_deck(first.faction(), dice.seed()).ok());
        Ok(others.chain([first.clone()]).min_by_key(total).unwrap_or(first))
    }

    /// One of the cards that are nearest in cost.
    fn filler(
        &self,
        cost: Option<i32>,
        is_open: impl Fn(usize) -> bool,
        dice: &mut Dice,
    ) -> Option<usize> {
        let gap = |card: usize| self.pool[card].cost.unwrap_or(0).abs_diff(cost.unwrap_or(0));
        let mut open: Vec<usize> =
            (0..self.pool.len()).filter(|&it| self.is_filler[it] && is_open(it)).collect();
        open.sort_by_key(|&card| gap(card));
        let widest = gap(*open.get(FEWEST_FILLERS - 1).or(open.last())?);
        open.retain(|&card| gap(card) <= widest);
        Some(open[dice.below(open.len())])
    }
}

impl Pair {
    /// What its games say of each entry in them. `numbers` has each pool card's place among the pack's cards.
    pub fn readings<'a>(
        &'a self,
        entries: &'a [Entry],
        numbers: &'a [u16],
        games: &'a [Summary; 2],
    ) -> impl Iterator<Item = (usize, Reading)> + 'a {
        self.slots.iter().map(move |slot| {
            let (with, without) = (&games[slot.game], &games[1 - slot.game]);
            let uses = |game: &Summary, card: usize, played: bool| {
                let used =
                    game.cards.iter().filter(|it| it.card == numbers[card] && it.played == played);
                used.filter(|it| it.player.index() == slot.seat).count() as u64
            };
            let card = entries[slot.entry].card;
            let reading = Reading {
                difference: success(with, slot.seat) - success(without, slot.seat),
                copies: slot.copies,
                drawn: uses(with, card, false),
                played: uses(with, card, true),
                fillers_drawn: uses(without, slot.filler, false),
            };
            (slot.entry, reading)
        })
    }
}
