//! A compiled pack: everything about a game that play never changes.

mod ability;
mod atlas;
pub mod builtin;
mod bulk;
mod card;
mod changes;
mod filter;
mod filter_words;
mod grid;
mod ids;
mod layers;
mod likeness;
mod memo;
mod names;
mod results;
mod schema;
mod spelling;
mod strategy;
mod turn;
mod value;
mod words;

use std::ops::Index;
use std::sync::{Arc, OnceLock};

pub use ability::*;
pub use atlas::Atlas;
pub use builtin::slot;
pub use bulk::Bulk;
pub use card::*;
pub use changes::bounded;
pub use filter::*;
pub use filter_words::BUILT_IN_WORDS;
pub use grid::Grid;
pub use ids::*;
pub use layers::*;
pub use likeness::Likeness;
pub use memo::Memo;
pub use names::Meaning;
pub use results::*;
use rustc_hash::FxHashMap;
pub use schema::*;
pub use spelling::Spelt;
pub use strategy::*;
pub use turn::*;
pub use value::*;
pub use words::Words;

use crate::error::{Location, Problem};

/// A script file's name and text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl SourceFile {
    pub fn new(path: String, text: String) -> Self {
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { path, text, line_starts }
    }

    /// A spreadsheet. Its columns are cells, so there is no line to point into.
    pub fn sheet(path: String, text: String) -> Self {
        Self { path, text, line_starts: Vec::new() }
    }

    pub fn locate(&self, line: usize, column: usize) -> Location {
        let start = self.line_starts.get(line.wrapping_sub(1));
        let source = start.and_then(|&start| self.text[start..].lines().next()).unwrap_or("");
        Location { file: self.path.clone(), line, column: column.max(1), source: source.to_owned() }
    }
}

/// The zones that the general verbs use when they are not told which.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    pub deck: Option<ZoneId>,
    pub hand: Option<ZoneId>,
    pub graveyard: Option<ZoneId>,
    pub stack: Option<ZoneId>,
    pub grid: Option<ZoneId>,
    /// What a bare `discard()` empties.
    pub discarding: Option<ZoneId>,
}

/// How the table is laid out, beyond what zones and types say.
#[derive(Clone, Debug, Default)]
pub struct Presentation {
    /// Zones in the order shown; the rest follow.
    pub order: Vec<ZoneId>,
    /// Closures that give lines about the game, and about each player.
    pub status: Option<Value>,
    pub player_status: Option<Value>,
    /// The same, for that player alone.
    pub private_status: Option<Value>,
    /// Closures that say how a card is drawn. A later one overrides an earlier.
    pub looks: Vec<(Value, Site)>,
}

pub struct Rules {
    pub zones: Vec<Zone>,
    pub types: Vec<CardType>,
    pub keywords: Vec<Keyword>,
    pub properties: Vec<Property>,
    pub traits: Vec<String>,
    pub events: Vec<EventKind>,
    pub hooks: Vec<String>,
    /// A hook that a card plays in the place of its usual one, and the test for when.
    pub stand_in: Option<(HookId, NativeId)>,
    pub mechanics: Vec<Mechanic>,
    /// The abilities that a rule module knows by their keywords.
    pub abilities: Vec<Ability>,
    /// The engine's events whose names a pack may have taken, if it has not.
    pub yielding_events: Vec<(&'static str, EventId)>,
    pub layers: Option<Layers>,
    /// What every card of a random pool must be.
    pub pools: Vec<Filter>,
    pub durations: Vec<String>,
    pub filter_words: Vec<FilterWord>,
    pub stages: Vec<StageKind>,
    pub actions: Vec<Action>,
    pub defs: Vec<Def>,
    pub card_packs: Vec<CardPacks>,
    pub card_ids: FxHashMap<i64, DefId>,
    /// Named effects that are always in force.
    pub standing: Vec<DefId>,
    pub has_standing_auras: bool,
    /// The cards that every game starts with.
    pub fixtures: Vec<DefId>,
    /// Each kind of mana token: the card's stat that asks for it, and the player's counter that holds it.
    pub mana: Vec<(PropertyId, PropertyId)>,
    /// The slots of the same.
    pub mana_slots: Vec<(usize, usize)>,

    /// The fewest and the most players.
    pub players: (usize, usize),
    pub player_names: Vec<String>,
    pub setup: Vec<Value>,
    pub sandbox: Vec<Value>,
    /// What holds in every position that the game can reach.
    pub possible: Vec<Requirement>,
    pub turn: Vec<StageId>,
    pub turn_limit: Option<u32>,
    /// What any card that is picked as a target must meet.
    pub targeting: Vec<Requirement>,
    /// A closure from a player to how well they stand, for bots.
    pub evaluation: Option<Value>,
    pub strategies: Vec<Strategy>,
    pub results: Results,
    pub rounds: Option<Rounds>,
    pub decks: DeckRules,
    pub roles: Roles,
    pub table: Presentation,

    /// The zones that are in play, and the types that a filter means when it names none.
    pub in_play: u32,
    pub characters: u32,
    /// The types that take a place in play and no part in what goes on there.
    pub scenery: u32,
    /// The zones of which there is one for all players.
    pub shared_zones: u32,
    /// The zones that fill themselves, and those whose cards stand for piles.
    pub markets: u32,
    pub supplies: u32,
    /// Zones whose contents the rule module derives stats from.
    pub watched: u32,
    /// The keywords that keep a card in play out of every search, and its triggers and auras still.
    pub inert: u64,
    /// The events that a game keeps a history of.
    pub recorded: u64,
    /// The events whose `before` triggers apply in the order that the affected player chooses.
    pub ordered: u64,
    /// Some script asks what a card last was, or what was paid for it.
    pub keeps_pasts: bool,
    /// Some script activates hooks, which then need their targets.
    pub activates: bool,
    /// The pack has changed some move of its rule module's.
    pub is_amended: bool,
    /// It uses something that the quick ways of firing events and working out stats pass over.
    pub is_intricate: bool,
    /// The length of every entity's row of numbers.
    pub stride: usize,
    /// For each [`Holder`] and slot, the stat that is kept there.
    pub stats: [Vec<Option<StatSlot>>; 3],
    /// The properties that every turn resets.
    pub each_turn: Vec<PropertyId>,

    /// Whether some of the rules are a rule module's.
    pub has_module: bool,
    pub files: Arc<[SourceFile]>,
    pub words: Arc<Words>,

    pub cards_by_key: Vec<DefId>,
    /// Each card's name as a value.
    pub def_names: Arc<[Value]>,
    /// Likewise for types and zones.
    pub type_names: Vec<Value>,
    pub zone_names: Vec<Value>,
    /// Each card's traits, close together for searching.
    pub def_traits: Vec<Traits>,
    printed_values: Vec<OnceLock<Option<Arc<[Value]>>>>,
    pub grid: Grid,
    pub atlas: Option<Atlas>,
    slots: [usize; 3],
    names: FxHashMap<String, Meaning>,
    no_meaning: Meaning,
    word_meanings: Vec<Meaning>,
    word_filters: Vec<OnceLock<Option<Box<Filter>>>>,
    /// The filters that scripts put together as they run, once all words are declared.
    text_filters: Option<Memo<Box<str>, Option<Box<Filter>>, 2048>>,
}

/// What recomputing a stat needs to know, kept together for speed.
#[derive(Clone, Copy, Debug)]
pub struct StatSlot {
    pub slot: usize,
    pub min: i32,
    pub max: i32,
    pub is_text: bool,
}

impl Rules {
    /// Rules with only what is built in.
    pub fn new(files: Arc<[SourceFile]>, words: Arc<Words>) -> Result<Self, Problem> {
        let mut rules = Self {
            zones: Vec::new(),
            types: Vec::new(),
            keywords: Vec::new(),
            properties: Vec::new(),
            traits: Vec::new(),
            events: Vec::new(),
            hooks: Vec::new(),
            stand_in: None,
            mechanics: Vec::new(),
            abilities: Vec::new(),
            yielding_events: Vec::new(),
            layers: None,
            pools: Vec::new(),
            inert: 0,
            recorded: 0,
            ordered: 0,
            keeps_pasts: false,
            activates: false,
            is_amended: false,
            is_intricate: false,
            durations: Vec::new(),
            filter_words: Vec::new(),
            stages: Vec::new(),
            actions: Vec::new(),
            defs: Vec::new(),
            card_ids: FxHashMap::default(),
            standing: Vec::new(),
            has_standing_auras: false,
            fixtures: Vec::new(),
            mana: Vec::new(),
            mana_slots: Vec::new(),
            players: (2, 2),
            player_names: Vec::new(),
            setup: Vec::new(),
            sandbox: Vec::new(),
            possible: Vec::new(),
            turn: Vec::new(),
            turn_limit: None,
            targeting: Vec::new(),
            evaluation: None,
            strategies: Vec::new(),
            card_packs: Vec::new(),
            results: Results::default(),
            rounds: None,
            markets: 0,
            supplies: 0,
            decks: DeckRules::default(),
            roles: Roles::default(),
            table: Presentation::default(),
            in_play: 0,
            characters: 0,
            scenery: 0,
            shared_zones: 0,
            watched: 0,
            stride: 0,
            stats: Default::default(),
            each_turn: Vec::new(),
            has_module: false,
            files,
            words,
            cards_by_key: Vec::new(),
            def_names: Arc::default(),
            def_traits: Vec::new(),
            printed_values: Vec::new(),
            type_names: Vec::new(),
            zone_names: Vec::new(),
            grid: Grid::default(),
            atlas: None,
            slots: [0; 3],
            names: FxHashMap::default(),
            no_meaning: Meaning::default(),
            word_meanings: Vec::new(),
            word_filters: Vec::new(),
            text_filters: None,
        };
        builtin::declare(&mut rules)?;
        Ok(rules)
    }

    /// Works out what follows from the zones, types and properties. Filters and cards need it.
    pub fn settle_schema(&mut self) {
        let mask = |flags: &mut dyn Iterator<Item = bool>| {
            flags.enumerate().fold(0, |mask, (bit, on)| mask | u32::from(on) << bit)
        };
        self.in_play = mask(&mut self.zones.iter().map(|zone| zone.in_play));
        self.shared_zones = mask(&mut self.zones.iter().map(|zone| zone.shared));
        self.markets = mask(&mut self.zones.iter().map(|zone| zone.filled_from.is_some()));
        self.supplies = mask(&mut self.zones.iter().map(|zone| zone.counted_by.is_some()));
        self.scenery = mask(&mut self.types.iter().map(|kind| kind.scenery));
        self.characters = match mask(&mut self.types.iter().map(|kind| kind.character)) {
            0 => TypeId::CARDS,
            characters => characters,
        };
        self.stride = self.slots.into_iter().max().unwrap_or(0);
        self.stats = Holder::ALL.map(|_| vec![None; self.stride]);
        for &Property { ref storage, holder, min, max, is_text, .. } in &self.properties {
            if let Storage::Stat(slot) = *storage {
                self.stats[holder as usize][slot] = Some(StatSlot { slot, min, max, is_text });
            }
        }
        let ids = (0..self.properties.len()).map(|index| PropertyId(index as u16));
        self.each_turn = ids.filter(|&id| self[id].each_turn).collect();
        self.defs[DefId::GAME.index()].numbers = self.initial_numbers(Holder::Game);
        self.defs[DefId::PLAYER.index()].numbers = self.initial_numbers(Holder::Player);
    }

    pub fn initial_numbers(&self, holder: Holder) -> Vec<i32> {
        let mut numbers = vec![0; self.stride];
        for property in self.properties.iter().filter(|property| property.holder == holder) {
            if let Some(slot) = property.slot() {
                numbers[slot] = property.initial;
            }
        }
        if holder == Holder::Player {
            numbers[slot::HEALTH] = numbers[slot::MAX_HEALTH];
            numbers[slot::SETTLED_MAX] = numbers[slot::MAX_HEALTH];
        }
        numbers
    }

    /// Ends the declaring, and looks up what every script's string means.
    pub fn seal(&mut self) {
        let meaning = |word: &str| Meaning { player: self.find_player(word), ..*self.named(word) };
        self.word_meanings = self.words.iter().map(meaning).collect();
        self.def_names = self.defs.iter().map(|def| self.words.value(&def.name)).collect();
        self.type_names = self.types.iter().map(|kind| self.words.value(&kind.name)).collect();
        self.zone_names = self.zones.iter().map(|zone| self.words.value(&zone.name)).collect();
        let slots =
            |&(stat, pool): &(PropertyId, PropertyId)| self[stat].slot().zip(self[pool].slot());
        self.mana_slots = self.mana.iter().filter_map(slots).collect();
        // What was done to a card in the deck comes with it to the hand.
        if let Some((deck, hand)) = self.roles.deck.zip(self.roles.hand) {
            self.zones[hand.index()].keeps_changes_from = deck.bit();
        }
        self.def_traits = self.defs.iter().map(|def| def.traits).collect();
        self.printed_values = self.properties.iter().map(|_| OnceLock::new()).collect();
        self.grid =
            Grid::new(self.roles.grid.iter().flat_map(|&grid| self[grid].cells()).collect());
        let home = |card: &DefId| self[self[*card].kind].starts_in;
        let map = self.fixtures.first().and_then(home);
        let count = self.fixtures.iter().take_while(|card| home(card) == map).count();
        self.atlas = map.and_then(|zone| Atlas::new(zone, &self.fixtures[..count], &self.defs));
        self.actions.iter_mut().for_each(Action::seal);
        for stage in &mut self.stages {
            if let StageBody::Moves(offer) = &mut stage.body {
                offer.is_native = offer.moves.iter().all(|id| self.actions[id.index()].native);
            }
        }
        self.has_standing_auras = self.standing.iter().any(|&def| !self[def].auras.is_empty());
        let mut triggers = self.defs.iter().flat_map(|def| &def.triggers);
        self.is_intricate = self.inert | self.recorded | self.ordered != 0
            || self.is_amended
            || self.layers.is_some()
            || self.scenery != 0
            || triggers.any(|trigger| trigger.hook.is_some() || trigger.stacked.is_some());
        self.keeps_pasts |= self.defs.iter().any(|def| def.has_x);
        self.word_filters = self.words.iter().map(|_| OnceLock::new()).collect();
        self.text_filters = Some(Memo::default());
        let mut by_key: Vec<usize> = (0..self.defs.len()).collect();
        by_key.sort_by_key(|&index| &self.defs[index].key);
        by_key.iter().zip(0..).for_each(|(&index, rank)| self.defs[index].rank = rank);
        self.cards_by_key = by_key
            .into_iter()
            .map(|index| DefId(index as u16))
            .filter(|&id| self[id].is_card())
            .collect();
    }

    /// A property's value for each [`DefId`], if it follows from that alone.
    pub fn printed_values(&self, id: PropertyId) -> Option<Arc<[Value]>> {
        let (property, defs) = (&self[id], self.defs.iter());
        let list = || match (&property.storage, property.holder) {
            (Storage::Attribute(default), _) => {
                Some(defs.map(|def| def.attribute(id).unwrap_or(default).clone()).collect())
            }
            (Storage::Native(Shape::Name, _), Holder::Card) => Some(Arc::clone(&self.def_names)),
            (Storage::Native(Shape::TypeName, _), Holder::Card | Holder::Player) => {
                Some(defs.map(|def| self.type_names[def.kind.index()].clone()).collect())
            }
            _ => None,
        };
        self.printed_values.get(id.index())?.get_or_init(list).clone()
    }

    pub fn locate(&self, site: Site) -> Option<Location> {
        locate(&self.files, site)
    }

    pub fn player_name(&self, player: Player) -> String {
        self.player_names.get(player.index()).cloned().unwrap_or_else(|| player.to_string())
    }

    /// Reads `p1`, or a name that the game gives a seat.
    pub fn find_player(&self, name: &str) -> Option<Player> {
        let named = || self.player_names.iter().position(|known| known.eq_ignore_ascii_case(name));
        Player::parse(name).or_else(|| Player::new(named()?))
    }

    /// The same for a script's string.
    #[inline]
    pub fn player_called(&self, name: &Value) -> Option<Player> {
        match name {
            Value::Word(word) if word.index() < self.word_meanings.len() => {
                self.word_meanings[word.index()].player
            }
            other => self.find_player(self.words.str(other)?),
        }
    }

    pub fn yielding_event(&self, name: &str) -> Option<EventId> {
        self.yielding_events.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    pub fn all_keywords(&self) -> u64 {
        u64::MAX.checked_shr(64 - self.keywords.len() as u32).unwrap_or(0)
    }

    /// The keywords that are only bookkeeping, which no silence removes.
    pub fn silent_keywords(&self) -> u64 {
        self.keywords
            .iter()
            .enumerate()
            .fold(0, |mask, (bit, keyword)| mask | u64::from(keyword.silent) << bit)
    }

    /// What a card has under `copies`.
    pub fn printed_copies(&self, card: DefId) -> Option<usize> {
        let (id, def) = (self.named("copies").property[Holder::Card as usize]?, &self[card]);
        match (self[id].slot(), def.attribute(id)) {
            (Some(slot), _) if def.printed.iter().any(|(_, known)| *known == id) => {
                def.numbers[slot].try_into().ok()
            }
            (_, Some(&Value::Int(copies))) => copies.try_into().ok(),
            _ => None,
        }
    }

    pub fn keyword_names(&self, keywords: u64) -> impl Iterator<Item = &str> {
        let keywords = bits(keywords).map(|bit| &self.keywords[usize::from(bit)]);
        keywords.filter(|keyword| !keyword.silent).map(|keyword| keyword.name.as_str())
    }
}

pub fn locate(files: &[SourceFile], site: Site) -> Option<Location> {
    let file = files.get(usize::from(site.file)).filter(|_| site.line > 0)?;
    Some(file.locate(site.line.into(), site.column.into()))
}

macro_rules! index_by_id {
    ($($id:ty => $list:ident: $item:ty;)*) => {$(
        impl Index<$id> for Rules {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}

index_by_id! {
    ZoneId => zones: Zone;
    TypeId => types: CardType;
    KeywordId => keywords: Keyword;
    PropertyId => properties: Property;
    EventId => events: EventKind;
    StageId => stages: StageKind;
    ActionId => actions: Action;
    DefId => defs: Def;
}
