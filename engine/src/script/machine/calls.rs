//! Calls and methods: of the pack's functions, of verbs, and of the library.

use std::mem::ManuallyDrop;

use smallvec::SmallVec;

use super::chains::has_effects;
use super::compiler::{Compiler, Known, Operand, Want, code, computed};
use super::operators::{self, Operator};
use super::places::Purpose;
use super::shortcuts::{general, on_one};
use crate::kernel::play::{Acting, Code, Cx, Flow, fill, with_frame};
use crate::kernel::rules::{Closure, Function, Site, Value};
use crate::script::language::{Bound, Kind, Name, Node, standard};
use crate::script::runtime::library::arrays;
use crate::script::runtime::natives::{Changed, Native};
use crate::script::runtime::{invoke, kinds, values};
use crate::script::verbs::{Args, Param, Role, Verb};

type Values = SmallVec<[Value; 4]>;

/// A call's arguments.
pub struct Arguments {
    operands: Box<[Operand]>,
    /// Rhai works out a receiver last, and likewise a first argument that is a variable.
    first_last: bool,
    site: Site,
}

impl Arguments {
    #[inline(always)]
    fn fill(&self, cx: &mut Cx, frame: &mut [Value], values: &mut [Value]) -> Flow {
        let (count, mut index) = (self.operands.len(), usize::from(self.first_last));
        let values = &mut values[..count];
        while index < count {
            fill(&mut values[index], self.operands[index].get(cx, frame)?);
            index += 1;
        }
        if self.first_last {
            fill(&mut values[0], self.operands[0].get(cx, frame)?);
        }
        cx.run.site = self.site;
        Ok(())
    }

    fn all(&self, cx: &mut Cx, frame: &mut [Value]) -> Flow<Values> {
        let mut values: Values = self.operands.iter().map(|_| Value::Unit).collect();
        self.fill(cx, frame, &mut values).map(|()| values)
    }

    /// Code that gives their values to `call`.
    #[inline(always)]
    pub fn pass<T>(
        self,
        call: impl Fn(&mut Cx, &mut [Value]) -> Flow<T> + Send + Sync + 'static,
    ) -> Code<T> {
        let site = self.site;
        macro_rules! with {
            ($operands:ident: $($operand:ident)*; in order $($value:ident)*) => {{
                let Ok([$($operand),*]) = <[Operand; _]>::try_from($operands.into_vec()) else {
                    unreachable!("they have been counted")
                };
                code(move |cx, frame| {
                    $(let $value = $value.get(cx, frame)?;)*
                    let mut values = ManuallyDrop::new([$($operand),*]);
                    cx.run.site = site;
                    let result = call(cx, &mut *values);
                    if values.iter().any(Value::owns_memory) {
                        drop(ManuallyDrop::into_inner(values));
                    }
                    result
                })
            }};
        }
        match (self.operands.len(), self.first_last, self) {
            (1, _, Self { operands, .. }) => with!(operands: a; in order a),
            (2, false, Self { operands, .. }) => with!(operands: a b; in order a b),
            (2, true, Self { operands, .. }) => with!(operands: a b; in order b a),
            (3, false, Self { operands, .. }) => with!(operands: a b c; in order a b c),
            (count, _, arguments) => code(move |cx, frame| {
                with_frame(count, |values| {
                    arguments.fill(cx, frame, values)?;
                    call(cx, &mut values[..count])
                })
            }),
        }
    }

    /// The same for a `call` that changes none of them.
    #[inline(always)]
    pub fn lend<T>(
        self,
        call: impl Fn(&mut Cx, Args) -> Flow<T> + Send + Sync + 'static,
    ) -> Code<T> {
        let site = self.site;
        let constants = self.operands.iter().map(|operand| operand.constant().cloned());
        match (constants.collect::<Option<Box<[Value]>>>(), &self.operands[..]) {
            (Some(values), _) => code(move |cx, _| {
                cx.run.site = site;
                call(cx, Args(&values))
            }),
            (_, &[Operand::Local(slot)]) => code(move |cx, frame| {
                cx.run.site = site;
                call(cx, Args(std::slice::from_ref(&frame[slot])))
            }),
            _ => self.pass(move |cx, values| call(cx, Args(values))),
        }
    }
}

impl Compiler<'_> {
    pub fn arguments(&mut self, node: &Node) -> Arguments {
        self.arguments_with(node, |compiler, _, argument| compiler.operand(argument))
    }

    fn arguments_with(
        &mut self,
        node: &Node,
        compile: impl Fn(&mut Self, usize, &Node) -> Operand,
    ) -> Arguments {
        self.weight += node.children.len() + 6;
        let arguments = node.children.iter().enumerate();
        let operands = arguments.map(|(index, argument)| compile(self, index, argument)).collect();
        let first_last = match (&node.kind, &node.children[..]) {
            (Kind::Method(_), [_, rest @ ..]) => {
                rest.iter().any(|other| !matches!(self.known(other), Some(Known::Const(_))))
            }
            (Kind::Call(name), [first, rest @ ..]) => {
                first.variable().is_some()
                    && !standard::is_keyword(name, 1 + rest.len()) | (name == "contains")
                    && rest.iter().any(has_effects)
            }
            _ => false,
        };
        Arguments { operands, first_last, site: node.site }
    }

    pub fn call(&mut self, node: &Node, name: &Name) -> Operand {
        let (children, site) = (&node.children[..], node.site);
        let call = match (&node.bound, name.as_str(), children) {
            (&Bound::Function(id), ..) => self.function_call(node, id),
            (Bound::Scope(names), _, [_]) => {
                let names: Vec<Value> = names.iter().map(|name| self.word(name)).collect();
                self.weight += names.len() / 4;
                let is_named =
                    move |_: &mut Cx, args: &mut [Value]| Ok(names.contains(&args[0]).into());
                Operand::Code(self.arguments(node).pass(is_named))
            }
            (Bound::Nothing, "is_shared", [variable]) => self.is_shared(variable),
            (Bound::Nothing, ".." | "..=", [_, _]) => {
                let inclusive = name == "..=";
                let (from, to) = (self.operand(&children[0]), self.operand(&children[1]));
                computed(move |cx, frame| {
                    let (from, to) = (from.get(cx, frame)?, to.get(cx, frame)?);
                    cx.run.site = site;
                    operators::range(cx, inclusive, from, to)
                })
            }
            (Bound::Nothing, sign, [a, b])
                if !self.declares(name)
                    && (standard::is_operator(sign) || !has_effects(b))
                    && Operator::find(sign).is_some() =>
            {
                let (a, b) = (self.operand(a), self.operand(b));
                self.arithmetic(Operator::find(sign).unwrap_or(Operator::Add), a, b, site)
            }
            (Bound::Nothing, _, [first, ..])
                if standard::is_mutator(name)
                    && first.variable().is_some_and(|id| !self.script.variable(id).constant) =>
            {
                self.changing_call(node, name)
            }
            _ => self.native_call(node, name),
        };
        self.remembered(node, call)
    }

    fn declares(&self, name: &str) -> bool {
        self.is_loading() && self.machine.declarations.contains(name)
    }

    fn is_shared(&mut self, variable: &Node) -> Operand {
        let is_shared = variable.variable().is_some_and(|id| self.script.variable(id).shared);
        let value = self.operand(variable);
        computed(move |cx, frame| value.get(cx, frame).map(|_| is_shared.into()))
    }

    fn function_call(&mut self, node: &Node, id: u32) -> Operand {
        let (arguments, function) = (self.arguments(node), self.function(id));
        computed(move |cx, frame| match cx.routine(function.id) {
            Some(routine) => with_frame(
                routine.slots,
                #[inline(always)]
                |inner| {
                    arguments.fill(cx, frame, inner)?;
                    cx.enter(routine, inner)
                },
            ),
            None => call_typed(cx, frame, function, &arguments),
        })
    }

    /// `name!(...)`, which lends the function the caller's variables.
    pub fn borrowing_call(&mut self, node: &Node) -> Operand {
        let Bound::Borrowing(id, lent) = &node.bound else { return Operand::Const(Value::Unit) };
        let slots: Vec<Option<usize>> =
            lent.iter().map(|id| id.and_then(|id| self.slot(id))).collect();
        let (arguments, function) = (self.arguments(node), self.function(*id));
        self.weight += slots.len();
        computed(move |cx, frame| {
            let values = arguments.all(cx, frame)?;
            let lent =
                slots.iter().map(|slot| slot.map_or(values::UNBOUND, |slot| frame[slot].clone()));
            invoke::call(cx, &Closure::new(function, lent.collect()).into(), None, &values)
        })
    }

    fn native(&self, node: &Node, name: &Name) -> Native {
        let verb = if let Bound::Verb(verb) = node.bound { Some(verb) } else { None };
        Native::new(self.machine, name, node.children.len(), verb)
    }

    fn native_call(&mut self, node: &Node, name: &Name) -> Operand {
        if let Some(fused) = self.on_items(node, name) {
            return fused;
        }
        if let Bound::Verb(verb) = node.bound
            && !self.is_loading()
        {
            return self.verb_call(node, verb);
        }
        let (native, site) = (self.native(node, name), node.site);
        let is_empty = name == "is_empty";
        if node.children.len() == 1 && (is_empty || name == "len") && !self.is_loading() {
            let general = general(move |cx, of, _| {
                cx.run.site = site;
                native.call(cx, &mut [of])
            });
            let of = self.operand(&node.children[0]);
            return Operand::Code(on_one(of, Value::Unit, general, move |_, of, _| {
                let count = of.as_list()?.len();
                Some(if is_empty { (count == 0).into() } else { count.into() })
            }));
        }
        Operand::Code(self.arguments(node).pass(move |cx, args| native.call(cx, args)))
    }

    fn verb_call(&mut self, node: &Node, verb: &'static Verb) -> Operand {
        if let Some(quick) = self.search(node, verb) {
            return quick;
        }
        if self.observed && verb.role == Role::Reads {
            return Operand::Code(self.arguments(node).lend(move |cx, args| {
                args.0.iter().for_each(|given| cx.examine_in_draft(given));
                (verb.run)(cx, args)
            }));
        }
        if let Some(quick) = self.ranking_call(node, verb) {
            return quick;
        }
        if let Some(put) = self.put_call(node, verb) {
            return computed(move |cx, frame| {
                put(cx, frame).map(|cards| Value::cards(&cards, None))
            });
        }
        if let Some(scoping) = self.scoping_call(node, verb) {
            return Operand::Code(scoping);
        }
        let params = verb.signature.assign(node.children.len());
        let arguments = self.arguments_with(node, |compiler, index, argument| {
            match (params.get(index), verb.name, &argument.kind) {
                (Some(Param::Prompt), _, Kind::Interpolated) | (_, "say", Kind::Interpolated) => {
                    compiler.wording(argument)
                }
                // It only words the refusal of a person's answer.
                (Some(Param::Closure), "ask", Kind::Closure(_)) => {
                    let why_not = compiler.operand(argument);
                    computed(move |cx, frame| {
                        if cx.run.is_attended() { why_not.get(cx, frame) } else { Ok(Value::Unit) }
                    })
                }
                (Some(Param::Zone), ..) => compiler.zone_argument(argument),
                _ => compiler.operand(argument),
            }
        });
        let run = verb.run;
        Operand::Code(match verb.acts() {
            true => arguments.lend(move |cx, args| verb.call(cx, args.0)),
            false => arguments.lend(run),
        })
    }

    /// `quietly(|| ...)` or `as_player(player, || ...)`, whose closure runs in this frame.
    pub fn scoping_call<W: Want>(&mut self, node: &Node, verb: &'static Verb) -> Option<Code<W>> {
        let (Node { kind: Kind::Closure(id), .. }, first) = node.children.split_last()? else {
            return None;
        };
        let (body, site) = (self.script.body(*id), node.site);
        (body.params.is_empty() && body.this.is_none() && !self.observed).then_some(())?;
        let player = match (verb.name, first) {
            ("quietly", []) => None,
            ("as_player", [player]) => Some(self.operand(player)),
            _ => return None,
        };
        let body = self.scoped(|compiler| compiler.function_body::<W>(&body.tree));
        // As in any closure that a verb calls, no error can be caught outside.
        let run = move |cx: &mut Cx, frame: &mut [Value]| {
            body(cx, frame).or_else(|_| cx.left_script().and_then(|it| W::from_value(cx, it, site)))
        };
        Some(match player {
            None => code(move |cx, frame| {
                cx.run.site = site;
                verb.act_by(cx, |cx| cx.quietly(|cx| run(cx, frame)))
            }),
            Some(player) => code(move |cx, frame| {
                let player = player.with(cx, frame, |cx, player| {
                    cx.run.site = site;
                    Args(std::slice::from_ref(player)).player(cx, 0)
                })?;
                cx.acting_as(Acting { player, ..cx.run.acting }, |cx| run(cx, frame))
            }),
        })
    }

    pub fn method(&mut self, node: &Node, name: &Name) -> Operand {
        let may_change = standard::is_mutator(name) && matches!(node.bound, Bound::Nothing);
        match name.as_str() {
            "is_shared" if node.children.len() == 1 => self.is_shared(&node.children[0]),
            _ if self.is_loading() || self.script.may_be_scripted(node) => {
                self.scripted_method(node, name)
            }
            "call" if node.children.len() > 1 => self.scripted_method(node, name),
            _ if may_change => self.changing_call(node, name),
            _ => self.native_call(node, name),
        }
    }

    /// A function of the library that may change its first argument.
    fn changing_call(&mut self, node: &Node, name: &Name) -> Operand {
        let (native, site) = (self.native(node, name), node.site);
        let calls_back = standard::only_calls(name);
        let purpose = if calls_back { Purpose::Callback } else { Purpose::Method };
        let is_push = name == "push" && node.children.len() == 2 && !self.is_loading();
        self.on_place(node, purpose, move |cx, receiver, args| {
            cx.run.site = site;
            if let (true, Value::List(list), [_, item]) = (is_push, &mut *receiver, &*args) {
                arrays::extend(cx, list, std::slice::from_ref(item))?;
                return Ok((Value::Unit, Changed::Anyhow));
            }
            native.change(cx, receiver, args)
        })
    }

    /// A method that may be script code, or while the pack loads a builder's.
    fn scripted_method(&mut self, node: &Node, name: &Name) -> Operand {
        let (native, key, site) = (self.native(node, name), self.word(name), node.site);
        let count = node.children.len() - 1;
        let fitting =
            self.script.overloads(name).filter(|&id| self.script.body(id).params.len() == count);
        let mut functions: Vec<_> = fitting
            .map(|id| (self.script.body(id).this_type.clone(), Value::Function(self.function(id))))
            .collect();
        functions.sort_by_key(|(this_type, _)| this_type.is_none());
        self.on_place(node, Purpose::Callback, move |cx, receiver, args| {
            cx.run.site = site;
            let held = match &*receiver {
                Value::Map(entries) => {
                    values::find_key(cx.rules, entries, &key).ok().map(|index| &entries[index].1)
                }
                _ => None,
            };
            let own = || {
                let fits = |wanted: &Name| wanted == kinds::type_name(receiver);
                functions
                    .iter()
                    .find(|(this_type, _)| this_type.as_ref().is_none_or(fits))
                    .map(|(_, function)| function)
            };
            let (callee, args) = match held.filter(|held| held.is_callable()).or_else(own) {
                Some(callee) => (callee.clone(), &args[1..]),
                None if native.is_call() && !receiver.is_callable() && args.len() > 1 => {
                    (args[1].clone(), &args[2..])
                }
                None => return native.change(cx, receiver, args),
            };
            let before = receiver.clone();
            let result = invoke::call(cx, &callee, Some(receiver), args)?;
            cx.spend(i64::from(before.bulk().items) / 16)?;
            Ok((result, if before == *receiver { Changed::Not } else { Changed::Anyhow }))
        })
    }

    /// Code that gives `call` the first argument where it is kept, and the others after a free slot.
    fn on_place(
        &mut self,
        node: &Node,
        purpose: Purpose,
        call: impl Fn(&mut Cx, &mut Value, &mut [Value]) -> Flow<(Value, Changed)>
        + Send
        + Sync
        + 'static,
    ) -> Operand {
        let (rest, place) = (self.operands(&node.children[1..]), self.place(&node.children[0]));
        self.weight += rest.len() + 4;
        if let (Some(slot), count @ 0..=1) = (place.local(), rest.len()) {
            return computed(move |cx, frame| {
                let given = rest.first().map_or(Ok(Value::Unit), |only| only.get(cx, frame))?;
                let mut args = [Value::Unit, given];
                let (result, changed) = call(cx, &mut frame[slot], &mut args[..=count])?;
                args.into_iter().for_each(Value::release);
                if changed == Changed::Anyhow {
                    values::check_size(cx, &frame[slot])?;
                }
                Ok(result)
            });
        }
        computed(move |cx, frame| {
            let (keys, mut args, mut result) = (place.keys(cx, frame)?, Values::new(), Value::Unit);
            args.push(Value::Unit);
            for operand in &rest {
                args.push(operand.get(cx, frame)?);
            }
            place.change(cx, frame, &keys, purpose, &mut |cx, receiver| {
                let changed;
                (result, changed) = call(cx, receiver, &mut args)?;
                Ok(changed)
            })?;
            Ok(result)
        })
    }
}

/// Calls a function that was typed at the prompt.
#[cold]
fn call_typed(
    cx: &mut Cx,
    frame: &mut [Value],
    function: Function,
    arguments: &Arguments,
) -> Flow<Value> {
    let values = arguments.all(cx, frame)?;
    invoke::call(cx, &Value::Function(function), None, &values)
}
