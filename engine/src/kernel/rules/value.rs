//! The values that scripts and the engine pass to each other.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Bulk, Cell, DefId, EntityId, Filter, Likeness, Op, Player, Site, WordId, ZoneId};

/// A script value. Only those that are [plain](Value::is_plain) may enter a game's state.
///
/// A string that stands in any script is always a `Word`, never a `Text`, so equal strings are
/// equal values; `Words::value` keeps that so.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
// With a whole word for the kind, a value moves as two words and not byte by byte.
#[repr(u64)]
pub enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Fraction(Fraction),
    Word(WordId),
    Entity(EntityId),
    /// A card as printed, apart from any game.
    Def(DefId),
    Cell(Cell),
    /// The event that a trigger is answering.
    Event,
    Function(Function),
    /// Stands in for a variable that closures share: its place among those of the run.
    Shared(u32),
    // The kinds that own memory come last, so that one comparison tells them.
    Text(Arc<String>),
    List(Arc<List>),
    /// Sorted by the text of the keys.
    Map(Arc<Vec<(Value, Value)>>),
    Closure(ByAddress<Closure>),
    Special(ByAddress<Special>),
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        match *self {
            Self::Entity(entity) => Self::Entity(entity),
            Self::Int(number) => Self::Int(number),
            Self::Word(word) => Self::Word(word),
            _ => self.clone_any(),
        }
    }
}

/// A floating-point number, by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction(u64);

impl Fraction {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub items: Vec<Value>,
    /// Set when these are the contents of a zone, so that `p1.deck` can stand for the pile.
    pub zone: Option<ZoneRef>,
    /// What its items hold. Whatever changes them keeps this up to date.
    pub within: Bulk,
}

impl List {
    pub fn new(items: Vec<Value>, zone: Option<ZoneRef>) -> Self {
        Self { within: Bulk::of(&items), items, zone }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |pair| match pair {
            (&Value::Entity(a), &Value::Entity(b)) => a == b,
            (a, b) => a == b,
        };
        (self.zone, self.items.len()) == (other.zone, other.items.len())
            && self.items.iter().zip(&other.items).all(is_same)
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.items, self.zone).hash(state);
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        // Most arrays are of cards, which need not be looked at one by one.
        if !self.within.owns_memory {
            std::mem::forget(self.items.drain(..));
        }
    }
}

/// One player's copy of a zone. For a shared zone the player only says who takes control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ZoneRef {
    pub zone: ZoneId,
    pub player: Player,
}

/// A script function or closure body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub id: u32,
    /// The arguments that a caller gives, captured variables aside.
    pub arity: u8,
}

#[derive(Debug)]
pub struct Closure {
    pub function: Function,
    pub captures: SmallVec<[Value; 3]>,
    /// What its captures hold.
    pub within: Bulk,
}

impl Closure {
    pub fn new(function: Function, captures: SmallVec<[Value; 3]>) -> Self {
        Self { function, within: Bulk::of(&captures[..]), captures }
    }
}

/// Values that only pass from one primitive to another.
#[derive(Debug)]
pub enum Special {
    Filter(Filter),
    /// `to(1)`, `times(2)`: how a buff or aura changes a stat.
    Change(Op, Value),
    /// A call that is not to run yet: one given straight to a hook, or the head of a chain.
    Deferred {
        verb: &'static str,
        args: Vec<Value>,
        site: Site,
    },
    /// `card.last_known`.
    Likeness(Arc<Likeness>),
    /// A declaration that builder methods add to while a pack loads.
    Declaration(usize),
    /// Something that only Rhai's own functions understand, such as a range or a character.
    Foreign(Box<dyn Any + Send + Sync>),
}

/// A shared value that is equal only to itself.
#[derive(Debug)]
pub struct ByAddress<T>(Arc<T>);

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for ByAddress<T> {}

impl<T> Hash for ByAddress<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl Value {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        List::new(items.into_iter().map(Into::into).collect(), None).into()
    }

    /// An array of cards or players, which may be all that a zone holds.
    pub fn cards(cards: &[EntityId], zone: Option<ZoneRef>) -> Self {
        let items = cards.iter().map(|&card| Self::Entity(card)).collect();
        List { items, zone, within: Bulk::default() }.into()
    }

    fn clone_any(&self) -> Self {
        match self {
            Self::Unit => Self::Unit,
            Self::Bool(flag) => Self::Bool(*flag),
            Self::Int(number) => Self::Int(*number),
            Self::Fraction(number) => Self::Fraction(*number),
            Self::Word(word) => Self::Word(*word),
            Self::Entity(entity) => Self::Entity(*entity),
            Self::Def(def) => Self::Def(*def),
            Self::Cell(cell) => Self::Cell(*cell),
            Self::Event => Self::Event,
            Self::Function(function) => Self::Function(*function),
            Self::Shared(place) => Self::Shared(*place),
            Self::Text(text) => Self::Text(text.clone()),
            Self::List(list) => Self::List(list.clone()),
            Self::Map(map) => Self::Map(map.clone()),
            Self::Closure(closure) => Self::Closure(closure.clone()),
            Self::Special(special) => Self::Special(special.clone()),
        }
    }

    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        matches!(
            self,
            Self::Text(_) | Self::List(_) | Self::Map(_) | Self::Closure(_) | Self::Special(_)
        )
    }

    /// Drops it. Most values own nothing, and this tells so without a call.
    #[inline(always)]
    pub fn release(self) {
        if !self.owns_memory() {
            std::mem::forget(self);
        }
    }

    #[inline(always)]
    pub fn assign(&mut self, value: Self) {
        std::mem::replace(self, value).release();
    }

    /// What a closure has captured; nothing for any other value.
    #[inline(always)]
    pub fn captures(&self) -> &[Self] {
        if let Self::Closure(closure) = self { &closure.captures } else { &[] }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match self {
            Self::List(list) => Some(&list.items),
            _ => None,
        }
    }

    /// An array's items, nothing for `()`, and any other value as the only item.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(list) => &list.items,
            Self::Unit => &[],
            one => std::slice::from_ref(one),
        }
    }

    #[inline(always)]
    pub fn as_function(&self) -> Option<Function> {
        match self {
            Self::Function(function) => Some(*function),
            Self::Closure(closure) => Some(closure.function),
            _ => None,
        }
    }

    pub fn as_special(&self) -> Option<&Special> {
        match self {
            Self::Special(special) => Some(special),
            _ => None,
        }
    }

    pub fn is_callable(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Closure(_))
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Text(_))
    }

    /// Whether it is mere data, which can be cloned, compared and saved.
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Entity(_) | Self::Unit | Self::Int(_) | Self::Word(_) | Self::Bool(_))
            || self.is_plain_otherwise()
    }

    fn is_plain_otherwise(&self) -> bool {
        match self {
            Self::List(list) => list.items.iter().all(Self::is_plain),
            Self::Map(map) => map.iter().all(|(_, value)| value.is_plain()),
            Self::Fraction(_) | Self::Event | Self::Shared(_) | Self::Special(_) => false,
            Self::Function(_) | Self::Closure(_) => false,
            _ => true,
        }
    }

    /// What kind of value it is, for messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unit => "nothing `()`",
            Self::Bool(_) => "true or false",
            Self::Int(_) => "a number",
            Self::Fraction(_) => "a fraction",
            Self::Shared(_) => "a variable",
            Self::Word(_) | Self::Text(_) => "a string",
            Self::Entity(_) => "a card or player",
            Self::Def(_) => "a printed card",
            Self::Cell(_) => "a cell",
            Self::List(_) => "an array",
            Self::Map(_) => "a map",
            Self::Event => "the event",
            Self::Function(_) | Self::Closure(_) => "a closure",
            Self::Special(special) => match **special {
                Special::Filter(_) => "a filter",
                Special::Change(..) => "a change to a stat",
                Special::Deferred { .. } => "an unfinished call",
                Special::Likeness(_) => "a card as it was",
                Special::Declaration(_) => "a declaration",
                Special::Foreign(_) => "a value that is not a whole number, string, card or array",
            },
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $convert:expr;)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}

value_from! {
    () => |()| Self::Unit;
    bool => Self::Bool;
    i64 => Self::Int;
    i32 => |n: i32| Self::Int(n.into());
    usize => |n: usize| Self::Int(n as i64);
    EntityId => Self::Entity;
    Player => |player: Player| Self::Entity(player.entity());
    f64 => |number: f64| Self::Fraction(Fraction(number.to_bits()));
    Cell => Self::Cell;
    List => |list| Self::List(Arc::new(list));
    Closure => |closure| Self::Closure(ByAddress(Arc::new(closure)));
    Special => |special| Self::Special(ByAddress(Arc::new(special)));
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unit, Into::into)
    }
}
