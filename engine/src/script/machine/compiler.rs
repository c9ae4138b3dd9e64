//! The state of compiling one function: where its variables are, and what its code is wanted for.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::kernel::play::Ruleset;
use crate::kernel::play::{Code, Cx, Flow, Routine};
use crate::kernel::rules::{EntityId, Site, Value};
use crate::script::language::{Node, Script, Sharing};
use crate::script::runtime::{Machine, errors, values};
use crate::script::verbs::Pronoun;

pub struct Compiler<'a> {
    pub machine: &'a Machine,
    pub script: &'a Script,
    pub rules: &'a Ruleset,
    pub observed: bool,
    /// Where each variable is. That of an inlined function's parameter may be its argument itself.
    pub variables: FxHashMap<u32, Known>,
    /// The variables that have a slot here, outermost first.
    pub in_scope: Vec<(u32, usize)>,
    /// The nodes that tell an observer when they are about to run.
    pub statements: FxHashSet<*const Node>,
    /// The nodes whose values have been worked out beforehand.
    pub hoisted: FxHashMap<*const Node, usize>,
    /// The `?.`s that have been seen not to meet `()`.
    pub passed: FxHashSet<*const Node>,
    /// The slots that are in use here, and the most that ever are.
    pub used: usize,
    pub slots: usize,
    /// The nodes that have been compiled and whose work is not yet charged for.
    pub weight: usize,
    /// The function being compiled has a `return` that must be caught.
    pub returns: bool,
    /// The functions that are being inlined, and how many more nodes may be.
    pub inlining: Vec<u32>,
    pub inlining_left: usize,
    /// For a typed line, how far its functions' ids are moved so that they meet no other line's.
    pub shift: u32,
    /// For a typed line, the cards that have labels.
    pub labels: &'a [(String, EntityId)],
}

/// A value that takes no code to get.
#[derive(Clone)]
pub enum Known {
    Const(Value),
    Local(usize),
    Pronoun(Pronoun),
}

/// An expression, in a form that needs no call where it is simple.
#[repr(u8)]
pub enum Operand {
    Const(Value),
    Local(usize),
    You,
    Code(Code),
}

impl Operand {
    #[inline(always)]
    pub fn get(&self, cx: &mut Cx, frame: &mut [Value]) -> Flow<Value> {
        match self {
            Self::Code(code) => code(cx, frame),
            Self::Local(slot) => Ok(frame[*slot].clone()),
            Self::Const(value) => Ok(value.clone()),
            Self::You => Ok(cx.you().into()),
        }
    }

    /// Lends the value to `read`.
    #[inline(always)]
    pub fn with<T>(
        &self,
        cx: &mut Cx,
        frame: &mut [Value],
        read: impl FnOnce(&mut Cx, &Value) -> Flow<T>,
    ) -> Flow<T> {
        let mut owned = Value::Unit;
        let value = match self {
            Self::Local(slot) => &frame[*slot],
            Self::Const(value) => value,
            Self::You => (owned.assign(cx.you().into()), &owned).1,
            Self::Code(code) => (owned.assign(code(cx, frame)?), &owned).1,
        };
        let result = read(cx, value);
        owned.release();
        result
    }

    pub fn code(self) -> Code {
        match self {
            Self::Code(code) => code,
            Self::Local(slot) => code(move |_, frame| Ok(frame[slot].clone())),
            Self::Const(Value::Unit) => code(|_, _| Ok(Value::Unit)),
            Self::Const(Value::Int(number)) => code(move |_, _| Ok(Value::Int(number))),
            Self::Const(Value::Bool(flag)) => code(move |_, _| Ok(Value::Bool(flag))),
            Self::Const(Value::Word(word)) => code(move |_, _| Ok(Value::Word(word))),
            Self::Const(value) => code(move |_, _| Ok(value.clone())),
            Self::You => code(|cx, _| Ok(cx.you().into())),
        }
    }

    pub fn constant(&self) -> Option<&Value> {
        if let Self::Const(value) = self { Some(value) } else { None }
    }
}

impl From<Known> for Operand {
    fn from(known: Known) -> Self {
        match known {
            Known::Const(value) => Self::Const(value),
            Known::Local(slot) => Self::Local(slot),
            Known::Pronoun(Pronoun::You) => Self::You,
            Known::Pronoun(Pronoun::Game) => Self::Const(EntityId::GAME.into()),
            Known::Pronoun(Pronoun::Event) => Self::Const(Value::Event),
            Known::Pronoun(Pronoun::Me) => computed(|cx, _| Ok(Pronoun::Me.value(cx))),
            Known::Pronoun(Pronoun::Foe) => computed(|cx, _| Ok(cx.foe().into())),
            Known::Pronoun(pronoun) => computed(move |cx, _| Ok(pronoun.value(cx))),
        }
    }
}

pub fn code<T>(run: impl Fn(&mut Cx, &mut [Value]) -> Flow<T> + Send + Sync + 'static) -> Code<T> {
    Box::new(run)
}

pub fn computed(
    run: impl Fn(&mut Cx, &mut [Value]) -> Flow<Value> + Send + Sync + 'static,
) -> Operand {
    Operand::Code(Box::new(run))
}

/// What code is compiled to give: a value, the answer to a test, or nothing.
pub trait Want: Sized + 'static {
    /// Code for a node that is no block, branch or inlined call.
    fn compile(compiler: &mut Compiler, node: &Node) -> Code<Self>;

    fn from_value(cx: &mut Cx, value: Value, site: Site) -> Flow<Self>;

    fn from_operand(operand: Operand, site: Site) -> Code<Self> {
        match operand {
            Operand::Code(value) => code(move |cx, frame| {
                let value = value(cx, frame)?;
                Self::from_value(cx, value, site)
            }),
            operand => code(move |cx, frame| {
                let value = operand.get(cx, frame)?;
                Self::from_value(cx, value, site)
            }),
        }
    }
}

impl Want for Value {
    fn compile(compiler: &mut Compiler, node: &Node) -> Code {
        compiler.expression(node).code()
    }

    #[inline(always)]
    fn from_value(_: &mut Cx, value: Value, _: Site) -> Flow<Value> {
        Ok(value)
    }

    fn from_operand(operand: Operand, _: Site) -> Code {
        operand.code()
    }
}

impl Want for bool {
    fn compile(compiler: &mut Compiler, node: &Node) -> Code<bool> {
        compiler
            .test(node)
            .unwrap_or_else(|| Self::from_operand(compiler.expression(node), node.site))
    }

    #[inline(always)]
    fn from_value(cx: &mut Cx, value: Value, site: Site) -> Flow<bool> {
        match value {
            Value::Bool(holds) => (value.release(), Ok(holds)).1,
            other => no_condition(cx, other, site),
        }
    }
}

#[cold]
#[inline(never)]
fn no_condition(cx: &mut Cx, value: Value, site: Site) -> Flow<bool> {
    errors::no_condition(cx, &value, site)
}

impl Want for () {
    fn compile(compiler: &mut Compiler, node: &Node) -> Code<()> {
        compiler
            .statement(node)
            .unwrap_or_else(|| Self::from_operand(compiler.expression(node), node.site))
    }

    #[inline(always)]
    fn from_value(_: &mut Cx, value: Value, _: Site) -> Flow {
        value.release();
        Ok(())
    }
}

/// A variable's slot, and how a value is put into it when it is declared.
#[derive(Clone, Copy)]
pub struct Binding {
    pub slot: usize,
    sharing: Sharing,
}

impl Binding {
    #[inline(always)]
    pub fn set(self, cx: &mut Cx, frame: &mut [Value], mut value: Value) -> Flow {
        if self.sharing != Sharing::Copied {
            value = values::share(cx, value, self.sharing)?;
        }
        frame[self.slot].assign(value);
        Ok(())
    }

    /// Code that gives it a value.
    pub fn set_to(self, value: Operand) -> Code<()> {
        let slot = self.slot;
        match (self.sharing, value) {
            (Sharing::Copied, Operand::Code(value)) => code(move |cx, frame| {
                let value = value(cx, frame)?;
                frame[slot].assign(value);
                Ok(())
            }),
            (_, value) => code(move |cx, frame| {
                let value = value.get(cx, frame)?;
                self.set(cx, frame, value)
            }),
        }
    }
}

impl<'a> Compiler<'a> {
    pub fn new(
        machine: &'a Machine,
        script: &'a Script,
        rules: &'a Ruleset,
        observed: bool,
    ) -> Self {
        /// The nodes of other functions that one may take in.
        const INLINED: usize = 900;
        let runs_once = machine.loading.is_some() || script.outer.is_some();
        let observed = observed || machine.reached.is_some() && script.outer.is_none();
        Self {
            in_scope: Vec::new(),
            statements: FxHashSet::default(),
            machine,
            script,
            rules,
            observed,
            variables: FxHashMap::default(),
            hoisted: FxHashMap::default(),
            passed: FxHashSet::default(),
            used: 0,
            slots: 0,
            weight: 0,
            returns: false,
            inlining: Vec::new(),
            inlining_left: if runs_once || observed { 0 } else { INLINED },
            shift: 0,
            labels: &[],
        }
    }

    pub fn routine(mut self, id: u32) -> Routine {
        let body = self.script.body(id);
        let params = (body.first_param..).take(body.params.len());
        let mut shared: Vec<Binding> = params.map(|param| self.declare(param)).collect();
        shared.retain(|param| param.sharing != Sharing::Copied);
        let captures: Vec<usize> = body.captures.iter().map(|&id| self.declare(id).slot).collect();
        let this = body.this.map(|this| (self.declare(this).slot, self.temporary()).0);
        self.inlining.push(id);
        self.observe(&body.tree);
        let mut run = self.function_body::<Value>(&body.tree);
        let borrowed = if body.is_closure() { Vec::new() } else { captures };
        if !shared.is_empty() || !borrowed.is_empty() {
            run = code(move |cx, frame| {
                for &param in &shared {
                    let value = std::mem::take(&mut frame[param.slot]);
                    param.set(cx, frame, value)?;
                }
                for &slot in &borrowed {
                    if !matches!(frame[slot], Value::Shared(_)) {
                        frame[slot] = values::UNBOUND;
                    }
                }
                run(cx, frame)
            });
        }
        if self.observed {
            run = code(move |cx, frame| cx.timed(id, |cx| cx.tracked_call(|cx| run(cx, frame))));
        }
        Routine { body: self.charged_for_frame(run), slots: self.slots, this }
    }

    /// Making a large frame is work too.
    fn charged_for_frame(&self, run: Code) -> Code {
        match self.slots as i64 / 32 {
            0 => run,
            work => code(move |cx, frame| cx.spend(work).and_then(|()| run(cx, frame))),
        }
    }

    pub fn is_loading(&self) -> bool {
        self.machine.loading.is_some()
    }

    pub fn temporary(&mut self) -> usize {
        self.used += 1;
        self.slots = self.slots.max(self.used);
        self.used - 1
    }

    pub fn declare(&mut self, variable: u32) -> Binding {
        let binding = self.binding(variable);
        self.variables.insert(variable, Known::Local(binding.slot));
        self.in_scope.push((variable, binding.slot));
        binding
    }

    /// A slot for a variable that is not in scope yet.
    pub fn binding(&mut self, variable: u32) -> Binding {
        Binding { slot: self.temporary(), sharing: self.script.variable(variable).sharing() }
    }

    /// The slots that `body` takes are free again afterwards.
    pub fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let (used, in_scope) = (self.used, self.in_scope.len());
        let result = body(self);
        self.used = used;
        self.in_scope.truncate(in_scope);
        result
    }

    /// Gives what `body` compiles, and the work that running it once counts as.
    pub fn weighed<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> (T, i64) {
        let outer = std::mem::take(&mut self.weight);
        let compiled = body(self);
        (compiled, 1 + std::mem::replace(&mut self.weight, outer) as i64 / 4)
    }

    pub fn word(&self, text: &str) -> Value {
        self.rules.words.value(text)
    }

    pub fn operands(&mut self, nodes: &[Node]) -> Box<[Operand]> {
        nodes.iter().map(|node| self.operand(node)).collect()
    }

    /// Code that always fails, for what can be seen to be wrong but might never run.
    pub fn failing(
        &self,
        site: Site,
        fail: impl Fn(&mut Cx) -> Flow<Value> + Send + Sync + 'static,
    ) -> Operand {
        computed(move |cx, _| {
            cx.run.site = site;
            fail(cx)
        })
    }
}

/// Charges for work, and blames `site` if it is too much.
#[inline(always)]
pub fn spend_at(cx: &mut Cx, work: i64, site: Site) -> Flow {
    cx.run.work_left -= work;
    if cx.run.work_left < 0 {
        cx.run.site = site;
        return cx.spend(0);
    }
    Ok(())
}
