//! Finding the script line at which to stop.
//!
//! A line is known by its index among the statements that a command runs. So to go on from one, or
//! back, the command is given again from its start.

use cardwright_engine::{Game, Line, Passage, Tracker};

use super::breakpoints::describe;
use super::{Push, Stride, current_edition};
use crate::failure::Result;
use crate::session::{Applied, Session};

/// What set the game going last.
pub struct Origin {
    pub before: Game,
    /// `None` if it was put on the table stopped.
    pub line: Option<String>,
}

pub struct LineStop {
    pub index: usize,
    /// How long the trace is there.
    pub events: usize,
    pub breakpoint: Option<String>,
}

impl Origin {
    pub fn of(session: &Session) -> Result<Option<Self>> {
        let (table, inputs) = (session.table()?, session.inputs());
        let given =
            inputs.last().and_then(|it| Some((it.before.as_ref()?, Some(it.command.clone()))));
        let origin = given.or(table.opened_stopped.as_deref().map(|game| (game, None)));
        origin
            .map(|(before, line)| Ok(Self { before: current_edition(session, before)?, line }))
            .transpose()
    }

    pub fn push(&self, session: &Session) -> Push<'_> {
        Push::new(session, &self.before, self.line.as_deref())
    }
}

impl Push<'_> {
    /// Its statements, up to its end or its failure.
    fn passages(self, tracker: Tracker) -> Vec<Passage> {
        self.tracked(Some(&tracker), None).ok();
        tracker.passages()
    }

    /// The game just before the statement with this index.
    pub fn at_line(self, index: usize) -> Result<(Game, Option<Applied>)> {
        self.tracked(Some(&Tracker::new(Vec::new(), Some(index))), None)
    }

    /// It again as far as `game` has come, with its frames, and with the verbs that changed nothing.
    pub fn retrace(self, game: &Game) -> Option<(Game, Vec<(usize, Line)>)> {
        let tracker = Tracker::new(Vec::new(), game.passage());
        let is_at_event = game.is_stopped() && game.passage().is_none();
        if is_at_event && game.trace_length() <= self.before.trace_length() {
            return None;
        }
        let (again, _) =
            self.tracked(Some(&tracker), is_at_event.then(|| game.trace_length())).ok()?;
        Some((again, tracker.idle_steps(game.pack())))
    }
}

/// The index of the first of a push's statements that is yet to run in a game that it has led to.
fn position(passages: &[Passage], game: &Game) -> usize {
    match game.passage() {
        Some(index) => index,
        None if game.is_stopped() => passages.partition_point(|it| it.events < game.trace_length()),
        None => passages.len(),
    }
}

/// Whether a step from one statement, or from none, ends at another.
fn ends_at(stride: Stride, from: Option<&Passage>, other: &Passage) -> bool {
    let depth = from.map_or(usize::MAX, |from| from.depth);
    let is_shown = !other.is_background || from.is_some_and(|from| from.is_background);
    is_shown
        && match stride {
            Stride::Event => false,
            Stride::Into => other.starts_line,
            Stride::Over => other.starts_line && other.depth <= depth,
            Stride::Out => other.depth < depth,
        }
}

/// Where a step or a breakpoint stops a push, after the point where `held` stands in it.
pub fn next_stop(
    session: &Session,
    push: Push,
    held: Option<&Game>,
    stride: Option<Stride>,
) -> Option<LineStop> {
    let (points, lines): (Vec<_>, Vec<_>) = session.debugger.breakpoints.at_lines().unzip();
    if lines.is_empty() && stride.is_none() {
        return None;
    }
    let passages = push.passages(Tracker::new(lines, None));
    let from = held.and_then(Game::passage);
    let first = held.map_or(0, |game| position(&passages, game) + usize::from(from.is_some()));
    let is_stop = |(_, it): &(usize, &Passage)| {
        it.breakpoint.is_some()
            || stride
                .is_some_and(|stride| ends_at(stride, from.and_then(|from| passages.get(from)), it))
    };
    let (index, passage) = passages.iter().enumerate().skip(first).find(is_stop)?;
    let breakpoint = passage.breakpoint.as_ref().map(|(point, failure)| {
        let failure = failure.as_ref().map(|why| format!(", whose condition fails: {why}"));
        format!("{}{}", describe(points[*point]), failure.unwrap_or_default())
    });
    Some(LineStop { index, events: passage.events, breakpoint })
}

/// The statement that a step back from `game` comes to, within the same push.
pub fn previous_stop(push: Push, game: &Game, stride: Stride) -> Option<usize> {
    let passages = push.passages(Tracker::default());
    let from = game.passage().and_then(|index| passages.get(index));
    let earlier = passages.get(..position(&passages, game))?;
    earlier.iter().rposition(|other| ends_at(stride, from, other))
}
