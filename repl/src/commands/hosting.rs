//! What a host with players of its own needs of a session.

use cardwright_engine::{Game, Player, contain};

use super::debugging::record::{self, Recording};
use super::{Request, execute, parse};
use crate::failure::{Failure, Result};
use crate::render::{Color, Screen};
use crate::session::Session;
use crate::session::bots::decider;
use crate::syntax::clean;

impl Session {
    /// Takes a player's move or `pick`, as one step of `undo`. No other command is run, so the line
    /// may come from anyone.
    ///
    /// # Errors
    /// If it is not that player's decision, the rules refuse it, or a script fails.
    #[doc(hidden)]
    pub fn answer(&mut self, player: Player, line: &str) -> Result {
        contain(|| {
            let line = answering(self.game()?, player, line)?;
            Screen::capture(Color::Off, |screen| execute(self, &line, screen)).1
        })
    }

    /// Why [`Session::answer`] would fail; `None` if it would not. Nothing changes.
    #[doc(hidden)]
    pub fn objection(&self, player: Player, line: &str) -> Option<Failure> {
        let attempt = || {
            let mut game = self.game()?.clone();
            let line = answering(&game, player, line)?;
            super::apply(&mut game, &line)
        };
        contain(attempt).err()
    }

    /// Goes on with a save, as `load` does with a file. Gives notes on what differs.
    ///
    /// # Errors
    /// As for [`Game::load`].
    #[doc(hidden)]
    pub fn open_save(&mut self, save: &str) -> Result<Vec<String>> {
        let (game, notes) = Game::load(&self.pack, save)?;
        self.start("resume".to_owned(), game, 0, &[]).map(|()| notes)
    }

    /// The game so far, as `record` would write it to a file with this stem.
    ///
    /// # Errors
    /// If there is no game, or it cannot be started again.
    #[doc(hidden)]
    pub fn recording(&self, stem: &str) -> Result<Recording> {
        contain(|| record::recording(self, stem))
    }
}

/// A clean line that can only be this player's move or answer.
fn answering(game: &Game, player: Player, line: &str) -> Result<String> {
    if line.contains(char::is_control) {
        return Err(Failure::malformed("a move is one line"));
    }
    if !game.awaiting().contains(&player) {
        return Err(Failure::refused(format!("it is not {}'s decision", game.player_name(player))));
    }
    let line = clean(line);
    let is_plain = decider(game) == Some(player)
        && match parse(game.pack(), Some(game), &line) {
            Ok(Request::Move) => true,
            Ok(Request::Command(call)) => call.command.name() == "pick",
            Ok(Request::Number(_)) | Err(_) => false,
        };
    Ok(if is_plain { line } else { format!(":as {player} {line}") })
}
