//! Stopping the commands of people and bots.
//!
//! Nothing is suspended or reversed: to stand at an event or a line, the command that led there is given
//! again to the game from before it, with a stop at that point.

use cardwright_engine::{Error, Game, Line};

use super::lines::{self, Origin};
use super::{Push, Stride, telling};
use crate::failure::{Failure, Result};
use crate::render::{Screen, Text, Tone};
use crate::session::{Applied, Audience, HotSeat, Session};

/// Where a push has come to.
pub struct Landing {
    pub game: Game,
    applied: Option<Applied>,
    pub stop: Option<Stop>,
}

/// Why the debugger holds a game, and what it was just before.
pub struct Stop {
    cause: Cause,
    previous: Game,
    /// The verbs on the way that changed nothing.
    idle: Vec<(usize, Line)>,
}

enum Cause {
    Step(Stride),
    Breakpoint(String),
}

/// Runs a push as far as stepping and the breakpoints let it.
fn run(session: &Session, push: Push, stride: Option<Stride>) -> Result<Landing> {
    if session.hot_seat != HotSeat::Off || push.line.is_some() && push.before.is_stopped() {
        return push.run(None).map(|(game, applied)| Landing { game, applied, stop: None });
    }
    let held = push.line.is_none().then_some(push.before);
    let origin = if held.is_some() { Origin::of(session)? } else { None };
    let whole = origin.as_ref().map_or(push, |origin| origin.push(session));
    let mut landing = match stride {
        Some(Stride::Event) => to_next_event(push)?,
        _ => to_next_stop(session, (push, whole), stride)?,
    };
    // A snapshot holds what it did before these were told.
    if let Some(stop) = landing.stop.as_mut().filter(|_| session.audience != Audience::Snapshot) {
        let idle_by = |game| whole.retrace(game).map(|(_, idle)| idle).unwrap_or_default();
        let told = held.map_or(0, |held| idle_by(held).len());
        stop.idle = idle_by(&landing.game).into_iter().skip(told).collect();
    }
    Ok(landing)
}

fn stop(cause: Cause, previous: &Game) -> Stop {
    Stop { cause, previous: previous.clone(), idle: Vec::new() }
}

fn to_next_event(push: Push) -> Result<Landing> {
    let from = push.before.trace_length();
    let (mut game, applied) = push.run(Some(from + 1))?;
    // After a command's last event there is nothing left to stop for.
    let mut finished = game.clone();
    if finished.resume().is_ok() && finished.trace_length() == game.trace_length() {
        game = finished;
    }
    let has_moved = game.trace_length() > from || push.line.is_none();
    let stop = has_moved.then(|| stop(Cause::Step(Stride::Event), push.before));
    Ok(Landing { game, applied, stop })
}

/// `whole` is the push from the start of its command.
fn to_next_stop(
    session: &Session,
    (push, whole): (Push, Push),
    stride: Option<Stride>,
) -> Result<Landing> {
    let (from, end) = (push.before.trace_length(), push.run(None));
    let hit = match &end {
        Ok((game, _)) => session.debugger.breakpoints.first_hit(push, Some(game), session)?,
        Err(Failure::Engine(Error::Script(_))) => {
            session.debugger.breakpoints.first_hit(push, None, session)?
        }
        Err(failure) => return Err(failure.clone()),
    };
    let at_line =
        lines::next_stop(session, whole, push.line.is_none().then_some(push.before), stride);
    let is_first = |line: &lines::LineStop| {
        hit.as_ref().and_then(|hit| hit.event).is_none_or(|event| line.events < event)
    };
    if let Some(line) = at_line.filter(is_first) {
        let cause =
            line.breakpoint.map_or(Cause::Step(stride.unwrap_or(Stride::Into)), Cause::Breakpoint);
        let (game, applied) = whole.at_line(line.index)?;
        return Ok(Landing { game, applied, stop: Some(stop(cause, push.before)) });
    }
    let Some(hit) = hit else {
        let stop = stride.map(|stride| stop(Cause::Step(stride), push.before));
        return end.map(|(game, applied)| Landing { game, applied, stop });
    };
    let (game, applied) = if hit.event.is_some() { push.run(hit.event)? } else { end? };
    let earlier =
        hit.event.filter(|&event| event > from + 1).and_then(|event| push.moment(event - 1));
    let stop = stop(Cause::Breakpoint(hit.description), earlier.as_ref().unwrap_or(push.before));
    Ok(Landing { game, applied, stop: Some(stop) })
}

/// A bot's command again, now under the debugger's eye.
pub fn watch_bot(session: &Session, command: &str) -> Result<Landing> {
    run(session, Push::new(session, session.game()?, Some(command)), session.debugger.stepping)
}

/// Tells what led to a stop from line `from` of the trace on, and what the game then waits for.
pub fn report(session: &mut Session, from: usize, stop: &Stop, screen: &mut Screen) -> Result {
    let game = session.game()?;
    let is_at_event = game.trace_length() > from
        && game.passage().is_none()
        && (game.is_stopped() || matches!(stop.cause, Cause::Step(Stride::Event)));
    let mut lines = game.trace(from, None);
    lines.truncate(lines.len() - usize::from(is_at_event));
    let (earlier, later) =
        stop.idle.split_at(stop.idle.partition_point(|it| it.0 <= from + lines.len()));
    telling::with_idle(&lines, from, earlier, screen);
    if let Cause::Breakpoint(breakpoint) = &stop.cause {
        screen.line(Tone::Notice.of(format!("stopped at {breakpoint}")));
    }
    if is_at_event {
        telling::last_event(session, game, Text::default(), screen);
    }
    telling::changes(&stop.previous, game, screen);
    telling::with_idle(&[], from, later, screen);
    telling::script_line(session, game, screen);
    session.warn(screen);
    tell_position(session, screen)?;
    // A question in the middle of an effect does not end the stepping through it.
    let game = session.game()?;
    session.debugger.stepping = match stop.cause {
        Cause::Step(stride) if game.is_mid_effect() && !game.is_stopped() => Some(stride),
        _ => None,
    };
    Ok(())
}

pub fn tell_position(session: &Session, screen: &mut Screen) -> Result {
    let game = session.game()?;
    if game.is_stopped() {
        return Ok(());
    }
    if !game.is_mid_effect() && game.outcome().is_none() {
        screen.line(Tone::Faint.of(format!("{} is to move", game.player_name(game.focused()))));
    }
    if !session.awaits_bot() {
        session.ask(game, screen);
    }
    Ok(())
}

/// Gives the game a line that is typed while the debugger is watching, or holds it.
pub fn give(session: &mut Session, line: &str, screen: &mut Screen) -> Result {
    let (before, stride) = (session.game()?, session.debugger.stepping);
    let (from, was_stopped) = (before.trace_length(), before.is_stopped());
    let Landing { game, applied, stop } =
        run(session, Push::new(session, before, Some(line)), stride)?;
    let Some(Applied { command, value, changed }) = applied else { return Ok(()) };
    if changed && was_stopped {
        return Err(Failure::refused("the game is stopped inside an effect; continue it first"));
    }
    let mut result = Ok(());
    if changed {
        session.begin_step(&command);
        session.advance(command, game);
        result = match &stop {
            Some(stop) => report(session, from, stop, screen),
            None => session.carry_on(from, screen),
        };
    }
    // An expression that is stopped halfway has no value yet.
    let value =
        value.filter(|_| session.game().is_ok_and(|game| was_stopped || !game.is_stopped()));
    value.iter().for_each(|value| screen.message(Text::default(), value));
    result
}

/// Goes on from a stop, or else with the next command that `back` took back. Says whether the debugger
/// then holds the game; `None` if there was nothing to go on with. `begin` names the step of `undo`
/// that is yet to be begun.
pub fn go_on(
    session: &mut Session,
    stride: Option<Stride>,
    begin: &mut Option<&str>,
    screen: &mut Screen,
) -> Result<Option<bool>> {
    let table = session.table()?;
    let (before, mut ahead) = (table.game.clone(), table.ahead.clone());
    let line = ahead.first().filter(|_| !before.is_stopped()).cloned();
    if line.is_some() {
        ahead.drop_first_mut();
    }
    if line.is_none() && !before.is_stopped() {
        return Ok(None);
    }
    let Landing { game, stop, .. } =
        run(session, Push::new(session, &before, line.as_deref()), stride)?;
    begin.take().into_iter().for_each(|typed| session.begin_step(typed));
    if let Some(line) = line {
        screen.line(Tone::Faint.of(format!("> {line}")));
        session.advance(line, game.clone());
    }
    session.reposition(game, ahead, 0);
    let stop = stop.or_else(|| stride.map(|stride| self::stop(Cause::Step(stride), &before)));
    match &stop {
        Some(stop) => report(session, before.trace_length(), stop, screen)?,
        None => session.tell(before.trace_length(), screen),
    }
    Ok(Some(stop.is_some()))
}
