//! A game in progress, as hosts drive it.
//!
//! Scripts cannot be suspended, so a game keeps a checkpoint from the start of the current stage and
//! the inputs given since. Each new input reruns the stage from there. A failed rerun is thrown away,
//! which is all that rollback takes.

mod arguments;
mod command;
mod decision;
mod discretion;
mod edit;
mod endless;
mod haste;
mod history;
mod kept;
mod memory;
mod options;
mod order;
mod refs;
pub(crate) mod resample;
mod results;
mod running;
mod sets;
mod setup;
mod simultaneous;
mod tracking;
mod verify;
mod view;
mod waiting;
mod warnings;
mod words;

use std::sync::Arc;

pub use arguments::Argument;
pub use decision::{Decision, DecisionOption};
pub use edit::Output;
pub use history::{Line, PendingStage};
pub(crate) use kept::Kept;
pub(crate) use running::{Failure, stop_error};
pub use setup::Setup;
pub use tracking::{Frame, Tracker};
pub use view::{
    Badge, CardView, Change, EffectView, Look, PlayerView, PropertyView, SideView, View,
    ZoneLayout, ZoneView,
};

use crate::error::Result;
use crate::kernel::limits;
use crate::kernel::play::Ruleset;
use crate::kernel::play::{Cut, Dice, Entry, Pause, Question, Record, Stopwatch, Tracking};
use crate::kernel::rules::Player;
use crate::kernel::state::{Outcome, State};
use crate::pack::Pack;

/// One game at one moment. A clone is an independent game and is cheap, so to undo, keep one.
///
/// A clone that is not read holds only what differs from the games before it. So push
/// `game.clone()` on an undo history, and go on with `game`.
#[derive(Clone)]
pub struct Game {
    pub(crate) pack: Pack,
    /// As it stands, perhaps halfway through an effect.
    pub(crate) state: Kept<State>,
    /// As it stood when the current stage or move began.
    pub(crate) checkpoint: Kept<State>,
    /// What has come in since.
    pub(crate) entries: Kept<Vec<Entry>>,
    pub(crate) question: Option<Arc<Question>>,
    /// Why a sandbox waits to be set up.
    pub(crate) waiting: Option<Arc<str>>,
    pub(crate) cuts: Option<Arc<[Cut]>>,
    pub(crate) dice: Dice,
    pub(crate) manual_chance: bool,
    pub(crate) trace: Option<rpds::VectorSync<Record>>,
    /// The length of the trace, and the moves made, at the checkpoint.
    pub(crate) trace_at_checkpoint: usize,
    pub(crate) moves_at_checkpoint: u64,
    pub(crate) moves_made: u64,
    /// For each player, the length of the trace when they last decided.
    pub(crate) caught_up: [usize; limits::PLAYERS],
    pub(crate) stop_at: Option<usize>,
    pub(crate) observed: bool,
    pub(crate) quick: bool,
    pub(crate) haste: haste::Haste,
    pub(crate) stopwatch: Option<Arc<Stopwatch>>,
    pub(crate) watch: Option<Arc<crate::kernel::play::Watch>>,
    pub(crate) tracking: Option<Arc<Tracking>>,
    pub(crate) pause: Option<Arc<Pause>>,
}

impl Game {
    /// The pack that it is played with.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub(crate) fn rules(&self) -> &Ruleset {
        self.pack.rules()
    }

    /// Everyone at the table, in seat order.
    pub fn players(&self) -> Vec<Player> {
        self.state.seats().collect()
    }

    /// Reads `p1`, or a name that the game gives a seat.
    ///
    /// # Errors
    /// [`Error::Malformed`] if there is no such player in this game.
    pub fn player(&self, name: &str) -> Result<Player> {
        let found = self.rules().find_player(name).filter(|player| player.0 < self.state.players);
        let known = || {
            self.state
                .seats()
                .map(|player| player.to_string())
                .chain(self.rules().player_names.iter().cloned())
        };
        found.ok_or_else(|| crate::error::Problem::unknown("player", name, known()).into())
    }

    /// What the game calls a player: `p1`, unless its script names the seats.
    pub fn player_name(&self, player: Player) -> String {
        self.rules().player_name(player)
    }

    /// Whose turn it is.
    pub fn current(&self) -> Player {
        self.state.current
    }

    /// Who must decide now. While chance decides, who last had to.
    pub fn focused(&self) -> Player {
        self.state.focus
    }

    /// The number of the turn, counting each player's; 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// How many moves have been made, each with its arguments counted as one.
    pub fn moves_made(&self) -> u64 {
        self.moves_made
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// Whether a move or stage has begun and waits for an answer, or for the debugger.
    pub fn is_mid_effect(&self) -> bool {
        !self.state.is_same(&self.checkpoint)
    }

    /// Whether it was started by [`Game::sandbox`].
    pub fn is_sandbox(&self) -> bool {
        self.state.sandbox
    }

    /// Whether each random outcome is a decision for the host.
    pub fn is_chance_manual(&self) -> bool {
        self.manual_chance
    }

    /// Has the host answer chance, or the seeded generator, which then settles a pending outcome.
    ///
    /// # Errors
    /// [`Error::Script`] if play goes on and a script fails.
    pub fn set_chance_manual(&mut self, manual: bool) -> Result<()> {
        let mut game = Self { manual_chance: manual, ..self.clone() };
        if !manual
            && self.question.as_ref().is_some_and(|question| question.asking.player.is_none())
        {
            game.rerun(self.entries.copy())?;
        }
        *self = game;
        Ok(())
    }

    /// Makes the next input stop as soon as the trace has this many lines, even inside an effect.
    /// It holds until it is reached or cleared.
    pub fn stop_at(&mut self, trace_length: Option<usize>) {
        self.stop_at = trace_length;
    }

    /// Whether [`Game::stop_at`] has stopped it. It then takes no input until it is resumed.
    pub fn is_stopped(&self) -> bool {
        self.question.is_none() && self.is_mid_effect()
    }

    /// Goes on from a stop, to the next decision or the next [`Game::stop_at`].
    ///
    /// # Errors
    /// [`Error::Script`] if a script fails on the way.
    pub fn resume(&mut self) -> Result<()> {
        if self.is_stopped() {
            self.rerun(self.entries.copy())?;
        }
        Ok(())
    }

    /// A clone that goes on as if it had been set up to be [quick](Setup::quick). Its trace is dropped.
    #[doc(hidden)]
    #[must_use]
    pub fn quickened(&self) -> Self {
        let caught_up = Default::default();
        Self { quick: true, trace: None, trace_at_checkpoint: 0, caught_up, ..self.clone() }
    }

    /// A clone that has its own copy of the state already, which an ordinary one makes at its first input.
    #[must_use]
    pub fn unshared(&self) -> Self {
        let state = self.state.unshared();
        let checkpoint =
            if self.is_mid_effect() { self.checkpoint.unshared() } else { state.clone() };
        Self { state, checkpoint, ..self.clone() }
    }
}

/// Games are equal when they stand at the same point and will go on alike.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        fn essence(game: &Game) -> impl PartialEq + '_ {
            (
                &game.state,
                &game.checkpoint,
                &game.entries,
                &game.question,
                &game.dice,
                game.manual_chance,
            )
        }
        essence(self) == essence(other)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game")
            .field("pack", &self.pack)
            .field("turn", &self.turn())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
