//! Which cards are too strong or too weak, and what they should cost.

mod case;
mod evidence;
mod exact;
mod pairing;
mod round;
mod yardstick;

pub(crate) use case::CardVerdict;
use case::{Case, Standard};
use pairing::Entry;
use round::{Court, Farm, Round};
use serde::Serialize;

use super::trials::Errors;
use crate::play::Clock;
use crate::report::{Estimate, z_among};
use crate::{Budget, Options, Progress, Result, Subject};

/// The pairs of games in the first round, and in the longest.
const ROUND: (u64, u64) = (8, 96);
/// With fewer other cards than this, those on trial are each other's fillers too.
const FEWEST_OTHERS: usize = 20;

/// The verdicts on some cards. It serialises to the JSON output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Balance {
    pub(crate) packs: Vec<String>,
    pub(crate) bot: String,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) seconds: f64,
    pub(crate) margin: f64,
    pub(crate) errors: u64,
    pub(crate) first_error: Option<String>,
    /// The strongest first.
    pub(crate) cards: Vec<Judged>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Judged {
    pub name: String,
    /// The card that it was compared with, if not with many of its cost.
    pub against: Option<String>,
    /// The win rate that one copy gains over that.
    pub effect: Option<Estimate>,
    pub verdict: CardVerdict,
    /// More games are unlikely to change the verdict.
    pub settled: bool,
    pub cost: Option<i32>,
    pub suggested_cost: Option<i32>,
    /// The share of its drawn copies that were played.
    pub played: Option<Estimate>,
}

/// Which cards to judge, and by what standard. Begin with [`Docket::default`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Docket {
    /// With none, those that the last pack declares or patches.
    pub cards: Vec<String>,
    /// The share of games that a copy may gain or lose against cards of its cost, and be fair.
    /// Against a relative it is a third of that, since those cards differ among themselves.
    pub margin: f64,
    /// Whether a card is compared with its earlier form or its twin, if the packs under it have one.
    pub uses_relatives: bool,
}

impl Default for Docket {
    fn default() -> Self {
        Self { cards: Vec::new(), margin: 0.015, uses_relatives: true }
    }
}

impl Balance {
    /// Judges some cards. Of the options, the games do not count.
    ///
    /// # Errors
    /// [`Error::Options`] for a game without deck lists or a card that no deck may hold;
    /// [`Error::Engine`] for an unknown card, or a script error that ends nearly every game.
    pub fn judge(
        subject: &Subject,
        docket: &Docket,
        options: &Options,
        budget: Budget,
        progress: &Progress,
    ) -> Result<Self> {
        let clock = Clock::start(budget, progress);
        Self::try_in(&Court::new(subject, docket, options)?, docket, &clock, None)
    }

    /// Gives just what [`Balance::judge`] would, with the games played elsewhere. Each round is cut into
    /// as many parts as the budget has threads. `farm` has each put through [`Balance::play_part`], and
    /// gives the results in order. They are text, and are for this version alone.
    ///
    /// # Errors
    /// As for [`Balance::judge`]; those of `farm`; [`Error::Shard`] if a result is not its part's.
    #[doc(hidden)]
    pub fn judge_in_parts(
        subject: &Subject,
        docket: &Docket,
        options: &Options,
        budget: Budget,
        progress: &Progress,
        farm: impl Fn(Vec<String>) -> Result<Vec<String>>,
    ) -> Result<Self> {
        let clock = Clock::start(budget, progress);
        Self::try_in(&Court::new(subject, docket, options)?, docket, &clock, Some(&farm))
    }

    /// Plays one part for [`Balance::judge_in_parts`], given the same subject, docket and options.
    ///
    /// # Errors
    /// As for [`Balance::judge`], and [`Error::Shard`] if the part is of another trial.
    #[doc(hidden)]
    pub fn play_part(
        subject: &Subject,
        docket: &Docket,
        options: &Options,
        part: &str,
        progress: &Progress,
    ) -> Result<String> {
        Court::new(subject, docket, options)?.play_part(part, progress)
    }

    fn try_in(court: &Court, docket: &Docket, clock: &Clock, farm: Option<Farm>) -> Result<Self> {
        let Court { subject, table, pool, cards, in_pool, seed, .. } = court;
        let (pack, in_pool, threads, progress) =
            (&subject.pack, *in_pool, clock.budget.threads, clock.progress);
        // As for ten times the cards, since each is looked at again and again.
        let errors = z_among(10 * cards.len());
        let case = |&(card, relative): &(usize, Option<usize>)| {
            let margin = docket.margin / if relative.is_some() { 3.0 } else { 1.0 };
            Case::new(
                card,
                pool[card].cost,
                relative,
                Standard { margin, errors, point: docket.margin },
            )
        };
        let mut cases: Vec<Case> = cards.iter().map(case).collect();
        let has_others = in_pool - cases.len() >= FEWEST_OTHERS;

        let (mut pairs, mut errors, mut priced) =
            (0, Errors::default(), (String::new(), pack.clone()));
        for round in 0.. {
            let more = (pairs / 4).clamp(ROUND.0, ROUND.1);
            if !clock.allows(2 * pairs, 2 * more) {
                break;
            }
            let entry = |case: &Case| {
                // Where cards are each other's fillers, few may be off their printed cost at a time.
                let (cost, need) = case.next_trial(
                    if has_others || (round + case.card as u64).is_multiple_of(5) {
                        round
                    } else {
                        4
                    },
                );
                Entry { card: case.card, cost, need, relative: case.relative }
            };
            let entries: Vec<Entry> = cases.iter().map(entry).collect();
            let repriced = entries.iter().filter(|it| it.cost != pool[it.card].cost);
            let script: String = repriced
                .map(|it| {
                    format!("patch({:?}).cost({});\n", pool[it.card].key, it.cost.unwrap_or(0))
                })
                .collect();
            if script != priced.0 {
                priced = (script.clone(), subject.with_script(&script)?.pack);
            }
            let mut is_filler: Vec<bool> = (0..pool.len()).map(|card| card < in_pool).collect();
            entries
                .iter()
                .for_each(|it| is_filler[it.card] = !has_others && it.cost == pool[it.card].cost);
            let round = Round { entries, is_filler, script, pairs: pairs..pairs + more };
            let played = match farm {
                Some(farm) => court.farm_out(&priced.1, &round, (farm, threads), progress)?,
                None => court.play(&priced.1, &round, threads, progress)?,
            };
            if progress.is_stopped() {
                break;
            }
            for (entry, reading) in
                played.into_iter().filter_map(|pair| errors.note(pair)).flatten()
            {
                let case = &mut cases[entry];
                match round.entries[entry].cost.filter(|&cost| Some(cost) != case.cost) {
                    Some(cost) => case.repriced.entry(cost).or_default().add(reading),
                    None => case.own.add(reading),
                }
            }
            pairs += more;
            errors.check(pairs)?;
        }

        let judged = |case: &Case| Judged {
            name: pool[case.card].key.clone(),
            against: case.relative.map(|card| pool[card].key.clone()),
            effect: case.own.estimate(),
            verdict: case.verdict(),
            settled: case.is_settled(),
            cost: case.cost,
            suggested_cost: case.suggested_cost(),
            played: Estimate::share(case.own.played, case.own.drawn),
        };
        let mut cards: Vec<Judged> = cases.iter().map(judged).collect();
        let strength = |it: &Judged| {
            it.effect
                .filter(|_| it.verdict != CardVerdict::Unplayed)
                .map_or(f64::MIN, |it| it.value)
        };
        cards.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        Ok(Self {
            packs: pack.names().to_vec(),
            bot: table.bot.to_string(),
            seed: *seed,
            games: 2 * pairs,
            seconds: clock.seconds(),
            margin: docket.margin,
            errors: errors.count,
            first_error: errors.first.map(|error| error.to_string()),
            cards,
        })
    }
}
