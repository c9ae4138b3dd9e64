//! Calling a pack's closures. The script machine compiles them; here they get their frames.

use std::any::Any;
use std::mem::ManuallyDrop;

use super::{Acting, Cx, Flow, Halt, Ruleset, Run, Sieve};
use crate::error::{Problem, ProblemKind};
use crate::kernel::limits;
use crate::kernel::rules::{Reads, Rules, Value};

/// Compiled script. It is given the variables of the function that it is part of.
pub type Code<T = Value> = Box<dyn Fn(&mut Cx, &mut [Value]) -> Flow<T> + Send + Sync>;

/// A compiled function or closure.
pub struct Routine {
    pub body: Code,
    /// The size of its frame: its arguments, then its captures, then the rest.
    pub slots: usize,
    /// Where `this` is, if it uses that. The next slot is true if it has one.
    pub this: Option<usize>,
}

/// A pack's scripts.
pub trait Scripts: Any + Send + Sync {
    /// How many functions and closures they have.
    fn functions(&self) -> usize;

    /// If it is to be `observed`, no other function is merged into it, and it can be timed.
    fn compile(&self, rules: &Ruleset, function: u32, observed: bool) -> Routine;

    /// Code that judges many values as a function's last argument, if that would be quicker than calls.
    fn compile_sieve(&self, rules: &Ruleset, function: u32) -> Option<Sieve>;

    /// Calls what is not one of those functions, such as a closure that was typed at the prompt.
    fn call_other(&self, cx: &mut Cx, callee: &Value, args: &[Value]) -> Flow<Value>;

    /// Settles an [`Exit`] that no script has caught.
    fn unwound(&self, cx: &mut Cx, exit: Exit) -> Flow<Value>;

    /// Runs a line typed at the prompt.
    fn eval(&self, cx: &mut Cx, source: &str) -> Flow<Value>;

    /// What an aura's closure may depend on, apart from where the card is that it is given.
    fn reads(&self, rules: &Rules, closure: &Value) -> Reads;

    /// Words a value that only scripts understand.
    fn describe(&self, value: &Value) -> Option<String>;
}

/// Why script code is being left early, when play has not stopped.
pub enum Exit {
    Break(Value),
    Continue,
    Return(Value),
    /// `exit()`, which ends whatever the engine called.
    Script(Value),
    /// An error that `try` may catch.
    Thrown(Box<dyn Any + Send>),
}

/// What running scripts keep outside their frames.
#[derive(Default)]
pub struct Scratch {
    pub exit: Option<Exit>,
    /// The variables that closures share, until the stage is over.
    pub shared: Vec<Value>,
    /// While the game is sure not to change, a number that is never used again; else 0.
    pub lull: u64,
    lulls: u64,
    /// A sieve has given up in this stage, and none is tried again.
    pub sieve_failed: bool,
    /// What calls without variables have given, each with its [moment](Run::moment).
    pub remembered: Vec<(u64, Value)>,
    /// The last search that found nothing: its moment, and the address of its filter.
    pub fruitless: Option<(u64, usize)>,
    /// The moment in which the grid was last looked over, and the cells that were taken.
    pub(super) taken_cells: Option<(u64, u64)>,
}

impl Run {
    /// In a lull: a number that is the same for as long as whatever only reads would give the same.
    #[inline(always)]
    pub fn moment(&self) -> Option<u64> {
        let Acting { card, player, .. } = self.acting;
        (self.scratch.lull != 0 && self.events.is_empty())
            .then(|| self.scratch.lull << 24 | u64::from(card.0) << 8 | u64::from(player.0))
    }
}

impl Scratch {
    #[inline]
    pub(super) fn start_stage(&mut self) {
        self.sieve_failed = false;
        if !self.shared.is_empty() {
            self.shared.clear();
        }
    }
}

/// Runs `body` with at least so many empty variables.
#[inline(always)]
pub fn with_frame<T>(slots: usize, body: impl FnOnce(&mut [Value]) -> T) -> T {
    // Making few slots, and dropping only those that own something, is most of what makes a call cheap.
    let (mut few, mut more, mut dozen, mut many);
    let mut large = ManuallyDrop::new(Vec::new());
    let frame: &mut [[Value; 4]] = if slots <= 4 {
        few = empty_frame::<1>();
        &mut *few
    } else if slots <= 8 {
        more = empty_frame::<2>();
        &mut *more
    } else if slots <= 12 {
        dozen = empty_frame::<3>();
        &mut *dozen
    } else if slots <= 20 {
        many = empty_frame::<5>();
        &mut *many
    } else {
        grow(&mut large, slots)
    };
    let result = body(frame.as_flattened_mut());
    for four in frame {
        for slot in four {
            if slot.owns_memory() {
                *slot = Value::Unit;
            }
        }
    }
    if slots > 20 {
        drop(ManuallyDrop::into_inner(large));
    }
    result
}

#[inline(always)]
fn empty_frame<const FOURS: usize>() -> ManuallyDrop<[[Value; 4]; FOURS]> {
    ManuallyDrop::new([const { [const { Value::Unit }; 4] }; FOURS])
}

#[cold]
fn grow(frame: &mut Vec<[Value; 4]>, slots: usize) -> &mut [[Value; 4]] {
    frame.resize_with(slots.div_ceil(4), Default::default);
    frame
}

/// Gives a value to a slot of a new frame, which has nothing to drop.
#[inline(always)]
pub fn fill(slot: &mut Value, value: Value) {
    std::mem::forget(std::mem::replace(slot, value));
}

/// Copies values into a new frame, from the slot `first` on.
#[inline(always)]
pub fn fill_all(frame: &mut [Value], first: usize, values: &[Value]) {
    for (index, value) in values.iter().enumerate() {
        fill(&mut frame[first + index], value.clone());
    }
}

impl<'a> Cx<'a> {
    /// One of the pack's functions, compiled on its first use.
    #[inline(always)]
    pub fn routine(&self, id: u32) -> Option<&'a Routine> {
        let (rules, observed) = (self.rules, self.run.observers.sees_calls);
        let routine = &rules.compiled.get(id as usize)?.routines[usize::from(observed)];
        Some(routine.get_or_init(|| rules.scripts.compile(rules, id, observed)))
    }

    /// Runs `body` one level deeper, on a stack that grows as needed.
    #[inline(always)]
    pub fn deeper<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.run.depth += 1;
        let result = if self.run.depth & 3 == 0 { self.with_stack(body) } else { body(self) };
        self.run.depth -= 1;
        result
    }

    #[inline(never)]
    fn with_stack<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.run.depth > limits::DEPTH {
            return self.too_deep();
        }
        stacker::maybe_grow(1 << 20, 1 << 23, || body(self))
    }

    #[cold]
    fn too_deep<T>(&mut self) -> Flow<T> {
        let message = format!(
            "this does not end: effects and calls are nested more than {} deep",
            limits::DEPTH
        );
        self.fail(
            Problem::with_help(
                message,
                "look for runaway recursion, or triggers that feed each other",
            )
            .of_kind(ProblemKind::Endless),
        )
    }

    /// Runs a routine whose frame has been filled.
    #[inline(always)]
    pub fn enter(&mut self, routine: &Routine, frame: &mut [Value]) -> Flow<Value> {
        self.spend(1)?;
        self.deeper(|cx| (routine.body)(cx, frame))
    }

    /// Calls a closure with as many of `args` as it takes. No error in it can be caught outside.
    pub fn call(&mut self, callee: &Value, args: &[Value]) -> Flow<Value> {
        let site = self.run.site;
        let fitting = callee.as_function().and_then(|function| {
            Some((self.routine(function.id)?, args.get(..usize::from(function.arity))?))
        });
        let mut result = match fitting {
            Some((routine, args)) => with_frame(
                routine.slots,
                #[inline(always)]
                |frame| {
                    fill_all(frame, 0, args);
                    fill_all(frame, args.len(), callee.captures());
                    self.enter(routine, frame)
                },
            ),
            None => self.call_unusual(callee, args),
        };
        if result.is_err() {
            result = self.left_script();
        }
        self.run.site = site;
        result
    }

    #[cold]
    fn call_unusual(&mut self, callee: &Value, args: &[Value]) -> Flow<Value> {
        let Some(function) = callee.as_function() else {
            return self.fail(format!("expected a closure, but got {}", callee.kind()));
        };
        match args.get(..usize::from(function.arity)) {
            Some(args) => self.rules.scripts.call_other(self, callee, args),
            None => self.fail(format!(
                "this closure takes {} arguments, but here it gets {}",
                function.arity,
                args.len()
            )),
        }
    }

    /// What becomes of script code that has halted, once it is back with the engine.
    #[cold]
    pub fn left_script(&mut self) -> Flow<Value> {
        let exit = self.run.scratch.exit.take().filter(|_| self.run.stop.is_none()).ok_or(Halt)?;
        self.rules.scripts.unwound(self, exit)
    }

    #[inline]
    pub fn reading<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.run.reading, true);
        let result = body(self);
        self.run.reading = outer;
        result
    }

    /// Runs `body`, which only reads, so that scripts need not work the same thing out twice.
    #[inline]
    pub fn in_lull<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let scratch = &mut self.run.scratch;
        let outer = scratch.lull;
        if outer == 0 && !self.st.cache.needs_work() {
            scratch.lulls += 1;
            scratch.lull = scratch.lulls;
        }
        let result = body(self);
        self.run.scratch.lull = outer;
        result
    }

    /// Calls a closure that may only read.
    #[inline]
    pub fn compute(&mut self, callee: &Value, args: &[Value]) -> Flow<Value> {
        self.reading(|cx| cx.call(callee, args))
    }

    #[inline]
    pub fn holds(&mut self, condition: &Value, args: &[Value]) -> Flow<bool> {
        match self.compute(condition, args)? {
            Value::Bool(holds) => Ok(holds),
            other => self.fail(format!(
                "a condition must give true or false, but this one gave {}",
                other.kind()
            )),
        }
    }
}
