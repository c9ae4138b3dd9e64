//! The trace as an indented tree.

use cardwright_engine::Line;

use super::{Text, Tone};

/// Deeper lines are indented no further, so that a long chain stays readable and small.
const DEEPEST: usize = 30;

pub fn line(line: &Line) -> Text {
    let tone = match (line.kind.as_str(), line.depth) {
        ("turn start", _) => Tone::Strong,
        ("death" | "dies", _) => Tone::Bad,
        ("idle", _) => Tone::Faint,
        _ => Tone::Plain,
    };
    Text::from("  ".repeat(line.depth.min(DEEPEST))).and(tone, &line.text)
}

pub fn lines(trace: &[Line]) -> impl Iterator<Item = Text> {
    trace.iter().map(line)
}
