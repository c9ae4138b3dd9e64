//! One game at one moment, as a plain value.

mod cache;
mod contents;
mod effect;
mod ending;
mod entity;
mod knowledge;
mod outlook;
mod past;
mod seating;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub use cache::{Cache, Touches};
pub use contents::{Contents, Spot};
pub use effect::*;
pub use ending::*;
pub use entity::*;
use indexmap::IndexMap;
pub use knowledge::*;
pub use outlook::Outlook;
pub use past::*;
use rustc_hash::FxBuildHasher;
pub use seating::*;
use smallvec::SmallVec;

use super::rules::{
    DefId, EntityId, EventId, Player, PropertyId, Reads, Rules, StageId, TypeId, Value, ZoneId,
    ZoneRef,
};

/// A short list of entities that usually needs no allocation.
pub type Cards = SmallVec<[EntityId; 16]>;

/// These values, if they are all cards or players.
#[inline]
pub fn entities_in(values: &[Value]) -> Option<Cards> {
    let mut cards = Cards::from_elem(EntityId::GAME, values.len());
    for (card, value) in cards.iter_mut().zip(values) {
        let Value::Entity(entity) = *value else { return None };
        *card = entity;
    }
    Some(cards)
}

/// Something that is to happen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    pub kind: StageId,
    /// An array of plain arguments, or `()` for none.
    pub args: Value,
    /// What `you` and `me` mean while it runs.
    pub player: Player,
    pub source: EntityId,
    /// The players who could not see `source` as it queued the stage, as bits.
    pub hidden_from: u8,
    /// A move has finished it, or as a window it has had its round, and it only waits for the stack to empty.
    pub finished: bool,
}

impl Stage {
    /// Drops it, as [`Value::release`] does.
    #[inline(always)]
    pub fn release(self) {
        self.args.release();
    }

    pub fn of_game(kind: StageId, player: Player) -> Self {
        Self {
            kind,
            args: Value::Unit,
            player,
            source: EntityId::GAME,
            hidden_from: 0,
            finished: false,
        }
    }
}

/// One question of a [`Plan`](super::rules::Plan), answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The target, its `order` when it was picked, and whether it was the only one.
    Target {
        card: EntityId,
        order: u32,
        forced: bool,
    },
    Branch(u8),
    NoTarget,
}

pub type Steps = SmallVec<[Step; 2]>;

/// What was settled when a card went on the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StackEntry {
    pub steps: Steps,
    /// Where it is to enter the grid.
    pub cell: Option<super::rules::Cell>,
    /// It runs the hook that stands in for `cast`.
    pub is_stand_in: bool,
    /// How many cards its player had played that turn.
    pub earlier: i32,
    /// For an ability: the card whose it is, and the event that it answers.
    pub source: Option<EntityId>,
    pub cause: Option<Box<Cause>>,
}

/// An event, kept until the trigger that answers it resolves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    pub kind: EventId,
    pub subject: EntityId,
    pub source: EntityId,
    pub target: Option<EntityId>,
    pub amount: i32,
    /// A map, or `()`.
    pub details: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// The game, then each player, then the cards.
    pub entities: Vec<Entity>,
    /// A row of `stride` stats and counters for each entity.
    pub numbers: Vec<i32>,
    pub stride: usize,
    /// The variables that differ from their defaults, sorted.
    pub variables: Vec<(EntityId, PropertyId, Value)>,
    /// One for each zone and player. A shared zone uses the first player's.
    pub zones: Vec<Contents>,
    /// Bottom to top, always in step with the stack zone's contents.
    pub stack: IndexMap<EntityId, StackEntry, FxBuildHasher>,
    /// Oldest first.
    pub effects: Vec<Effect>,
    /// What happens next, last first.
    pub stages: Vec<Stage>,
    /// The stage being run, unless it offers moves: such a one stays in the list until it finishes.
    pub running: Option<Stage>,
    /// The rows that some player believes to be in another order.
    pub outlooks: Vec<Outlook>,
    /// Each attached card with its host.
    pub attachments: Vec<(EntityId, EntityId)>,
    pub pasts: Pasts,
    /// Oldest first.
    pub history: Vec<Happening>,

    pub players: u8,
    pub current: Player,
    pub focus: Player,
    /// While players may respond: a bit for each who has passed in a row.
    pub passes: Option<u8>,
    /// Who takes the next turn, if not the next player.
    pub next_player: Option<Player>,
    pub turn: u32,
    pub steps_this_turn: u32,
    /// The players who are out of the game, as bits.
    pub out: u8,
    /// Both are set when the game ends.
    pub outcome: Option<Outcome>,
    pub ending: Option<Arc<Ending>>,
    /// For each player, they and their partners as bits. It follows from the rules.
    pub sides: [u8; super::limits::PLAYERS],
    pub seating: Seating,
    /// In seat order.
    pub sealed: Vec<Sealed>,
    pub knowledge: Option<Arc<Knowledge>>,
    /// The last `order` given out.
    pub clock: u32,
    /// Some card or player may be due to die.
    pub maybe_dying: bool,

    pub sandbox: bool,
    /// A sandbox waits to be set up: its stage does not end until a move is made.
    pub is_held: bool,
    /// Whether drawing from an empty deck has its consequences. Only a sandbox turns it off.
    pub empty_draws: bool,
    /// The names that a scenario gave to cards.
    pub labels: Option<Arc<Vec<(String, EntityId)>>>,
    pub cache: Cache,
}

impl State {
    /// Whether every card that a value names is in this game. A saved input might name any.
    pub fn has_all(&self, value: &Value) -> bool {
        match value {
            Value::Entity(entity) => entity.index() < self.entities.len(),
            Value::Map(map) => map.iter().all(|(_, value)| self.has_all(value)),
            other => {
                other.as_list().is_none_or(|items| items.iter().all(|item| self.has_all(item)))
            }
        }
    }

    /// A table with players and no cards.
    pub fn new(rules: &Rules, players: u8) -> Self {
        let zones = vec![Contents::default(); rules.zones.len() * usize::from(players)];
        let mut state =
            Self { players, zones, stride: rules.stride, empty_draws: true, ..Self::default() };
        state.entities.reserve(112);
        state.numbers.reserve(112 * rules.stride);
        state.stages.reserve(8);
        state.create(rules, DefId::GAME, None);
        for seat in 0..players {
            state.create(rules, DefId::PLAYER, Some(Player(seat)));
            let team = rules.results.teams.iter().find(|team| *team >> seat & 1 == 1);
            state.sides[usize::from(seat)] = team.map_or(1 << seat, |team| team & state.seated());
            state.seating.dealer = Player(seat);
        }
        state
    }

    /// A clone to play a whole game in. It need not be copied again when a few cards are made.
    pub fn with_room(&self) -> Self {
        fn roomy<T: Clone>(items: &[T], more: usize) -> Vec<T> {
            let mut copy = Vec::with_capacity(items.len() + more);
            copy.extend_from_slice(items);
            copy
        }
        const MORE_CARDS: usize = 32;
        Self {
            entities: roomy(&self.entities, MORE_CARDS),
            numbers: roomy(&self.numbers, MORE_CARDS * self.stride),
            stages: roomy(&self.stages, 8),
            variables: self.variables.clone(),
            zones: self.zones.clone(),
            stack: self.stack.clone(),
            effects: self.effects.clone(),
            running: self.running.clone(),
            outlooks: self.outlooks.clone(),
            attachments: self.attachments.clone(),
            pasts: self.pasts.clone(),
            history: self.history.clone(),
            ending: self.ending.clone(),
            sealed: self.sealed.clone(),
            knowledge: self.knowledge.clone(),
            labels: self.labels.clone(),
            cache: self.cache.clone(),
            ..*self
        }
    }

    /// Adds an entity that is not yet in any zone.
    pub fn create(&mut self, rules: &Rules, def: DefId, owner: Option<Player>) -> EntityId {
        self.entities.push(Entity::new(def, &rules[def], owner));
        self.numbers.extend_from_slice(&rules[def].numbers);
        self.cache.keywords_seen |= rules[def].keywords;
        EntityId(self.entities.len() as u16 - 1)
    }

    #[inline(always)]
    pub fn number(&self, entity: EntityId, slot: usize) -> i32 {
        self.numbers[entity.index() * self.stride + slot]
    }

    #[inline]
    pub fn row_mut(&mut self, entity: EntityId) -> &mut [i32] {
        &mut self.numbers[entity.index() * self.stride..][..self.stride]
    }

    #[inline]
    pub fn set_number(&mut self, entity: EntityId, slot: usize, value: i32) {
        self.numbers[entity.index() * self.stride + slot] = value;
        self.touch_counters(Reads::counter(slot));
    }

    #[inline]
    pub fn add_number(&mut self, entity: EntityId, slot: usize, amount: i32) {
        let sum = i64::from(self.number(entity, slot)) + i64::from(amount);
        self.set_number(entity, slot, super::rules::bounded(sum));
    }

    /// Notes a change to these counters, as [`Reads::counter`] gives their bits.
    #[inline]
    pub fn touch_counters(&mut self, counters: u64) {
        self.cache.notice(Touches { zones: 0, counters });
    }

    /// Notes a change that only a volatile aura could care about.
    #[inline]
    pub fn touch(&mut self) {
        self.cache.stale |= self.cache.volatile;
    }

    #[inline]
    fn zone_index(&self, rules: &Rules, zone: ZoneId, player: Player) -> usize {
        zone.index() * usize::from(self.players)
            + if rules.shared_zones & zone.bit() != 0 { 0 } else { player.index() }
    }

    #[inline]
    pub fn contents(&self, rules: &Rules, ZoneRef { zone, player }: ZoneRef) -> &Contents {
        &self.zones[self.zone_index(rules, zone, player)]
    }

    #[inline]
    pub fn contents_mut(
        &mut self,
        rules: &Rules,
        ZoneRef { zone, player }: ZoneRef,
    ) -> &mut Contents {
        let index = self.zone_index(rules, zone, player);
        &mut self.zones[index]
    }

    /// Moves a card from its zone's list to the end of a row's.
    #[inline(always)]
    pub fn append(&mut self, rules: &Rules, card: EntityId, row: ZoneRef) {
        let from = self[card].zone_ref().map(|from| self.zone_index(rules, from.zone, from.player));
        let (to, zones) = (self.zone_index(rules, row.zone, row.player), &mut self.zones[..]);
        if let Some(from) = from {
            zones[from].take(card);
        }
        zones[to].put(card, super::rules::Layout::Row, Spot::Top);
    }

    /// A player's own copy of a zone. For a shared zone only the first player's has cards.
    #[inline(always)]
    pub fn held(&self, zone: ZoneId, player: Player) -> &[EntityId] {
        &self.zones[zone.index() * usize::from(self.players) + player.index()].cards
    }

    /// Changes every card in a player's copies of some zones, with its row of numbers, but of those
    /// only the `counters`.
    #[inline(always)]
    pub fn change_each(
        &mut self,
        zones: &[ZoneId],
        player: Player,
        counters: u64,
        change: impl Fn(&mut Entity, &mut [i32]),
    ) {
        let (entities, numbers) = (&mut self.entities[..], &mut self.numbers[..]);
        let (players, stride) = (usize::from(self.players), self.stride);
        for zone in zones {
            for card in &self.zones[zone.index() * players + player.index()].cards {
                change(&mut entities[card.index()], &mut numbers[card.index() * stride..]);
            }
        }
        self.touch_counters(counters);
        self.touch();
    }

    pub fn seats(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.players).map(Player)
    }

    pub fn living(&self) -> impl Iterator<Item = Player> + use<> {
        let out = self.out;
        self.seats().filter(move |player| out & player.bit() == 0)
    }

    #[inline]
    pub fn living_entities(&self) -> Cards {
        const SEATS: [EntityId; 16] = {
            let (mut seats, mut seat) = ([EntityId::GAME; 16], 0);
            while seat < 16 {
                seats[seat] = Player(seat as u8).entity();
                seat += 1;
            }
            seats
        };
        match self.out {
            0 => Cards::from_buf_and_len(SEATS, self.players.into()),
            _ => self.living().map(Player::entity).collect(),
        }
    }

    /// The next player around the table who is still in the game.
    #[inline]
    pub fn after(&self, player: Player) -> Player {
        let step = |seat: Player| Player(if seat.0 + 1 == self.players { 0 } else { seat.0 + 1 });
        let mut next = step(player);
        while self.out & next.bit() != 0 && next != player {
            next = step(next);
        }
        if next == player { step(player) } else { next }
    }

    #[inline(always)]
    pub fn is_card(&self, entity: EntityId) -> bool {
        entity.0 > u16::from(self.players)
    }

    #[inline(always)]
    pub fn holder(&self, entity: EntityId) -> super::rules::Holder {
        use super::rules::Holder;
        match entity {
            _ if self.is_card(entity) => Holder::Card,
            EntityId::GAME => Holder::Game,
            _ => Holder::Player,
        }
    }

    /// The player that an entity is, if it is one.
    #[inline]
    pub fn as_player(&self, entity: EntityId) -> Option<Player> {
        self[entity].controller.filter(|_| self[entity].kind == TypeId::PLAYER)
    }

    pub fn host_of(&self, card: EntityId) -> Option<EntityId> {
        self.attachments.iter().find(|(attached, _)| *attached == card).map(|&(_, host)| host)
    }

    pub fn labels(&self) -> &[(String, EntityId)] {
        self.labels.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl Index<EntityId> for State {
    type Output = Entity;
    #[inline]
    fn index(&self, entity: EntityId) -> &Entity {
        &self.entities[entity.index()]
    }
}

impl IndexMut<EntityId> for State {
    #[inline]
    fn index_mut(&mut self, entity: EntityId) -> &mut Entity {
        &mut self.entities[entity.index()]
    }
}
