//! Trying an answer in a sampled world. The thinking bots see a game through this alone.

use std::any::Any;

use crate::error::{Error, Result};
use crate::game::Game;
use crate::game::resample::{Sampler, World};
use crate::kernel::limits::PLAYERS;
use crate::kernel::play::Ruleset;
use crate::kernel::play::{
    Acting, Agent, Arg, Asking, Choice, Cx, Dice, Entry, Flow, Move, Question, Run, Stop,
};
use crate::kernel::rules::{EntityId, Player, Value};
use crate::kernel::state::State;
use crate::pack::Pack;

/// The work that one imagined move may take, far less than a real one may.
const WORK_PER_STEP: i64 = 400_000;
/// After so many imagined moves have used all of it, the rest of a search is skipped.
const MOST_OVERRUNS: u32 = 8;

pub struct Lookahead<'a> {
    game: &'a Game,
    pub asking: Asking,
    pub player: Player,
    /// The options that differ.
    arms: Vec<Choice>,
    arm_of: Vec<usize>,
    /// For each of the arms that follow those of the options, the one that it is another form of.
    stems: Vec<usize>,
    overruns: u32,
    pub remembers: bool,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &'a Game, question: &Question, player: Player) -> Self {
        let mut arms = indexmap::IndexSet::<Choice, rustc_hash::FxBuildHasher>::default();
        let mut met = Vec::new();
        let mut first_twin = |card: EntityId| first_twin(game, player, card, &mut met);
        let options = question.options.iter().filter(|option| **option != Choice::TakeBack);
        let (mut arm_of, mut firsts) = (Vec::new(), Vec::new());
        for option in options {
            let (arm, is_new) = arms.insert_full(match option {
                Choice::Value(Value::Entity(card)) => Choice::Value(first_twin(*card).into()),
                Choice::Move(chosen) => {
                    let args = chosen
                        .args
                        .map(|arg| arg.entity().map_or(arg, |card| Arg::Entity(first_twin(card))));
                    Choice::Move(Move { args, ..*chosen })
                }
                other => other.clone(),
            });
            arm_of.push(arm);
            firsts.extend(is_new.then(|| option.clone()));
        }
        Self {
            game,
            asking: question.asking,
            player,
            arms: firsts,
            arm_of,
            stems: Vec::new(),
            overruns: 0,
            remembers: true,
        }
    }

    /// Makes an arm of each of some whole forms of a move for which only some sets are legal. Its
    /// first steps would say little, and each would cost a search in every imagined game.
    pub fn spell_out_sets(&mut self, dice: &mut Dice) {
        const MOST_FORMS: usize = 40;
        let rules = self.rules();
        let open = self.arms.iter().enumerate().filter_map(|(arm, choice)| match choice {
            Choice::Move(chosen) if rules[chosen.action].needs_search() => Some((arm, *chosen)),
            _ => None,
        });
        let open: Vec<_> = open
            .filter(|(_, it)| {
                it.settled_args(&rules[it.action]).len() < rules[it.action].params.len()
            })
            .collect();
        for &(arm, chosen) in &open {
            let (action, most) = (&rules[chosen.action], MOST_FORMS.div_ceil(open.len()));
            let ways = self.game.inspect(|cx| {
                cx.ways_to_finish(action, &chosen.settled_args(action), (most, dice))
            });
            let mut forms =
                ways.into_iter().flatten().map(|way| Choice::Whole(chosen, Value::list(way)));
            forms.next().into_iter().for_each(|first| self.arms[arm] = first);
            forms.for_each(|form| (self.arms.push(form), self.stems.push(arm)).1);
        }
    }

    /// The arm of the option that an arm begins with.
    pub fn stem(&self, arm: usize) -> usize {
        (arm + self.stems.len()).checked_sub(self.arms.len()).map_or(arm, |extra| self.stems[extra])
    }

    pub fn pack(&self) -> &'a Pack {
        &self.game.pack
    }

    pub fn rules(&self) -> &'a Ruleset {
        self.game.rules()
    }

    pub fn arms(&self) -> &[Choice] {
        &self.arms
    }

    pub fn into_arm_of(self) -> Vec<usize> {
        self.arm_of
    }

    /// Up to `count` ways that the hidden cards could lie.
    pub fn worlds(&self, count: usize, dice: &mut Dice) -> Vec<World> {
        let sampler = self.world_source();
        (0..count).map_while(|_| sampler.draw(dice)).collect()
    }

    pub fn world_source(&self) -> Sampler<'a> {
        Sampler::new(self.game, self.player, self.remembers)
    }

    pub fn turn(&self) -> u32 {
        self.game.state.turn
    }

    /// With all that is hidden. Whoever reads it must keep to what the player knows.
    pub fn real_state(&self) -> &'a State {
        &self.game.state
    }

    /// Reads one way that things could stand; `None` if no such is found.
    pub fn inspect_sample<T>(
        &self,
        dice: &mut Dice,
        read: impl FnOnce(&mut Cx) -> Flow<T>,
    ) -> Result<Option<T>> {
        match self.game.resampled(self.player, dice.seed()) {
            Ok(sample) => sample.inspect(read).map(Some),
            Err(Error::Refused(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Gives an answer in a world, and has `agent` play on until it stops or the game ends. Gives the
    /// state that was reached; none if a script failed, which may be the guessed cards' doing.
    pub fn try_arm<A: Agent>(
        &mut self,
        world: &World,
        arm: usize,
        seed: u64,
        agent: Box<A>,
    ) -> (Box<A>, Option<State>) {
        self.play_on(world, Some(Entry::Answer(self.asking, self.arms[arm].clone())), seed, agent)
    }

    /// Like [`Lookahead::try_arm`], with any answer or none.
    pub fn play_on<A: Agent>(
        &mut self,
        world: &World,
        answer: Option<Entry>,
        seed: u64,
        agent: Box<A>,
    ) -> (Box<A>, Option<State>) {
        if self.overruns >= MOST_OVERRUNS {
            return (agent, None);
        }
        let (mut state, mut run) = (State::clone(&world.checkpoint), Run::new());
        self.game.observe_calls(&mut run);
        run.input.entries = world.entries.iter().cloned().chain(answer).collect();
        run.input.dice = Some(Dice::new(seed));
        run.input.agent = Some(agent);
        let mut cx = Cx { rules: self.rules(), st: &mut state, run: &mut run };
        loop {
            if std::mem::take(&mut cx.run.input.decided) || cx.run.input.consumed == 0 {
                cx.run.work_left = WORK_PER_STEP;
            }
            if cx.step().is_err() {
                break;
            }
        }
        self.overruns += u32::from(run.work_left < 0);
        let agent = run.input.agent.and_then(|agent| (agent as Box<dyn Any>).downcast().ok());
        let reached = matches!(run.stop, Some(Stop::Over | Stop::Break)).then_some(state);
        (agent.expect("a run keeps its agent"), reached)
    }

    /// By the pack's evaluation, how far a player is ahead of the best on the other sides; 0 without one.
    pub fn lead(&self, state: &mut State, player: Player) -> Result<f64> {
        let rules = self.rules();
        let Some(evaluation) = &rules.evaluation else { return Ok(0.0) };
        let mut run = Run::new();
        self.game.observe_calls(&mut run);
        let mut cx = Cx { rules, st: state, run: &mut run };
        let (mut totals, side) = ([0.0; PLAYERS], cx.st.side_of(player));
        for seat in cx
            .st
            .seats()
            .filter(|&seat| side & seat.bit() != 0)
            .chain(cx.st.living().filter(|&seat| side & seat.bit() == 0))
        {
            cx.run.acting = Acting { player: seat, ..Acting::default() };
            let standing =
                cx.refresh().and_then(|()| match cx.compute(evaluation, &[seat.into()])? {
                    Value::Int(standing) => Ok(standing),
                    other => cx.fail(format!(
                        "the evaluation must give a whole number, but gave {}",
                        other.kind()
                    )),
                });
            match (standing, cx.run.stop.take()) {
                (Ok(standing), _) => {
                    totals[cx.st.side_of(seat).trailing_zeros() as usize] += standing as f64
                }
                (Err(_), Some(Stop::Fault(fault))) => return Err(Error::Script(fault)),
                (Err(_), _) => {
                    return Err(Error::Refused("the evaluation did not finish".to_owned()));
                }
            }
        }
        let mean = |side: u8| totals[side.trailing_zeros() as usize] / f64::from(side.count_ones());
        let others = cx.st.all_sides().filter(|&other| other != side && other & !cx.st.out != 0);
        Ok(mean(side) - others.map(mean).reduce(f64::max).unwrap_or(0.0))
    }
}

/// The first card met that the player knows to be the same as this one. Cards in play differ in who
/// is beside them.
fn first_twin(game: &Game, player: Player, card: EntityId, met: &mut Vec<EntityId>) -> EntityId {
    let (rules, state) = (game.rules(), &*game.state);
    if state[card].is_in_play(rules) || !state.is_visible(rules, card, Some(player)) {
        return card;
    }
    let twin = met
        .iter()
        .copied()
        .find(|&other| state[other].def == state[card].def && game.interchangeable(other, card));
    twin.unwrap_or_else(|| {
        met.push(card);
        card
    })
}
