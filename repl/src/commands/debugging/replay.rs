//! `replay`: the game so far again, under the scripts as they are now.

use std::sync::Arc;

use cardwright_engine::text::counted;
use cardwright_engine::{Game, Line, Pack};

use crate::commands::{self, Call};
use crate::failure::{Failure, Result};
use crate::render::{Color, Screen, Tone, diff, trace};
use crate::session::debugger::open_game;
use crate::session::{Audience, Session};
use crate::syntax::first_word;

/// The session's commands, given again.
pub(super) struct Rerun {
    /// Each command that fitted, the opening one first, and the game after it.
    pub done: Vec<(String, Game)>,
    /// Why the next one did not.
    pub misfit: Option<Failure>,
}

/// The game as it was started or loaded.
pub(super) fn first_game(session: &Session) -> Result<Game> {
    match session.inputs().get(1).and_then(|input| input.before.clone()) {
        Some(game) => Ok(game),
        None => finished(session.game()?),
    }
}

fn finished(game: &Game) -> Result<Game> {
    let mut game = game.clone();
    game.resume()?;
    Ok(game)
}

pub(super) fn is_loaded(opening: &str) -> bool {
    ["load", "resume"].contains(&first_word(opening).0.trim_start_matches(':'))
}

impl Rerun {
    /// With `from_save`, it starts from the first game as it was and not from the opening command.
    pub fn of(session: &Session, pack: &Pack, from_save: bool) -> Result<Self> {
        let inputs = session.inputs();
        let opening = inputs.first().map(|input| input.command.clone()).unwrap_or_default();
        let mut game = if from_save {
            Game::load(pack, &first_game(session)?.save())?.0
        } else {
            let mut scratch =
                Session::with_pack(Arc::clone(&session.library), pack.clone(), Audience::Snapshot);
            scratch.folder.clone_from(&session.folder);
            Screen::capture(Color::Off, |screen| scratch.execute(&opening, screen)).1?;
            scratch.game()?.clone()
        };
        let mut done = vec![(opening, game.clone())];
        for input in inputs.iter().skip(1) {
            session.heed_interrupt()?;
            if let Err(failure) = commands::apply(&mut game, &input.command) {
                return Ok(Self { done, misfit: Some(failure) });
            }
            done.push((input.command.clone(), game.clone()));
        }
        Ok(Self { done, misfit: None })
    }
}

fn text(lines: &[Line]) -> String {
    Screen::capture(Color::Off, |screen| screen.lines(trace::lines(lines))).0
}

pub fn replay(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    let now = open_game(session)?;
    let pack = session.library.load().map_err(Failure::File)?;
    let inputs = session.inputs();
    let Rerun { done, misfit } =
        Rerun::of(session, &pack, inputs.first().is_some_and(|input| is_loaded(&input.command)))?;
    // The old game is compared only as far as the new one came.
    let unfit = inputs.get(done.len());
    let old = unfit
        .and_then(|input| input.before.clone())
        .unwrap_or_else(|| finished(now).unwrap_or_else(|_| now.clone()));
    let new = done.last().map(|(_, game)| game.trace(0, None)).unwrap_or_default();
    let differences = diff::lines(&text(&old.trace(0, None)), &text(&new));
    let is_same = differences.is_empty();
    screen.lines((!is_same).then(|| Tone::Faint.of("the trace differs (- before, + now)")));
    screen.lines(differences);
    let answers = inputs.len().saturating_sub(1);
    if let Some((input, failure)) = unfit.zip(misfit) {
        return Err(Failure::Unmet(format!(
            "replay stopped: answer {} of {answers}, `{}`, no longer fits: {failure}\nthe game stays as it was",
            done.len(),
            input.command
        )));
    }
    session.replace_game(pack, done)?;
    let verdict = if is_same {
        "the trace is the same"
    } else {
        "this is now the game, and `undo` brings back the old one"
    };
    screen.line(
        Tone::Good.of("replayed").plain(format!(" {}: {verdict}", counted(answers, "answer"))),
    );
    session.ask(session.game()?, screen);
    Ok(())
}
