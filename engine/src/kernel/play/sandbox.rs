//! A sandbox that cannot go on as it stands waits to be set up.
//!
//! It is then *held*: it takes edits, and its stage does not end, until a move is made.

use super::Run;
use super::{Asking, Choice, Cx, Edit, Entry, Flow, Question, Stop, Topic};
use crate::kernel::rules::{DefId, Offer, Rules, StageBody, StageId};
use crate::kernel::state::State;

/// Where a sandbox that is not held is to stop by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hold {
    #[default]
    Nowhere,
    /// At the first stage with moves, if that would end at once.
    IfIdle,
    /// At the first stage where it can wait, once the inputs have run out.
    AtOnce,
    /// Play breaks off when the turn ends.
    EndOfTurn,
}

impl Rules {
    /// The place in the turn of the first stage that has moves.
    pub fn first_moves(&self) -> Option<usize> {
        self.turn.iter().position(|&stage| self.moves_of(stage).is_some())
    }

    fn moves_of(&self, stage: StageId) -> Option<&Offer> {
        self[stage].body.offer().filter(|offer| !offer.is_window())
    }

    /// A game that has no moves waits where its turn begins.
    fn can_wait_at(&self, stage: StageId) -> bool {
        self.moves_of(stage).is_some()
            || self.first_moves().is_none() && self.turn.first() == Some(&stage)
    }
}

impl<'a> Cx<'a> {
    #[inline(never)]
    pub(super) fn step_sandbox(&mut self, stage: StageId) -> Flow {
        let (rules, input) = (self.rules, &self.run.input);
        let is_listing = input.consumed == input.entries.len() && input.agent.is_none();
        if self.run.hold == Hold::EndOfTurn && stage == StageId::TURN_END {
            return self.halt(Stop::Break);
        }
        if input.agent.is_some() {
            self.st.is_held = false;
        }
        if !rules.can_wait_at(stage) || self.table().is_responding() {
            self.st.is_held &= !self.run.is_move_next();
            return self.run_body_aside(&rules[stage].body);
        }
        self.st.is_held |= is_listing && self.run.hold == Hold::AtOnce;
        match &rules[stage].body {
            StageBody::Moves(offer) if !offer.is_window() => {
                let is_unplayed = self.st.is_held || self.run.input.moves_made == 0;
                self.offer_in_sandbox(stage, offer, is_listing).or_else(|halt| {
                    if is_listing && is_unplayed { self.excuse_bare_table() } else { Err(halt) }
                })
            }
            _ if self.st.is_held => self.edit_before(stage),
            body => self.run_body_aside(body),
        }
    }

    fn offer_in_sandbox(&mut self, stage: StageId, offer: &'a Offer, is_listing: bool) -> Flow {
        let is_opening = self.run.hold == Hold::IfIdle;
        if is_opening {
            self.run.hold = Hold::Nowhere;
        }
        let (is_move, name) = (self.run.is_move_next(), &self.rules[stage].name);
        self.run.queue_at = self.st.stages.len();
        if (is_opening || self.st.is_held) && (is_listing || is_move) && self.is_done(offer)? {
            let reason = format!("the stage `{name}` is over as the table stands");
            return if is_move { self.halt(Stop::Refused(reason)) } else { self.wait(reason) };
        }
        self.st.is_held &= !is_move;
        self.run_body_aside(&self.rules[stage].body)
    }

    /// The game's own rules may count on what its set-up deals, such as a top card to match. The
    /// error is then the reason to wait, and comes up again if a move is tried.
    fn excuse_bare_table(&mut self) -> Flow {
        let stop = self
            .run
            .stop
            .take_if(|stop| matches!(stop, Stop::Fault(fault) if fault.cards.is_empty()));
        let Some(Stop::Fault(fault)) = stop else { return Err(super::Halt) };
        let place = fault.location.map(|at| format!("{at}: ")).unwrap_or_default();
        self.wait(format!(
            "the moves cannot be listed as the table stands ({place}{})",
            fault.message
        ))
    }

    fn edit_before(&mut self, stage: StageId) -> Flow {
        self.run.queue_at = self.st.stages.len();
        let reason = format!("the stage `{}` has yet to begin", self.rules[stage].name);
        match self.run.next_entry() {
            Some(Entry::Edit(edit)) => self.edit_between_moves(&edit),
            Some(_) => self.halt(Stop::Refused(reason)),
            None => self.wait(reason),
        }
    }

    pub(super) fn edit_between_moves(&mut self, edit: &Edit) -> Flow {
        self.apply_edit(edit, self.you())?;
        if matches!(edit, Edit::Eval(_)) {
            self.settle()?;
        }
        Ok(())
    }

    /// Holds the sandbox at a choice among no moves, whose prompt says why.
    pub(super) fn wait<T>(&mut self, reason: String) -> Flow<T> {
        (self.st.is_held, self.st.focus) = (true, self.you());
        let question = Question {
            asker_seen_by: super::EVERYONE,
            asking: Asking { player: Some(self.you()), topic: Topic::Move, about: DefId::GAME },
            prompt: reason,
            options: Vec::new(),
            weights: Vec::new(),
            building: None,
        };
        self.halt(Stop::Ask(Box::new(question)))
    }
}

impl State {
    #[inline]
    pub(super) fn is_held_in(&self, offer: &Offer) -> bool {
        self.is_held && !offer.is_window()
    }
}

impl Run {
    fn is_move_next(&self) -> bool {
        matches!(
            self.next_entry_unread(),
            Some(Entry::Answer(_, Choice::Move(_) | Choice::Whole(..)))
        )
    }
}
