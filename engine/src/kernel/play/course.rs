//! Tells when two runs that were answered differently are bound to go on alike, for exact odds.
//!
//! Equal states are not enough, because the work that remains lives on the call stack. But code that
//! repeats cannot change the frames around it. So at the head of a lap, all that remains follows from
//! how the loop was entered, the number of the lap, the loop's own variables and the game.

use std::hash::{Hash, Hasher};

use super::Run;
use super::{Acting, Cx, Entry, Event, Gap};
use crate::kernel::rules::Value;
use crate::kernel::state::State;

/// Collects bytes for a hash that is wide enough to stand for them.
#[derive(Default)]
pub struct Digest(Vec<u8>);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.wide() as u64
    }
}

impl Digest {
    pub fn of(value: impl Hash) -> u128 {
        let mut digest = Self(Vec::with_capacity(1 << 13));
        value.hash(&mut digest);
        digest.wide()
    }

    fn wide(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128(&self.0)
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Taken apart, so that a new field cannot be forgotten.
        #[rustfmt::skip]
        let Self {
            entities, numbers, stride: _, variables, zones, stack, effects, stages, running, players,
            current, focus, passes, next_player, turn, steps_this_turn, out, outcome, clock,
            maybe_dying, sandbox, is_held, empty_draws, labels, outlooks, seating, sealed, ending,
            attachments, pasts, history, sides: _, knowledge: _, cache: _,
        } = self;
        (entities, numbers, variables, zones, stack.as_slice(), effects, stages, running)
            .hash(hasher);
        (players, current, focus, passes, next_player, turn, steps_this_turn, out).hash(hasher);
        (outcome, clock, maybe_dying, sandbox, is_held, empty_draws, labels, outlooks).hash(hasher);
        (seating, sealed, ending, attachments, pasts, history).hash(hasher);
    }
}

/// How far a stage has come, in a form that forgets how it came there.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// Stands for the whole run as it was at some lap, or at the start of the stage.
    digest: u128,
    /// The inputs that had been taken by then.
    taken: usize,
    /// The loops entered since.
    loops: u64,
    /// Closures share a variable, which no lap can see change.
    opaque: bool,
}

impl Course {
    /// Two runs of a stage that wait at questions with the same key have the same future.
    pub fn key(&self, entries: &[Entry]) -> u128 {
        Digest::of((self.digest, &entries[self.taken..]))
    }
}

/// Where a loop was entered, and the inputs that had been taken by then.
#[derive(Clone, Copy)]
pub struct Entrance(Course, usize);

impl Cx<'_> {
    /// Notes the head of a lap. `variables` are all those that the loop may have changed
    /// and may still read; it must keep nothing else from one lap to the next but their number.
    #[inline]
    pub fn lap(&mut self, entrance: Option<&Entrance>, lap: usize, variables: &[Value]) {
        if let Some(entrance) = entrance {
            self.note_lap(entrance, lap, variables);
        }
    }

    #[cold]
    fn note_lap(&mut self, &Entrance(entered, taken): &Entrance, lap: usize, variables: &[Value]) {
        let (run, input) = (&*self.run, &self.run.input);
        // Only the laps after the last answer can bring this run together with another.
        if input.consumed == taken
            || input.consumed < input.entries.len()
            || run.observers.course.as_ref().is_none_or(|course| course.opaque)
        {
            return;
        }
        let mut digest = Digest(Vec::with_capacity(1 << 13));
        (entered.digest, &input.entries[entered.taken..taken], entered.loops, lap)
            .hash(&mut digest);
        let Acting { card, player, def, effect, seen_by: _ } = run.acting;
        (&*self.st, card, player, def, effect).hash(&mut digest);
        (run.queue_at, run.finishing, run.playing, run.aim, run.chose, run.gaps.len())
            .hash(&mut digest);
        for Gap { card, zone, slot, cell } in &run.gaps {
            (card, zone, slot, cell).hash(&mut digest);
        }
        let is_known = run.events.iter().all(|event| add_event(event, &mut digest))
            && add_values(variables, &mut digest);
        if is_known {
            let course =
                Course { digest: digest.wide(), taken: input.consumed, ..Course::default() };
            self.run.observers.course = Some(Box::new(course));
        }
    }
}

fn add_event(event: &Event, digest: &mut Digest) -> bool {
    let Event { subject, source, target, amount, cancelled, reason, data, .. } = event;
    (subject, source, target, amount, cancelled, reason).hash(digest);
    add_value(&data.clone().map_or(Value::Unit, Value::Map), digest)
}

fn add_values(values: &[Value], digest: &mut Digest) -> bool {
    values.len().hash(digest);
    values.iter().all(|value| add_value(value, digest))
}

/// False for a value that has only an address to tell it by, which another run may use again.
fn add_value(value: &Value, digest: &mut Digest) -> bool {
    std::mem::discriminant(value).hash(digest);
    match value {
        Value::Special(_) => false,
        Value::Closure(closure) => {
            closure.function.hash(digest);
            add_values(&closure.captures, digest)
        }
        Value::List(list) => {
            list.zone.hash(digest);
            add_values(&list.items, digest)
        }
        Value::Map(map) => {
            map.len().hash(digest);
            map.iter().all(|(key, value)| add_value(key, digest) && add_value(value, digest))
        }
        simple => {
            simple.hash(digest);
            true
        }
    }
}

impl Run {
    /// Notes that a loop begins; `None` unless odds are being worked out.
    #[inline]
    pub fn enter_loop(&mut self) -> Option<Entrance> {
        let course = self.observers.course.as_mut().filter(|_| !self.reading)?;
        course.loops += 1;
        Some(Entrance(**course, self.input.consumed))
    }

    /// Notes that closures have come to share a variable.
    pub fn lose_course(&mut self) {
        if let Some(course) = &mut self.observers.course {
            course.opaque = true;
        }
    }
}
