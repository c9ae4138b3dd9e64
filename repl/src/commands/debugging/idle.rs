//! `log --idle`: the trace, with the verbs that changed nothing.

use cardwright_engine::Tracker;

use crate::failure::Result;
use crate::render::Screen;
use crate::session::Session;
use crate::session::debugger::{open_game, retrack, telling};

pub fn log(session: &Session, screen: &mut Screen) -> Result {
    let (game, tracker) = (open_game(session)?, Tracker::default());
    retrack(session, usize::MAX, &tracker)?;
    telling::with_idle(&game.trace(0, None), 0, &tracker.idle_steps(game.pack()), screen);
    Ok(())
}
