//! `break`: on a script line, a card, a kind of event, or an expression turning true.

use cardwright_engine::text::{fold, unquote};
use cardwright_engine::{Error, Output};

use crate::commands::Call;
use crate::failure::{Failure, Result};
use crate::render::{Screen, Text, Tone};
use crate::session::debugger::breakpoints::{Condition, describe};
use crate::session::debugger::open_game;
use crate::session::{HotSeat, Session};
use crate::syntax::first_word;

pub fn command(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let (word, rest) = first_word(call.text);
    let required = |what: &str| {
        if rest.is_empty() { Err(call.misuse(format!("{what} is missing"))) } else { Ok(rest) }
    };
    let condition = match word.to_lowercase().as_str() {
        "" | "list" if rest.is_empty() => {
            let all = &session.debugger.breakpoints.all;
            screen.lines(all.iter().map(|point| Text::from(describe(point))));
            screen.lines(all.is_empty().then(|| Text::from("there are no breakpoints")));
            return Ok(());
        }
        "delete" | "clear" | "off" => return delete(session, call, rest, screen),
        "card" => card(session, required("the card")?)?,
        "event" => event(session, required("the kind of event")?)?,
        "when" | "if" => expression(session, required("the expression")?, true, screen)?,
        "on" => guess(session, required("what to stop on")?, screen)?,
        _ => script_line(session, call).unwrap_or_else(|| guess(session, call.text, screen))?,
    };
    if session.hot_seat != HotSeat::Off {
        open_game(session)?;
    }
    let breakpoints = &mut session.debugger.breakpoints;
    if breakpoints.all.iter().all(|(_, known)| *known != condition) {
        breakpoints.made += 1;
        breakpoints.all.push((breakpoints.made, condition.clone()));
    }
    let point = breakpoints.all.iter().find(|(_, known)| *known == condition);
    screen.lines(point.map(|point| Tone::Faint.of(describe(point))));
    Ok(())
}

fn delete(session: &mut Session, call: &Call, which: &str, screen: &mut Screen) -> Result {
    let all = &mut session.debugger.breakpoints.all;
    let deleted: Vec<_> = match which.parse::<usize>() {
        Ok(number) => {
            let place = all.iter().position(|(known, _)| *known == number);
            vec![all.remove(place.ok_or_else(|| {
                Failure::malformed(format!("there is no breakpoint {number}; `break` lists them"))
            })?)]
        }
        Err(_) if which.is_empty() || which.eq_ignore_ascii_case("all") => std::mem::take(all),
        Err(_) => return Err(call.misuse(format!("`{which}` is not a breakpoint's number"))),
    };
    screen
        .lines(deleted.iter().map(|point| Tone::Faint.of(format!("deleted {}", describe(point)))));
    Ok(())
}

/// `FILE:LINE`, perhaps with `if` and a condition. `None` if it does not start like that.
fn script_line(session: &Session, call: &Call) -> Option<Result<Condition>> {
    let places = call.text.match_indices(':').map(|(at, _)| call.text.split_at(at));
    let (file, line, rest) = places.into_iter().find_map(|(file, rest)| {
        let (line, rest) = rest[1..].split_once(' ').unwrap_or((&rest[1..], ""));
        Some((file.trim_matches('"'), line.trim_end_matches('"').parse::<usize>().ok()?, rest))
    })?;
    if session.pack.card(unquote(call.text)).is_ok() || file.contains(['{', '=', '"']) {
        return None;
    }
    let condition = match first_word(rest.trim()) {
        ("", _) => None,
        ("if" | "when", condition) if !condition.is_empty() => Some(condition),
        _ => return Some(Err(call.misuse("only `if` and a condition may follow the line"))),
    };
    let file = if file.contains('.') { file.to_owned() } else { format!("{file}.rhai") };
    Some(
        session.pack.breakpoint(&file, line, condition).map(Condition::Line).map_err(Failure::from),
    )
}

/// A word that is both a kind of event and a card is the event if it is in lower case.
fn guess(session: &Session, text: &str, screen: &mut Screen) -> Result<Condition> {
    let is_lower_case = !text.contains(char::is_uppercase);
    match (event(session, text), card(session, text)) {
        (Ok(event), Err(_)) => Ok(event),
        (Ok(event), _) if is_lower_case => Ok(event),
        (_, Ok(card)) => Ok(card),
        _ if unquote(text).contains(['=', '<', '>', '(', '.', '!', '&', '|'])
            || text.contains(" in ") =>
        {
            expression(session, text, false, screen)
        }
        _ => {
            let (kinds, cards) = (session.pack.line_kinds(), session.pack.cards());
            let known = kinds.iter().copied().chain(cards.iter().map(|card| card.name.as_str()));
            Err(Failure::unknown(
                "card or event",
                unquote(text),
                known,
                &format!("the events are: {}", kinds.join(", ")),
            ))
        }
    }
}

fn card(session: &Session, text: &str) -> Result<Condition> {
    let is_reference = session.game().is_ok_and(|game| game.line_mentions(0, text).is_ok());
    match session.pack.card(unquote(text)) {
        // A label is a variable in expressions, and goes before a card of the same name.
        Ok(card)
            if !is_reference
                || text.starts_with('"')
                || session.game()?.evaluate(text).is_err() =>
        {
            Ok(Condition::Card(card.name))
        }
        Err(error) if !is_reference => Err(error.into()),
        _ => Ok(Condition::Reference(text.to_owned())),
    }
}

fn event(session: &Session, text: &str) -> Result<Condition> {
    let (kinds, wanted) = (session.pack.line_kinds(), fold(unquote(text)));
    match kinds.iter().find(|kind| fold(kind) == wanted) {
        Some(kind) => Ok(Condition::Event((*kind).to_owned())),
        None => Err(Failure::unknown(
            "event",
            unquote(text),
            kinds.iter().copied(),
            &format!("known: {}", kinds.join(", ")),
        )),
    }
}

/// One that fails now is likely a typo, but it may also speak of a card that is yet to come.
fn expression(
    session: &Session,
    text: &str,
    is_explicit: bool,
    screen: &mut Screen,
) -> Result<Condition> {
    let note = match session.game().map(|game| game.evaluate(text)) {
        Err(_) | Ok(Ok(Output::Bool(false))) => None,
        Ok(Ok(Output::Bool(true))) => {
            Some("it is true now, so it must turn false first".to_owned())
        }
        Ok(Ok(other)) => {
            return Err(Failure::malformed(format!("`{text}` is {other}, not true or false")));
        }
        Ok(Err(Error::Script(problem))) if is_explicit => {
            Some(format!("it counts as false while it fails: {}", problem.message))
        }
        Ok(Err(error)) => {
            return Err(Failure::malformed(format!(
                "{error}\nif it is to work later in the game, write `break when {text}`"
            )));
        }
    };
    screen.lines(note.map(|note| Tone::Notice.of("note: ").plain(note)));
    Ok(Condition::Expression(text.to_owned()))
}
