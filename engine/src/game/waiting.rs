//! A sandbox that waits to be set up, as its host sees it.

use std::sync::Arc;

use super::kept::Kept;
use super::{Failure, Game};
use crate::error::Result;
use crate::kernel::play::{Choice, Hold, Question};

impl Game {
    /// Why a sandbox waits to be set up, if it does: as the table stands its stage would end at
    /// once, or has no legal move. It takes edits. A move, a pick or [`Game::go_on`] ends the wait.
    ///
    /// Its decision lists the moves that the player would have next in this turn, which may be none.
    pub fn waiting(&self) -> Option<&str> {
        self.waiting.as_deref()
    }

    /// Lets a sandbox that is [waiting](Game::waiting) play on, as far as it can.
    ///
    /// # Errors
    /// [`Error::Script`](crate::Error::Script) if a script fails on the way.
    pub fn go_on(&mut self) -> Result<()> {
        if self.waiting.is_some() {
            *self = self.released(Hold::Nowhere)?;
        }
        Ok(())
    }

    /// Gives an input to the game as it is once it has gone on. On failure it still waits.
    pub(crate) fn after_waiting<T>(
        &mut self,
        give: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut game = self.released(Hold::Nowhere)?;
        // If it has come to wait again, the kernel says why the input does not fit.
        game.waiting = None;
        let result = give(&mut game)?;
        *self = game;
        Ok(result)
    }

    fn released(&self, hold: Hold) -> Result<Self, Failure> {
        let mut state = self.checkpoint.copy();
        state.is_held = false;
        let mut game = Self { checkpoint: Kept::Whole(Arc::new(state)), ..self.clone() };
        game.run(Vec::new(), hold, false).map(|_| game)
    }

    /// Plays a new sandbox to where it can be set up.
    pub(super) fn open_sandbox(mut self) -> Result<Self> {
        let mut opened = self.clone();
        let ran = opened.run(Vec::new(), Hold::IfIdle, false);
        let is_asking = ran.is_ok() && opened.question.is_some() && opened.turn() == 1;
        if is_asking || self.rules().first_moves().is_some() {
            return Ok(ran.map(|_| opened)?);
        }
        self.run(Vec::new(), Hold::AtOnce, false)?;
        Ok(self)
    }

    /// Lists the moves that the waiting player would have if the game went on.
    pub(super) fn offer_later_moves(&mut self) {
        let Some(waiting) = self.question.clone() else { return };
        let quiet =
            Self { trace: None, stop_at: None, watch: None, tracking: None, ..self.clone() };
        let later = quiet.released(Hold::EndOfTurn).ok().and_then(|game| game.question);
        let Some(later) = later.filter(|later| later.asking == waiting.asking) else { return };
        let is_possible = |option: &Choice| {
            let Choice::Move(chosen) = option else { return false };
            chosen.cards().all(|(_, card)| self.state.has_all(&card.into()))
        };
        let options = later.options.iter().filter(|option| is_possible(option)).cloned().collect();
        self.question = Some(Arc::new(Question { options, ..Question::clone(&later) }));
    }
}
