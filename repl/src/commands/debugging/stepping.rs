//! `step`, `next`, `into`, `out`, `back` and `continue`.

use crate::commands::{self, Call};
use crate::failure::Result;
use crate::render::{Screen, Tone};
use crate::session::Session;
use crate::session::debugger::lines::{Origin, previous_stop};
use crate::session::debugger::stepping::{give, go_on, tell_position};
use crate::session::debugger::{Stride, open_game, telling};
use crate::syntax::first_word;

pub fn step(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let (word, rest) = first_word(call.text);
    match by_line(word).filter(|_| !commands::has_move(&session.pack, word)) {
        Some(stride) => forward(session, &Call { text: rest, ..*call }, stride, screen),
        None => forward(session, call, Stride::Event, screen),
    }
}

pub fn next(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    forward(session, call, Stride::Over, screen)
}

pub fn into(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    forward(session, call, Stride::Into, screen)
}

pub fn out(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    forward(session, call, Stride::Out, screen)
}

fn by_line(word: &str) -> Option<Stride> {
    match word.to_lowercase().as_str() {
        "into" | "line" => Some(Stride::Into),
        "next" | "over" => Some(Stride::Over),
        "out" => Some(Stride::Out),
        _ => None,
    }
}

fn forward(session: &mut Session, call: &Call, stride: Stride, screen: &mut Screen) -> Result {
    const MOST_STEPS: usize = 10_000;
    open_game(session)?;
    let count = match call.text.parse::<usize>() {
        _ if call.text.is_empty() => 1,
        Ok(count @ 1..=MOST_STEPS) => count,
        Ok(_) => return Err(call.misuse(format!("the number of steps is from 1 to {MOST_STEPS}"))),
        Err(_) => {
            let was_stepping = session.debugger.stepping.replace(stride);
            return give(session, call.text, screen)
                .inspect_err(|_| session.debugger.stepping = was_stepping);
        }
    };
    let mut begin = Some(call.command.name());
    for done in 0..count {
        session.heed_interrupt()?;
        if go_on(session, Some(stride), &mut begin, screen)?.is_some() {
            continue;
        }
        if session.awaits_bot() {
            begin.take().into_iter().for_each(|typed| session.begin_step(typed));
            session.debugger.stepping = Some(stride);
            if !session.let_bots_play(screen)? {
                tell_position(session, screen)?;
            }
            continue;
        }
        if session.game()?.outcome().is_some() {
            screen.line(Tone::Faint.of("the game is over; `back` goes through it again"));
        } else if session.game()?.is_mid_effect() {
            session.debugger.stepping = Some(stride);
            screen.line(Tone::Faint.of("a question is pending; stepping goes on after `pick`"));
        } else if done == 0 {
            session.debugger.stepping = Some(stride);
            let unit = if stride == Stride::Event { "event" } else { "line" };
            screen.line(Tone::Faint.of(format!("nothing is under way, so the next command will stop at its first {unit}; `continue` cancels that")));
        }
        break;
    }
    Ok(())
}

pub fn continue_on(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    call.without_arguments()?;
    let table = session.table()?;
    if table.game.waiting().is_some() && table.ahead.is_empty() {
        session.debugger.stepping = None;
        return give(session, commands::GO_ON, screen);
    }
    session.debugger.stepping = None;
    let mut begin = Some("continue");
    while let Some(is_held) = go_on(session, None, &mut begin, screen)? {
        if is_held {
            return Ok(());
        }
        session.heed_interrupt()?;
    }
    if begin.is_some() && !session.awaits_bot() {
        screen.line(Tone::Faint.of("the game is not stopped"));
        return tell_position(session, screen);
    }
    begin.into_iter().for_each(|typed| session.begin_step(typed));
    let from = session.game()?.trace_length();
    session.open(from, screen)
}

pub fn back(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    open_game(session)?;
    let (stride, text) = match first_word(call.text) {
        (word, rest) if by_line(word).is_some() => (by_line(word), rest),
        _ => (None, call.text),
    };
    let count = match text.parse::<usize>() {
        _ if text.is_empty() => 1,
        Ok(count @ 1..) => count,
        _ => return Err(call.misuse(format!("`{text}` is not a number of events"))),
    };
    session.debugger.stepping = None;
    for done in 0..count {
        session.heed_interrupt()?;
        let (table, origin) = (session.table()?, Origin::of(session)?);
        let (now, mut ahead) = (table.game.clone(), table.ahead.clone());
        let within = origin.as_ref().and_then(|origin| {
            let push = origin.push(session);
            match stride {
                Some(stride) => Some(push.at_line(previous_stop(push, &now, stride)?).ok()?.0),
                None => {
                    let event = now.trace_length().saturating_sub(1);
                    (event > origin.before.trace_length()).then(|| push.moment(event))?
                }
            }
        });
        let (game, left) = match (within, origin) {
            (Some(game), _) => (game, None),
            (None, Some(Origin { before, line: Some(command) })) => (before, Some(command)),
            _ => {
                screen.line(Tone::Faint.of("this is where the game was started or loaded"));
                break;
            }
        };
        if stride.is_none() && now.trace_length() > game.trace_length() {
            telling::last_event(session, &now, Tone::Faint.of("undone "), screen);
        }
        telling::changes(&now, &game, screen);
        match &left {
            Some(command) => {
                screen.line(Tone::Faint.of(format!("now before `{command}`")));
                ahead.push_front_mut(command.clone());
            }
            None if stride.is_some() => telling::script_line(session, &game, screen),
            None => {
                let event = game.trace_length();
                let last =
                    game.trace(event - 1, None).pop().map(|line| line.text).unwrap_or_default();
                screen.line(Tone::Faint.of(format!("now after #{event} {last}")));
            }
        }
        if done == 0 {
            session.begin_step("back");
        }
        session.reposition(game, ahead, left.is_some().into());
    }
    Ok(())
}
