//! Playing on from the checkpoint: with one more input, or to the end with an agent.

use std::sync::Arc;

use super::Game;
use super::kept::{Divisible, Kept};
use crate::containment::contain;
use crate::error::{Error, Result};
use crate::kernel::limits;
use crate::kernel::play::{
    Acting, Agent, Choice, Cx, Entry, Flow, Hold, Lap, Question, Record, Run, Stop, Topic,
};
use crate::kernel::rules::{EntityId, Holder, Value};
use crate::kernel::state::State;

/// Why a rerun was thrown away.
pub(crate) enum Failure {
    /// A recorded answer no longer fits its question.
    Diverged,
    Error(Error),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Diverged => {
                Self::Refused("that does not answer the question that is being asked".to_owned())
            }
            Failure::Error(error) => error,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Game {
    pub(crate) fn observe_calls(&self, run: &mut Run) {
        run.observers.sees_calls = self.observed;
        run.observers.lap = self.stopwatch.as_ref().map(Lap::new);
    }

    /// Whether a debugger or a check follows what its runs do.
    pub(super) fn is_watched(&self) -> bool {
        self.tracking.is_some() || self.watch.is_some()
    }

    pub(crate) fn new_run(&self) -> Run {
        let mut run = Run::new();
        self.observe_calls(&mut run);
        run.observers.watch.clone_from(&self.watch);
        run.input.dice = (!self.manual_chance).then(|| self.dice.clone());
        run.input.moves_made = self.moves_at_checkpoint;
        run
    }

    /// Adds one input and plays on to the next decision. Gives what an `eval` evaluated to.
    pub(crate) fn input(&mut self, entry: Entry) -> Result<Option<Value>> {
        self.awaited()?;
        if self.waiting.is_some()
            && let Entry::Answer(_, chosen @ (Choice::Move(_) | Choice::Whole(..))) = entry
        {
            return self
                .after_waiting(|game| game.input(Entry::Answer(game.awaited()?.asking, chosen)));
        }
        let decider = if let Entry::Answer(asking, _) = &entry { asking.player } else { None };
        let known = self.trace_length();
        let mut entries = self.entries.copy();
        entries.push(entry);
        let is_endless = contain(|| Ok::<_, Error>(self.asks_for_ever(&entries)))?;
        let evaluated = self.run(entries, Hold::Nowhere, is_endless)?;
        if let Some(player) = decider {
            self.caught_up[player.index()] = known;
        }
        Ok(evaluated)
    }

    /// The pending question, or why there is none.
    pub(crate) fn awaited(&self) -> Result<&Arc<Question>> {
        self.question.as_ref().ok_or_else(|| {
            let why = if self.is_stopped() {
                "the game is stopped inside an effect; continue it first"
            } else {
                "the game is over"
            };
            Error::Refused(why.to_owned())
        })
    }

    /// The pending question if it has any option, or why not.
    pub(crate) fn answerable(&self) -> Result<&Arc<Question>> {
        let question = self.awaited()?;
        match self.waiting().filter(|_| question.options.is_empty()) {
            Some(reason) => {
                Err(Error::Refused(format!("the sandbox waits to be set up: {reason}")))
            }
            None => Ok(question),
        }
    }

    /// Runs from the checkpoint with these inputs until something is needed. On failure nothing changes.
    pub(crate) fn rerun(&mut self, entries: Vec<Entry>) -> Result<Option<Value>, Failure> {
        self.run(entries, Hold::Nowhere, false)
    }

    pub(super) fn run(
        &mut self,
        entries: Vec<Entry>,
        hold: Hold,
        is_endless: bool,
    ) -> Result<Option<Value>, Failure> {
        let mut game = self.clone();
        // Most inputs end at a move and need no checkpoint on the way, so a quick game first takes none.
        let only_after = (self.quick && !self.is_watched()).then_some(0);
        let evaluated = contain(|| game.run_on(self, entries, hold, is_endless, only_after))?;
        *self = game;
        Ok(evaluated)
    }

    /// Becomes what `old`, of which it is a clone, is after a rerun. It takes a checkpoint after each
    /// step, or `only_after` so many.
    fn run_on(
        &mut self,
        old: &Self,
        entries: Vec<Entry>,
        hold: Hold,
        is_endless: bool,
        only_after: Option<usize>,
    ) -> Result<Option<Value>, Failure> {
        let mut state = if old.is_mid_effect() { &old.checkpoint } else { &old.state }.copy();
        let first_turn = state.turn;
        let may_idle = state.sandbox && hold == Hold::Nowhere && state.turn < limits::TURNS;
        let retry = if may_idle || only_after.is_some() { entries.clone() } else { Vec::new() };
        let mut run = self.new_run();
        (run.input.given, run.input.is_endless, run.hold) = (entries.len(), is_endless, hold);
        // A set-up has many rolls and no input, so it is cheap to run again if it asks something.
        run.input.forgets_rolls =
            only_after == Some(0) && self.question.is_none() && first_turn == 0;
        run.input.entries = entries;
        (run.tracer.on, run.tracer.base, run.tracer.stop_at) =
            (self.trace.is_some(), self.trace_at_checkpoint, self.stop_at);
        // The latest checkpoint, if it is not the old one, with the records and moves before it.
        let mut latest: Option<(State, usize, u64)> = None;
        let mut cx = Cx { rules: old.rules(), st: &mut state, run: &mut run };
        if let Some(tracking) = &self.tracking {
            cx.begin_tracking(tracking);
        }
        let mut steps = 0;
        while cx.step().is_ok() {
            if !cx.run.input.end_stage() {
                return Err(Failure::Diverged);
            }
            steps += 1;
            if only_after.is_none_or(|wanted| wanted == steps) {
                latest =
                    Some((cx.st.clone(), cx.run.tracer.records.len(), cx.run.input.moves_made));
            }
        }
        self.pause = cx.end_tracking().map(Arc::new);
        // A sandbox in which nobody has anything to do would pass turns for ever. It waits instead.
        let has_idled = state.turn >= limits::TURNS
            || run.work_left < 0 && state.turn > first_turn + 2 * u32::from(state.players);
        match &run.stop {
            Some(Stop::Fault(_)) if may_idle && has_idled => {
                return self.run_on(old, retry, Hold::AtOnce, is_endless, only_after);
            }
            Some(Stop::Ask(question)) if question.asking.topic == Topic::Move => {}
            Some(Stop::Ask(_) | Stop::Break) if run.input.forgets_rolls => {
                return self.run_on(old, retry, hold, is_endless, None);
            }
            Some(Stop::Ask(_) | Stop::Break) if steps > 0 && latest.is_none() => {
                return self.run_on(old, retry, hold, is_endless, Some(steps));
            }
            _ => {}
        }
        let (question, at_rest) = match run.stop.take() {
            Some(Stop::Ask(question)) => {
                let at_rest = question.asking.topic == Topic::Move;
                let repeated = self.question.take().filter(|last| **last == *question);
                (Some(repeated.unwrap_or_else(|| Arc::from(question))), at_rest)
            }
            Some(Stop::Over) => (None, true),
            Some(Stop::Break) => (None, false),
            Some(Stop::Refused(reason)) => return Err(Failure::Error(Error::Refused(reason))),
            Some(Stop::Fault(fault)) => return Err(Failure::Error(Error::Script(fault))),
            Some(Stop::Diverged) | None => return Err(Failure::Diverged),
        };

        let (old_length, new_records) = (self.trace_at_checkpoint, run.tracer.records.len());
        self.state = self.keep(&self.state, state);
        self.moves_made = run.input.moves_made;
        if at_rest {
            run.input.entries.clear();
            self.checkpoint = self.state.clone();
            (self.trace_at_checkpoint, self.moves_at_checkpoint) =
                (old_length + new_records, self.moves_made);
        } else if let Some((checkpoint, records, moves)) = latest {
            self.checkpoint = self.keep(&self.state, checkpoint);
            (self.trace_at_checkpoint, self.moves_at_checkpoint) = (old_length + records, moves);
        }
        if let Some(trace) = &mut self.trace {
            // The stage has told its start again. The old lines stay, since earlier games share them.
            let repeats = |&(index, record): &(usize, &Record)| trace.get(index) == Some(record);
            let kept = (old_length..).zip(&run.tracer.records).take_while(repeats).count();
            while trace.len() > old_length + kept && trace.drop_last_mut() {}
            for mut record in run.tracer.records.drain(kept..) {
                record.spans.shrink_to_fit();
                trace.push_back_mut(record);
            }
        }
        if question.is_none() {
            self.stop_at = None;
        }
        let idle = question.as_ref().filter(|question| question.options.is_empty());
        self.waiting = idle.map(|question| question.prompt.as_str().into());
        self.take_over(&mut run);
        (self.entries, self.question) = (self.keep(&self.entries, run.input.entries), question);
        if self.waiting.is_some() && hold != Hold::EndOfTurn {
            self.offer_later_moves();
        }
        Ok(run.prompt.evaluated)
    }

    /// Keeps the dice and the warnings of a run that has ended well.
    pub(super) fn take_over(&mut self, run: &mut Run) {
        let cuts = std::mem::take(&mut run.observers.cuts);
        self.cuts = (!cuts.is_empty()).then(|| cuts.into());
        run.input.dice.take().into_iter().for_each(|dice| self.dice = dice);
    }

    fn keep<T: Divisible>(&self, earlier: &Kept<T>, value: T) -> Kept<T> {
        if self.quick { Kept::Whole(Arc::new(value)) } else { earlier.followed_by(value) }
    }

    /// Plays on from here with `agent` answering for everyone, no trace and no checkpoints, until the
    /// game ends or the agent stops. Gives the state that it reached, and the run with the agent in it.
    pub(crate) fn play_out(&self, agent: Box<dyn Agent>) -> Result<(State, Run)> {
        let (mut state, mut run) = (self.checkpoint.with_room(), self.new_run());
        run.input.entries = self.entries.copy();
        run.input.dice.get_or_insert_with(|| self.dice.clone());
        run.input.agent = Some(agent);
        if state.outcome.is_none() {
            let mut cx = Cx { rules: self.rules(), st: &mut state, run: &mut run };
            contain(|| {
                cx.play_on();
                Ok::<_, Error>(())
            })?;
        }
        match run.stop.take() {
            None | Some(Stop::Over | Stop::Break) => Ok((state, run)),
            other => Err(stop_error(other)),
        }
    }

    /// Runs `read` on a copy of the state as it stands, for the focused player. It may not act.
    pub(crate) fn inspect<T>(&self, read: impl FnOnce(&mut Cx) -> Flow<T>) -> Result<T> {
        let (mut state, mut run) = (self.state.copy(), self.new_run());
        run.queue_at = state.stages.len();
        run.acting = Acting { player: state.focus, ..Acting::default() };
        let mut cx = Cx { rules: self.rules(), st: &mut state, run: &mut run };
        let result = contain(|| Ok::<_, Error>(cx.refresh().and_then(|()| cx.reading(read))))?;
        result.map_err(|_| stop_error(run.stop))
    }

    /// What a closure that only reads gives for a card, a player or the game.
    pub(super) fn call_about(&self, closure: &Value, subject: EntityId) -> Result<Value> {
        self.inspect(|cx| {
            cx.run.acting.player = cx.st[subject].controller.unwrap_or(cx.you());
            cx.run.acting.card =
                if cx.st[subject].holder() == Holder::Card { subject } else { EntityId::GAME };
            cx.call(closure, &[subject.into()])
        })
    }
}

pub(crate) fn stop_error(stop: Option<Stop>) -> Error {
    match stop {
        Some(Stop::Fault(fault)) => Error::Script(fault),
        Some(Stop::Refused(reason)) => Error::Refused(reason),
        _ => Failure::Diverged.into(),
    }
}
