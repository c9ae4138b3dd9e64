//! Cards and named effects as written.

use smallvec::SmallVec;

use super::{
    DefId, EventId, HookId, NativeId, PropertyId, Repeat, Requirement, SimpleFilter, Site, Spelt,
    Traits, TypeId, Value,
};

/// A card, or a named lasting effect: both carry hooks, triggers and auras.
#[derive(Clone, Debug, Default)]
pub struct Def {
    pub name: String,
    /// Tells apart cards that share a name. It is the name unless the script says otherwise.
    pub key: String,
    /// Its place among all of them by key.
    pub rank: u16,
    pub kind: TypeId,
    pub ids: Vec<i64>,
    pub collectible: bool,
    pub text: String,
    /// The path of its picture within its pack.
    pub art: Option<String>,
    pub row: Option<Box<FromRow>>,
    /// The starting value of every stat and counter, by slot.
    pub numbers: Vec<i32>,
    /// The stats and counters that the script gave, by the names it used.
    pub printed: Vec<(String, PropertyId)>,
    pub attributes: Vec<(PropertyId, Value)>,
    pub keywords: u64,
    /// The values of its limited attributes, as bits.
    pub traits: Traits,
    /// The cards that count as its neighbors wherever they are.
    pub links: Vec<DefId>,
    /// Its place among the cards that every game starts with.
    pub fixture: Option<u16>,
    pub hooks: Vec<(HookId, Plan)>,
    pub triggers: Vec<Trigger>,
    pub auras: Vec<Aura>,
    pub repeats: Vec<Repeat>,
    pub requirements: Vec<Requirement>,
    /// Its player pays as much more as they choose.
    pub has_x: bool,
    /// What goes on the stack for each hook that can be activated.
    pub stacked_hooks: Vec<(HookId, DefId)>,
    /// It is no card, but an ability of this one's while that is on the stack.
    pub stands_for: Option<DefId>,
    pub aiming: Aiming,
    /// The events that its triggers answer, for each [`Timing`].
    pub listens: [u64; 3],
    /// The zones in which any of its triggers or auras works.
    pub active_in: u32,
    pub site: Site,
}

/// What a card's row in a sheet says, beyond its printed values.
#[derive(Clone, Debug, Default)]
pub struct FromRow {
    /// Its text, before its numbers were put in.
    pub wording: String,
    pub behaviours: Vec<String>,
}

/// The pack that declares a card, and the last that changes it. They count from 1, after the modules.
#[derive(Clone, Copy, Debug)]
pub struct CardPacks {
    pub card: DefId,
    pub first: usize,
    pub last: usize,
}

impl Def {
    /// Whether it has a hook, a trigger or an aura.
    pub fn has_abilities(&self) -> bool {
        !(self.hooks.is_empty() && self.triggers.is_empty() && self.auras.is_empty())
    }

    pub fn is_card(&self) -> bool {
        self.kind.bit() & TypeId::CARDS != 0 && self.stands_for.is_none()
    }

    pub fn hook(&self, hook: HookId) -> Option<&Plan> {
        self.hooks.iter().find(|(id, _)| *id == hook).map(|(_, plan)| plan)
    }

    pub fn attribute(&self, property: PropertyId) -> Option<&Value> {
        self.attributes.iter().find(|(id, _)| *id == property).map(|(_, value)| value)
    }
}

/// What playing a card asks for, summed up so that listing the legal plays is quick.
#[derive(Clone, Copy, Debug, Default)]
#[repr(u8)]
pub enum Aiming {
    /// It has no requirement and no question.
    #[default]
    Nothing,
    /// It has no requirement and one target.
    At(SimpleFilter),
    Other,
}

/// An effect with the questions that can be settled before it runs.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Plan {
    Nothing,
    /// Ends the named effect that it belongs to.
    Lapse,
    /// Calls a closure with the targets picked on the way.
    Call(Value),
    Target(Spelt, Box<Plan>),
    Choose(Vec<(String, Plan)>),
    /// A branch that can be chosen only if the requirements of the card that it stands for hold.
    Guarded(DefId, Box<Plan>),
    /// The second branch if a test of the engine's holds, and else the first.
    Either(NativeId, Box<[Plan; 2]>),
}

impl Plan {
    /// The label of a branch of its first choice.
    pub fn label_of(&self, branch: usize) -> Option<&str> {
        match self {
            Self::Choose(branches) => branches.get(branch).map(|(label, _)| label.as_str()),
            Self::Target(_, plan) | Self::Guarded(_, plan) => plan.label_of(branch),
            Self::Either(_, plans) => plans.iter().find_map(|plan| plan.label_of(branch)),
            Self::Nothing | Self::Lapse | Self::Call(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// It has not happened, and can be changed or cancelled.
    Before,
    /// It is certain, but what it leads to has not happened.
    Whenever,
    After,
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub event: EventId,
    pub timing: Timing,
    /// What the event's subject must be.
    pub subject: Spelt,
    pub effect: Plan,
    pub zones: u32,
    /// It answers its own card's death, and so works although the card has left play.
    pub farewell: bool,
    /// It waits for the other triggers of the same event.
    pub late: bool,
    /// The mechanic that it belongs to.
    pub hook: Option<HookId>,
    /// Whether its script says that it goes on the stack, or that it does not.
    pub uses_stack: Option<bool>,
    /// What goes on the stack for it.
    pub stacked: Option<DefId>,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Set,
    Multiply,
    /// Adds, but takes the value no lower than this.
    AddDownTo(i32),
    AtLeast,
    AtMost,
}

impl Op {
    pub fn apply(self, value: i32, amount: i32) -> i32 {
        match self {
            Self::Add => value.saturating_add(amount),
            Self::Subtract => value.saturating_sub(amount),
            Self::Set => amount,
            Self::Multiply => value.saturating_mul(amount),
            Self::AddDownTo(floor) => value.saturating_add(amount).max(floor.min(value)),
            Self::AtLeast => value.max(amount),
            Self::AtMost => value.min(amount),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub stat: PropertyId,
    pub op: Op,
    pub amount: i32,
}

/// What a buff or aura does to whatever it is on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub changes: SmallVec<[Change; 2]>,
    pub keywords: u64,
    /// The keywords that it takes away.
    pub without: u64,
    /// Its place among the game's layers, if it names one.
    pub layer: Option<u8>,
}

impl Modifier {
    /// Whether it only adds zeros.
    pub fn is_nothing(&self) -> bool {
        self.keywords | self.without == 0
            && self.changes.iter().all(|change| (change.op, change.amount) == (Op::Add, 0))
    }
}

impl Modifier {
    pub fn of(change: Change) -> Self {
        Self { changes: [change].into_iter().collect(), ..Self::default() }
    }
}

/// A modifier whose amounts may still have to be computed.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub fixed: Modifier,
    /// The closure gives the amount, and may take the card that is changed.
    pub computed: Vec<(PropertyId, Op, Value)>,
}

/// Auras apply in these passes, so that later ones can read what earlier ones settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Reductions with a floor. They come before buffs too, so that others can go below it.
    Floored,
    Health,
    Others,
    /// A card's computed changes to itself.
    Own,
    /// `at_least` and `at_most`.
    Bounds,
}

#[derive(Clone, Debug)]
pub struct Aura {
    pub filter: Spelt,
    pub changes: Changes,
    pub zones: u32,
    pub pass: Pass,
    pub reads: Reads,
    /// It gives its own card one computed change that nothing else looks at, and so can be redone alone.
    pub is_lone: bool,
    pub site: Site,
}

/// What may change an aura's result, apart from a buff or another aura.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    /// A card entering or leaving one of these zones.
    pub zones: u32,
    /// A change to one of these counters, on any holder.
    pub counters: u64,
    /// It reads a stat that an aura of the last pass might change.
    pub stats: bool,
    /// Any change at all.
    pub anything: bool,
}

impl Reads {
    /// The bit of the counter in this slot. Slots far apart share one.
    #[inline(always)]
    pub fn counter(slot: usize) -> u64 {
        1 << (slot % 64)
    }

    pub fn add(&mut self, other: Self) {
        self.zones |= other.zones;
        self.counters |= other.counters;
        self.stats |= other.stats;
        self.anything |= other.anything;
    }
}
