//! Searching for endless loops and one-turn kills.

mod bench;
mod hands;

use std::collections::{BTreeMap, BTreeSet};

use bench::{Bench, Found, Hand};
use cardwright_engine::{Setup, share_out};
use hands::Hands;
use serde::Serialize;

use super::trials::on_trial;
use crate::dice::Dice;
use crate::play::Clock;
use crate::{Budget, Error, Options, Progress, Result, Subject};

/// The hands in a round.
const ROUND: usize = 128;
/// How many of the best bursts of each size are grown by a card, and how many are reported.
const GROWN: usize = 24;
const MOST_BURSTS: usize = 25;
/// The most loops and kills that are reported.
const MOST_BROKEN: usize = 200;

/// The combos that were found. It serialises to the JSON output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Combos {
    pub(crate) packs: Vec<String>,
    pub(crate) seed: u64,
    /// How many hands were tried.
    pub(crate) games: u64,
    pub(crate) seconds: f64,
    /// They were all that there are, of up to three cards.
    pub(crate) exhausted: bool,
    /// The worst first.
    pub(crate) combos: Vec<Combo>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Combo {
    pub cards: Vec<String>,
    pub kind: Kind,
    pub damage: i64,
    pub wins: bool,
    /// The least that it takes, in a game whose players have `mana`.
    pub mana: Option<i64>,
    pub scenario: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Loop,
    Runaway,
    Kill,
    Burst,
}

struct Search<'a> {
    bench: &'a Bench<'a>,
    clock: &'a Clock<'a>,
    tried: u64,
    /// Loops and kills, none of which holds another.
    broken: BTreeMap<Hand, Found>,
    /// Hands that do much damage, and more than any of their parts would suggest.
    bursts: BTreeMap<Hand, Found>,
}

impl Combos {
    /// Tries hands that have one of these cards, or with none one of the subject's last pack. Each
    /// hand counts as a game of the budget. Of the options, the games and the bots do not count.
    ///
    /// # Errors
    /// [`Error::Options`] for a game with no hands or a card that no deck may hold; [`Error::Engine`]
    /// for an unknown card or setting.
    pub fn search(
        subject: &Subject,
        cards: &[String],
        options: &Options,
        budget: Budget,
        progress: &Progress,
    ) -> Result<Self> {
        let (clock, pack, mut setup) =
            (Clock::start(budget, progress), &subject.pack, Setup::default());
        if !pack.zones().contains(&"hand") {
            return Err(Error::Options(
                "`combos` tries cards from the zone `hand`, and this game has none".to_owned(),
            ));
        }
        (setup.players, setup.settings, setup.trace) =
            (options.players, options.settings.clone(), false);
        let pool = pack.pool();
        let bench = Bench::new(pack, &pool, &setup)?;
        let is_scripted = |card: &usize| {
            pack.card(&pool[*card].key).is_ok_and(|it| it.scripted || !it.keywords.is_empty())
        };
        let hands = Hands {
            bench: &bench,
            focus: on_trial(pack, &pool, cards)?,
            scripted: (0..pool.len()).filter(is_scripted).collect(),
        };
        let mut search = Search {
            bench: &bench,
            clock: &clock,
            tried: 0,
            broken: BTreeMap::new(),
            bursts: BTreeMap::new(),
        };

        let mut exhausted = true;
        // How many cards of a hand are in focus, and how many are not. A small set's own triples are few.
        let mut stages = [(1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (1, 2)];
        if hands.focus.len() > 30 {
            stages.swap(2, 3);
        }
        for (of_focus, of_others) in stages {
            let listed = if clock.allows(search.tried, 0) {
                hands.listed(of_focus, of_others)
            } else {
                None
            };
            exhausted &= listed.is_some() && search.try_all(listed.unwrap_or_default())?;
            // A burst of two cards is the likeliest start of a kill.
            for size in (2..6).filter(|_| (of_focus, of_others) == (1, 1)) {
                let grown = hands.grown(&search.best_bursts(size, GROWN));
                search.try_all(grown.into_iter().collect::<BTreeSet<_>>().into_iter().collect())?;
            }
        }
        while !exhausted && clock.allows(search.tried, ROUND as u64) {
            let dice = &mut Dice::new(options.seed, search.tried);
            search.try_all((0..ROUND).map(|_| hands.random(dice)).collect())?;
        }

        let bursts = (2..4).flat_map(|size| {
            search.best_bursts(size, if size == 2 { MOST_BURSTS } else { MOST_BURSTS / 2 })
        });
        let bursts: Vec<_> = bursts.map(|hand| (search.bursts[&hand].clone(), hand)).collect();
        let mut broken: Vec<_> =
            search.broken.iter().map(|(hand, found)| (found.clone(), hand.clone())).collect();
        broken.sort_by_key(|it| it.1.len());
        let found = broken.into_iter().take(MOST_BROKEN).chain(bursts);
        let written =
            share_out(found, budget.threads, |(found, hand)| bench.write_up(&hand, found))?;
        let mut combos: Vec<Combo> = written.into_iter().flatten().collect();
        combos.sort_by_key(|it| (it.kind, it.cards.len(), -it.damage, it.mana));
        Ok(Self {
            packs: pack.names().to_vec(),
            seed: options.seed,
            games: search.tried,
            seconds: clock.seconds(),
            exhausted,
            combos,
        })
    }
}

impl Search<'_> {
    /// False if the budget ran out first.
    fn try_all(&mut self, hands: Vec<Hand>) -> Result<bool> {
        for round in hands.chunks(ROUND) {
            if !self.clock.allows(self.tried, round.len() as u64) {
                return Ok(false);
            }
            let (threads, progress) = (self.clock.budget.threads, self.clock.progress);
            for (hand, found) in
                share_out(round.iter(), threads, |hand| self.examine(hand))?.into_iter().flatten()
            {
                if !found.is_broken() {
                    self.bursts.insert(hand, found);
                } else if !self.is_known(&hand) {
                    self.broken.retain(|other, _| !holds(other, &hand));
                    self.bursts.retain(|other, _| !holds(other, &hand));
                    self.broken.insert(hand, found);
                }
            }
            self.tried += round.len() as u64;
            progress.count(round.len() as u64);
        }
        Ok(true)
    }

    fn is_known(&self, hand: &Hand) -> bool {
        self.broken.keys().any(|known| holds(hand, known))
    }

    /// The fewest of these cards that make a loop or a kill; or all of them, if they make a burst.
    fn examine(&self, hand: &Hand) -> Option<(Hand, Found)> {
        let least_damage = self.bench.life.map_or(i64::MAX, |life| (life + 2) / 3);
        let without = |hand: &Hand, at: usize| [&hand[..at], &hand[at + 1..]].concat();
        let mut found =
            self.bench.try_hand(Some(hand).filter(|it| !self.is_known(it))?, least_damage)?;
        if !found.is_broken() {
            let damage = |part: &[usize]| self.bench.damage(part, hand);
            let idle = damage(&[]);
            let adds_up = |at: usize| {
                damage(&without(hand, at)) + (damage(&hand[at..=at]) - idle).max(0)
                    >= found.feat.damage
            };
            // Two cards must do more than their sum. Of more, each must be needed.
            let is_needless = |at: usize| {
                if hand.len() == 2 {
                    adds_up(at)
                } else {
                    damage(&without(hand, at)) >= found.feat.damage
                }
            };
            return (hand.len() > 1 && !(0..hand.len()).any(is_needless))
                .then(|| (hand.clone(), found));
        }
        let mut hand = hand.clone();
        for at in (0..hand.len()).rev() {
            let fewer = without(&hand, at);
            if let Some(still) = self
                .bench
                .try_hand(&fewer, i64::MAX)
                .filter(|it| it.is_broken() && !fewer.is_empty())
            {
                (hand, found) = (fewer, still);
            }
        }
        Some((hand, found))
    }

    fn best_bursts(&self, size: usize, most: usize) -> Vec<Hand> {
        let mut bursts: Vec<_> = self.bursts.iter().filter(|it| it.0.len() == size).collect();
        bursts.sort_by_key(|it| -it.1.feat.damage);
        bursts.into_iter().take(most).map(|it| it.0.clone()).collect()
    }
}

/// Whether a hand has all the cards of another.
fn holds(hand: &Hand, part: &Hand) -> bool {
    let mut rest = hand.iter();
    part.iter().all(|card| rest.any(|it| it == card))
}
