//! The seats that bots play.

use cardwright_engine::{Bot, Game, Pack, Player};

use super::Session;
use crate::failure::Result;
use crate::files::find_bot;
use crate::render::Screen;
use crate::session::debugger::stepping;

/// Who must answer the pending decision; `None` for chance, or if nothing is pending.
pub fn decider(game: &Game) -> Option<Player> {
    // Only a game that is inside an effect asks anything but which move to make.
    if game.is_mid_effect() {
        game.decision()?.player
    } else {
        game.outcome().is_none().then(|| game.focused())
    }
}

/// Whether a sandbox waits to be set up, with no move on offer.
pub fn has_nothing_to_answer(game: &Game) -> bool {
    game.waiting().is_some() && game.decision().is_some_and(|pending| pending.options.is_empty())
}

/// A bot whose dice follow from the game's seed and its seat.
pub fn seated(pack: &Pack, name: &str, seed: u64, player: Player) -> Result<Bot> {
    Ok(find_bot(pack, name, seed.wrapping_mul(8).wrapping_add(player.index() as u64))?)
}

impl Session {
    /// Has bots answer until a person or chance must, telling of each move as it is made.
    /// True if the debugger stopped them, and has said so.
    pub(crate) fn let_bots_play(&mut self, screen: &mut Screen) -> Result<bool> {
        while let Some(table) =
            self.table.as_ref().filter(|table| !table.bots.is_empty() && !screen.is_closed())
        {
            let Some((&player, bot)) =
                decider(&table.game).and_then(|player| table.bots.get_key_value(&player))
            else {
                break;
            };
            if has_nothing_to_answer(&table.game) {
                break;
            }
            let (mut bot, mut game, from) =
                (bot.clone(), table.game.clone(), table.game.trace_length());
            let (command, bot, game) = self
                .interruptibly(move || bot.play(&mut game).map(|command| (command, bot, game)))?
                .map_err(|error| self.discreet(error.into()))?;
            let (game, stop) = if self.debugger.is_watching() {
                stepping::watch_bot(self, &command).map(|landing| (landing.game, landing.stop))?
            } else {
                (game, None)
            };
            self.advance(command, game);
            self.table.iter_mut().for_each(|table| drop(table.bots.insert(player, bot.clone())));
            if let Some(stop) = stop {
                return stepping::report(self, from, &stop, screen).map(|()| true);
            }
            self.tell(from, screen);
        }
        Ok(false)
    }
}
