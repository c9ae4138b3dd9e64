//! Going to another moment or other scripts: `undo`, `redo`, `reload`, `save`, `load` and `resume`.

use std::num::NonZero;

use cardwright_engine::Game;
use cardwright_engine::text::{counted, unquote};

use super::Call;
use crate::failure::{Failure, Result};
use crate::files;
use crate::render::{Screen, Tone};
use crate::session::{Audience, Direction, HotSeat, Session};

pub fn undo(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    travel(session, call, Direction::Undo, screen)
}

pub fn redo(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    travel(session, call, Direction::Redo, screen)
}

fn travel(session: &mut Session, call: &Call, direction: Direction, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    let (command, notes) = session.travel(direction)?;
    let verb = if direction == Direction::Undo { "undone" } else { "redone" };
    // In the hot seat it may have been somebody else's command.
    let message = if session.hot_seat == HotSeat::Off {
        format!("{verb}: {command}")
    } else {
        verb.to_owned()
    };
    screen.lines((session.audience != Audience::Snapshot).then(|| Tone::Faint.of(message)));
    session.write_notes(&notes, screen);
    session.present(screen);
    Ok(())
}

pub fn reload(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    reload_now(session, screen)
}

pub fn reload_now(session: &mut Session, screen: &mut Screen) -> Result {
    let before = session.game().ok().and_then(Game::decision);
    let notes = session.reload()?;
    if session.audience != Audience::Snapshot {
        screen.line(
            Tone::Good
                .of("reloaded")
                .plain(format!(" {}", counted(session.pack.cards().len(), "card"))),
        );
    }
    session.write_notes(&notes, screen);
    if let Some(game) = session
        .game()
        .ok()
        .filter(|game| game.decision() != before && session.hot_seat != HotSeat::Empty)
    {
        session.ask(game, screen);
    }
    Ok(())
}

pub fn save(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let file = unquote(call.required("the file")?);
    files::write_atomically(&session.file_to_write(file), session.game()?.save())?;
    screen.line(Tone::Faint.of(format!("saved to {file}")));
    Ok(())
}

pub fn load(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let file = unquote(call.required("the file")?);
    let text = files::read_text(&session.locate(file))?;
    let (game, notes) = Game::load(&session.pack, &text)
        .map_err(|error| Failure::File(format!("cannot load {file}: {error}")))?;
    let (bots, from) = (session.bots_for(&game), game.trace_length());
    session.start(call.written(&session.pack), game, 0, &bots)?;
    screen.lines(
        (session.audience != Audience::Snapshot).then(|| Tone::Faint.of(format!("loaded {file}"))),
    );
    session.write_notes(&notes, screen);
    session.open(from, screen)
}

pub fn resume(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let number = if call.text.is_empty() { Ok(NonZero::<usize>::MIN) } else { call.text.parse() };
    let number = number.map_err(|_| call.misuse(format!("`{}` is no number from 1", call.text)))?;
    crate::session::autosave::resume(session, number, screen)
}
