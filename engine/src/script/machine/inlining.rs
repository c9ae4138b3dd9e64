//! Calls that need not be made: a small function is compiled into its caller, and a call that depends
//! on no variable is remembered while moves are listed.

use std::sync::atomic::Ordering::Relaxed;

use super::chains::has_effects;
use super::compiler::{Compiler, Known, Operand, Want, code, computed};
use crate::kernel::play::{Code, Cx, Flow};
use crate::kernel::rules::Value;
use crate::script::language::{Body, Bound, Kind, Node};
use crate::script::verbs::{Pronoun, Role};

/// A function with no more nodes than this is compiled into its callers.
const SMALL: usize = 90;
const DEEPEST: usize = 5;

impl<'a> Compiler<'a> {
    /// A function that may be compiled into the one at hand. It is then counted as having been.
    pub fn take_in(&mut self, id: u32) -> Option<&'a Body> {
        let body = self.script.body(id);
        let is_fit = self.inlining_left >= SMALL
            && self.inlining.len() <= DEEPEST
            && !self.inlining.contains(&id)
            && body.this.is_none()
            && body.captures.is_empty();
        self.inlining_left -= is_fit.then(|| body.tree.size()).filter(|&size| size <= SMALL)?;
        Some(body)
    }

    /// A call of a small function, as that function's code in this frame.
    pub fn inlined<W: Want>(&mut self, node: &Node) -> Option<Code<W>> {
        let (Kind::Call(_), &Bound::Function(id)) = (&node.kind, &node.bound) else { return None };
        let changes =
            |node: &Node| node.variable().is_some_and(|id| self.script.variable(id).changes());
        if self.known(node).is_some()
            || self.is_closed(node) && !self.is_slight(&self.script.body(id).tree)
            || node.children.first().is_some_and(changes)
                && node.children[1..].iter().any(has_effects)
        {
            return None;
        }
        let body = self.take_in(id)?;
        Some(self.scoped(|compiler| {
            let first = compiler.bind(&node.children, body);
            compiler.inlining.push(id);
            let run = compiler.function_body::<W>(&body.tree);
            compiler.inlining.pop();
            first.into_iter().rev().fold(run, |rest, first| {
                code(move |cx, frame| first(cx, frame).and_then(|()| rest(cx, frame)))
            })
        }))
    }

    /// Makes a function's parameters stand for these arguments. Gives the code that must run first.
    pub fn bind(&mut self, arguments: &[Node], body: &Body) -> Vec<Code<()>> {
        let changes =
            |node: &Node| node.variable().is_some_and(|id| self.script.variable(id).changes());
        let is_calm =
            !arguments.iter().any(|argument| has_effects(argument) && argument.any(&changes));
        let (mut known, mut first) = (Vec::new(), Vec::new());
        for (argument, param) in arguments.iter().zip(body.first_param..) {
            let stays = |known: &Known| match known {
                Known::Pronoun(pronoun) => !matches!(pronoun, Pronoun::Foe),
                Known::Local(_) => is_calm,
                Known::Const(_) => true,
            };
            let is_fixed = |known: &Known| stays(known) && !self.script.variable(param).changes();
            match self.known(argument).filter(is_fixed) {
                Some(value) => known.push((param, value)),
                None => {
                    let (value, binding) = (self.operand(argument), self.binding(param));
                    known.push((param, Known::Local(binding.slot)));
                    first.push(binding.set_to(value));
                }
            }
        }
        self.variables.extend(known);
        first
    }

    /// Whether it takes less to work out than to remember.
    fn is_slight(&self, tree: &Node) -> bool {
        let calls = |node: &Node| {
            matches!(&node.kind, Kind::Method(name) if name != "len" && name != "is_empty")
                || matches!(node.kind, Kind::For(..) | Kind::While)
                || matches!(node.bound, Bound::Function(_) | Bound::Verb(_))
        };
        tree.size() <= 16 && !tree.any(&calls)
    }

    /// Whether it is a call that may take a while, and whose value follows from the game and who acts.
    fn is_closed(&self, node: &Node) -> bool {
        let is_open = |inner: &Node| match (&inner.kind, &inner.bound) {
            (_, Bound::Variable(id)) => {
                !matches!(self.variables.get(id), Some(Known::Const(_) | Known::Pronoun(_)))
            }
            (Kind::Closure(id), _) => !self.script.body(*id).captures.is_empty(),
            (Kind::Borrowing(_) | Kind::Break | Kind::Continue | Kind::Return, _) => true,
            _ => self.is_hoisted(inner),
        };
        let is_call = match node.bound {
            Bound::Function(_) => true,
            Bound::Verb(verb) => verb.role == Role::Reads && verb.name != "in_force",
            _ => false,
        };
        is_call && !self.is_loading() && self.script.outer.is_none() && !node.any(&is_open)
    }

    /// While moves are listed the game stands still, so such a call is made only once.
    pub fn remembered(&mut self, node: &Node, call: Operand) -> Operand {
        if !self.is_closed(node) {
            return call;
        }
        let (place, call) = (self.machine.remembered.fetch_add(1, Relaxed), call.code());
        computed(move |cx, frame| {
            if cx.run.scratch.lull == 0 { call(cx, frame) } else { recall(cx, frame, place, &call) }
        })
    }
}

#[inline(never)]
fn recall(cx: &mut Cx, frame: &mut [Value], place: usize, call: &Code) -> Flow<Value> {
    let Some(key) = cx.run.moment() else { return call(cx, frame) };
    let run = &*cx.run;
    if let Some((_, value)) = run.scratch.remembered.get(place).filter(|(known, _)| *known == key) {
        return Ok(value.clone());
    }
    let value = call(cx, frame)?;
    if value.is_plain() {
        let remembered = &mut cx.run.scratch.remembered;
        if remembered.len() <= place {
            remembered.resize(place + 16, (0, Value::Unit));
        }
        remembered[place] = (key, value.clone());
    }
    Ok(value)
}
