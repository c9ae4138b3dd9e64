//! Abilities as things: lending, suppressing and repeating them, and running them by name.

use smallvec::SmallVec;

use super::{Acting, Aim, Cx, Flow, Lasting, Part};
use crate::kernel::rules::{
    Ability, DefId, EntityId, EventId, HookId, Modifier, Piece, Plan, Player, Scope, Timing,
    Trigger, Value,
};
use crate::kernel::state::{Grip, Step, Until};

type Actors = SmallVec<[Acting; 2]>;

impl<'a> Cx<'a> {
    /// Whether something of the actor's is there to be used: it is not left out of what was lent, nor
    /// suppressed, used up or on an inert card.
    pub fn is_working(&self, acting: Acting, piece: Piece) -> bool {
        let (card, def) = (&self.st[acting.card], &self.rules[acting.def]);
        let effect = acting.effect.and_then(|order| self.st.effect_by_order(order));
        if !self.is_on_card(acting) {
            return true;
        }
        let is_there = match (effect.and_then(|effect| effect.grip), piece) {
            (Some(Grip::Lends(lent)), Piece::Trigger(trigger)) if !trigger.farewell => {
                lent.covers(def, piece) && trigger.zones & card.position.zone_bit() != 0
            }
            (Some(Grip::Lends(lent)), _) => lent.covers(def, piece),
            _ => true,
        };
        let is_still = match piece {
            Piece::Hook(_) => false,
            _ if self.table().is_inert(acting.card) => true,
            Piece::Trigger(trigger) => self.spent_by(trigger) & !card.keywords != 0,
            Piece::Aura => false,
        };
        let is_suppressed = self.st.effects.iter().any(|later| {
            matches!(later.grip, Some(Grip::Suppresses(it)) if it.covers(def, piece))
                && later.host == acting.card
                && later.order > acting.effect.unwrap_or(0)
        });
        is_there && !is_still && !is_suppressed
    }

    /// Afterwards, another card's trigger finds an inert subject only by naming what makes it so.
    pub(super) fn overlooks(&self, trigger: &Trigger, subject: EntityId) -> bool {
        trigger.timing == Timing::After
            && subject != self.me()
            && self.table().is_inert(subject)
            && self.st[subject].keywords & self.rules.inert & !trigger.subject.keywords != 0
    }

    /// False for a rule, and for an effect on a player or the game.
    fn is_on_card(&self, acting: Acting) -> bool {
        let effect = acting.effect.and_then(|order| self.st.effect_by_order(order));
        self.st.is_card(effect.map_or(acting.card, |effect| effect.host))
    }

    /// The keyword that a trigger uses up, if it works only once.
    pub(super) fn spent_by(&self, trigger: &Trigger) -> u64 {
        let rules = self.rules;
        let once = trigger.hook.filter(|&hook| rules.mechanic(hook).is_some_and(|it| it.once));
        let keyword = once.and_then(|hook| rules.named(&rules.hooks[hook.index()]).keyword);
        keyword.map_or(0, |keyword| keyword.bit())
    }

    /// How often something of the actor's works. The most that any card says holds, unless one says 0.
    pub fn times(&mut self, acting: Acting, piece: Piece) -> Flow<i32> {
        let (rules, state, mut times) = (self.rules, &*self.st, 1);
        if !self.is_on_card(acting) {
            return Ok(times);
        }
        let repeats = |def: DefId| !rules[def].repeats.is_empty();
        let standing = rules.standing.iter().filter(|&&def| repeats(def));
        let cards = state.cache.active.iter().filter(|&&card| repeats(state[card].def));
        let cards = cards.filter(|&&card| self.table().is_in_play(card));
        let effects = state.effects.iter().filter_map(|effect| {
            effect.def.filter(|&def| repeats(def)).map(|def| state.effect_acting(effect, def))
        });
        let actors: Actors = (standing.map(|&def| state.rule_acting(def)))
            .chain(cards.map(|&card| self.card_acting(card)))
            .chain(effects)
            .filter(|&actor| self.is_working(actor, Piece::Aura))
            .collect();
        for actor in actors {
            for repeat in &rules[actor.def].repeats {
                if repeat.ability.covers(&rules[acting.def], piece)
                    && self.acting_as(actor, |cx| cx.matches(&repeat.filter, acting.card))?
                {
                    times = if times.min(repeat.times) == 0 { 0 } else { times.max(repeat.times) };
                }
            }
        }
        Ok(times)
    }

    /// Runs the acting card's plan for being played, as decided.
    #[inline(always)]
    pub fn cast(&mut self, plan: &Plan, steps: &[Step]) -> Flow {
        if self.st.cache.intricate {
            self.cast_fully(plan, steps)
        } else {
            self.execute(plan, steps, &[])
        }
    }

    #[inline(never)]
    fn cast_fully(&mut self, plan: &Plan, steps: &[Step]) -> Flow {
        let (acting, rules) = (self.run.acting, self.rules);
        let mut lent = self.actors_on(acting.card);
        lent.retain(|actor| actor.effect.is_some());
        match rules[acting.def].hooks.iter().find(|(_, own)| std::ptr::eq(own, plan)) {
            Some(&(hook, _)) => self.repeat(Piece::Hook(hook), plan, steps, &[])?,
            None => self.execute(plan, steps, &[])?,
        }
        lent.into_iter().try_for_each(|actor| {
            self.run_hook_of(Acting { player: acting.player, ..actor }, HookId::CAST, None, &[])
                .map(drop)
        })
    }

    /// Runs a plan as often as it works, with the same targets, until one of those is gone.
    fn repeat(&mut self, piece: Piece, plan: &Plan, steps: &[Step], args: &[Value]) -> Flow {
        let acting = self.run.acting;
        // What mimics a hook has been repeated already, if it is to be.
        let is_mimicry = acting.effect.is_none() && self.run.mimicked == Some(acting.def);
        for lap in 0..self.times(acting, piece)? {
            if lap > 0 {
                if is_mimicry || steps.iter().any(|&step| self.st.is_gone(step)) {
                    break;
                }
                self.note_for(Self::actor_seen_by, "repeat", "once more", &[])?;
            }
            self.deeper(|cx| cx.execute(plan, steps, args))?;
        }
        Ok(())
    }

    /// A card itself, unless it is silenced, and then the named effects and lent abilities on it.
    pub(super) fn actors_on(&self, card: EntityId) -> Actors {
        let own = (!self.st[card].silenced).then(|| self.card_acting(card));
        let effects = self.st.effects.iter().filter(|effect| effect.host == card);
        let effects = effects.filter_map(|effect| Some(self.st.effect_acting(effect, effect.def?)));
        own.into_iter().chain(effects).collect()
    }

    /// False if the actor has no such hook that works, or it cannot be given this target.
    pub(super) fn run_hook_of(
        &mut self,
        acting: Acting,
        hook: HookId,
        aim: Option<Aim>,
        args: &[Value],
    ) -> Flow<bool> {
        let Some(plan) = self.rules[acting.def].hook(hook) else { return Ok(false) };
        if self.st.cache.intricate && !self.is_working(acting, Piece::Hook(hook)) {
            return Ok(false);
        }
        self.acting_as(acting, |cx| match aim {
            None if !cx.st.cache.intricate => cx.run_plan(plan, args).map(|()| true),
            Some(aim) if !cx.can_aim(plan, aim == Aim::default(), aim)? => Ok(false),
            _ => {
                let steps = cx.decide(plan, true, aim.unwrap_or_default())?;
                cx.tell_steps(plan, &steps)?;
                cx.repeat(Piece::Hook(hook), plan, &steps, args).map(|()| true)
            }
        })
    }

    /// Runs an ability of each of these, for `player`. Gives whether any had it.
    pub fn run_ability(
        &mut self,
        actors: impl IntoIterator<Item = Acting>,
        ability: Ability,
        aim: Option<Aim>,
        args: &[Value],
    ) -> Flow<bool> {
        let (rules, mut has_run) = (self.rules, false);
        for acting in actors {
            let def = &rules[acting.def];
            if let Scope::Hook(hook) = ability.scope {
                has_run |= ability.covers(def, Piece::Hook(hook))
                    && self.run_hook_of(acting, hook, aim, args)?;
                continue;
            }
            for trigger in def.triggers.iter().filter(|trigger| trigger.timing != Timing::Before) {
                let piece = Piece::Trigger(trigger);
                if ability.covers(def, piece)
                    && !matches!(trigger.effect, Plan::Lapse)
                    && self.is_working(acting, piece)
                {
                    self.acting_as(acting, |cx| cx.provoke(trigger))?;
                    has_run = true;
                }
            }
        }
        Ok(has_run)
    }

    /// Those who have a card's abilities, acting for a player.
    pub fn abilities_of(
        &self,
        card: EntityId,
        player: Player,
    ) -> impl Iterator<Item = Acting> + use<> {
        self.actors_on(card).into_iter().map(move |acting| Acting { player, ..acting })
    }

    /// Runs a trigger as if its event had happened to its own card, or at the turn's ends its player.
    fn provoke(&mut self, trigger: &Trigger) -> Flow {
        let is_of_turn = [EventId::TURN_START, EventId::TURN_END].contains(&trigger.event);
        let subject = if is_of_turn { self.you().entity() } else { self.me() };
        self.spend(crate::kernel::limits::EVENT_WORK)?;
        self.run.site = trigger.site;
        self.run.events.push(self.event(trigger.event, subject));
        let result =
            self.deeper(|cx| cx.run_trigger_fully(trigger, &[subject.into(), Value::Unit]));
        self.run.events.pop();
        result
    }

    /// Gives a card an ability as it is printed on another. Gives whether that has it.
    pub fn lend(
        &mut self,
        from: DefId,
        ability: Ability,
        to: EntityId,
        until: Until,
    ) -> Flow<bool> {
        let (def, rules) = (&self.rules[from], self.rules);
        let keywords = def.keywords & ability.keywords(rules);
        if !def.pieces().any(|piece| ability.covers(def, piece))
            && (ability.scope != Scope::All || keywords == 0)
        {
            return Ok(false);
        }
        let (modifier, grip) = (Modifier { keywords, ..Modifier::default() }, Grip::Lends(ability));
        let lasting =
            Lasting { modifier, def: Some(from), grip: Some(grip), until, ..Lasting::default() };
        self.bestow(to, lasting).map(|()| true)
    }

    /// The same for an ability as a card has it now, with what it has been given and has lost.
    pub fn copy_ability(
        &mut self,
        from: EntityId,
        ability: Ability,
        to: EntityId,
        until: Until,
    ) -> Flow<bool> {
        let (rules, mut has_any, mut given) = (self.rules, false, 0);
        let has = self.st[from].keywords & ability.keywords(rules);
        for acting in self.actors_on(from) {
            let (def, effect) =
                (&rules[acting.def], acting.effect.and_then(|it| self.st.effect_by_order(it)));
            let data = effect.map(|effect| effect.data.clone()).unwrap_or_default();
            let part = match effect.and_then(|effect| effect.grip) {
                Some(Grip::Lends(lent)) if ability.scope == Scope::All => lent,
                _ => ability,
            };
            if def.pieces().any(|piece| part.covers(def, piece) && self.is_working(acting, piece)) {
                let modifier = Modifier { keywords: has & def.keywords, ..Modifier::default() };
                (has_any, given) = (true, given | modifier.keywords);
                let (def, grip) = (Some(acting.def), Some(Grip::Lends(part)));
                self.bestow(to, Lasting { modifier, def, grip, data, until })?;
            }
        }
        if ability.scope == Scope::All && has & !given != 0 {
            let modifier = Modifier { keywords: has & !given, ..Modifier::default() };
            self.bestow(to, Lasting { modifier, until, ..Lasting::default() })?;
            has_any = true;
        }
        Ok(has_any)
    }

    pub fn suppress(&mut self, card: EntityId, ability: Ability, until: Until) -> Flow {
        let modifier = Modifier { without: ability.keywords(self.rules), ..Modifier::default() };
        let grip = Some(Grip::Suppresses(ability));
        self.bestow(card, Lasting { modifier, grip, until, ..Lasting::default() })
    }

    /// A trigger that may be used up, repeated or put on the stack.
    #[inline(never)]
    pub(super) fn run_trigger_fully(&mut self, trigger: &Trigger, args: &[Value]) -> Flow {
        let times = self.times(self.run.acting, Piece::Trigger(trigger))?;
        if times > 0 {
            self.overhear_answer(trigger);
            self.st.remove_keywords(self.me(), self.spent_by(trigger));
            self.refresh()?;
        }
        (0..times).try_for_each(|_| match trigger.stacked {
            Some(ability) => self.stack_trigger(ability),
            None => self.run_trigger(trigger, args),
        })
    }

    /// The line that says whose ability runs, where that is not the acting card's own.
    pub fn tell_of_mimicry(&mut self, from: DefId, ability: Ability) -> Flow {
        let parts = [
            Part::Card(self.me()),
            Part::Str(&self.rules[from].name),
            Part::Str(ability.name(self.rules)),
        ];
        self.note("repeat", "{} uses {}'s {}", &parts)
    }
}
