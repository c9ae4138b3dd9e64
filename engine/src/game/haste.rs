//! A quick game makes most moves in place, with no copy of its state to fall back on.
//!
//! If a move then fails, or asks a question halfway, the game is rebuilt from a few moves back. It
//! makes that move and all later ones in the usual way.

use std::sync::{Arc, LazyLock};

use super::{Game, Kept};
use crate::containment::contain;
use crate::error::Error;
use crate::kernel::play::{Arg, Asking, Choice, Cx, Entry, Menu, Move, Stop, Topic};
use crate::kernel::state::State;

/// The most moves that are made again.
const MOST_SINCE: usize = 128;

/// Stands in for the checkpoint while the state is changed, so that nothing shares it.
static NO_STATE: LazyLock<Arc<State>> = LazyLock::new(Arc::default);

#[derive(Default)]
pub enum Haste {
    /// The game has been made, cloned or run in the usual way.
    #[default]
    Ready,
    Begun(Box<Trail>),
    GivenUp,
}

pub struct Trail {
    /// The game is this one after those moves.
    anchor: Game,
    since: Vec<(Asking, Move)>,
    /// Of the moves that are now on offer.
    pub may_have_twins: bool,
    /// Buffers that each move hands on to the next.
    menu: Option<Box<Menu>>,
    entries: Vec<Entry>,
}

/// A clone may be changed in any way, so it does not go back to where its original would.
impl Clone for Haste {
    fn clone(&self) -> Self {
        if matches!(self, Self::GivenUp) { Self::GivenUp } else { Self::Ready }
    }
}

impl Game {
    /// Makes a listed move in place if it can. Otherwise the game stays as it was.
    pub(super) fn try_in_place(&mut self, asking: Asking, chosen: Move) -> bool {
        let action = &self.rules()[chosen.action];
        let is_given = |at| chosen.args.get(at).is_some_and(|&arg| arg != Arg::None);
        let is_whole = action.native && !action.is_stepwise()
            || action.params.len() <= action.listed + 1 && (0..action.params.len()).all(is_given);
        let is_plain = !(self.is_watched()
            || self.stop_at.is_some()
            || self.state.sandbox
            || self.is_mid_effect());
        if !(is_whole && is_plain) || matches!(self.haste, Haste::GivenUp) {
            return false;
        }
        let mut trail = match std::mem::take(&mut self.haste) {
            Haste::Begun(trail) if trail.since.len() < MOST_SINCE => trail,
            _ => Box::new(Trail {
                anchor: self.clone(),
                since: Vec::new(),
                may_have_twins: true,
                menu: None,
                entries: Vec::new(),
            }),
        };
        let make = |game: &mut Self, trail: &mut Trail, (asking, chosen)| {
            contain(|| Ok::<_, Error>(game.move_in_place(asking, chosen, trail))).unwrap_or(false)
        };
        if make(self, &mut trail, (asking, chosen)) {
            trail.since.push((asking, chosen));
            trail.may_have_twins = self.question.as_ref().is_some_and(|it| self.may_have_twins(it));
            self.haste = Haste::Begun(trail);
            return true;
        }
        *self = Self { haste: Haste::GivenUp, ..trail.anchor.clone() };
        // They have come to rest before, and the same dice bring them there again.
        for earlier in std::mem::take(&mut trail.since) {
            make(self, &mut trail, earlier);
        }
        false
    }

    /// Unless it comes to rest, which it tells, the game is spoilt.
    fn move_in_place(&mut self, asking: Asking, chosen: Move, trail: &mut Trail) -> bool {
        let mut run = self.new_run();
        (run.menu, run.input.entries) = (trail.menu.take(), std::mem::take(&mut trail.entries));
        run.input.entries.push(Entry::Answer(asking, Choice::Move(chosen)));
        (run.input.given, run.input.is_listed) = (1, !self.rules()[chosen.action].is_stepwise());
        run.input.forgets_rolls = true;
        if !matches!(self.state, Kept::Whole(_)) {
            self.state = Kept::Whole(Arc::clone(self.state.shared()));
        }
        self.checkpoint = Kept::Whole(Arc::clone(&NO_STATE));
        let Kept::Whole(state) = &mut self.state else { return false };
        let mut cx = Cx { rules: self.pack.rules(), st: Arc::make_mut(state), run: &mut run };
        while cx.step().is_ok() {
            if !cx.run.input.end_stage() {
                return false;
            }
        }
        match (run.stop.take(), self.question.as_mut().and_then(Arc::get_mut)) {
            (Some(Stop::Ask(next)), _) if next.asking.topic != Topic::Move => return false,
            (Some(Stop::Ask(next)), Some(question)) => *question = *next,
            (Some(Stop::Ask(next)), None) => self.question = Some(next.into()),
            (Some(Stop::Over), _) => self.question = None,
            _ => return false,
        }
        self.checkpoint = self.state.clone();
        (self.moves_made, self.moves_at_checkpoint) = (run.input.moves_made, run.input.moves_made);
        self.take_over(&mut run);
        run.input.entries.clear();
        (trail.menu, trail.entries) = (run.menu.take(), std::mem::take(&mut run.input.entries));
        true
    }
}
