//! Starting and ending lasting effects, and the other changes that last: silence, copy, transform.

use super::Table;
use super::{Acting, Cx, EVERYONE, Flow, Part, Spot};
use crate::kernel::limits;
use crate::kernel::rules::{
    DefId, EntityId, HookId, Modifier, Op, Player, PropertyId, Storage, Value, ZoneRef, slot,
};
use crate::kernel::state::State;
use crate::kernel::state::{Effect, Grip, Until, effect_title};

/// A lasting effect as a script asks for it.
#[derive(Clone, Debug)]
pub struct Lasting {
    pub modifier: Modifier,
    pub def: Option<DefId>,
    pub grip: Option<Grip>,
    pub data: Value,
    pub until: Until,
}

impl Default for Lasting {
    fn default() -> Self {
        Self {
            modifier: Modifier::default(),
            def: None,
            grip: None,
            data: Value::Unit,
            until: Until::Forever,
        }
    }
}

impl Cx<'_> {
    /// Puts an effect on an entity, with no line in the trace. The acting card is its source.
    pub fn attach(
        &mut self,
        host: EntityId,
        Lasting { mut modifier, def, grip, data, until }: Lasting,
    ) -> Flow {
        if self.st.effects.len() >= limits::EFFECTS {
            return self.fail(format!(
                "too many lasting effects: a game may have {} at once",
                limits::EFFECTS
            ));
        }
        modifier.keywords |=
            def.filter(|_| grip.is_none()).map_or(0, |def| self.rules[def].keywords);
        let is_indexed = def.is_some() || grip.is_some() || modifier.without != 0;
        self.st.clock += 1;
        let Acting { card: source, def: source_def, player: controller, .. } = self.run.acting;
        let (order, site, origin) = (self.st.clock, self.run.site, self.origin());
        self.st.effects.push(Effect {
            host,
            modifier,
            def,
            grip,
            data,
            until,
            source,
            source_def,
            controller,
            origin,
            order,
            site,
        });
        self.st.cache.stale = true;
        if is_indexed {
            self.index_abilities();
        }
        Ok(())
    }

    /// Puts an effect on an entity as a script does.
    pub fn bestow(&mut self, host: EntityId, lasting: Lasting) -> Flow {
        let is_health = |stat: PropertyId| {
            matches!(self.rules[stat].storage, Storage::Stat(slot::MAX_HEALTH))
                && host != EntityId::GAME
        };
        let sets_health = lasting
            .modifier
            .changes
            .iter()
            .any(|change| change.op == Op::Set && is_health(change.stat));
        let words = self.run.tracing().then(|| self.table().lasting_words(host, &lasting));
        self.attach(host, lasting)?;
        self.refresh()?;
        if sets_health && !self.rules.layers.as_ref().is_some_and(|layers| layers.keeps_damage) {
            let full = self.st.number(host, slot::MAX_HEALTH);
            self.set_health(host, full)?;
            self.refresh()?;
        }
        match words.as_deref() {
            None | Some("") => Ok(()),
            Some(words) if host == EntityId::GAME => {
                self.note("buff", "in force: {}", &[Part::Str(words)])
            }
            Some(words) => {
                self.note_about(host, "buff", "{} gets {}", &[Part::Card(host), Part::Str(words)])
            }
        }
    }

    /// Ends effects, and runs the `on_end` hooks of the named ones. Gives how many ended.
    #[inline]
    pub fn end_effects(&mut self, ends: impl Fn(&Effect) -> bool) -> Flow<usize> {
        if !self.st.effects.iter().any(&ends) {
            return Ok(0);
        }
        let ended: Vec<Effect> = self.st.effects.extract_if(.., |effect| ends(effect)).collect();
        self.index_abilities();
        self.refresh()?;
        ended.iter().try_for_each(|effect| self.see_off(effect))?;
        Ok(ended.len())
    }

    fn see_off(&mut self, effect: &Effect) -> Flow {
        if let Some(grip) = effect.grip {
            let (words, what) = match grip {
                Grip::Lends(_) => {
                    ("{} loses {}", effect.title(self.rules, self.st[effect.host].def))
                }
                Grip::Suppresses(_) if self.st[effect.host].silenced => return Ok(()),
                Grip::Suppresses(it) => ("{} has its {} back", it.name(self.rules).to_owned()),
            };
            return self.note_about(
                effect.host,
                "expire",
                words,
                &[Part::Card(effect.host), Part::Str(&what)],
            );
        }
        let Some(def) = effect.def else {
            let words = if self.run.tracing() {
                // A keyword that the card still has for another reason is not lost.
                let host = &self.st[effect.host];
                let keywords = effect.modifier.keywords & !host.keywords;
                self.rules
                    .describe_modifier(&Modifier { keywords, ..effect.modifier.clone() }, host.def)
            } else {
                String::new()
            };
            if words.is_empty() || self.st[effect.host].silenced && effect.until == Until::Forever {
                return Ok(());
            }
            return self.note_about(
                effect.host,
                "expire",
                "{} loses {}",
                &[Part::Card(effect.host), Part::Str(&words)],
            );
        };
        self.note_about(effect.host, "expire", "{} ends", &[Part::Str(&self.rules[def].name)])?;
        let Some(plan) = self.rules[def].hook(HookId::ON_END) else { return Ok(()) };
        self.acting_as(self.st.effect_acting(effect, def), |cx| {
            cx.beneath(|cx| cx.run_plan(plan, &[]))
        })
    }

    /// Removes a card's text, keywords and buffs, except the `kept` keywords.
    pub fn silence(&mut self, card: EntityId, kept: u64) -> Flow {
        self.st[card].silenced = true;
        self.st.remove_keywords(card, !kept);
        self.st.mark_modified(card);
        self.reindex(card);
        self.note_about(card, "silence", "{} is silenced", &[Part::Card(card)])?;
        self.beneath(|cx| cx.end_effects(|effect| effect.host == card))?;
        self.refresh()
    }

    /// Makes a card another, as printed, where it is. It counts as newly arrived.
    pub fn recast(&mut self, card: EntityId, def: DefId) {
        self.st.clock += 1;
        (self.st[card].def, self.st[card].order) = (def, self.st.clock);
        self.wipe(card);
        self.st.cache.keywords_seen |= self.st[card].keywords;
        self.st.cache.has_its_fixtures = self.table().has_its_fixtures();
        if let Some(zone) = self.st[card].position.zone() {
            self.st.cache.kinds_in[zone.index()] |= self.st[card].kind.bit();
        }
        self.reindex(card);
    }

    /// Makes a card the same as another, with its buffs, counters and damage but not its auras.
    pub fn imitate(&mut self, card: EntityId, original: EntityId) -> Flow {
        if card == original {
            return Ok(());
        }
        let model = self.st[original];
        self.show_in_draft(original, self.table().seen_by(card));
        self.recast(card, model.def);
        let entity = &mut self.st[card];
        (entity.own_keywords, entity.keywords, entity.silenced) =
            (model.own_keywords, model.own_keywords, model.silenced);
        let stride = self.st.stride;
        self.st.numbers.copy_within(
            original.index() * stride..(original.index() + 1) * stride,
            card.index() * stride,
        );
        let variables: Vec<_> =
            self.st.variables.iter().filter(|(holder, ..)| *holder == original).cloned().collect();
        variables.iter().try_for_each(|(_, id, value)| self.store(card, *id, value))?;
        let effects: Vec<Effect> =
            self.st.effects.iter().filter(|effect| effect.host == original).cloned().collect();
        for effect in effects {
            self.attach(card, Lasting::default())?;
            if let Some(copy) = self.st.effects.last_mut() {
                *copy = Effect { host: card, order: copy.order, ..effect };
            }
        }
        let damage =
            self.st.number(original, slot::MAX_HEALTH) - self.st.number(original, slot::HEALTH);
        self.st.mark_modified(card);
        self.reindex(card);
        self.refresh()?;
        let health = self.st.number(card, slot::MAX_HEALTH) - damage;
        self.st.set_number(card, slot::HEALTH, health);
        self.st.maybe_dying |= health <= 0;
        self.refresh()
    }

    /// Gives a card to another player where it stands; false if their side has no room.
    pub fn change_control(&mut self, card: EntityId, player: Player) -> Flow<bool> {
        let entity = self.st[card];
        let Some(zone) = entity.position.zone().filter(|_| entity.controller != Some(player))
        else {
            return Ok(false);
        };
        if self.rules[zone].shared {
            self.st[card].controller = Some(player);
        } else if !self.send(card, ZoneRef { zone, player }, Spot::Top)? {
            return Ok(false);
        }
        self.st.cache.stale = true;
        self.refresh()?;
        self.note("control", "{} takes control of {}", &[Part::Player(player), Part::Name(card, 0)])
            .map(|()| true)
    }
}

impl Table<'_> {
    fn lasting_words(self, host: EntityId, lasting: &Lasting) -> String {
        let what = effect_title(
            self.rules,
            (lasting.def, lasting.grip, &lasting.modifier),
            self.st[host].def,
        );
        match lasting.until.describe(self.rules) {
            until if until.is_empty() || what.is_empty() => what,
            until => format!("{what} ({until})"),
        }
    }
}

impl State {
    /// Who acts for a named effect: the card that it is on, or else its source.
    pub fn effect_acting(&self, effect: &Effect, def: DefId) -> Acting {
        let on_card = effect.host != EntityId::GAME && self.as_player(effect.host).is_none();
        // An effect on a player or on the game is in plain sight, whatever made it.
        let (card, seen_by) = if on_card { (effect.host, 0) } else { (effect.source, EVERYONE) };
        // A lent ability is its card's own, whoever gave it.
        let holder = self[card].controller.filter(|_| effect.grip.is_some());
        Acting {
            card,
            player: holder.unwrap_or(effect.controller),
            def,
            effect: Some(effect.order),
            seen_by,
        }
    }

    pub fn effect_by_order(&self, order: u32) -> Option<&Effect> {
        self.effects
            .binary_search_by_key(&order, |effect| effect.order)
            .ok()
            .map(|index| &self.effects[index])
    }
}
