//! A pack as it is played: its rules, which are data, and the code that they refer to.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use super::{Cx, Flow, Routine, RuleModule, Scripts, Sieve, SortKey};
use crate::error::Problem;
use crate::kernel::rules::{
    Aura, EntityId, Modifier, NativeId, Pass, Rules, Shape, SourceFile, StageBody, Storage, TypeId,
    Value, Words,
};

pub type Getter = fn(&mut Cx, EntityId) -> Flow<Value>;
pub type Setter = fn(&mut Cx, EntityId, &Value) -> Flow;
pub type NativeTest = fn(&Cx) -> bool;
pub type NativeStage = fn(&mut Cx) -> Flow;

pub struct Ruleset {
    rules: Rules,
    pub module: Option<Box<dyn RuleModule>>,
    pub scripts: Arc<dyn Scripts>,
    pub(super) compiled: Box<[Compiled]>,
    /// For each zone, made when they are first needed.
    pub(super) sort_keys: OnceLock<Vec<Vec<SortKey>>>,
    getters: Vec<Getter>,
    setters: Vec<Setter>,
    tests: Vec<NativeTest>,
    native_stages: Vec<NativeStage>,
}

/// The forms of one function or closure, each made when it is first needed.
#[derive(Default)]
pub(super) struct Compiled {
    /// Plain, and then to be observed.
    pub routines: [OnceLock<Routine>; 2],
    pub sieve: OnceLock<Option<Sieve>>,
}

impl Ruleset {
    /// One with only what is built in.
    pub fn new(
        scripts: Arc<dyn Scripts>,
        files: Arc<[SourceFile]>,
        words: Arc<Words>,
    ) -> Result<Self, Problem> {
        Ok(Self {
            rules: Rules::new(files, words)?,
            module: None,
            compiled: (0..scripts.functions()).map(|_| Default::default()).collect(),
            scripts,
            sort_keys: OnceLock::new(),
            getters: Vec::new(),
            setters: Vec::new(),
            tests: Vec::new(),
            // In the order of `StageId::SETUP` and its fellows.
            native_stages: vec![|cx| cx.set_up(), |cx| cx.start_turn(), |cx| cx.end_turn()],
        })
    }

    pub fn set_module(&mut self, module: impl RuleModule) {
        self.rules.has_module = true;
        self.module = Some(Box::new(module));
    }

    /// How to keep a property that Rust works out.
    pub fn add_getter(&mut self, shape: Shape, getter: Getter) -> Storage {
        Storage::Native(shape, add(&mut self.getters, getter))
    }

    pub fn add_setter(&mut self, setter: Setter) -> NativeId {
        add(&mut self.setters, setter)
    }

    pub fn add_test(&mut self, test: NativeTest) -> NativeId {
        add(&mut self.tests, test)
    }

    pub fn add_native_stage(&mut self, body: NativeStage) -> StageBody {
        StageBody::Native(add(&mut self.native_stages, body))
    }

    #[inline]
    pub fn getter(&self, id: NativeId) -> Getter {
        self.getters[id.index()]
    }

    pub(super) fn test(&self, id: NativeId) -> NativeTest {
        self.tests[id.index()]
    }

    pub fn setter(&self, id: NativeId) -> Setter {
        self.setters[id.index()]
    }

    #[inline]
    pub(super) fn native_stage(&self, id: NativeId) -> NativeStage {
        self.native_stages[id.index()]
    }

    /// Ends the declaring.
    pub fn seal(mut self) -> Arc<Self> {
        self.rules.seal();
        for def in 0..self.rules.defs.len() {
            let mut auras = std::mem::take(&mut self.rules.defs[def].auras);
            for Aura { filter, changes, reads, .. } in &mut auras {
                let mut note =
                    |closure: &Value| reads.add(self.scripts.reads(&self.rules, closure));
                changes.computed.iter().for_each(|(.., amount)| note(amount));
                let is_volatile = filter.is_volatile_by(&mut |test| (note(test), false).1);
                reads.anything |= is_volatile;
            }
            let mut own = auras.iter_mut().filter(|aura| aura.pass == Pass::Own);
            if let (Some(aura), None) = (own.next(), own.next()) {
                aura.is_lone = self.rules.defs[def].kind.bit() & TypeId::CARDS != 0
                    && aura.filter.is_just_self()
                    && aura.changes.computed.len() == 1
                    && aura.changes.fixed == Modifier::default()
                    && !(aura.reads.anything || aura.reads.stats)
                    // A rule module derives stats from the cards in play.
                    && !(self.rules.has_module && aura.zones & self.rules.in_play != 0);
            }
            self.rules.defs[def].auras = auras;
        }
        Arc::new(self)
    }
}

fn add<T>(all: &mut Vec<T>, new: T) -> NativeId {
    all.push(new);
    NativeId(all.len() as u16 - 1)
}

impl Deref for Ruleset {
    type Target = Rules;

    #[inline(always)]
    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl DerefMut for Ruleset {
    fn deref_mut(&mut self) -> &mut Rules {
        &mut self.rules
    }
}
