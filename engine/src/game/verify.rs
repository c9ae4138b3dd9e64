//! The invariants that hold at every decision.

use super::Game;
use crate::kernel::rules::{EntityId, Layout, Player, ZoneId, ZoneRef};
use crate::kernel::state::State;

impl Game {
    /// Checks the engine's own invariants, for tests: each card is in exactly the zone that it says,
    /// limits hold between moves, and every cached stat equals a fresh computation.
    ///
    /// # Errors
    /// What is wrong. That is a fault in the engine, never in a pack.
    pub fn verify(&self) -> Result<(), String> {
        let (rules, state) = (self.rules(), &*self.state);
        let name = |card: EntityId| format!("{} ({})", state.name(rules, card), self.path(card));
        if let Some(question) = self.question.as_deref() {
            let worded: Vec<usize> = self.listed(question).iter().map(|it| it.0).collect();
            if worded != self.shown(question) || worded.len() != self.option_count() {
                return Err("the options are not the same with their words and without".to_owned());
            }
        }
        let mut listed = vec![0; state.entities.len()];
        for (zone, player) in (0..rules.zones.len())
            .flat_map(|zone| state.seats().map(move |player| (ZoneId(zone as u8), player)))
        {
            let (kind, cards) = (&rules[zone], state.held(zone, player));
            for &card in cards {
                listed[card.index()] += 1;
                if !state[card].is_in(zone)
                    || !kind.shared && state[card].controller != Some(player)
                {
                    return Err(format!("{} is listed in {player}'s {}", name(card), kind.name));
                }
                let is_rival = |&other: &EntityId| {
                    other != card && state[other].position == state[card].position
                };
                if matches!(kind.layout, Layout::Grid { .. }) && cards.iter().any(is_rival) {
                    return Err(format!("{} shares its cell", name(card)));
                }
            }
            let contents = state.contents(rules, ZoneRef { zone, player });
            if usize::from(contents.known_bottom) + usize::from(contents.known_top)
                > contents.cards.len()
            {
                return Err(format!("{player}'s {} has more known cards than cards", kind.name));
            }
            if !self.is_mid_effect()
                && state.outcome.is_none()
                && kind.limit.is_some_and(|limit| cards.len() > limit)
            {
                return Err(format!("{player}'s {} is over its limit", kind.name));
            }
        }
        let miscounted = |&index: &usize| {
            listed[index] != usize::from(state.entities[index].position.zone().is_some())
        };
        if let Some(index) = (0..listed.len()).find(miscounted) {
            return Err(format!(
                "{} is listed {} times",
                name(EntityId(index as u16)),
                listed[index]
            ));
        }
        if !state
            .stack
            .keys()
            .eq(rules.roles.stack.map_or(&[][..], |stack| state.held(stack, Player(0))))
        {
            return Err("the stack's entries and its cards differ".to_owned());
        }
        self.verify_stats(&name)
    }

    fn verify_stats(&self, name: &dyn Fn(EntityId) -> String) -> Result<(), String> {
        let worked_out = |afresh: bool| -> Result<State, String> {
            let state = self.inspect(|cx| {
                if afresh { cx.rebuild_cache() } else { Ok(()) }.map(|()| cx.st.clone())
            });
            state.map_err(|error| error.to_string())
        };
        let (cached, fresh) = (worked_out(false)?, worked_out(true)?);
        let row = |state: &State, index: usize| {
            (
                state.numbers[index * state.stride..][..state.stride].to_vec(),
                state.entities[index].keywords,
            )
        };
        if let Some(index) =
            (0..fresh.entities.len()).find(|&index| row(&cached, index) != row(&fresh, index))
        {
            return Err(format!(
                "{} has {:?} cached, but {:?} afresh",
                name(EntityId(index as u16)),
                row(&cached, index),
                row(&fresh, index)
            ));
        }
        if (&cached.cache.active, cached.cache.listening)
            != (&fresh.cache.active, fresh.cache.listening)
        {
            return Err("the index of triggers and auras is out of date".to_owned());
        }
        let mut kinds = cached.cache.kinds_in.iter().zip(fresh.cache.kinds_in);
        if kinds.any(|(cached, fresh)| fresh & !cached != 0)
            || fresh.cache.keywords_seen & !cached.cache.keywords_seen != 0
        {
            return Err("the index of types and keywords is out of date".to_owned());
        }
        Ok(())
    }
}
