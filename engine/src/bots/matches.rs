//! Whole games between bots.

use std::any::Any;
use std::sync::Arc;

use super::takes::{CardTake, Taking};
use super::{Bot, Kind, Profiler, random};
use crate::error::{Error, Result};
use crate::game::{Game, Setup, stop_error};
use crate::kernel::limits;
use crate::kernel::play::{Agent, Asking, Choice, Cx, Dice, Topic};
use crate::kernel::rules::{DefId, EventId, Player, ZoneId};
use crate::kernel::state::{Ending, Outcome, Standing, State, Verdict};
use crate::pack::Pack;

/// A table with its decks and bots, ready to play any number of games.
///
/// ```
/// # use cardwright_engine::{Bot, Match, Pack, Setup, Source};
/// let script = r#"
///     counter("score").of("player");
///     action("rest").finishes();
///     action("score").finishes().run(|| { you.score += 1; if you.score == 5 { win(you); } });
///     stage("main").moves(["rest", "score"]);
///     turn(["main"]);
/// "#;
/// let pack = Pack::load(&[Source::new("race").script("game.rhai", script)])?;
/// let race = Match::new(&pack, &Setup::default(), &[Bot::new("random", 0)?])?;
/// let summary = race.play(42)?;
/// assert_eq!(summary.moves, race.commands(42).len() as u64);
/// # Ok::<(), cardwright_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    unstarted: Game,
    /// For each seat.
    bots: Vec<Kind>,
    /// For each [`DefId`] that is a card, its index in [`Pack::cards`].
    card_numbers: Arc<[u16]>,
    taking: Option<Taking>,
    profiler: Option<Profiler>,
}

/// How a game between bots went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Who won.
    pub outcome: Outcome,
    /// How many turns there were, counting each player's.
    pub turns: u32,
    /// How many moves were made, each with its arguments counted as one.
    pub moves: u64,
    /// Every draw and play of a card. In a game with no plays, each card from a hand that a move
    /// took as its first argument counts as played.
    pub cards: Vec<CardUse>,
    /// Every card that was bought or drafted.
    #[doc(hidden)]
    pub takes: Vec<CardTake>,
    /// How many rounds were begun, in a game that has [them](Pack::round_name).
    pub rounds: u32,
    /// For each of [`Pack::measures`], its value for each seat.
    pub measures: Vec<Vec<Option<f64>>>,
    /// Whether it was a solo or co-operative game.
    pub one_side: bool,
    ending: Arc<Ending>,
}

// A measure is always a finite number.
impl Eq for Summary {}

impl Summary {
    /// Each seat's rank and score, and whether it won.
    pub fn standings(&self) -> &[Standing] {
        &self.ending.standings
    }

    /// What kind of result it had.
    pub fn verdict(&self) -> Verdict {
        self.ending.verdict
    }

    /// Why it ended, if its script said.
    pub fn ending(&self) -> Option<&str> {
        Some(self.ending.reason.as_str()).filter(|reason| !reason.is_empty())
    }
}

/// A card that was drawn or played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardUse {
    /// Who drew or played it.
    pub player: Player,
    /// Its index in [`Pack::cards`].
    pub card: u16,
    /// Whether it was played; if not, it was drawn.
    pub played: bool,
}

impl Match {
    /// Seats `bots` in order, repeating them if they are fewer than the seats. Only their names and
    /// budgets count: each game seeds them anew. The seed in `setup` is not used.
    ///
    /// # Errors
    /// As for [`Game::new`], and [`Error::Malformed`] if there is no bot.
    pub fn new(pack: &Pack, setup: &Setup, bots: &[Bot]) -> Result<Self> {
        if bots.is_empty() {
            return Err(Error::Malformed("a match needs a bot".to_owned()));
        }
        // A host's bot may read the news.
        let trace = bots.iter().any(|bot| matches!(bot.kind, Kind::Hosted { .. }));
        let unstarted =
            Game::unstarted(pack, &Setup { trace, manual_chance: false, ..setup.clone() })?;
        for bot in bots {
            match &bot.kind {
                Kind::Trained { model, .. } => drop(model.lexicon(pack)?),
                Kind::Scripted(name) => drop(Kind::named(name, &pack.rules().strategies)?),
                _ => {}
            }
        }
        let seated = bots.iter().cycle().take(unstarted.state.players.into());
        let bots = seated.map(|bot| bot.kind.clone()).collect();
        let mut card_numbers = vec![0; pack.rules().defs.len()];
        pack.rules()
            .cards()
            .zip(0..)
            .for_each(|((def, _), number)| card_numbers[def.index()] = number);
        let card_numbers = card_numbers.into();
        Ok(Self { unstarted, bots, card_numbers, taking: Taking::of(pack.rules()), profiler: None })
    }

    /// The same match, whose games are timed. They are no different, but are slower.
    ///
    /// # Errors
    /// [`Error::Malformed`] if the profiler was made for another pack.
    #[doc(hidden)]
    pub fn profiled(mut self, profiler: &Profiler) -> Result<Self> {
        if !std::ptr::eq(profiler.pack.rules(), self.unstarted.rules()) {
            return Err(Error::Malformed("the profiler is for another pack".to_owned()));
        }
        self.unstarted.observed = true;
        self.unstarted.stopwatch = Some(profiler.stopwatch.clone());
        Ok(Self { profiler: Some(profiler.clone()), ..self })
    }

    /// Plays one game. The seed settles its chance, as [`Setup::seed`] does, and the bots' dice.
    ///
    /// # Errors
    /// [`Error::Script`] if a script fails.
    pub fn play(&self, seed: u64) -> Result<Summary> {
        self.play_while(seed, &|| true)
    }

    /// Like [`Match::play`], but asks `go_on` each time before a bot thinks.
    ///
    /// # Errors
    /// As for [`Match::play`], and [`Error::Refused`] as soon as `go_on` gives false.
    pub fn play_while(&self, seed: u64, go_on: &dyn Fn() -> bool) -> Result<Summary> {
        match &self.profiler {
            Some(profiler) => profiler.time_game(|| self.play_out(seed, go_on)),
            None => self.play_out(seed, go_on),
        }
    }

    fn play_out(&self, seed: u64, go_on: &dyn Fn() -> bool) -> Result<Summary> {
        if self.bots.iter().all(Kind::is_random) {
            let dice =
                (0..self.bots.len()).map(|seat| Bot::dice(Self::seed_of(seed, seat))).collect();
            return self.run(seed, Answers::Random(dice));
        }
        // Thinking needs a game that pauses, and that reruns stages; so the cards are counted afterwards.
        let mut answers = Vec::new();
        self.step_through(seed, |_, answer| {
            answers.push(answer);
            if go_on() { Ok(()) } else { Err(Error::Refused("the game was abandoned".to_owned())) }
        })?;
        self.run(seed, Answers::Recorded(answers.into_iter()))
    }

    /// The game with this seed, as it stands at its first decision.
    ///
    /// # Errors
    /// [`Error::Script`] if a script fails.
    #[doc(hidden)]
    pub fn opening(&self, seed: u64) -> Result<Game> {
        let mut game = self.game(seed);
        game.rerun(Vec::new())?;
        Ok(game)
    }

    /// The commands that the bots give in the game with this seed. If a script fails, they end there.
    /// Given to a [`Game`] with the same set-up and seed, they play the same game.
    pub fn commands(&self, seed: u64) -> Vec<String> {
        let mut commands = Vec::new();
        // A failure is part of what the commands reproduce.
        let _ = crate::contain(|| {
            self.step_through(seed, |game, answer| {
                game.exact_command(answer).map(|command| commands.push(command))
            })
        });
        commands
    }

    fn bot(&self, seed: u64, seat: usize) -> Bot {
        Bot::of_kind(self.bots[seat].clone(), Self::seed_of(seed, seat))
    }

    fn seed_of(seed: u64, seat: usize) -> u64 {
        Dice::mix(seed, (limits::PLAYERS + seat) as u64)
    }

    fn game(&self, seed: u64) -> Game {
        Game { dice: Dice::new(seed), ..self.unstarted.clone() }
    }

    /// Plays a game decision by decision, and shows `watch` each answer before it is given.
    fn step_through(
        &self,
        seed: u64,
        mut watch: impl FnMut(&Game, usize) -> Result<()>,
    ) -> Result<()> {
        let mut bots: Vec<Bot> = (0..self.bots.len()).map(|seat| self.bot(seed, seat)).collect();
        let mut game = self.opening(seed)?;
        while game.question.is_some() {
            let answer = bots[game.focused().index()].decide(&game)?;
            watch(&game, answer)?;
            game.answer(answer)?;
        }
        Ok(())
    }

    /// Plays a game without a pause.
    fn run(&self, seed: u64, answers: Answers) -> Result<Summary> {
        let hand = self.unstarted.rules().roles.hand;
        let (mut state, mut run) = self.game(seed).play_out(Box::new(Scribe {
            answers,
            card_numbers: Arc::clone(&self.card_numbers),
            cards: Vec::with_capacity(128),
            spent: Vec::new(),
            takes: Vec::new(),
            taking: self.taking,
            hand,
            notes_moves: hand.is_some() || self.taking.is_some(),
        }))?;
        let rules = self.unstarted.rules();
        let measures = Cx { rules, st: &mut state, run: &mut run }.measures();
        let measures = measures.map_err(|_| stop_error(run.stop.take()))?;
        let scribe =
            run.input.agent.and_then(|agent| (agent as Box<dyn Any>).downcast::<Scribe>().ok());
        let (Some(outcome), Some(ending), Some(scribe)) =
            (state.outcome, state.ending.take(), scribe)
        else {
            return Err(Error::Refused(
                "the same answers did not give the same game again".to_owned(),
            ));
        };
        let Scribe { mut cards, spent, hand, mut takes, .. } = *scribe;
        takes.iter_mut().for_each(|take| take.card = self.card_numbers[usize::from(take.card)]);
        cards.extend(spent.into_iter().filter(|_| hand.is_some()));
        let (turns, rounds, moves) = (state.turn, state.seating.round, run.input.moves_made);
        Ok(Summary {
            outcome,
            turns,
            moves,
            cards,
            takes,
            rounds,
            measures,
            one_side: state.has_one_side(),
            ending,
        })
    }
}

enum Answers {
    /// Each seat's dice.
    Random(Vec<Dice>),
    Recorded(std::vec::IntoIter<usize>),
}

impl Answers {
    #[inline(always)]
    fn next(&mut self, asking: Asking, count: usize) -> Option<usize> {
        let player = asking.player?;
        match self {
            Self::Random(dice) => {
                Some(random::choose(dice.get_mut(player.index())?, asking, count))
            }
            Self::Recorded(answers) => answers.next().filter(|&answer| answer < count),
        }
    }
}

/// Answers for every seat, and notes the cards that they use.
struct Scribe {
    answers: Answers,
    card_numbers: Arc<[u16]>,
    cards: Vec<CardUse>,
    /// The cards that moves took from this zone, which is forgotten at the first real play.
    spent: Vec<CardUse>,
    hand: Option<ZoneId>,
    /// By their [`DefId`] until the game is over.
    takes: Vec<CardTake>,
    taking: Option<Taking>,
    /// There is a `hand` or a `taking`.
    notes_moves: bool,
}

impl Scribe {
    #[inline(always)]
    fn number(&self, card: DefId) -> u16 {
        self.card_numbers.get(card.index()).copied().unwrap_or(0)
    }

    #[cold]
    #[inline(never)]
    fn notice_rare(&mut self, used: CardUse) {
        self.hand.take_if(|_| used.played);
        self.notes_moves = self.hand.is_some() || self.taking.is_some();
        self.cards.push(used);
    }

    #[inline(never)]
    fn choose_and_note(
        &mut self,
        state: &State,
        asking: Asking,
        count: usize,
        option: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        let (player, answer) = (asking.player?, self.answers.next(asking, count)?);
        let Choice::Move(chosen) = option(answer) else { return Some(answer) };
        if let Some(hand) = self.hand
            && let Some(card) = chosen.args[0].entity().filter(|&card| state[card].is_in(hand))
        {
            self.spent.push(CardUse { player, card: self.number(state[card].def), played: true });
        }
        if let Some(taking) = self.taking {
            let others = (0..count).filter(|&index| index != answer).map(option);
            taking.note((state, player), chosen, others, &mut self.takes);
        }
        Some(answer)
    }
}

impl Agent for Scribe {
    fn choose(
        &mut self,
        state: &State,
        asking: Asking,
        count: usize,
        option: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        if self.notes_moves && asking.topic == Topic::Move {
            return self.choose_and_note(state, asking, count, option);
        }
        self.answers.next(asking, count)
    }

    fn dice(&mut self, player: Player) -> Option<&mut Dice> {
        if let Answers::Random(dice) = &mut self.answers {
            dice.get_mut(player.index())
        } else {
            None
        }
    }

    fn notice(&mut self, event: EventId, player: Player, card: DefId) {
        let used = CardUse { player, card: self.number(card), played: event == EventId::PLAY };
        // The usual way makes no call, and so saves no register.
        if self.hand.is_none() && self.cards.len() < self.cards.capacity() {
            self.cards.push(used);
        } else {
            self.notice_rare(used);
        }
    }
}
