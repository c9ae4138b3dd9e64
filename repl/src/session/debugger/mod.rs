//! Holding a game at an event or a script line: by stepping, or at a breakpoint.

pub mod breakpoints;
pub mod lines;
pub mod stepping;
pub mod telling;

use breakpoints::Breakpoints;
use cardwright_engine::{Game, Tracker};

use crate::failure::{Failure, Result};
use crate::session::{Applied, Apply, HotSeat, Session};

/// What the debugger keeps between commands. `undo` leaves it alone.
#[derive(Default)]
pub struct Debugger {
    pub breakpoints: Breakpoints,
    /// The next command is to stop after one such step.
    pub stepping: Option<Stride>,
}

/// How far one step goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    Event,
    /// To the next line of any script.
    Into,
    /// The same, but past whatever this line calls.
    Over,
    /// To the next statement outside this function or closure.
    Out,
}

impl Debugger {
    /// Whether anything could stop the game.
    pub fn is_watching(&self) -> bool {
        self.stepping.is_some() || !self.breakpoints.is_empty()
    }
}

/// The game, unless people who share the terminal would see each other's cards.
pub fn open_game(session: &Session) -> Result<&Game> {
    if session.hot_seat != HotSeat::Off {
        return Err(Failure::refused("the debugger shows hidden cards; `hotseat off` allows it"));
    }
    session.game()
}

/// What sets a game going: a line, or with none, going on from a stop.
#[derive(Clone, Copy)]
pub struct Push<'a> {
    pub before: &'a Game,
    pub line: Option<&'a str>,
    apply: Apply,
}

impl<'a> Push<'a> {
    pub fn new(session: &Session, before: &'a Game, line: Option<&'a str>) -> Self {
        Self { before, line, apply: session.apply }
    }

    /// The game when it next needs something, or as soon as its trace is `until` long.
    pub fn run(self, until: Option<usize>) -> Result<(Game, Option<Applied>)> {
        self.tracked(None, until)
    }

    pub fn tracked(
        self,
        tracker: Option<&Tracker>,
        until: Option<usize>,
    ) -> Result<(Game, Option<Applied>)> {
        let mut game = self.before.clone();
        game.track(tracker);
        game.stop_at(until);
        let applied = match self.line {
            Some(line) => Some((self.apply)(&mut game, line)?),
            None => game.resume().map(|()| None)?,
        };
        game.track(None);
        game.stop_at(None);
        Ok((game, applied))
    }

    /// The game just after the event with this number, if the push comes that far.
    pub fn moment(self, event: usize) -> Option<Game> {
        self.run(Some(event)).ok().map(|(game, _)| game).filter(Game::is_stopped)
    }
}

/// The game under the session's scripts, which may have been reloaded since.
pub fn current_edition(session: &Session, game: &Game) -> Result<Game> {
    let mut game = game.clone();
    if game.pack().fingerprint() != session.pack.fingerprint() {
        game.reload(&session.pack)?;
    }
    Ok(game)
}

/// Gives the game's latest commands again, for a tracker's sake.
pub fn retrack(session: &Session, count: usize, tracker: &Tracker) -> Result {
    let (now, inputs) = (session.game()?, session.inputs());
    let until = now.is_stopped().then(|| now.trace_length());
    for input in &inputs[inputs.len().saturating_sub(count)..] {
        session.heed_interrupt()?;
        // Under edited scripts a command may no longer fit, and then tells nothing.
        if let Some(Ok(before)) = input.before.as_ref().map(|game| current_edition(session, game)) {
            Push::new(session, &before, Some(&input.command)).tracked(Some(tracker), until).ok();
        }
    }
    Ok(())
}
