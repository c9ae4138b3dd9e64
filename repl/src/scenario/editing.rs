//! What an editor needs to know of a scenario's lines.

use std::ops::Range;
use std::path::Path;

use cardwright_engine::Pack;

use super::Runner;
use crate::commands::completion::complete;
use crate::commands::input::{Addition, assignment};
use crate::commands::{self, COMMANDS, Command, is_call_of};
use crate::render::{Color, Screen};
use crate::syntax::{clean, first_word, split_at_after, without_comment, words};

/// What a stretch of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The name of a command.
    Command,
    /// The name of a move, or a word that is no command.
    Move,
    /// Rhai.
    Expression,
    /// The zone of an `add`.
    Zone,
    /// The card of an `add` or of `card`.
    Card,
    /// A label that is being given.
    Label,
    /// Arguments, among which may be cards, labels and paths.
    References,
    /// A scenario's name.
    Title,
}

/// Each command's name, usage and help.
pub fn commands() -> impl Iterator<Item = [&'static str; 3]> {
    COMMANDS.iter().map(|command| [command.name(), command.usage, command.help])
}

/// The parts of a line, by their bytes.
pub fn parts(pack: &Pack, line: &str) -> Vec<(Range<usize>, Part)> {
    let mut found = Vec::new();
    divide(pack, without_comment(line).trim_start_matches('\u{feff}'), &mut found);
    let place = |(text, part): (&str, Part)| {
        let start = text.as_ptr().addr() - line.as_ptr().addr();
        (start..start + text.len(), part)
    };
    found.into_iter().map(place).collect()
}

fn divide<'a>(pack: &Pack, line: &'a str, found: &mut Vec<(&'a str, Part)>) {
    const MOST_PARTS: usize = 20;
    let line = line.trim_start();
    let name = first_word(line).0.split(char::is_whitespace).next().unwrap_or(line);
    let rest = line[name.len()..].trim_start();
    let is_move = commands::has_move(pack, name);
    let Some(command) = Command::named(name).filter(|_| !is_move) else {
        let name = name.split("->").next().unwrap_or(name);
        let is_word =
            !name.is_empty() && !name.starts_with(|c: char| c.is_ascii_digit() || c == '"');
        found.extend(is_word.then_some((name, Part::Move)));
        return found.push((&line[name.len()..], Part::References));
    };
    found.push((name, Part::Command));
    let words = words(rest).unwrap_or_default();
    match (command.name(), &words[..]) {
        _ if found.len() > MOST_PARTS => {}
        ("scenario", _) => found.push((rest, Part::Title)),
        ("expect" | "eval", _) => found.push((rest, Part::Expression)),
        ("set", _) => match assignment(rest) {
            Some((place, value)) => {
                found.extend([(place, Part::References), (value, Part::Expression)])
            }
            None => found.push((rest, Part::References)),
        },
        ("odds", _) => {
            let (expression, command) = split_at_after(rest).unwrap_or((rest, &rest[rest.len()..]));
            found.push((expression, Part::Expression));
            divide(pack, command, found);
        }
        ("reject", _) => divide(pack, rest, found),
        ("step" | "next" | "into", [first, ..]) if commands::names_something(pack, first) => {
            divide(pack, rest, found)
        }
        ("as", [player, ..]) => divide(pack, &rest[player.len()..], found),
        ("card", _) => found.push((rest.trim_end(), Part::Card)),
        ("add", [_, zone, first, ..]) => {
            let Some(addition) = Addition::read(&words) else { return };
            let start = first.as_ptr().addr() - rest.as_ptr().addr();
            let is_plain = rest[start..].starts_with(&addition.card);
            found.push((zone, Part::Zone));
            found.push(if is_plain {
                (&rest[start..][..addition.card.len()], Part::Card)
            } else {
                (&rest[start..], Part::References)
            });
            found.extend(addition.label.map(|label| (label, Part::Label)));
        }
        ("pick" | "why" | "inspect" | "break" | "show", _) => found.push((rest, Part::References)),
        _ => {}
    }
}

impl Runner {
    /// What Tab would offer at the end of this start of a file, and the byte of its last line from which
    /// each replaces it. The earlier lines of that scenario are run first, but no bot plays.
    #[doc(hidden)]
    pub fn completions(&self, file: &Path, text: &str) -> (usize, Vec<String>) {
        let (earlier, line) = text.rsplit_once('\n').unwrap_or(("", text));
        let earlier: Vec<String> = earlier.lines().map(clean).collect();
        let first = earlier.iter().rposition(|line| is_call_of("scenario", line)).unwrap_or(0);
        let mut session = self.session(file);
        for line in earlier[first..]
            .iter()
            .filter(|it| !["bot", "hint", "odds"].iter().any(|name| is_call_of(name, it)))
        {
            Screen::capture(Color::Off, |screen| session.execute(line, screen)).1.ok();
        }
        let completion = complete(&session, line);
        (completion.start, completion.candidates)
    }
}
