//! The focus: who must decide in a stage that offers moves, while players may respond.

use super::Table;
use super::{Cx, Flow, Move, Part};
use crate::kernel::rules::{Action, ActionId, Offer, Player, StageId};
use crate::kernel::state::Stage;
use crate::kernel::state::State;

impl<'a> Cx<'a> {
    /// Takes one move in the stage at the top of the list. Until it has one it changes nothing
    /// that a second call would see, so a game that waits here needs no checkpoint.
    #[inline(always)]
    pub(super) fn offer_move(&mut self, offer: &'a Offer) -> Flow {
        self.run.queue_at = self.st.stages.len();
        self.run.finishing = false;
        if !offer.responses.is_empty() | offer.is_simultaneous {
            return self.offer_move_or_response(offer);
        }
        self.st.focus = self.you();
        let mut chosen = Move::default();
        if !self.st.is_held && self.is_done(offer)? {
            self.run.finishing = true;
        } else if self.next_move(&offer.moves, offer.is_native, &mut chosen)? {
            return self.take_move(&chosen, offer);
        }
        if self.run.finishing {
            self.finish_stage(offer);
        }
        Ok(())
    }

    #[inline(never)]
    fn offer_move_or_response(&mut self, offer: &'a Offer) -> Flow {
        if offer.is_simultaneous {
            return self.offer_to_all(offer);
        }
        let owner = self.you();
        if offer.is_window() {
            self.open_window(offer)?;
        }
        let (actions, responding) = self.st.offered(offer);
        let decider = if responding { self.st.next_responder(owner) } else { Some(owner) };
        self.st.focus = decider.unwrap_or(owner);
        if decider.is_none() {
            self.end_round(offer);
            self.resolve_top()?;
        } else if !responding && !self.st.is_held_in(offer) && self.is_done(offer)? {
            self.run.finishing = true;
        } else {
            self.run.acting.player = self.st.focus;
            let (entries, mut chosen) = (self.st.stack.len(), Move::default());
            if self.next_move(actions, false, &mut chosen)? {
                return self.take_move(&chosen, offer);
            }
            // An edit took entries off the stack, so the round of passes is about nothing.
            if self.st.stack.len() < entries {
                self.end_round(offer);
            }
        }
        if self.run.finishing {
            self.finish_stage(offer);
        }
        Ok(())
    }

    #[inline(always)]
    fn take_move(&mut self, chosen: &Move, offer: &Offer) -> Flow {
        let mover = self.you();
        self.make_move(chosen, offer)?;
        let has_follow_ups = self.run.queue_at < self.st.stages.len();
        if self.run.finishing {
            self.finish_stage(offer);
        }
        if has_follow_ups {
            self.answer_in_next_window(mover);
        }
        Ok(())
    }

    /// A window straight after a move is for answering that move, whether or not the move invites
    /// responses by itself, and whoever's card queued the window.
    fn answer_in_next_window(&mut self, mover: Player) {
        let next = self.st.stages.last().and_then(|stage| self.rules[stage.kind].body.offer());
        if next.is_some_and(|next| next.is_window() && next.done_when.is_none()) {
            self.st.passes = Some(mover.bit());
        }
    }

    /// A window takes over a round that is open. Otherwise it starts one for the other players.
    #[inline(never)]
    fn open_window(&mut self, offer: &Offer) -> Flow {
        let has_had_round = self.st.stages.last().is_some_and(|stage| stage.finished);
        if !has_had_round && !self.st.offered(offer).1 && !self.meets_done_when(offer)? {
            self.st.passes = Some(self.you().bit());
        }
        Ok(())
    }

    /// Those who have passed on one thing have not passed on a window that is queued afterwards.
    pub(super) fn forget_passes_for(&mut self, queued: StageId) {
        if self.st.passes.is_some_and(|passed| passed.count_ones() > 1)
            && self.rules[queued].body.offer().is_some_and(Offer::is_window)
        {
            self.st.passes = None;
        }
    }

    /// Everyone has passed. A window then stays only until the stack is empty.
    fn end_round(&mut self, offer: &Offer) {
        self.st.passes = None;
        if let Some(at) = self.run.queue_at.checked_sub(1).filter(|_| offer.is_window()) {
            self.st.stages[at].finished = true;
        }
    }

    /// A stage that takes responses stays until its stack is empty, and offers nothing else.
    pub(super) fn finish_stage(&mut self, offer: &Offer) {
        let Some(at) = self.run.queue_at.checked_sub(1) else { return };
        let takes_responses = !offer.responses.is_empty();
        if takes_responses && !self.st.stack.is_empty() {
            self.st.stages[at].finished = true;
            return;
        }
        if at + 1 == self.st.stages.len() {
            self.st.stages.pop().into_iter().for_each(Stage::release);
        } else {
            self.st.stages.remove(at);
        }
        if takes_responses {
            self.st.passes = None;
        }
    }

    #[inline]
    pub(super) fn is_done(&mut self, offer: &Offer) -> Flow<bool> {
        let finished = self.st.stages.last().is_some_and(|stage| stage.finished);
        if finished || offer.is_window() || self.st.out & self.you().bit() != 0 {
            return Ok(true);
        }
        self.meets_done_when(offer)
    }

    #[inline]
    pub(super) fn meets_done_when(&mut self, offer: &Offer) -> Flow<bool> {
        offer.done_when.as_ref().map_or(Ok(false), |test| self.holds(test, &[]))
    }

    pub(super) fn pass(&mut self) -> Flow {
        let you = self.you();
        self.st.passes = Some(self.st.passes.unwrap_or(0) | you.bit());
        self.note("pass", "{} passes", &[Part::Player(you)])
    }

    /// Having acted, `you` have nothing to add until somebody responds.
    pub(super) fn invite_responses(&mut self, action: &Action, offer: &Offer) {
        if !offer.responses.is_empty() && (!action.immediate || !self.st.stack.is_empty()) {
            self.st.passes = Some(self.you().bit());
        }
    }
}

impl Table<'_> {
    /// Whether the moves on offer are responses to an earlier one.
    pub fn is_responding(self) -> bool {
        let offer = self.st.stages.last().and_then(|stage| self.rules[stage.kind].body.offer());
        offer.is_some_and(|offer| self.st.offered(offer).1)
    }
}

impl State {
    /// The kinds of move that the focused player is offered, and whether they are responses.
    pub fn offered<'a>(&self, offer: &'a Offer) -> (&'a [ActionId], bool) {
        let responding =
            !offer.responses.is_empty() && (self.passes.is_some() || !self.stack.is_empty());
        (if responding { &offer.responses } else { &offer.moves }, responding)
    }

    /// The next player around the table who has not passed. A round with no passes starts at `first`.
    fn next_responder(&self, first: Player) -> Option<Player> {
        let passed = self.passes.unwrap_or(0);
        let start = self.seats().find(|player| passed & player.bit() != 0).unwrap_or(first);
        let mut round = (0..self.players).map(|step| Player((start.0 + step) % self.players));
        round.find(|player| (passed | self.out) & player.bit() == 0)
    }
}
