//! Blocks, branches and the ways out of them.

use super::compiler::{Compiler, Operand, Want, code, computed, spend_at};
use crate::kernel::play::{Code, Cx, Exit, Flow, Halt};
use crate::kernel::rules::{Site, Value};
use crate::script::language::{Bound, Cases, Kind, Node};
use crate::script::runtime::{equality, errors, kinds, values};
use crate::script::verbs;

/// A block with fewer nodes is charged for with the code around it.
const HEAVY: usize = 32;
/// How many early returns of one block become branches, which nest.
const MOST_GUARDS: usize = 12;

impl Compiler<'_> {
    pub fn compile<W: Want>(&mut self, node: &Node) -> Code<W> {
        self.compile_in(node, false)
    }

    /// `is_last` says that its value is the function's, so that a `return` in it needs no jump.
    fn compile_in<W: Want>(&mut self, node: &Node, is_last: bool) -> Code<W> {
        match self.is_statement(node) {
            true => self.reporting(node, |compiler| compiler.compile_bare(node, is_last)),
            false => self.compile_bare(node, is_last),
        }
    }

    fn compile_bare<W: Want>(&mut self, node: &Node, is_last: bool) -> Code<W> {
        stacker::maybe_grow(1 << 17, 1 << 21, || match &node.kind {
            _ if self.hoisted.contains_key(&std::ptr::from_ref(node)) => {
                W::from_operand(self.operand(node), node.site)
            }
            Kind::Block => self.block(&node.children, node.site, is_last, MOST_GUARDS),
            Kind::If => {
                let test = self.compile::<bool>(&node.children[0]);
                let test = self.noting_branch(node, test);
                let then = self.compile_in(&node.children[1], is_last);
                let otherwise = &node.children[2];
                let otherwise =
                    (!otherwise.children.is_empty()).then(|| self.compile_in(otherwise, is_last));
                branch(test, then, otherwise, node.site)
            }
            Kind::Return if is_last => match node.children.first() {
                Some(value) => self.compile_in(value, true),
                None => W::from_operand(Operand::Const(Value::Unit), node.site),
            },
            _ => self.inlined(node).unwrap_or_else(|| W::compile(self, node)),
        })
    }

    pub fn operand(&mut self, node: &Node) -> Operand {
        if let Some(&slot) = self.hoisted.get(&std::ptr::from_ref(node)) {
            return Operand::Local(slot);
        }
        stacker::maybe_grow(1 << 17, 1 << 21, || match (&node.kind, &node.children[..]) {
            (Kind::Block, [only])
                if !matches!(only.kind, Kind::Let { .. }) && !self.is_statement(only) =>
            {
                self.operand(only)
            }
            (Kind::Block | Kind::If, _) => Operand::Code(self.compile(node)),
            _ => match self.known(node) {
                Some(known) => known.into(),
                None => self.inlined(node).map_or_else(|| self.expression(node), Operand::Code),
            },
        })
    }

    pub fn function_body<W: Want>(&mut self, tree: &Node) -> Code<W> {
        let outer = std::mem::take(&mut self.returns);
        let (body, site) = (self.compile_in::<W>(tree, true), tree.site);
        if !std::mem::replace(&mut self.returns, outer) {
            return body;
        }
        code(move |cx, frame| {
            body(cx, frame).or_else(|Halt| {
                match cx.run.scratch.exit.take_if(|exit| matches!(exit, Exit::Return(_))) {
                    Some(Exit::Return(value)) => W::from_value(cx, value, site),
                    _ => Err(Halt),
                }
            })
        })
    }

    fn block<W: Want>(
        &mut self,
        statements: &[Node],
        site: Site,
        is_last: bool,
        guards: usize,
    ) -> Code<W> {
        let before = self.weight;
        let block = self.scoped(|compiler| compiler.sequence(statements, site, is_last, guards));
        if self.weight - before < HEAVY {
            return block;
        }
        let work = (std::mem::replace(&mut self.weight, before) - before) as i64 / 4;
        code(move |cx, frame| {
            spend_at(cx, work, site)?;
            block(cx, frame)
        })
    }

    fn sequence<W: Want>(
        &mut self,
        statements: &[Node],
        site: Site,
        is_last: bool,
        guards: usize,
    ) -> Code<W> {
        // Each statement, with the slots that are in use after it.
        let mut first: Vec<(Code<()>, usize)> = Vec::new();
        let mut rest = statements;
        let last = loop {
            match rest {
                [] => break W::from_operand(Operand::Const(Value::Unit), site),
                [only] => break self.compile_in(only, is_last),
                [guard, later @ ..]
                    if is_last && guards > 0 && is_guard(guard) && !self.is_statement(guard) =>
                {
                    let test = self.compile::<bool>(&guard.children[0]);
                    let then = self.compile_in(&guard.children[1], true);
                    break branch(
                        test,
                        then,
                        Some(self.block(later, site, true, guards - 1)),
                        site,
                    );
                }
                [statement, later @ ..] => {
                    first.push((self.compile(statement), self.used));
                    rest = later;
                }
            }
        };
        if first.is_empty() {
            return last;
        }
        match <[_; 1]>::try_from(first) {
            Ok(only) => in_turn(only, last),
            Err(first) => in_turn(first, last),
        }
    }

    /// The nodes that give nothing, or are quicker if they need not.
    pub fn statement(&mut self, node: &Node) -> Option<Code<()>> {
        Some(match (&node.kind, &node.bound) {
            (Kind::Let { .. }, &Bound::Variable(id)) => {
                self.weight += 1;
                let (value, variable) = (self.operand(&node.children[0]), self.declare(id));
                variable.set_to(value)
            }
            (Kind::Let { .. }, &Bound::Constant(id)) => self.define_constant(id, node),
            (Kind::Call(_), &Bound::Verb(verb)) if !self.is_loading() => {
                if let Some(scoping) = self.scoping_call(node, verb) {
                    return Some(scoping);
                }
                let run = verbs::moving(verb)?;
                if let Some(put) = self.put_call(node, verb) {
                    return Some(code(move |cx, frame| put(cx, frame).map(drop)));
                }
                let arguments = self.arguments(node);
                arguments.lend(move |cx, args| verb.act_by(cx, |cx| run(cx, args).map(drop)))
            }
            (Kind::Assign(operator), _) => self.assignment(node, *operator),
            _ => return None,
        })
    }

    /// `break`, `continue`, `return` and `throw`.
    pub fn jump(&mut self, node: &Node) -> Operand {
        let value = node.children.first().map(|value| self.operand(value));
        let (value, site) = (value.unwrap_or(Operand::Const(Value::Unit)), node.site);
        let exit: fn(Value) -> Exit = match node.kind {
            Kind::Break => Exit::Break,
            Kind::Continue => |_| Exit::Continue,
            Kind::Return => (self.returns = true, Exit::Return).1,
            _ => {
                return computed(move |cx, frame| {
                    let thrown = value.get(cx, frame)?;
                    cx.run.site = site;
                    errors::throw(cx, thrown)
                });
            }
        };
        computed(move |cx, frame| {
            cx.run.scratch.exit = Some(exit(value.get(cx, frame)?));
            Err(Halt)
        })
    }

    pub fn try_catch(&mut self, node: &Node) -> Operand {
        let body = self.compile::<Value>(&node.children[0]);
        let (variable, handler) = self.scoped(|compiler| {
            let variable = if let Bound::Variable(id) = node.bound {
                Some(compiler.declare(id))
            } else {
                None
            };
            (variable, compiler.compile::<()>(&node.children[1]))
        });
        computed(move |cx, frame| {
            body(cx, frame).or_else(|Halt| {
                let caught = errors::catch(cx).ok_or(Halt)?;
                if let Some(variable) = variable {
                    let value = caught.value(cx);
                    cx.spend(value.bulk().items.into())?;
                    variable.set(cx, frame, value)?;
                }
                handler(cx, frame).map(Value::from).inspect_err(|_| errors::rethrow(cx, caught))
            })
        })
    }

    pub fn switch(&mut self, node: &Node, cases: &Cases) -> Operand {
        let subject = self.operand(&node.children[0]);
        let arm = |arm: &[Node]| (self.compile::<bool>(&arm[0]), self.compile::<Value>(&arm[1]));
        let arms: Vec<_> = node.children[1..].chunks(2).map(arm).collect();
        let pattern =
            |(value, arm): &(rhai::Dynamic, usize)| (kinds::literal(self.rules, value), *arm);
        let patterns: Vec<(Value, usize)> = cases.values.iter().map(pattern).collect();
        let (ranges, otherwise) = (cases.ranges.clone(), cases.otherwise);
        self.weight +=
            patterns.iter().map(|(value, _)| 1 + value.bulk().items as usize).sum::<usize>()
                + ranges.len();
        computed(move |cx, frame| {
            let subject = subject.get(cx, frame)?;
            let number = values::as_rhai_number(&subject).filter(|_| !ranges.is_empty());
            let listed =
                patterns.iter().filter(|(pattern, _)| equality::is_same(pattern, &subject));
            let around =
                ranges.iter().filter(|range| number.as_ref().is_some_and(|n| range.contains(n)));
            for arm in listed.map(|(_, arm)| *arm).chain(around.map(|range| range.index())) {
                if arms[arm].0(cx, frame)? {
                    return arms[arm].1(cx, frame);
                }
            }
            otherwise.map_or(Ok(Value::Unit), |arm| arms[arm].1(cx, frame))
        })
    }
}

/// Whether it is `if ... { ...; return ...; }`, with no `else`.
fn is_guard(statement: &Node) -> bool {
    matches!((&statement.kind, &statement.children[..]), (Kind::If, [_, then, otherwise])
        if otherwise.children.is_empty() && then.children.last().is_some_and(|last| matches!(last.kind, Kind::Return)))
}

fn branch<W: Want>(
    test: Code<bool>,
    then: Code<W>,
    otherwise: Option<Code<W>>,
    site: Site,
) -> Code<W> {
    match otherwise {
        Some(otherwise) => {
            code(
                move |cx, frame| {
                    if test(cx, frame)? { then(cx, frame) } else { otherwise(cx, frame) }
                },
            )
        }
        None => code(move |cx, frame| {
            if test(cx, frame)? { then(cx, frame) } else { W::from_value(cx, Value::Unit, site) }
        }),
    }
}

fn in_turn<W: Want>(
    first: impl AsRef<[(Code<()>, usize)]> + Send + Sync + 'static,
    last: Code<W>,
) -> Code<W> {
    code(move |cx, frame| {
        if cx.run.observers.course.is_some() {
            run_in_laps(cx, frame, first.as_ref())?;
        } else {
            for (statement, _) in first.as_ref() {
                statement(cx, frame)?;
            }
        }
        last(cx, frame)
    })
}

/// Statements while odds are worked out, when each is followed by a place where runs may merge.
#[cold]
fn run_in_laps(cx: &mut Cx, frame: &mut [Value], statements: &[(Code<()>, usize)]) -> Flow {
    let entrance = cx.run.enter_loop();
    for (lap, (statement, used)) in statements.iter().enumerate() {
        statement(cx, frame)?;
        cx.lap(entrance.as_ref(), lap, &frame[..*used]);
    }
    Ok(())
}
