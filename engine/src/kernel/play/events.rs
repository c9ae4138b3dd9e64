//! Events, and the triggers that answer them in order of play.

use smallvec::SmallVec;

use super::{Acting, Cx, EVERYONE, Flow, Part, Topic};
use crate::kernel::limits;
use crate::kernel::rules::{DefId, EntityId, EventId, Piece, Plan, Timing, Trigger, Value};
use crate::kernel::state::State;

#[derive(Clone, Debug, Default)]
pub struct Event {
    pub kind: EventId,
    /// Whom it happens to, or who does it.
    pub subject: EntityId,
    /// The card that caused it.
    pub source: EntityId,
    pub target: Option<EntityId>,
    pub amount: i32,
    /// The map given to `emit`, if any.
    pub data: Option<std::sync::Arc<Vec<(Value, Value)>>>,
    pub cancelled: bool,
    /// Why it was cancelled, if a script said.
    pub reason: Option<Box<str>>,
    /// It is only a question about the rules, so its triggers may only read and leave no trace.
    pub is_query: bool,
    /// The players who could see the subject before it moved.
    pub seen_by: u8,
}

/// A trigger that was working when its event began.
#[derive(Clone, Copy)]
pub struct Listener<'a> {
    pub order: u32,
    pub acting: Acting,
    pub trigger: &'a Trigger,
}

pub type Listeners<'a> = SmallVec<[Listener<'a>; 4]>;

impl<'a> Cx<'a> {
    #[inline]
    pub fn event(&self, kind: EventId, subject: EntityId) -> Event {
        Event { kind, subject, source: self.me(), ..Event::default() }
    }

    /// Whether such an event would leave no line, and nothing could answer it.
    #[inline(always)]
    pub fn is_unremarked(&self, kind: EventId) -> bool {
        let ([before, whenever, after], input) = (self.st.cache.listening, &self.run.input);
        (before | whenever | after) & kind.bit() == 0
            && !self.run.tracer.on
            && (input.agent.is_some() || input.draft.is_none())
    }

    /// Lets triggers change or cancel an event that is about to happen.
    #[inline]
    pub fn allows(&mut self, event: &mut Event) -> Flow<bool> {
        self.spend(limits::EVENT_WORK)?;
        self.test_in_draft(event.kind);
        self.fire(event, Timing::Before)?;
        Ok(!event.cancelled)
    }

    /// Tells of an event that has happened, and runs its triggers as its effects.
    #[inline]
    pub fn announce(&mut self, event: &mut Event) -> Flow {
        self.refresh()?;
        if self.has_line(event.kind) && !self.is_told(event) {
            self.tell(event)?;
            return self.beneath(|cx| cx.react(event));
        }
        self.react(event)
    }

    /// Whether another line stands for a card's move.
    #[cold]
    fn is_told(&mut self, event: &Event) -> bool {
        const MOVES: [EventId; 4] =
            [EventId::PUT, EventId::DRAW, EventId::DISCARD, EventId::SUMMON];
        let (tracer, def) = (&mut self.run.tracer, self.st[event.subject].def);
        let named = tracer.told.iter().position(|&told| told == def);
        MOVES.contains(&event.kind)
            && (tracer.is_quiet || named.map(|at| tracer.told.remove(at)).is_some())
    }

    #[inline(always)]
    pub fn react(&mut self, event: &mut Event) -> Flow {
        self.fire(event, Timing::Whenever)?;
        self.fire(event, Timing::After)
    }

    #[inline(always)]
    pub fn fire(&mut self, event: &mut Event, timing: Timing) -> Flow {
        // The player may have been asked something since the event began.
        if timing == Timing::After {
            self.test_in_draft(event.kind);
        }
        if self.st.is_heard(event.kind, timing) { self.fire_heard(event, timing) } else { Ok(()) }
    }

    #[inline(never)]
    fn fire_heard(&mut self, event: &mut Event, timing: Timing) -> Flow {
        let mut listeners = Listeners::new();
        self.find_listeners(event, timing, &mut listeners);
        if self.st.cache.intricate {
            self.overhear(event, Some(timing));
            if timing == Timing::Whenever {
                self.record_event(event)?;
            }
            if timing == Timing::Before
                && self.rules.ordered & event.kind.bit() != 0
                && !event.is_query
            {
                return self.notify_in_chosen_order(event, listeners);
            }
        }
        self.notify(event, &mut listeners)
    }

    /// While several triggers that they can see would change an event, its subject's player picks the next.
    #[cold]
    fn notify_in_chosen_order(&mut self, event: &mut Event, mut waiting: Listeners) -> Flow {
        let player = self.st[event.subject].controller.unwrap_or(self.st.current);
        waiting.sort_by_key(|listener| (listener.trigger.late, listener.order));
        while !event.cancelled {
            let (mut places, mut names) = (Vec::new(), Vec::new());
            for (place, listener) in waiting.iter().enumerate() {
                let Acting { card, def, .. } = listener.acting;
                let name = self.rules.words.value(&self.rules[def].name);
                let is_seen =
                    (listener.acting.seen_by | self.table().seen_by(card)) & player.bit() != 0;
                if is_seen
                    && !listener.trigger.late
                    && !names.contains(&name)
                    && self.would_answer(event, listener)?
                {
                    places.push(place);
                    names.push(name);
                }
            }
            let index = match names.len() {
                0 => break,
                1 => 0,
                _ => self.acting_as(Acting { player, ..Acting::default() }, |cx| {
                    cx.pick(
                        Topic::Choice,
                        &format!("which changes the {} first", cx.rules[event.kind].name),
                        &names,
                    )
                })?,
            };
            self.notify(event, &mut [waiting.remove(places[index])])?;
        }
        self.notify(event, &mut waiting)
    }

    /// Those of up to 64 cards that a `before` trigger might answer an event about, as bits. It runs no script.
    pub fn might_answer(&mut self, kind: EventId, cards: &[EntityId]) -> u64 {
        let (rules, acting) = (self.rules, self.run.acting);
        let listens = |def: DefId| rules[def].listens[Timing::Before as usize] & kind.bit() != 0;
        let own = cards.iter().rev().map(|&card| listens(self.st[card].def));
        let mut some = own.fold(0, |some, listens| some << 1 | u64::from(listens));
        let mut listeners = Listeners::new();
        self.find_listeners(&self.event(kind, EntityId::GAME), Timing::Before, &mut listeners);
        for listener in listeners {
            self.run.acting = listener.acting;
            let fits =
                cards.iter().rev().map(|&card| self.might_match(&listener.trigger.subject, card));
            some |= fits.fold(0, |some, fits| some << 1 | u64::from(fits));
        }
        self.run.acting = acting;
        some
    }

    fn would_answer(&mut self, event: &Event, listener: &Listener) -> Flow<bool> {
        let Some(acting) = self.still_acting(listener) else { return Ok(false) };
        self.run.events.push(event.clone());
        let matches =
            self.acting_as(acting, |cx| cx.matches(&listener.trigger.subject, event.subject));
        self.run.events.pop();
        matches
    }

    /// Writes an event's line in the trace.
    #[inline]
    pub fn tell(&mut self, event: &Event) -> Flow {
        if self.has_line(event.kind) {
            self.tell_as(event, &self.rules[event.kind].says)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn has_line(&self, kind: EventId) -> bool {
        self.run.tracing() && !self.rules[kind].says.is_empty()
    }

    #[cold]
    fn tell_as(&mut self, event: &Event, template: &str) -> Flow {
        let (rules, you, subject) = (self.rules, self.you(), self.st[event.subject]);
        let zone = match subject.zone_ref() {
            Some(zone) if rules[zone.zone].shared => match subject.position.cell() {
                Some(cell) => cell.to_string(),
                None => format!("the {}", rules[zone.zone].name),
            },
            Some(zone) => format!("{}'s {}", rules.player_name(zone.player), rules[zone.zone].name),
            None => "nowhere".to_owned(),
        };
        // A hidden card's health is as hidden as its name.
        let is_to_health = [EventId::DAMAGE, EventId::HEAL].contains(&event.kind);
        let seen_by = if is_to_health { self.table().seen_by(event.subject) } else { EVERYONE };
        self.record_named(&rules[event.kind].name, template, seen_by, |field| match field {
            "subject" => Some(Part::Card(event.subject)),
            "card" => Some(Part::Name(event.subject, event.seen_by)),
            "player" => Some(Part::Player(subject.controller.unwrap_or(you))),
            "you" => Some(Part::Player(you)),
            "source" => Some(Part::Card(event.source)),
            "target" => Some(event.target.map_or(Part::Str("nothing"), Part::Card)),
            "amount" => Some(Part::Int(event.amount)),
            "zone" => Some(Part::Str(&zone)),
            _ => event
                .data
                .as_ref()?
                .iter()
                .find(|(key, _)| rules.words.str(key) == Some(field))
                .map(|(_, value)| Part::Value(value)),
        })
    }

    /// The triggers that may answer an event now, but for those of a card's own death.
    pub fn listeners(&mut self, event: &Event, timing: Timing) -> Listeners<'a> {
        if self.st.cache.intricate {
            self.overhear(event, Some(timing));
        }
        let mut found = Listeners::new();
        self.find_listeners(event, timing, &mut found);
        found
    }

    #[inline(always)]
    fn find_listeners(&self, event: &Event, timing: Timing, found: &mut Listeners<'a>) {
        let rules = self.rules;
        let listens = |def: DefId| rules[def].listens[timing as usize] & event.kind.bit() != 0;
        let hears = |trigger: &&Trigger| {
            trigger.event == event.kind && trigger.timing == timing && !trigger.farewell
        };
        for &def in rules.standing.iter().filter(|&&def| listens(def)) {
            for trigger in rules[def].triggers.iter().filter(hears) {
                found.push(Listener { order: 0, acting: self.st.rule_acting(def), trigger });
            }
        }
        for &card in self.st.cache.active.iter().filter(|&&card| listens(self.st[card].def)) {
            let entity = &self.st[card];
            for trigger in rules[entity.def].triggers.iter().filter(hears) {
                // Settled here because it is the commonest reason not to trigger.
                if !trigger.subject.only_self || card == event.subject {
                    found.push(Listener {
                        order: entity.order,
                        acting: self.card_acting(card),
                        trigger,
                    });
                }
            }
        }
        for (effect, def) in self.st.effects.iter().filter_map(|effect| Some((effect, effect.def?)))
        {
            for trigger in rules[def].triggers.iter().filter(hears) {
                found.push(Listener {
                    order: effect.order,
                    acting: self.st.effect_acting(effect, def),
                    trigger,
                });
            }
        }
    }

    /// The triggers with which a card answers its own death. They act for whoever controls it.
    pub(super) fn farewells(&mut self, card: EntityId) -> Listeners<'a> {
        if self.st.cache.intricate {
            self.overhear(&self.event(EventId::DEATH, card), None);
        }
        let (own, mut found) = (self.card_acting(card), Listeners::new());
        for actor in self.actors_on(card) {
            let order = actor.effect.unwrap_or(self.st[card].order);
            for trigger in self.rules[actor.def].triggers.iter().filter(|trigger| trigger.farewell)
            {
                let acting = Acting { def: actor.def, seen_by: self.table().seen_by(card), ..own };
                if !self.st.cache.intricate || self.is_working(actor, Piece::Trigger(trigger)) {
                    found.push(Listener { order, acting, trigger });
                }
            }
        }
        found
    }

    pub fn notify(&mut self, event: &mut Event, listeners: &mut [Listener]) -> Flow {
        if listeners.is_empty() {
            return Ok(());
        }
        if listeners.len() > 1 {
            // What the player whose turn it is puts on the stack goes beneath the others'.
            let is_later =
                |it: &Listener| it.trigger.stacked.is_some() && it.acting.player != self.st.current;
            listeners.sort_by_key(|it| (it.trigger.late, is_later(it), it.order));
        }
        self.refresh()?;
        if self.st.cache.intricate {
            self.overhear_again(event, listeners);
        }
        self.run.events.push(std::mem::take(event));
        let result = listeners.iter().try_for_each(|listener| self.trigger(listener));
        *event = self.run.events.pop().unwrap_or_default();
        result
    }

    /// Who acts for a listener, if it still works.
    #[inline(always)]
    fn still_acting(&self, &Listener { order, mut acting, trigger }: &Listener) -> Option<Acting> {
        let owner = &self.st[acting.card];
        let is_there = match acting.effect {
            _ if trigger.farewell || acting.card == EntityId::GAME && order == 0 => {
                return Some(acting);
            }
            Some(effect) => self.st.effect_by_order(effect).is_some(),
            None => {
                acting.player = owner.controller.unwrap_or(acting.player);
                owner.order == order
                    && !owner.silenced
                    && owner.position.zone_bit() & trigger.zones != 0
            }
        };
        let works = || !self.st.cache.intricate || self.is_working(acting, Piece::Trigger(trigger));
        (is_there && works()).then_some(acting)
    }

    fn trigger(&mut self, listener: &Listener) -> Flow {
        let Some(event) = self.run.events.last().filter(|event| !event.cancelled) else {
            return Ok(());
        };
        let (subject, target, is_query) = (event.subject, event.target, event.is_query);
        let (Some(acting), trigger) = (self.still_acting(listener), listener.trigger) else {
            return Ok(());
        };
        if trigger.farewell {
            self.run.bring_forward(listener.order);
        }
        self.acting_as(acting, |cx| {
            cx.run.site = trigger.site;
            if !cx.matches(&trigger.subject, subject)?
                || cx.st.cache.intricate && cx.overlooks(trigger, subject)
            {
                return Ok(());
            }
            if matches!(trigger.effect, Plan::Lapse) && !is_query {
                return cx.end_effects(|effect| Some(effect.order) == acting.effect).map(drop);
            }
            let args = std::mem::ManuallyDrop::new([subject.into(), target.into()]);
            if is_query {
                return cx.reading(|cx| cx.run_plan(&trigger.effect, &*args));
            }
            if let Some(module) = &cx.rules.module
                && !module.admit(cx, trigger)?
            {
                return Ok(());
            }
            cx.spend(limits::EVENT_WORK)?;
            if cx.st.cache.intricate {
                return cx.run_trigger_fully(trigger, &*args);
            }
            cx.run_trigger(trigger, &*args)
        })
    }

    /// Runs a trigger under a line of its own.
    pub(super) fn run_trigger(&mut self, trigger: &Trigger, args: &[Value]) -> Flow {
        if !self.run.tracing() {
            return self.run_plan(&trigger.effect, args);
        }
        let Acting { card, def, .. } = self.run.acting;
        let own = self.st[card].def == def;
        let who = if own { Part::Card(card) } else { Part::Str(&self.rules[def].name) };
        // A trigger that stays in a hidden zone is known only to those who can see its card.
        self.note_for(Self::actor_seen_by, "trigger", "{} triggers", &[who])?;
        self.beneath(|cx| cx.run_plan(&trigger.effect, args))
    }
}

impl State {
    #[inline]
    pub fn is_heard(&self, kind: EventId, timing: Timing) -> bool {
        self.cache.listening[timing as usize] & kind.bit() != 0
    }
}
