//! Drafts: picks that can be taken back, as long as they have shown the player nothing.

use super::Run;
use super::Table;
use super::{Ask, Choice, Cx, Flow, Topic};
use crate::kernel::rules::{
    Condition, Def, DefId, EntityId, EventId, Filter, Layout, Measure, Player, TypeId, Value,
    ZoneId, bits,
};

/// The properties that anyone can tell of a card that they cannot see.
const OUTWARD: [&str; 8] =
    ["zone", "controller", "owner", "in_play", "face_down", "x", "y", "cell"];

#[derive(Clone, Copy)]
pub struct Draft {
    player: Player,
    /// They have answered since the last roll or other player's answer, and so must commit.
    is_uncommitted: bool,
    /// They have learnt nothing since their last answer.
    is_open: bool,
}

impl Cx<'_> {
    /// Runs `body` so that `you` may take back each pick in it, until they commit.
    pub fn draft<T>(&mut self, body: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.run.input.draft.is_some() {
            return body(self);
        }
        self.run.input.draft =
            Some(Draft { player: self.you(), is_uncommitted: false, is_open: false });
        // Only code that is compiled to be observed tells of what it reads.
        let was_observed = self.run.observers.sees_calls;
        self.run.observers.sees_calls |= self.run.input.agent.is_none();
        let result = body(self);
        self.run.observers.sees_calls = was_observed;
        let result = result?;
        if self.run.input.draft.is_some_and(|draft| draft.is_uncommitted) {
            self.pick(Topic::Commit, "is that final?", &[self.rules.words.value("commit")])?;
        }
        self.run.input.draft = None;
        Ok(result)
    }

    /// Nothing can be taken back across a roll or another player's answer.
    #[inline]
    pub(super) fn count_answer(&mut self, player: Option<Player>) {
        if let Some(draft) = self.run.input.draft {
            self.count_in(draft, player);
        }
    }

    #[inline(never)]
    fn count_in(&mut self, mut draft: Draft, player: Option<Player>) {
        draft.is_open = player == Some(draft.player);
        // Being spared the commit would tell them that a hidden card has asked.
        if draft.is_open || self.actor_seen_by() & draft.player.bit() != 0 {
            draft.is_uncommitted = draft.is_open;
        }
        self.run.input.draft = Some(draft);
        // A hidden card may be the one that asks, or be next to answer an event that is under way.
        self.seal_draft(|cx, player| {
            cx.actor_seen_by() & player.bit() == 0
                || cx
                    .run
                    .events
                    .iter()
                    .any(|event| cx.table().hidden_card_could_answer(event.kind, player))
        });
    }

    /// Makes the picks so far final if `learns` holds of the player who is drafting.
    #[inline(always)]
    fn seal_draft(&mut self, learns: impl FnOnce(&Self, Player) -> bool) {
        // An agent never takes back.
        if let Some(draft) = self.run.input.draft
            && draft.is_open
            && self.run.input.agent.is_none()
        {
            self.run.input.draft = Some(Draft { is_open: !learns(self, draft.player), ..draft });
        }
    }

    /// These players may learn what a card is.
    #[inline]
    pub fn show_in_draft(&mut self, card: EntityId, viewers: u8) {
        self.seal_draft(|cx, player| {
            viewers & player.bit() != 0 && cx.table().is_hidden_from(card, player)
        });
    }

    /// A script is about to find out something about the cards in a value, and may act on it.
    #[inline]
    pub fn examine_in_draft(&mut self, value: &Value) {
        self.seal_draft(|cx, player| {
            let is_hidden = |item: &Value| {
                matches!(*item, Value::Entity(card) if cx.table().is_hidden_from(card, player))
            };
            value.items().iter().any(is_hidden)
        });
    }

    /// The same for one property of a card, a player or the game.
    #[inline]
    pub fn read_in_draft(&mut self, of: &Value, name: &Value) {
        let Value::Entity(entity) = *of else { return };
        self.seal_draft(|cx, player| cx.table().property_tells(entity, name, player));
    }

    /// The same for a filter, which is tried on one card or on all that a search would look at.
    #[inline(always)]
    pub(super) fn filter_in_draft(&mut self, filter: &Filter, card: Option<EntityId>) {
        self.seal_draft(|cx, player| cx.filter_tells(filter, card, player));
    }

    #[cold]
    fn filter_tells(&self, filter: &Filter, card: Option<EntityId>, player: Player) -> bool {
        let is_reached = |&card: &EntityId| {
            let (entity, side) = (&self.st[card], self.st.side_of(self.you()));
            let is_named = |condition: &Condition| match condition {
                Condition::Among(cards) => cards.contains(&card),
                _ => true,
            };
            (entity.position.zone_bit() & filter.search_zones != 0 || !self.st.is_card(card))
                && (!filter.mine || entity.controller == Some(self.you()))
                && (!filter.enemy || entity.controller.is_some_and(|it| side & it.bit() == 0))
                && (!filter.only_self || card == self.me())
                && filter.conditions.iter().all(is_named)
        };
        let tells = |card| self.table().filter_tells_of(filter, card, player);
        let all = (0..self.st.entities.len() as u16).map(EntityId);
        card.map_or_else(|| all.filter(is_reached).any(tells), tells)
    }

    /// To be offered a pile's cards is to search it. To be offered only some of the hidden cards in
    /// another zone is to learn which of them qualify.
    #[inline]
    pub(super) fn offer_in_draft(&mut self, ask: &Ask) {
        self.seal_draft(|cx, player| cx.table().options_tell(ask, player));
    }

    /// An event tells whether a hidden card answers it. What counts is whether one could: if it were
    /// whether one did, the missing take-back would tell just that.
    #[inline(always)]
    pub(super) fn test_in_draft(&mut self, event: EventId) {
        self.seal_draft(|cx, player| cx.table().hidden_card_could_answer(event, player));
    }
}

impl Run {
    pub(super) fn may_take_back(&self, player: Option<Player>) -> bool {
        self.input.draft.is_some_and(|draft| draft.is_open && Some(draft.player) == player)
    }
}

impl Table<'_> {
    fn is_hidden_from(self, card: EntityId, player: Player) -> bool {
        self.seen_by(card) & player.bit() == 0
    }

    #[cold]
    fn property_tells(self, entity: EntityId, name: &Value, player: Player) -> bool {
        let rules = self.rules;
        match rules.meaning(name).property[self.st.holder(entity) as usize] {
            Some(id) if OUTWARD.contains(&rules[id].name.as_str()) => false,
            Some(id) => self.st.known_to(rules, entity, &rules[id]) & player.bit() == 0,
            None => self.is_hidden_from(entity, player),
        }
    }

    /// A closure in it tells for itself, as it runs.
    fn filter_tells_of(self, filter: &Filter, card: EntityId, player: Player) -> bool {
        let (rules, is_hidden) = (self.rules, self.is_hidden_from(card, player));
        let tells = |condition: &Condition| match condition {
            Condition::Compare(Measure::Property(by_holder), ..) => {
                let id = by_holder.get(self.st.holder(card) as usize).copied().flatten();
                id.is_some_and(|id| self.st.known_to(rules, card, &rules[id]) & player.bit() == 0)
            }
            Condition::Not(inner) => self.filter_tells_of(inner, card, player),
            Condition::Any(some) => some.iter().any(|it| self.filter_tells_of(it, card, player)),
            Condition::AnyTrait(_)
            | Condition::Named(_)
            | Condition::Collectible
            | Condition::Damaged
            | Condition::Dying => is_hidden,
            _ => false,
        };
        let sorts_types = filter.types.is_some_and(|types| {
            let known = (0..rules.types.len() as u8).fold(0, |all, it| all | TypeId(it).bit());
            let (wanted, all) = (types & known & TypeId::CARDS, known & TypeId::CARDS);
            wanted != 0 && wanted != all
        });
        let is_discerning =
            sorts_types || filter.has_traits() || filter.keywords | filter.without_keywords != 0;
        is_hidden && is_discerning || filter.conditions.iter().any(tells)
    }

    #[cold]
    fn options_tell(self, ask: &Ask, player: Player) -> bool {
        let hidden = (0..ask.count).filter_map(|index| match (ask.option)(index) {
            Choice::Value(Value::Entity(card)) if self.is_hidden_from(card, player) => Some(card),
            _ => None,
        });
        let hidden: rustc_hash::FxHashSet<EntityId> = hidden.collect();
        let is_left_out =
            |card: &EntityId| self.is_hidden_from(*card, player) && !hidden.contains(card);
        let zones: rustc_hash::FxHashSet<_> =
            hidden.iter().filter_map(|&card| self.st[card].zone_ref()).collect();
        zones.into_iter().any(|zone| {
            self.rules[zone.zone].layout == Layout::Pile
                || self.cards_in(zone).iter().any(is_left_out)
        })
    }

    #[cold]
    fn hidden_card_could_answer(self, event: EventId, player: Player) -> bool {
        let rules = self.rules;
        let hit = if event == EventId::DAMAGE { EventId::HIT.bit() } else { 0 };
        let meets_auras = [EventId::PLAY, EventId::SUMMON, EventId::PUT].contains(&event);
        let answers_from = |def: &Def| {
            let triggers = def.triggers.iter().filter(|trigger| {
                !trigger.farewell && trigger.event.bit() & (event.bit() | hit) != 0
            });
            let auras = def.auras.iter().filter(|aura| meets_auras && !aura.filter.only_self);
            let zones = triggers.map(|trigger| trigger.zones).chain(auras.map(|aura| aura.zones));
            zones.fold(0, |all, zones| all | zones)
        };
        let hides_a_card = |zone: ZoneId| {
            let mut cards = self.st.seats().flat_map(|seat| self.st.held(zone, seat));
            cards.any(|&card| self.is_hidden_from(card, player))
        };
        let zones = (0..rules.zones.len() as u8).map(ZoneId).filter(|&zone| hides_a_card(zone));
        let hiding = zones.fold(0, |all, zone| all | zone.bit());
        let fits = |def: DefId, zone: u8| {
            let misplaced =
                |module: &dyn super::RuleModule| module.misplaced(rules, def, ZoneId(zone));
            rules.module.as_deref().and_then(misplaced).is_none()
        };
        rules
            .cards()
            .any(|(id, def)| bits((answers_from(def) & hiding).into()).any(|zone| fits(id, zone)))
    }
}
