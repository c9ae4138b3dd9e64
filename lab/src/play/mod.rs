//! Deciding which games to play, and playing them.

mod budget;
mod counter;
mod records;
mod schedule;
mod sweep;
mod workers;

pub use budget::Budget;
pub(crate) use budget::Clock;
use cardwright_engine::text::quote_argument;
use cardwright_engine::{Bot, Deck, Game, Match, Output, Pack, Player, Profiler, Setup, Source};
pub use records::Record;
use schedule::Schedule;
pub use sweep::{Axis, Sweep};
pub use workers::Progress;

use crate::results::{Entrant, Plan, Scripts};
use crate::{Error, Profile, Result};

/// What the lab calls a script that it adds to the packs.
pub(crate) const OWN_SCRIPT: &str = "(changed stats)";
const MOST_DECKS: usize = 200;
/// Each run's games take this many seeds, so game 12 of the run with seed 7 has the seed 7000000000012.
const SEEDS_PER_RUN: u64 = 1_000_000_000_000;

/// What is put to the test: some packs, and the decks to play with.
#[derive(Clone, Debug)]
pub struct Subject {
    sources: Vec<Source>,
    pub(crate) pack: Pack,
    pub(crate) decks: Vec<Deck>,
    profiler: Option<Profiler>,
}

impl Subject {
    /// Compiles the packs, and has `decks` read the decks. With none, the pack's default decks play,
    /// and keep their seats.
    ///
    /// # Errors
    /// [`Error::Engine`] if the packs have mistakes, or `decks` fails.
    pub fn new(
        sources: Vec<Source>,
        decks: impl FnOnce(&Pack) -> cardwright_engine::Result<Vec<Deck>>,
    ) -> Result<Self> {
        let pack = Pack::load(&sources)?;
        Ok(Self { decks: decks(&pack)?, sources, pack, profiler: None })
    }

    /// Its packs, compiled.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Has its games timed, for [`Experiment::profile`].
    #[doc(hidden)]
    #[must_use]
    pub fn profiled(self) -> Self {
        Self { profiler: Some(crate::profile::profiler(&self.pack)), ..self }
    }

    fn scripts(&self) -> Result<Scripts> {
        let list = |deck: &Deck| {
            let cards = deck.cards().map(|(card, copies)| format!("{copies} {card}"));
            deck.faction()
                .map(str::to_owned)
                .into_iter()
                .chain(cards)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let decks = self.decks_in_play()?.iter().map(list).collect();
        Ok(Scripts {
            packs: self.pack.names().to_vec(),
            fingerprint: format!("{:016x}", self.pack.fingerprint()),
            decks,
        })
    }

    /// The same with one more script on top.
    pub(crate) fn with_script(&self, script: &str) -> Result<Self> {
        if script.is_empty() {
            return Ok(self.clone());
        }
        let mut sources = self.sources.clone();
        sources.push(Source::new(OWN_SCRIPT).script("changed-stats.rhai", script));
        let decks = self.decks.clone();
        Self::new(sources, |_| Ok(decks))
    }

    /// The same, with the cards that its last pack changes also as they were.
    pub(crate) fn keeping_originals(&self) -> Result<Self> {
        let mut sources = self.sources.clone();
        let last = sources.pop().map(Source::keeping_originals);
        Self::new(sources.into_iter().chain(last).collect(), |_| Ok(self.decks.clone()))
    }

    /// The same with its default decks as if they were given.
    fn with_decks(self) -> Result<Self> {
        Ok(Self { decks: self.decks_in_play()?, ..self })
    }

    pub(crate) fn decks_in_play(&self) -> Result<Vec<Deck>> {
        Ok(if self.decks.is_empty() { self.pack.default_decks()? } else { self.decks.clone() })
    }
}

/// How an experiment is played. Begin with [`Options::default`] and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many games in all.
    pub games: u64,
    /// Settles every game.
    pub seed: u64,
    /// One for each deck or seat. Fewer repeat, and with none all play at random.
    pub bots: Vec<Bot>,
    /// How many sit at each table. By default, as many as there are decks or bots if the game allows it.
    pub players: Option<usize>,
    /// Values for the pack's `setting`s, by name, as text.
    pub settings: Vec<(String, String)>,
    /// Whether the bots change seats even though no decks are given. The default decks go with them.
    pub rotate: bool,
    /// An expression, or a card's name for whether it is in the game. The games are also counted
    /// apart by its value at their first decision.
    pub split: Option<String>,
}

impl Options {
    /// More games than any time allows, for a run that only its [`Budget`] is to end.
    #[doc(hidden)]
    pub const WITHOUT_END: u64 = 100_000_000_000;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            games: 1_000,
            seed: 0,
            bots: Vec::new(),
            players: None,
            settings: Vec::new(),
            rotate: false,
            split: None,
        }
    }
}

/// Games, numbered from 1, that are settled before any is played.
#[derive(Debug)]
pub struct Experiment {
    plan: Plan,
    schedule: Schedule,
    /// For each entrant.
    bots: Vec<Bot>,
    /// The expression that the games are split by.
    fact: Option<String>,
    /// The second, if there is one, is patched.
    subjects: Vec<Subject>,
}

impl Experiment {
    /// With `patched`, every game is played under both, from the same seed.
    ///
    /// # Errors
    /// [`Error::Options`] if the options do not suit the game or each other; [`Error::Engine`] for an
    /// unknown setting.
    pub fn new(subject: Subject, patched: Option<Subject>, options: &Options) -> Result<Self> {
        let (subject, patched) = match options.rotate {
            true => (subject.with_decks()?, patched.map(Subject::with_decks).transpose()?),
            false => (subject, patched),
        };
        let given = subject.decks.len();
        let rotates = given > 0 || options.rotate;
        if !(1..SEEDS_PER_RUN).contains(&options.games) {
            return Err(Error::Options(format!(
                "the number of games is from 1 to {}",
                SEEDS_PER_RUN - 1
            )));
        }
        if given > MOST_DECKS {
            return Err(Error::Options(format!(
                "a run takes at most {MOST_DECKS} decks, not {given}"
            )));
        }
        if patched.as_ref().is_some_and(|patched| patched.decks.len() != given) {
            return Err(Error::Options(
                "the patched games must have as many decks as the others".to_owned(),
            ));
        }
        let seats = seat_count(&subject.pack, given, options)?;
        let entrants = given.max(seats);
        let bots = seat_bots(&options.bots, entrants, if given == 0 { "seat" } else { "deck" })?;
        let seat_names = seat_names(&subject.pack, seats);
        let names = match given {
            0 if rotates => {
                entrant_names(&bots.iter().map(Bot::to_string).collect::<Vec<_>>(), entrants, None)
            }
            _ => {
                let decks: Vec<_> =
                    subject.decks_in_play()?.iter().map(|it| it.name().to_owned()).collect();
                entrant_names(&decks, entrants, (given == 0).then_some(&seat_names))
            }
        };
        let patched_has_rounds = patched.iter().all(|it| it.pack.round_name().is_some());
        let plan = Plan {
            engine: env!("CARGO_PKG_VERSION").to_owned(),
            scripts: subject.scripts()?,
            patched_scripts: patched.as_ref().map(Subject::scripts).transpose()?,
            games: options.games,
            seed: options.seed,
            entrants: names
                .into_iter()
                .zip(&bots)
                .map(|(name, bot)| Entrant {
                    name,
                    bot: bot.to_string(),
                    fingerprint: bot.fingerprint().map(|it| format!("{it:016x}")),
                })
                .collect(),
            seats: seat_names,
            rotates,
            settings: options.settings.clone(),
            split: options.split.clone(),
            point: None,
            unit: subject.pack.round_name().filter(|_| patched_has_rounds).map(str::to_owned),
        };
        let schedule = Schedule::new(entrants, seats, plan.rotates)?;
        let fact = options.split.as_ref().map(|text| match subject.pack.card(text) {
            Ok(card) => format!("exists([\"anywhere\", {:?}])", card.key),
            Err(_) => text.clone(),
        });
        let experiment = Self {
            plan,
            schedule,
            bots,
            fact,
            subjects: [subject].into_iter().chain(patched).collect(),
        };
        for subject in &experiment.subjects {
            experiment.seat(subject, 0)?;
        }
        experiment.group_of(&experiment.seat(&experiment.subjects[0], 0)?, 1)?;
        Ok(experiment)
    }

    /// How many games it takes for every deck to meet every other from every seat.
    pub fn games_in_a_round(&self) -> u64 {
        self.schedule.tables() as u64
    }

    /// The lines of a scenario that plays a game again, up to its end or its script error. `decks` says
    /// how a command can name each of the subject's decks.
    ///
    /// # Errors
    /// [`Error::Options`] if there is no such game.
    pub fn scenario(&self, number: u64, patched: bool, decks: &[String]) -> Result<Vec<String>> {
        let games = self.plan.games;
        let subject =
            self.subjects.get(usize::from(patched)).filter(|_| (1..=games).contains(&number));
        let subject = subject.ok_or_else(|| {
            Error::Options(format!(
                "there is no game {number}: they are numbered from 1 to {games}"
            ))
        })?;
        let table = self.schedule.table_of(number);
        let own: Vec<String> = subject.decks.iter().map(|it| it.name().to_owned()).collect();
        let (decks, mut new) =
            (if decks.is_empty() { &own } else { decks }, vec!["new".to_owned()]);
        new.extend(
            self.schedule
                .seating(table)
                .filter_map(|entrant| decks.iter().cycle().nth(entrant))
                .map(|deck| quote_argument(deck)),
        );
        new.push(format!("--seed {}", self.seed_of(number)));
        if subject.pack.players().count() > 1 {
            new.push(format!("--players {}", self.plan.seats.len()));
        }
        new.extend(
            self.plan.settings.iter().map(|(name, value)| {
                format!("--set {}", quote_argument(&format!("{name}={value}")))
            }),
        );
        let commands = self.seat(subject, table)?.commands(self.seed_of(number));
        Ok([new.join(" ")].into_iter().chain(commands).collect())
    }

    /// Where the time of so many finished games went, if their subject is [profiled](Subject::profiled).
    pub fn profile(&self, patched: bool, games: u64) -> Option<Profile> {
        Some(Profile::new(self.subjects.get(usize::from(patched))?.profiler.as_ref()?, games))
    }

    /// For one run of a [`Sweep`] over cards' stats, the script that gives them their values.
    #[doc(hidden)]
    pub fn sweep_script(&self) -> Option<&str> {
        self.plan.point.as_ref().map(|point| point.script.as_str()).filter(|it| !it.is_empty())
    }

    /// Which part of a split a game belongs to. One that fails before its first decision has none.
    fn group_of(&self, table: &Match, number: u64) -> Result<Option<String>> {
        let Some(fact) = &self.fact else { return Ok(None) };
        let Ok(game) = table.opening(self.seed_of(number)) else { return Ok(None) };
        let value = game.evaluate(fact).map_err(|error| {
            Error::Options(format!(
                "a split is by a card's name or an expression, and `{fact}` is neither:\n{error}"
            ))
        })?;
        Ok(Some(if let Output::Text(text) = value { text } else { value.to_string() }))
    }

    fn seed_of(&self, number: u64) -> u64 {
        self.plan.seed.wrapping_mul(SEEDS_PER_RUN).wrapping_add(number)
    }

    /// Sets up one of the schedule's tables.
    fn seat(&self, subject: &Subject, table: usize) -> Result<Match> {
        let mut setup = Setup::default();
        setup.players = Some(self.plan.seats.len());
        setup.settings.clone_from(&self.plan.settings);
        setup.decks = self
            .schedule
            .seating(table)
            .filter_map(|entrant| subject.decks.iter().cycle().nth(entrant))
            .cloned()
            .collect();
        let bots: Vec<Bot> =
            self.schedule.seating(table).map(|entrant| self.bots[entrant].clone()).collect();
        let table = Match::new(&subject.pack, &setup, &bots)?;
        Ok(subject.profiler.iter().try_fold(table, Match::profiled)?)
    }
}

pub(crate) fn seat_count(pack: &Pack, decks: usize, options: &Options) -> Result<usize> {
    let (fewest, most) = pack.players().into_inner();
    let wanted = decks.max(options.bots.len());
    match options.players {
        Some(players) if (fewest..=most).contains(&players) => Ok(players),
        Some(players) => {
            let range =
                if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
            Err(Error::Options(format!("this game is for {range} players, not {players}")))
        }
        None if decks > most => Ok(2.clamp(fewest, most)),
        // One deck meets itself, if the game has room for that.
        None if decks == 1 => Ok(wanted.max(2).clamp(fewest, most)),
        None => Ok(wanted.clamp(fewest, most)),
    }
}

fn seat_bots(bots: &[Bot], entrants: usize, entrant: &str) -> Result<Vec<Bot>> {
    let Some(first) = bots.first() else { return Ok(vec![Bot::new("random", 0)?; entrants]) };
    if bots.len() > entrants && bots.iter().any(|bot| bot.to_string() != first.to_string()) {
        return Err(Error::Options(format!(
            "there are {} bots, but only {entrants} can play: one for each {entrant}",
            bots.len()
        )));
    }
    Ok(bots.iter().cycle().take(entrants).cloned().collect())
}

fn seat_names(pack: &Pack, seats: usize) -> Vec<String> {
    let mut setup = Setup::default();
    setup.players = Some(seats);
    // A set-up that fails is for the games to report.
    let game = Game::new(pack, &setup).ok();
    let name = |player: Player| {
        game.as_ref().map_or_else(|| player.to_string(), |game| game.player_name(player))
    };
    (0..seats).filter_map(Player::new).map(name).collect()
}

/// Each entrant goes by its deck, and by its seat if it keeps that. No two get the same name.
fn entrant_names(decks: &[String], entrants: usize, seats: Option<&Vec<String>>) -> Vec<String> {
    let deck = |entrant: usize| decks.iter().cycle().nth(entrant).map(String::as_str);
    let name = |entrant: usize| match (seats, deck(entrant)) {
        (Some(seats), Some(deck)) => format!("{}: {deck}", seats[entrant]),
        (Some(seats), None) => seats[entrant].clone(),
        (None, own) if (0..entrants).filter(|&other| deck(other) == own).count() > 1 => {
            format!("{} #{}", own.unwrap_or_default(), entrant + 1)
        }
        (None, own) => own.unwrap_or_default().to_owned(),
    };
    (0..entrants).map(name).collect()
}
