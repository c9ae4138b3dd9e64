//! Keeps track of which triggers and auras are working, and of what the auras depend on.

use super::{Cx, Flow};
use crate::kernel::rules::{Def, EntityId, Pass, Reads};
use crate::kernel::state::{Cache, Touches};

impl Cx<'_> {
    /// Notes that a card's triggers and auras may have started or stopped working.
    pub fn reindex(&mut self, card: EntityId) {
        let entity = self.st[card];
        if let Some(at) = self.st.cache.active.iter().position(|&other| other == card) {
            self.st.cache.active.remove(at);
        }
        if !entity.silenced && self.rules[entity.def].active_in & entity.position.zone_bit() != 0 {
            let at =
                self.st.cache.active.partition_point(|&other| self.st[other].order < entity.order);
            self.st.cache.active.insert(at, card);
        }
        self.index_abilities();
    }

    /// Works out again what is listened for, and what auras depend on.
    pub fn index_abilities(&mut self) {
        let (mut listening, mut has_auras) = ([0, self.rules.recorded, 0], false);
        let (mut intricate, mut takes_away) = (self.rules.is_intricate, false);
        let (mut widely, mut by_lone) = (Reads::default(), Reads::default());
        let mut add = |def: &Def| {
            listening.iter_mut().zip(def.listens).for_each(|(all, these)| *all |= these);
            for repeat in &def.repeats {
                (intricate, takes_away) = (true, takes_away || repeat.times == 0);
            }
            for aura in &def.auras {
                (has_auras, takes_away) = (true, takes_away || aura.changes.fixed.without != 0);
                let reads = if aura.is_lone { &mut by_lone } else { &mut widely };
                reads
                    .add(Reads { stats: aura.reads.stats && aura.pass == Pass::Own, ..aura.reads });
                // One that changes only its own card is worked out again when that card moves.
                if !aura.filter.is_just_self() {
                    reads.zones |= aura.filter.search_zones | aura.zones;
                }
            }
        };
        let (rules, state) = (self.rules, &*self.st);
        rules.standing.iter().for_each(|&def| add(&rules[def]));
        state.cache.active.iter().for_each(|&card| add(&rules[state[card].def]));
        state.effects.iter().filter_map(|effect| effect.def).for_each(|def| add(&rules[def]));
        for effect in &state.effects {
            intricate |= effect.grip.is_some();
            takes_away |= effect.modifier.without != 0;
        }
        if self.run.observers.scrutiny.as_ref().is_some_and(|it| !it.tracking.suspects.is_empty()) {
            (listening, intricate) = ([!0; 3], true);
        }
        // A keyword that is given may then be one that is taken away.
        widely.anything |= takes_away;
        if widely.stats || intricate {
            widely.add(by_lone);
        }
        widely.zones |= rules.watched;
        by_lone.add(widely);
        let minds_moves = self.table().keeps_pasts() || !state.attachments.is_empty();
        let cache = &mut self.st.cache;
        (cache.intricate, cache.minds_moves) = (intricate, minds_moves);
        (cache.listening, cache.has_auras, cache.volatile) =
            (listening, has_auras, widely.anything);
        (cache.watched, cache.watched_widely) = (Touches::of(by_lone), Touches::of(widely));
        cache.stale = true;
    }

    /// Throws the cache away and works everything out from the rest of the state.
    pub fn rebuild_cache(&mut self) -> Flow {
        let all = (0..self.st.entities.len()).map(|index| EntityId(index as u16));
        let works = |&card: &EntityId| {
            !self.st[card].silenced
                && self.rules[self.st[card].def].active_in & self.st[card].position.zone_bit() != 0
        };
        let mut cache = Cache {
            active: all.clone().filter(works).collect(),
            has_reveals: self.st.entities.iter().any(|entity| entity.revealed_to != 0),
            modified: all.collect(),
            modified_slots: !0,
            has_its_fixtures: self.table().has_its_fixtures(),
            ..Cache::default()
        };
        for entity in &self.st.entities {
            cache.keywords_seen |= entity.own_keywords | self.rules[entity.def].keywords;
            if let Some(zone) = entity.position.zone() {
                cache.kinds_in[zone.index()] |= entity.kind.bit();
            }
        }
        cache.active.sort_by_key(|&card| self.st[card].order);
        self.st.cache = cache;
        self.index_abilities();
        self.refresh()
    }
}
