//! The agent of an imagined turn. It gives the planner's answers, notes the next question, and has
//! everyone do nothing from there.

use rustc_hash::FxHashSet;

use crate::bots::habits::combine;
use crate::bots::sight::Sight;
use crate::bots::{life, random};
use crate::kernel::play::{Agent, Asking, Choice, Dice, Move, Ruleset, Topic};
use crate::kernel::rules::{ActionId, EntityId, Player};
use crate::kernel::state::State;
use crate::pack::Pack;

/// The most decisions in one imagined stretch of play.
const LONGEST: u32 = 300;

/// What to do once the player's answers have been given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    /// Stop at their next move.
    Stop,
    /// Stop at their next question of any kind.
    Pause,
    /// End the turn.
    Idle,
    /// Aim all that can be aimed at a rival's life.
    Strike,
}

/// A question of the player's that has no answer yet.
pub struct Fork {
    pub asking: Asking,
    pub options: Vec<Choice>,
    /// What the player sees, unless play is to [stop](Then::Stop).
    pub position: u64,
    /// Between moves, the state that play can go on from. It is left out if play stops there.
    pub rest: Option<State>,
    /// What was answered, and whether that left the player nothing more to decide in this turn.
    pub taken: Option<usize>,
    pub is_last: bool,
}

pub struct Guide {
    pack: Pack,
    pub sight: Sight,
    dice: Dice,
    turn: u32,
    /// Everyone does nothing up to the end of this turn.
    pub last_turn: u32,
    /// The answers still to be given, last first. One that is not on offer is skipped.
    script: Vec<Choice>,
    then: Then,
    pub fork: Option<Fork>,
    /// The positions that have been reached, if play is to stop at a second visit.
    pub visited: Option<FxHashSet<u64>>,
    pub is_repeat: bool,
    /// Who is to move where it stopped.
    pub mover: Option<Player>,
    left: u32,
}

impl Guide {
    pub fn new(pack: &Pack, player: Player) -> Self {
        Self {
            pack: pack.clone(),
            sight: Sight::new(pack.rules(), player),
            dice: Dice::new(0),
            turn: 0,
            last_turn: 0,
            script: Vec::new(),
            then: Then::Stop,
            fork: None,
            visited: None,
            is_repeat: false,
            mover: None,
            left: 0,
        }
    }

    pub fn prepare(
        &mut self,
        (player, turn): (Player, u32),
        script: &[Choice],
        then: Then,
        seed: u64,
    ) {
        self.script.clear();
        self.script.extend(script.iter().rev().cloned());
        (self.sight.player, self.turn, self.last_turn, self.then) = (player, turn, turn, then);
        (self.fork, self.is_repeat, self.mover) = (None, false, None);
        (self.dice, self.left) = (Dice::new(!seed), LONGEST);
    }

    fn scripted(
        &mut self,
        topic: Topic,
        count: usize,
        option: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        while let Some(next) = self.script.last() {
            // A question that the script did not foresee uses up no move.
            if topic != Topic::Move && !matches!(next, Choice::Value(_)) {
                return Some(self.dice.below(count));
            }
            let found = (0..count).find(|&index| option(index) == *next);
            self.script.pop();
            if found.is_some() {
                return found;
            }
        }
        None
    }

    fn own(
        &mut self,
        state: &State,
        asking: Asking,
        count: usize,
        option: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        let (is_move, player) = (asking.topic == Topic::Move, self.sight.player);
        if let Some(answer) = self.scripted(asking.topic, count, option) {
            return Some(answer);
        }
        let rules = self.pack.rules();
        let strike =
            || (0..count).rfind(|&it| life::aims_at_rival(rules, state, player, &option(it)));
        let taken = match (self.then, is_move) {
            (Then::Stop, true) | (Then::Pause, _) => None,
            (Then::Idle, true) => idle(rules, count, option),
            (Then::Strike, true) => strike(),
            (Then::Strike, false) => strike().or_else(|| Some(self.dice.below(count))),
            (_, false) => Some(random::choose(&mut self.dice, asking, count)),
        };
        match &mut self.fork {
            Some(fork) => fork.is_last = false,
            // A rollout has no use for a question inside a move.
            None if self.then == Then::Stop && !is_move => {}
            None => {
                let options: Vec<Choice> = (0..count).map(option).collect();
                let position = match self.then {
                    Then::Stop => 0,
                    _ => position(&self.sight, &self.pack, state, asking, &options),
                };
                if is_move && self.visited.as_mut().is_some_and(|known| !known.insert(position)) {
                    self.is_repeat = true;
                    return None;
                }
                let rest = (is_move && taken.is_some()).then(|| state.clone());
                self.fork = Some(Fork { asking, options, position, rest, taken, is_last: true });
            }
        }
        taken
    }
}

/// The card that a move is made with.
pub fn subject(option: &Choice) -> Option<EntityId> {
    match option {
        Choice::Move(chosen) | Choice::Whole(chosen, _) => chosen.args[0].entity(),
        _ => None,
    }
}

/// A pass, or a move with no arguments that finishes the stage.
pub fn is_idle(rules: &Ruleset, option: &Choice) -> bool {
    let Choice::Move(Move { action, .. }) = *option else { return false };
    action == ActionId::PASS || rules[action].finishes && rules[action].params.is_empty()
}

/// The move that does nothing, or the only one.
pub fn idle(rules: &Ruleset, count: usize, option: &dyn Fn(usize) -> Choice) -> Option<usize> {
    (0..count).rfind(|&index| is_idle(rules, &option(index))).or((count == 1).then_some(0))
}

/// What a player sees at a question of theirs.
pub fn position(
    sight: &Sight,
    pack: &Pack,
    state: &State,
    asking: Asking,
    options: &[Choice],
) -> u64 {
    let offered =
        options.iter().filter(|it| asking.topic != Topic::Move && **it != Choice::TakeBack);
    let rules = pack.rules();
    offered.fold(sight.position(rules, state), |hash, it| {
        combine(hash, sight.option(rules, state, it))
    })
}

impl Agent for Guide {
    fn choose(
        &mut self,
        state: &State,
        asking: Asking,
        count: usize,
        option: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        let is_move = asking.topic == Topic::Move;
        let answer = match () {
            () if count == 1
                && (!is_move || state.turn > self.turn && state.turn <= self.last_turn) =>
            {
                Some(0)
            }
            () if state.turn == self.turn && asking.player == Some(self.sight.player) => {
                self.own(state, asking, count, option)
            }
            () if !is_move => Some(random::choose(&mut self.dice, asking, count)),
            () if state.turn > self.last_turn => None,
            () if self.pack.rules().simultaneous_offer(state).is_some() => {
                Some(self.dice.below(count))
            }
            () => idle(self.pack.rules(), count, option),
        };
        self.mover = asking.player.filter(|_| answer.is_none());
        answer
    }

    fn dice(&mut self, _: Player) -> Option<&mut Dice> {
        Some(&mut self.dice)
    }
}
