//! `why`, `why not` and `inspect`.

use cardwright_engine::{Error, Explanation, Game, Line, Probe};

use crate::commands::{self, Call};
use crate::failure::{Failure, Result};
use crate::render::{Screen, Text, Tone};
use crate::session::Session;
use crate::session::debugger::{Push, open_game, retrack, telling};
use crate::syntax::first_word;

/// How far back `why not REF triggers` looks.
const LATEST_COMMANDS: usize = 20;
const MOST_CHANGES: usize = 8;
/// In a longer command, a change is put down to the command and not to one of its events.
const MOST_EVENTS: usize = 300;

pub fn inspect(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    telling::explanation(
        "",
        &open_game(session)?.examine(call.required("the card or player")?)?,
        screen,
    );
    Ok(())
}

pub fn why(session: &mut Session, call: &Call, screen: &mut Screen) -> Result {
    let (word, rest) = first_word(call.required("what to explain")?);
    // A card's name may start with the word.
    if word.eq_ignore_ascii_case("not") && session.pack.card(call.text).is_err() {
        return if rest.is_empty() {
            Err(call.misuse("the command is missing"))
        } else {
            why_not(session, rest, screen)
        };
    }
    let game = open_game(session)?;
    // A card or a label may have that name too.
    match session.withheld.as_ref() {
        _ if !call.text.eq_ignore_ascii_case("error") => {}
        Some(error) => {
            screen.message(Tone::Strong.of("the last script error: "), &error.to_string());
            return Ok(());
        }
        None if game.why(call.text).is_err() => {
            return Err(Failure::refused("no script error has been cut short"));
        }
        None => {}
    }
    telling::explanation("", &game.why(call.text)?, screen);
    if let Some(probe) = game.probe(call.text) {
        let changes = latest_changes(session, &probe)?;
        screen.lines((!changes.is_empty()).then(|| Text::from("  latest changes")));
        screen.lines(changes);
    }
    Ok(())
}

fn why_not(session: &mut Session, line: &str, screen: &mut Screen) -> Result {
    let game = session.game()?;
    let attempt = commands::apply(&mut game.clone(), line);
    let is_command = !matches!(attempt, Err(Failure::Engine(Error::Malformed(_))));
    if let Some(answer) = about_a_card(session, line, is_command) {
        telling::explanation("", &answer?, screen);
        return Ok(());
    }
    match attempt {
        Ok(_) => screen.line(Tone::Good.of(format!("`{line}` is legal: nothing forbids it"))),
        Err(Failure::Engine(Error::Refused(reason))) => {
            match game.why_not(line).ok().flatten().filter(|_| open_game(session).is_ok()) {
                Some(explanation) => telling::explanation("refused: ", &explanation, screen),
                None => screen.message(Tone::Strong.of("refused: "), &reason),
            }
        }
        Err(failure) if open_game(session).is_err() => return Err(session.discreet(failure)),
        Err(failure) => return Err(failure),
    }
    Ok(())
}

/// `REF triggers`, `REF gets SOURCE`, `REF gets auras` or `REF.PROPERTY`. `None` if it is none of them.
fn about_a_card(session: &Session, line: &str, is_command: bool) -> Option<Result<Explanation>> {
    let starts_with_command = commands::names_something(&session.pack, first_word(line).0);
    let question =
        [" triggers", " trigger", " triggered"].iter().find_map(|end| line.strip_suffix(end));
    let (subject, source) = match (question, line.split_once(" gets ")) {
        (Some(reference), _) => (reference, None),
        (_, Some((subject, source))) => {
            (subject, Some(source).filter(|it| !["auras", "aura"].contains(it)))
        }
        _ if line.contains('.') && !is_command => (line, None),
        _ => return None,
    };
    let answer = open_game(session).and_then(|game| match question {
        Some(_) => {
            Ok(game.why_quiet(subject, |tracker| _ = retrack(session, LATEST_COMMANDS, tracker))?)
        }
        None => Ok(game.why_missed(subject, source)?),
    });
    (answer.is_ok() || !starts_with_command).then_some(answer)
}

/// Goes back through the game's commands, and then through the events of those that changed the value.
fn latest_changes(session: &Session, probe: &Probe) -> Result<Vec<Text>> {
    let (mut after, mut changes) = (session.game()?.clone(), Vec::new());
    for input in session.inputs().into_iter().rev() {
        // A clone, since reading the history's own games would make each of them large.
        let Some(before) = input.before.clone().filter(|_| changes.len() < MOST_CHANGES) else {
            break;
        };
        session.heed_interrupt()?;
        let (Some(old), Some(new)) = (probe.read(&before), probe.read(&after)) else { break };
        if old != new {
            let found = changes_within(
                Push::new(session, &before, Some(&input.command)),
                &after,
                probe,
                old,
                &new,
            );
            changes.extend(found.into_iter().rev());
        }
        after = before;
    }
    changes.truncate(MOST_CHANGES);
    changes.reverse();
    Ok(changes)
}

fn changes_within(
    push: Push,
    after: &Game,
    probe: &Probe,
    mut value: String,
    last: &str,
) -> Vec<Text> {
    let command = push.line.unwrap_or_default();
    let change =
        |old: &str, new: &str| Text::from(format!("    {old} -> {new}")).padded(16).plain(" ");
    let events = push.before.trace_length() + 1..=after.trace_length();
    let mut changes = Vec::new();
    for event in events.clone().filter(|_| events.clone().count() <= MOST_EVENTS) {
        let Some(moment) = push.moment(event) else { break };
        if let Some(new) = probe.read(&moment).filter(|new| *new != value)
            && let Some(Line { text, by, location, .. }) = moment.trace(event - 1, None).pop()
        {
            let by = by
                .filter(|by| !text.contains(by))
                .map(|by| format!(", by {by}"))
                .unwrap_or_default();
            changes.push(
                change(&value, &new)
                    .plain(format!("#{event} {text}{by}"))
                    .then(telling::place(location.as_ref())),
            );
            value = new;
        }
    }
    changes.extend((value != last).then(|| change(&value, last).plain(format!("`{command}`"))));
    changes
}
