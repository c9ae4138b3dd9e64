//! The names in a scenario file. Its expressions are put in a script of their own, its *shadow*, so
//! that the engine reads them as it reads any other.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use cardwright_engine::text::{closing_quote, is_word, unescape};
use cardwright_engine::{Analysis, NameKind, Pack};
use cardwright_repl::scenario::{Part, parts};

use crate::occurrence::{Occurrence, Spelling, Target, card_at, meaning};
use crate::text::Lines;

const AFTER_A_DOT: &[NameKind] = &[NameKind::Property, NameKind::Zone, NameKind::Keyword];
/// A shadow has so many lines for each: a function's heading, its expression and its end.
const SHADOW_LINES: usize = 3;

pub struct Scenarios<'a> {
    pub text: &'a str,
    pub pieces: Vec<Piece>,
}

pub struct Piece {
    pub part: Part,
    pub bytes: Range<usize>,
    /// Counted from 0, as is the line at which its scenario starts.
    pub line: usize,
    pub case: usize,
}

/// The line of a scenario file that a line of its shadow stands for. Both count from 1.
pub fn line_of(shadow_line: usize) -> usize {
    shadow_line.div_ceil(SHADOW_LINES)
}

/// The line of a shadow, from 1, that has the expression of a line that is counted from 0.
pub fn shadow_line(line: usize) -> usize {
    SHADOW_LINES * line + 2
}

impl<'a> Scenarios<'a> {
    pub fn read(pack: &Pack, text: &'a str) -> Self {
        let (mut pieces, mut case) = (Vec::new(), 0);
        for (line, (written, start)) in Lines::of(text).all().enumerate() {
            let parts = parts(pack, written);
            case = if parts.iter().any(|(_, part)| *part == Part::Title) { line } else { case };
            let piece = |(at, part): (Range<usize>, Part)| Piece {
                part,
                bytes: start + at.start..start + at.end,
                line,
                case,
            };
            pieces.extend(parts.into_iter().map(piece));
        }
        Self { text, pieces }
    }

    pub fn written(&self, piece: &Piece) -> &'a str {
        &self.text[piece.bytes.clone()]
    }

    /// Those of a piece's scenario.
    pub fn labels(&self, piece: &Piece) -> impl Iterator<Item = &'a str> {
        let first = self.pieces.partition_point(|it| it.case < piece.case);
        let same = self.pieces[first..].iter().take_while(|it| it.case == piece.case);
        same.filter(|it| it.part == Part::Label).map(|it| self.written(it))
    }

    /// Each expression keeps its columns, in a function whose parameters are the names that only the prompt has.
    pub fn shadow(&self, pack: &Pack) -> String {
        let (lines, mut shadow, mut written_lines) = (Lines::of(self.text), String::new(), 0);
        let zones: Vec<String> = pack.zones().iter().map(|zone| zone.replace(' ', "_")).collect();
        for piece in self.pieces.iter().filter(|it| it.part == Part::Expression) {
            let expression = self.written(piece);
            let mut names: Vec<&str> =
                variables(expression).map(|word| &expression[word]).collect();
            if piece.line < written_lines || names.contains(&"fn") {
                continue;
            }
            names.retain(|name| {
                let is_known = self.labels(piece).any(|label| label == *name)
                    || zones.iter().any(|zone| zone == name);
                (is_known || Analysis::PROMPT_NAMES.contains(name))
                    && !["me", "you", "foe", "game", "event"].contains(name)
            });
            names.sort_unstable();
            names.dedup();
            let indent = self.text[lines.line(piece.line).1..piece.bytes.start].chars().count();
            shadow += &"\n".repeat(SHADOW_LINES * (piece.line - written_lines));
            let (line, names) = (piece.line, names.join(", "));
            writeln!(shadow, "fn zz_line_{line}({names}) {{\n{:indent$}{expression}\n}}", "").ok();
            written_lines = line + 1;
        }
        shadow
    }

    /// All but those that the shadow has.
    pub fn occurrences(&self, analysis: &Analysis, file: &Path) -> Vec<Occurrence> {
        let mut found = Vec::new();
        for piece in &self.pieces {
            let (text, start) = (self.written(piece), piece.bytes.start);
            let label = |name: &str| {
                self.labels(piece)
                    .any(|it| it == name)
                    .then(|| Target::Label(name.to_owned(), file.to_owned(), piece.case))
            };
            let mut add = |target: Option<Target>, at: Range<usize>, spelling| {
                let occurrence =
                    |target| Occurrence::new(target, start + at.start..start + at.end, spelling);
                found.extend(target.map(|target| Occurrence {
                    declares: piece.part == Part::Label,
                    ..occurrence(target)
                }));
            };
            let (name, within, spelling) = unquoted(text);
            match piece.part {
                Part::Command => add(
                    Some(Target::Command(text.trim_start_matches(':').to_lowercase())),
                    within,
                    spelling,
                ),
                Part::Move => {
                    add(meaning(analysis, text, &[NameKind::Move]), within, Spelling::Identifier)
                }
                Part::Zone => add(meaning(analysis, &name, &[NameKind::Zone]), within, spelling),
                Part::Card => add(meaning(analysis, &name, &[NameKind::Card]), within, spelling),
                Part::Label => add(label(text), within, Spelling::Identifier),
                Part::Expression => variables(text).for_each(|at| {
                    let name = &text[at.clone()];
                    let is_called = text[at.end..].starts_with(['(', ':']);
                    let target = label(name).or_else(|| meaning(analysis, name, &[NameKind::Zone]));
                    add(target.filter(|_| !is_called), at, Spelling::Identifier);
                }),
                Part::References => references(analysis, text, &label, &mut add),
                _ => {}
            }
        }
        found
    }
}

/// A name that may be in quotes: itself, its bytes, and how it is written.
pub fn unquoted(text: &str) -> (String, Range<usize>, Spelling) {
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => (unescape(inner), 1..1 + inner.len(), Spelling::InString),
        None => (text.to_owned(), 0..text.len(), Spelling::Argument),
    }
}

/// The length of the string, with its quotes, that a text starts with.
fn string_length(text: &str) -> usize {
    closing_quote(&text[1..], &['"']).map_or(text.len(), |at| at + 2)
}

/// The words of an expression that are in no string, and follow no dot.
fn variables(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(|c| is_word(c) || c == '"')?;
            let rest = &text[start..];
            let is_string = rest.starts_with('"');
            at = start
                + if is_string {
                    string_length(rest)
                } else {
                    rest.find(|c| !is_word(c)).unwrap_or(rest.len())
                };
            if !is_string && (!text[..start].ends_with('.') || text[..start].ends_with("..")) {
                return Some(start..at);
            }
        }
    })
}

/// The labels, cards and parts of paths among a command's arguments.
fn references(
    analysis: &Analysis,
    text: &str,
    label: &dyn Fn(&str) -> Option<Target>,
    add: &mut dyn FnMut(Option<Target>, Range<usize>, Spelling),
) {
    let mut at = 0;
    while let Some(start) = text[at..].find(|c| is_word(c) || c == '"').map(|skipped| at + skipped)
    {
        let rest = &text[start..];
        if rest.starts_with('"') {
            at = start + string_length(rest);
            let (name, within, spelling) = unquoted(&text[start..at]);
            add(
                meaning(analysis, &name, &[NameKind::Card]),
                start + within.start..start + within.end,
                spelling,
            );
            continue;
        }
        let word = &rest[..rest.find(|c| !is_word(c)).unwrap_or(rest.len())];
        let (target, length, spelling) = match (label(word), card_at(analysis, rest)) {
            _ if text[..start].ends_with('.') => {
                (meaning(analysis, word, AFTER_A_DOT), word.len(), Spelling::Identifier)
            }
            (Some(label), _) => (Some(label), word.len(), Spelling::Identifier),
            (_, Some((card, length))) => (Some(card), length, Spelling::Argument),
            // The place of a `set` may be a property alone.
            _ => (meaning(analysis, text, &[NameKind::Property]), word.len(), Spelling::Identifier),
        };
        at = start + length;
        add(target, start..at, spelling);
    }
}
