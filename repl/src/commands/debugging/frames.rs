//! `locals`, `where` and `frame`.

use cardwright_engine::Game;

use crate::commands::Call;
use crate::failure::Result;
use crate::render::{Screen, Text, Tone};
use crate::session::Session;
use crate::session::debugger::lines::Origin;
use crate::session::debugger::{open_game, telling};

/// The game with its frames. At an event or a question they are found by giving its command again.
fn framed(session: &Session, screen: &mut Screen) -> Result<Option<Game>> {
    let mut game = open_game(session)?.clone();
    if game.frames().is_empty()
        && game.is_mid_effect()
        && let Some((again, _)) =
            Origin::of(session)?.and_then(|it| it.push(session).retrace(&game))
        && again == game
    {
        game = again;
    }
    if game.frames().is_empty() {
        screen.line(
            Tone::Faint.of("no script is running; stop in one with `break FILE:LINE` or `into`"),
        );
        return Ok(None);
    }
    Ok(Some(game))
}

pub fn locals(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    let Some(game) = framed(session, screen)? else { return Ok(()) };
    let Some(frame) = game.frames().into_iter().nth(game.selected_frame()) else { return Ok(()) };
    for (tone, values) in [(Tone::Strong, frame.variables), (Tone::Faint, frame.pronouns)] {
        screen.lines(values.iter().map(|(name, value)| tone.of(name).plain(format!(" = {value}"))));
    }
    // From now on expressions mean these.
    session.look_into(game);
    Ok(())
}

pub fn stack(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    let Some(game) = framed(session, screen)? else { return Ok(()) };
    for (index, frame) in game.frames().iter().enumerate() {
        let mark = if index == game.selected_frame() { ">" } else { " " };
        telling::frame(session, frame, Tone::Notice.of(format!("{mark} {index} ")), screen);
    }
    Ok(())
}

pub fn frame(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let Some(mut game) = framed(session, screen)? else { return Ok(()) };
    if !call.text.is_empty() {
        let misuse = |_| call.misuse(format!("`{}` is not a frame's number", call.text));
        game.select_frame(call.text.parse().map_err(misuse)?)?;
    }
    if let Some(frame) = game.frames().get(game.selected_frame()) {
        telling::frame(session, frame, Text::from("in "), screen);
    }
    session.look_into(game);
    Ok(())
}
