//! Stages in which every player moves unseen, and the moves take effect when all have.

use super::{Aim, Arg, Cx, EVERYONE, Flow, Menu, Move, Part, Span};
use crate::kernel::rules::{Offer, Player, Rules, Value};
use crate::kernel::state::{Sealed, State, players_in};

impl Rules {
    /// What the stage under way offers, if it is a simultaneous one.
    pub fn simultaneous_offer(&self, state: &State) -> Option<&Offer> {
        let offer = self[state.stages.last()?.kind].body.offer();
        offer.filter(|offer| offer.is_simultaneous && state.running.is_none())
    }
}

impl Cx<'_> {
    /// Takes one player's move, or makes them all if none is missing.
    #[inline(never)]
    pub(super) fn offer_to_all(&mut self, offer: &Offer) -> Flow {
        let called = self.st.seating.called.filter(|player| self.unsealed() & player.bit() != 0);
        let mut idle = None;
        for player in called.into_iter().chain(players_in(self.unsealed())) {
            if self.is_to_move(offer, player)? {
                if self.has_move(offer)? {
                    return self.seal_move(offer, player);
                }
                idle = idle.or(Some(player));
            }
        }
        match idle.filter(|_| self.st.sealed.is_empty()) {
            // Nobody has a legal move, which is the same error as in any stage.
            Some(player) => self.seal_move(offer, player),
            None => self.unseal(offer),
        }
    }

    /// The players whose moves are still to come.
    pub fn awaited_players(&mut self, offer: &Offer) -> Flow<Vec<Player>> {
        let mut awaited = Vec::new();
        for player in players_in(self.unsealed()) {
            awaited.extend(
                (self.is_to_move(offer, player)? && self.has_move(offer)?).then_some(player),
            );
        }
        Ok(awaited)
    }

    fn unsealed(&self) -> u8 {
        self.st.sealed.iter().fold(self.st.playing(), |left, sealed| left & !sealed.player.bit())
    }

    fn is_to_move(&mut self, offer: &Offer, player: Player) -> Flow<bool> {
        (self.run.acting.player, self.st.focus) = (player, player);
        Ok(self.st.is_held || !self.meets_done_when(offer)?)
    }

    fn has_move(&mut self, offer: &Offer) -> Flow<bool> {
        let mut menu: Box<Menu> = self.run.menu.take().unwrap_or_default();
        menu.clear();
        self.run.lists_exactly = true;
        let listed = self.list_moves(&offer.moves, &mut menu).map(|()| menu.count() > 0);
        (self.run.lists_exactly, self.run.menu) = (false, Some(menu));
        listed
    }

    pub fn seal_move(&mut self, offer: &Offer, player: Player) -> Flow {
        (self.run.acting.player, self.st.focus) = (player, player);
        let mut chosen = Move::default();
        if !self.next_move(&offer.moves, false, &mut chosen)? {
            return Ok(());
        }
        let action = &self.rules[chosen.action];
        let args = match action.is_stepwise() {
            true => std::mem::take(&mut self.run.arguments),
            false => chosen.settled_args(action),
        };
        self.run.input.moves_made += 1;
        if self.run.tracing() {
            let mut spans = Vec::new();
            self.spell(
                Part::Str(&format!("{} has chosen", self.rules.player_name(player))),
                &mut spans,
            );
            let given = args.iter().filter(|arg| **arg != Value::Unit).flat_map(Value::items);
            let words = given
                .map(|arg| format!(" {}", self.st.describe_for(self.rules, arg, Some(player))));
            let text = format!(": {}{}", action.name, words.collect::<String>());
            spans.push(Span { text, seen_by: player.bit(), cover: String::new(), card: None });
            self.push_record("seal", spans, EVERYONE)?;
        }
        let Aim { choice, target } = chosen.aim;
        let at = self.st.sealed.partition_point(|sealed| sealed.player < player);
        self.st.sealed.insert(at, Sealed { player, action: chosen.action, args, choice, target });
        self.st.seating.called = None;
        Ok(())
    }

    /// With a `done_when`, the stage then goes on for those for whom that does not hold.
    fn unseal(&mut self, offer: &Offer) -> Flow {
        self.run.finishing = offer.done_when.is_none() || self.st.sealed.is_empty();
        for Sealed { player, action, args, choice, target } in std::mem::take(&mut self.st.sealed) {
            (self.run.acting.player, self.st.focus) = (player, player);
            let mut chosen = Move::bare(action).aimed(Aim { choice, target });
            for (arg, value) in chosen.args.iter_mut().zip(&args) {
                *arg = Arg::from_value(value).unwrap_or_default();
            }
            self.run.arguments = args;
            self.run.finishing |= self.rules[action].finishes;
            self.perform_scripted(&self.rules[action], &chosen)?;
        }
        if self.run.finishing {
            self.finish_stage(offer);
        }
        Ok(())
    }
}
