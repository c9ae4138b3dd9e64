//! The one way in which scripts run: each function is compiled, on its first call, from its resolved
//! form to a tree of Rust closures. Top levels and typed lines are compiled likewise.
//!
//! The files named after parts of the language compile those parts. The code calls the [`runtime`].

mod blocks;
mod calls;
mod chains;
mod compiler;
mod conditions;
mod expressions;
mod fields;
mod filters;
mod inlining;
mod items;
pub mod loading;
mod loops;
mod observing;
mod operators;
mod places;
mod prompt;
mod properties;
mod purity;
mod reads;
mod shortcuts;
mod sieves;
mod zones;

use compiler::Compiler;

use super::runtime::{self, Machine, errors, invoke};
use crate::kernel::play::{Cx, Exit, Flow, Routine, Ruleset, Scripts, Sieve};
use crate::kernel::rules::{Reads, Rules, Value};

impl Scripts for Machine {
    fn functions(&self) -> usize {
        self.script.bodies.len()
    }

    fn compile(&self, rules: &Ruleset, function: u32, observed: bool) -> Routine {
        Compiler::new(self, &self.script, rules, observed).routine(function)
    }

    fn compile_sieve(&self, rules: &Ruleset, function: u32) -> Option<Sieve> {
        let compiler =
            self.reached.is_none().then(|| Compiler::new(self, &self.script, rules, false));
        compiler?.sieve(function)
    }

    fn call_other(&self, cx: &mut Cx, callee: &Value, args: &[Value]) -> Flow<Value> {
        invoke::call(cx, callee, None, args)
    }

    fn unwound(&self, cx: &mut Cx, exit: Exit) -> Flow<Value> {
        match exit {
            Exit::Thrown(thrown) => errors::report(cx, thrown),
            Exit::Script(value) | Exit::Return(value) | Exit::Break(value) => Ok(value),
            Exit::Continue => Ok(Value::Unit),
        }
    }

    fn eval(&self, cx: &mut Cx, source: &str) -> Flow<Value> {
        prompt::eval(self, cx, source)
    }

    fn reads(&self, rules: &Rules, closure: &Value) -> Reads {
        reads::of(&self.script, rules, closure)
    }

    fn describe(&self, value: &Value) -> Option<String> {
        runtime::kinds::describe(value)
    }
}
