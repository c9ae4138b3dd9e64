//! The debugger's output.

use cardwright_engine::{Explanation, Frame, Game, Line, Location};

use crate::render::{Screen, Text, Tone, trace};
use crate::session::{Audience, Session};

const INDENT: &str = "    ";
const MOST_CHANGES: usize = 24;
const DEEPEST: usize = 30;

pub fn place(location: Option<&Location>) -> Text {
    location.map(|at| Tone::Faint.of(format!("  {}:{}", at.file, at.line))).unwrap_or_default()
}

/// The last event of a game after `lead`, then the script line behind it.
pub fn last_event(session: &Session, game: &Game, lead: Text, screen: &mut Screen) {
    let number = game.trace_length();
    let Some(line) = game.trace(number.saturating_sub(1), None).pop() else { return };
    screen.line(
        lead.and(Tone::Notice, format!("#{number} "))
            .and(Tone::Strong, &line.text)
            .and(Tone::Faint, format!("  ({})", line.kind)),
    );
    let declared = || game.pack().card(line.by.as_ref()?).ok()?.location;
    // A snapshot must not depend on where a script is, or on its lines.
    let location =
        line.location.clone().or_else(declared).filter(|_| session.audience != Audience::Snapshot);
    let by = line.by.as_deref().unwrap_or("the rules");
    screen.line(Text::from(format!("{INDENT}by {by}")).then(place(location.as_ref())));
    screen.lines(location.as_ref().map(source));
}

fn source(at: &Location) -> Text {
    Tone::Faint.of(format!("{INDENT}{} | ", at.line)).plain(at.source.trim())
}

/// What a frame is, and where it stands.
pub fn frame(session: &Session, frame: &Frame, lead: Text, screen: &mut Screen) {
    let by = frame.by.as_deref().unwrap_or("the rules");
    let title = frame.function.as_ref().map_or(by.to_owned(), |name| format!("{name}(), for {by}"));
    let location = Some(&frame.location).filter(|_| session.audience != Audience::Snapshot);
    screen.line(lead.and(Tone::Strong, title).then(place(location)));
    screen.lines(location.map(source));
}

/// The line that is about to run, if the game has stopped at one.
pub fn script_line(session: &Session, game: &Game, screen: &mut Screen) {
    if let Some(innermost) = game.passage().and(game.frames().first()) {
        frame(session, innermost, Tone::Notice.of("in "), screen);
    }
}

/// Lines of the trace from the one at `from`, and in their places the verbs that changed nothing.
pub fn with_idle(lines: &[Line], from: usize, idle: &[(usize, Line)], screen: &mut Screen) {
    let mut told = 0;
    for (events, step) in idle {
        let due = events.saturating_sub(from).clamp(told, lines.len());
        screen.lines(trace::lines(&lines[told..due]));
        let by = step.by.as_ref().map(|by| format!(", in {by}")).unwrap_or_default();
        screen.line(trace::line(step).plain(by).then(place(step.location.as_ref())));
        told = due;
    }
    screen.lines(trace::lines(&lines[told..]));
}

pub fn changes(before: &Game, after: &Game, screen: &mut Screen) {
    let differences = after.differences_from(before);
    for change in differences.iter().take(MOST_CHANGES) {
        let subject = Text::from(format!("{INDENT}{}: {} ", change.subject, change.property));
        screen.line(
            subject.and(Tone::Bad, &change.before).plain(" -> ").and(Tone::Good, &change.after),
        );
    }
    let more = differences.len().saturating_sub(MOST_CHANGES);
    screen.lines((more > 0).then(|| Tone::Faint.of(format!("{INDENT}and {more} more"))));
}

pub fn explanation(lead: &str, explanation: &Explanation, screen: &mut Screen) {
    screen.line(Tone::Strong.of(format!("{lead}{}", explanation.heading)));
    for reason in &explanation.reasons {
        let indent = "  ".repeat(1 + reason.depth.min(DEEPEST));
        screen.line(Text::from(indent).plain(&reason.text).then(place(reason.location.as_ref())));
    }
}
