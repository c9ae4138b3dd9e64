//! What a game is made of: zones, card types, properties and events.

use rustc_hash::FxHashMap;

use super::{Cell, DefId, Filter, HookId, NativeId, PropertyId, Site, Value, ZoneId};
use crate::kernel::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Everyone,
    Owner,
    Nobody,
    /// Everyone but the owner.
    Others,
    /// The owner and their partners.
    Team,
}

/// How a zone keeps its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Left to right.
    Row,
    /// A known top, an unordered middle and a known bottom.
    Pile,
    /// Last in, first out, with each entry's targets.
    Stack,
    /// `columns` wide and `rows` deep on each side.
    Grid { columns: i8, rows: i8 },
}

/// How much of a zone the table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// Its cards, unless they are many and out of play.
    AsFits,
    Cards,
    Count,
    Never,
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub name: String,
    pub shared: bool,
    pub visibility: Visibility,
    pub layout: Layout,
    pub limit: Option<usize>,
    /// Where a card goes when this zone is full. With none, it stays where it was.
    pub overflow: Option<ZoneId>,
    pub discards: Option<ZoneId>,
    /// The zone that is shuffled in when a draw finds this one empty.
    pub refill: Option<ZoneId>,
    /// Its cards' triggers and auras work, and a filter that names no zone looks here.
    pub in_play: bool,
    /// A card that enters keeps its buffs and counters.
    pub keeps_changes: bool,
    /// The zones, as bits, from which one does so anyway.
    pub keeps_changes_from: u32,
    /// It reads as one card or `()`, not as an array.
    pub single: bool,
    /// What a player who cannot see one of its cards calls it.
    pub cover: String,
    pub shown: Shown,
    pub grouped_by: Option<PropertyId>,
    /// The order in which a player who sees its cards is shown them.
    pub sorted_by: Vec<PropertyId>,
    /// The cards that each copy of it starts a real game with.
    pub stock: Vec<DefId>,
    /// The pile from which it is filled to its limit after each move and stage.
    pub filled_from: Option<ZoneId>,
    /// Each of its cards stands for a pile of as many as this counter says.
    pub counted_by: Option<PropertyId>,
    /// It is a stack that every card's triggers go on.
    pub takes_triggers: bool,
}

impl Zone {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            shared: false,
            visibility: Visibility::Nobody,
            layout: Layout::Row,
            limit: None,
            overflow: None,
            discards: None,
            refill: None,
            in_play: false,
            keeps_changes: false,
            keeps_changes_from: 0,
            single: false,
            cover: "a card".to_owned(),
            shown: Shown::AsFits,
            grouped_by: None,
            sorted_by: Vec::new(),
            stock: Vec::new(),
            filled_from: None,
            counted_by: None,
            takes_triggers: false,
        }
    }

    /// Every cell of a grid, from p2's back row to p1's; none for any other zone.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = match self.layout {
            Layout::Grid { columns, rows } => (columns, rows),
            _ => (0, 0),
        };
        (-rows..=rows)
            .filter(|&y| y != 0)
            .flat_map(move |y| (1..=columns).map(move |x| Cell { x, y }))
    }
}

#[derive(Clone, Debug, Default)]
pub struct CardType {
    pub name: String,
    /// Where it goes when it is played or summoned. With none, it is spent.
    pub home: Option<ZoneId>,
    /// A filter that names no type means these.
    pub character: bool,
    pub scenery: bool,
    /// When it dies it stays, and its controller loses.
    pub vital: bool,
    /// It is played onto its target, and destroyed when that leaves.
    pub attaches: bool,
    /// One of every card of this type is in that zone when a game starts.
    pub starts_in: Option<ZoneId>,
    /// Whether its cards may be put in decks unless they say otherwise.
    pub collectible: bool,
    /// The properties that `.stats(...)` sets, in order.
    pub stats: Vec<String>,
    /// The properties that every card of this type must give.
    pub needs: Vec<String>,
    pub hooks: Vec<HookId>,
    /// Its cards, in the order declared.
    pub members: Vec<super::DefId>,
    /// A closure that words a card of this type for the table.
    pub face: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Keyword {
    pub name: String,
    /// Bookkeeping that the table and the trace leave out.
    pub silent: bool,
}

/// Who has a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Card,
    Player,
    Game,
}

impl Holder {
    pub const ALL: [Self; 3] = [Self::Card, Self::Player, Self::Game];

    pub fn name(self) -> &'static str {
        ["card", "player", "game"][self as usize]
    }
}

/// What kind of value a verb or a property that the engine works out gives. Any may also be `()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Any,
    Nothing,
    Flag,
    Number,
    Card,
    Cards,
    Player,
    Players,
    /// An array of cards and players.
    Entities,
    PrintedCard,
    PrintedCards,
    /// A card as it was.
    Likeness,
    Cell,
    Cells,
    /// The name of a card or player, of a card type, or of a zone.
    Name,
    TypeName,
    ZoneName,
}

/// Where a property's value is kept.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Storage {
    /// A printed number that buffs and auras change, cached in this slot.
    Stat(usize),
    /// A number that is simply stored in this slot.
    Counter(usize),
    /// Any plain value, with this default.
    Variable(Value),
    /// A fact printed on a card, with this default.
    Attribute(Value),
    /// Worked out by a script closure.
    Computed(Value),
    /// Worked out by the engine.
    Native(Shape, NativeId),
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub holder: Holder,
    pub storage: Storage,
    pub initial: i32,
    pub min: i32,
    pub max: i32,
    /// Its script says what `min` and `max` are, so stopping there is meant.
    pub has_range: bool,
    /// It returns to its initial value when any turn starts.
    pub each_turn: bool,
    /// Buffs and auras change it only in these zones, as bits.
    pub only_in: Option<u32>,
    /// Its printed value counts as card text, which a silence removes.
    pub is_text: bool,
    /// The table and the trace leave it out.
    pub silent: bool,
    /// Who knows its value, of those who see its holder.
    pub visibility: Visibility,
    /// A host may give it another value when a game starts.
    pub is_setting: bool,
    /// How the trace words a change.
    pub says: Option<String>,
    /// The values an attribute may have, if they are limited. Each is a filter word.
    pub values: Vec<String>,
    /// How a property that the engine works out is set, if it can be.
    pub setter: Option<NativeId>,
}

impl Property {
    pub fn new(name: &str, holder: Holder, storage: Storage) -> Self {
        Self {
            name: name.to_owned(),
            holder,
            storage,
            initial: 0,
            min: 0,
            max: limits::NUMBER,
            has_range: false,
            each_turn: false,
            only_in: None,
            is_text: false,
            silent: false,
            visibility: Visibility::Everyone,
            is_setting: false,
            says: None,
            values: Vec::new(),
            setter: None,
        }
    }

    pub fn is_secret(&self) -> bool {
        self.visibility != Visibility::Everyone
    }

    pub fn is_writable(&self) -> bool {
        self.setter.is_some()
            || matches!(self.storage, Storage::Stat(_) | Storage::Counter(_) | Storage::Variable(_))
    }

    pub fn slot(&self) -> Option<usize> {
        match self.storage {
            Storage::Stat(slot) | Storage::Counter(slot) => Some(slot),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct EventKind {
    pub name: String,
    /// The line it leaves in the trace; none if empty.
    pub says: String,
}

/// A word that a pack adds to filters.
#[derive(Clone, Debug)]
pub struct FilterWord {
    pub name: String,
    pub filter: Filter,
}

/// A condition, with what to tell a player when it does not hold.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub test: Test,
    pub reason: Option<String>,
    pub site: Site,
}

impl Requirement {
    /// How many of a move's arguments it takes.
    pub fn arity(&self) -> usize {
        match &self.test {
            Test::Closure(test) => test.as_function().map_or(0, |function| function.arity.into()),
            Test::Exists(_) => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Test {
    /// Holds if it returns true or `()`. A string that it returns is the reason it does not.
    Closure(Value),
    /// Holds if enough cards match.
    Exists(Filter),
}

/// An attribute that all of a deck's cards share, such as a class.
#[derive(Clone, Debug)]
pub struct Faction {
    pub of_card: PropertyId,
    /// The player's variable of the same name, which their deck sets.
    pub of_player: PropertyId,
    /// The value that any deck may hold.
    pub common: Option<String>,
}

/// What makes a deck legal.
#[derive(Clone, Debug, Default)]
pub struct DeckRules {
    pub size: Option<(usize, usize)>,
    pub copies: Option<usize>,
    /// Tighter or looser limits for the cards that match a filter, with its wording.
    pub copies_of: Vec<(String, Filter, usize)>,
    pub faction: Option<Faction>,
    /// Each closure is given the array of printed cards.
    pub requirements: Vec<Requirement>,
    pub defaults: Vec<String>,
    /// The deck that the sheets' copies make, if the game takes that, and the first sheet's header.
    pub of_sheets: Option<(Site, Vec<(DefId, usize)>)>,
    /// What else deck files call the cards. No script knows these.
    pub other_names: Vec<(String, DefId)>,
    pub other_ids: FxHashMap<i64, DefId>,
}
