//! Reads closures and functions: once on their own, and again with what each use gives them.

use std::rc::Rc;

use super::types::{Closure, Type, Variable};
use super::{Checker, Frame, When};
use crate::error::Problem;
use crate::kernel::rules::Site;
use crate::script::language::Kind;
use crate::text::counted;

/// How far arguments are followed from function to function.
const DEEPEST_CALL: usize = 4;
/// How many of the names around a closure are kept for suggestions.
const NEAREST_NAMES: usize = 24;

impl Type<'_> {
    /// The value once a variable has held it, after which it may be used in several ways.
    pub(super) fn passed_on(self) -> Self {
        match self {
            Self::Closure(closure) if closure.in_place => {
                Self::Closure(Rc::new(Closure { in_place: false, ..(*closure).clone() }))
            }
            other => other,
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn closure(&mut self, body: u32, site: Site) -> Type<'a> {
        let program = self.program;
        let captured =
            program.body(body).captures.iter().map(|&id| program.variable(id).name.as_str());
        let unseen = |name| {
            self.looking_ahead.then_some(Variable { name, value: Type::Any, outside_game: false })
        };
        let captured =
            captured.filter_map(|name| self.local(name).cloned().or_else(|| unseen(name)));
        let around = self.frame.variables.iter().rev().map(|variable| variable.name);
        let closure = Rc::new(Closure {
            body,
            site,
            captured: captured.collect(),
            around: around.chain(self.frame.hidden.iter().copied()).take(NEAREST_NAMES).collect(),
            in_place: !self.looking_ahead && self.frame.caller.is_none(),
            in_function: self.frame.in_function,
            statement: self.statement,
        });
        if closure.in_place {
            self.unused.push(Rc::clone(&closure));
        }
        Type::Closure(closure)
    }

    pub(super) fn arity(&self, closure: &Closure) -> usize {
        self.program.function(closure.body).arity.into()
    }

    /// Reads a closure that `user` calls with exactly these arguments, or with the first few.
    pub(super) fn call_closure(
        &mut self,
        closure: &Closure<'a>,
        user: &str,
        args: &[Type<'a>],
        when: When,
    ) -> Type<'a> {
        let arity = self.arity(closure);
        if arity <= args.len() {
            return self.apply(closure, args, when);
        }
        let given = if args.is_empty() { "none".to_owned() } else { args.len().to_string() };
        let message = format!(
            "this closure takes {}, but `{user}` gives it {given}",
            counted(arity, "argument")
        );
        let help = if args.is_empty() { "write || ..." } else { "leave out the extra ones" };
        self.report(closure.site, Problem::with_help(message, help));
        self.apply(closure, &[], when)
    }

    /// Reads a closure with what is known of its first arguments.
    pub(super) fn apply(
        &mut self,
        closure: &Closure<'a>,
        args: &[Type<'a>],
        when: When,
    ) -> Type<'a> {
        let is_first = closure.in_place && self.results[closure.body as usize].is_none();
        if self.looking_ahead
            || !is_first && (self.fuel == 0 || self.frame.depth >= DEEPEST_CALL * 2)
        {
            return Type::Any;
        }
        let mut variables = closure.captured.clone();
        if self.keeping {
            variables.iter_mut().for_each(|variable| variable.outside_game = true);
        }
        let frame = Frame {
            variables,
            hidden: closure.around.clone(),
            when,
            caller: self.frame.caller.or((!is_first).then_some(Site::default())),
            guarded: self.frame.guarded || self.among_several,
            depth: self.frame.depth + usize::from(!is_first),
            on_card: self.frame.on_card,
            in_function: closure.in_function,
        };
        self.enter(closure.body, frame, args)
    }

    /// Reads a named function for one call to it, if that tells more than reading it alone.
    pub(super) fn call_function(&mut self, id: u32, args: &[Type<'a>], site: Site) -> Type<'a> {
        if self.looking_ahead || self.frame.depth >= DEEPEST_CALL {
            return Type::Any;
        }
        let depth = self.frame.depth + 1;
        let result = self.read_function(id, depth);
        let says_more = matches!(self.frame.when, When::Reading | When::Loading)
            || args.iter().any(|arg| !matches!(arg, Type::Any | Type::Int | Type::Bool));
        if !says_more || self.fuel == 0 {
            return result;
        }
        let frame = Frame {
            when: self.frame.when,
            caller: self.frame.caller.filter(|caller| caller.line > 0).or(Some(site)),
            guarded: self.is_unsure()
                || self.frame.guarded && args.iter().any(|arg| matches!(arg, Type::OneOf(_))),
            depth,
            in_function: true,
            ..Frame::default()
        };
        let args: Vec<Type> = args.iter().cloned().map(Type::passed_on).collect();
        self.enter(id, frame, &args);
        result
    }

    fn read_function(&mut self, id: u32, depth: usize) -> Type<'a> {
        match &self.results[id as usize] {
            Some(result) => result.clone(),
            None => self.enter(id, Frame { depth, in_function: true, ..Frame::default() }, &[]),
        }
    }

    fn enter(&mut self, id: u32, frame: Frame<'a>, args: &[Type<'a>]) -> Type<'a> {
        let (body, is_first) = (&self.program.bodies[id as usize], frame.caller.is_none());
        if is_first {
            self.results[id as usize] = Some(Type::Any);
        }
        let outer = (
            std::mem::replace(&mut self.frame, frame),
            std::mem::take(&mut self.call),
            std::mem::take(&mut self.among_several),
            std::mem::take(&mut self.keeping),
        );
        for (index, id) in (body.first_param..).take(body.params.len()).enumerate() {
            self.declare(id, args.get(index).cloned().unwrap_or_default());
        }
        let mut result = self.read(&body.tree).passed_on();
        (self.frame, self.call, self.among_several, self.keeping) = outer;
        body.tree.walk(&mut |node| {
            if matches!(node.kind, Kind::Return) {
                result = Type::Any;
            }
        });
        if is_first {
            self.results[id as usize] = Some(result.clone());
        }
        result
    }

    /// Reads the functions that nothing calls, and the closures that went where they could not be followed.
    pub(super) fn read_the_rest(&mut self) {
        self.frame = Frame::default();
        let bodies = self.program.bodies.iter().zip(0..);
        bodies
            .filter(|(body, _)| !body.is_closure())
            .for_each(|(_, id)| drop(self.read_function(id, 0)));
        while let Some(closure) = self.unused.pop() {
            if self.results[closure.body as usize].is_none() {
                self.statement = closure.statement;
                self.apply(&closure, &[], When::Unknown);
            }
        }
    }
}
