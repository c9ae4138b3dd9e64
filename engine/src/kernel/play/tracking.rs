//! Follows scripts statement by statement. A halt unwinds them, so their frames are taken on the way out.

use std::any::Any;
use std::sync::Arc;

use super::{Cx, Flow, Frame, Idle, Passage, Run, Scrutiny, Stop, Tracking};
use crate::kernel::rules::{Site, Value};
use crate::kernel::state::State;

/// What a debugger needs to know of a statement.
pub struct Statement {
    pub function: u32,
    pub site: Site,
    /// Those in scope, with their slots.
    pub variables: Vec<(String, usize)>,
    /// The verb that it calls, if that is meant to change something.
    pub verb: Option<&'static str>,
}

/// Scripts that have been stopped halfway.
#[derive(Clone)]
pub struct Pause {
    /// Innermost first.
    pub frames: Vec<Frame>,
    pub selected: usize,
    pub passage: Option<usize>,
    /// What the closures among the variables need.
    shared: Vec<Value>,
    typed: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Run {
    fn pause_in(&self, frames: Vec<Frame>, passage: Option<usize>) -> Pause {
        let (shared, typed) = (self.scratch.shared.clone(), self.prompt.typed.clone());
        Pause { frames, selected: 0, passage, shared, typed }
    }

    fn frame(&self, statement: &Statement, slots: &[Value]) -> Frame {
        let value = |slot: usize| match slots.get(slot)? {
            Value::Shared(place) => self.scratch.shared.get(*place as usize).cloned(),
            value => Some(value.clone()),
        };
        let variables = statement.variables.iter();
        Frame {
            function: statement.function,
            site: statement.site,
            acting: self.acting,
            event: self.events.last().cloned(),
            variables: variables
                .filter_map(|(name, slot)| Some((name.clone(), value(*slot)?)))
                .collect(),
        }
    }
}

impl Cx<'_> {
    pub fn begin_tracking(&mut self, tracking: &Arc<Tracking>) {
        let scrutiny = Scrutiny { tracking: Arc::clone(tracking), ..Scrutiny::default() };
        (self.run.observers.scrutiny, self.run.observers.sees_calls) =
            (Some(scrutiny.into()), true);
        if !tracking.suspects.is_empty() {
            self.index_abilities();
        }
    }

    /// Gives the scripts that were under way when the run halted.
    pub fn end_tracking(&mut self) -> Option<Pause> {
        let scrutiny = self.run.observers.scrutiny.take().filter(|it| !it.unwound.0.is_empty())?;
        let pause = self.run.pause_in(scrutiny.unwound.0, scrutiny.stopped_at);
        // It may have stopped in an aura's closure, with only some of the stats worked out.
        self.st.cache.stale = true;
        let mut run = Run::new();
        Cx { rules: self.rules, st: self.st, run: &mut run }.refresh().ok();
        Some(pause)
    }

    /// Runs a function's body.
    pub fn tracked_call<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let Some(scrutiny) = &mut self.run.observers.scrutiny else { return body(self) };
        if scrutiny.calls.is_empty() {
            scrutiny.is_background = self.run.reading;
        }
        scrutiny.calls.push(Site::default());
        let result = body(self);
        self.run.observers.scrutiny.as_mut().and_then(|scrutiny| scrutiny.calls.pop());
        result
    }

    /// Runs a statement, unless play is to stop before it.
    pub fn tracked<T>(
        &mut self,
        statement: &Statement,
        slots: &mut [Value],
        body: impl FnOnce(&mut Self, &mut [Value]) -> Flow<T>,
    ) -> Flow<T> {
        let Some(scrutiny) = &self.run.observers.scrutiny else { return body(self, slots) };
        let tracking = Arc::clone(&scrutiny.tracking);
        // A rerun goes through the start of its stage again, which is no part of this input.
        let is_new = self.run.input.consumed >= self.run.input.given;
        let passed = if is_new { self.pass_statement(&tracking, statement, slots) } else { Ok(()) };
        let before =
            statement.verb.filter(|_| is_new).map(|verb| (verb, doings(self.st, self.run)));
        let result = passed.and_then(|()| body(self, slots));
        match (&result, before) {
            (Ok(_), Some((verb, before))) if doings(self.st, self.run) == before => {
                let (site, by, tracer) = (statement.site, self.run.acting.def, &self.run.tracer);
                let idle = Idle { verb, site, by, events: tracer.length(), depth: tracer.depth };
                tracking.found().idle.push(idle);
            }
            (Err(_), _) if matches!(self.run.stop, Some(Stop::Break | Stop::Ask(_))) => {
                let frame = self.run.frame(statement, slots);
                if let Some(scrutiny) = &mut self.run.observers.scrutiny {
                    let ((frames, last), depth) = (&mut scrutiny.unwound, scrutiny.calls.len());
                    if frames.is_empty() || depth < *last {
                        frames.push(frame);
                        *last = depth;
                    }
                }
            }
            _ => {}
        }
        result
    }

    fn pass_statement(
        &mut self,
        tracking: &Tracking,
        statement: &Statement,
        slots: &[Value],
    ) -> Flow {
        let Some(scrutiny) = &mut self.run.observers.scrutiny else { return Ok(()) };
        let (site, depth, is_background) =
            (statement.site, scrutiny.calls.len(), scrutiny.is_background);
        let last = scrutiny.calls.last_mut().map(|last| std::mem::replace(last, site));
        let starts_line = last.is_none_or(|last| last.line != site.line || last >= site);
        let file = self.rules.files.get(usize::from(site.file)).map(|file| &file.path);
        let here = tracking.breakpoints.iter().enumerate();
        let mut here =
            here.filter(|(_, it)| it.line == usize::from(site.line) && Some(&it.file) == file);
        let breakpoint = here.find_map(|(index, point)| match &point.condition {
            None => starts_line.then_some((index, None)),
            Some(condition) => match self.try_condition(condition, statement, slots) {
                Ok(holds) => holds.then_some((index, None)),
                Err(failure) => starts_line.then_some((index, Some(failure))),
            },
        });
        let events = self.run.tracer.length();
        let index = tracking.found().passages.len();
        tracking.found().passages.push(Passage {
            depth,
            events,
            starts_line,
            is_background,
            breakpoint,
        });
        if tracking.stop_at != Some(index) {
            return Ok(());
        }
        self.run.observers.scrutiny.iter_mut().for_each(|it| it.stopped_at = Some(index));
        self.halt(Stop::Break)
    }

    /// On a copy, so that neither its work nor its failure touches the game.
    fn try_condition(
        &self,
        condition: &str,
        statement: &Statement,
        slots: &[Value],
    ) -> Result<bool, String> {
        let pause = self.run.pause_in(vec![self.run.frame(statement, slots)], None);
        let (mut state, mut run) = (self.st.clone(), Run { reading: true, ..Run::new() });
        let mut cx = Cx { rules: self.rules, st: &mut state, run: &mut run };
        match (cx.eval_in(&pause, condition), run.stop) {
            (Ok(Value::Bool(holds)), _) => Ok(holds),
            (Ok(other), _) => Err(format!("it is {}, not true or false", other.kind())),
            (_, Some(Stop::Fault(fault))) => Err(fault.message),
            _ => Err("it may only read".to_owned()),
        }
    }

    /// Evaluates a typed line as if it stood in the selected frame.
    pub fn eval_in(&mut self, pause: &Pause, source: &str) -> Flow<Value> {
        let frame = &pause.frames[pause.selected];
        (self.run.acting, self.run.events) = (frame.acting, frame.event.iter().cloned().collect());
        (self.run.scratch.shared, self.run.prompt.typed) =
            (pause.shared.clone(), pause.typed.clone());
        let variables = frame.variables.iter().filter(|(name, _)| name != "this");
        let (names, values): (Vec<String>, Vec<Value>) = variables.cloned().unzip();
        let closure =
            self.rules.scripts.eval(self, &format!("|{}| {{ {source}\n}}", names.join(", ")))?;
        self.call(&closure, &values)
    }
}

/// All that a verb could change. A buff that does nothing does not count.
fn doings(state: &State, run: &Run) -> impl PartialEq + use<> {
    let mut state = State { clock: 0, ..state.clone() };
    state.effects.retain(|it| it.def.is_some() || it.grip.is_some() || !it.modifier.is_nothing());
    let event = run.events.last().map(|it| (it.amount, it.target, it.cancelled, it.data.clone()));
    (state, event, run.finishing, run.tracer.length(), run.input.consumed)
}
