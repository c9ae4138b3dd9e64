//! Gets past a statement that does not parse or does not run, and remembers what it would have declared.

use rhai::ParseErrorType;
use rustc_hash::FxHashSet;

use super::parse::{explain_parse_error, parse};
use super::{Kind, Node, typography};
use crate::error::{Diagnostic, Problem};
use crate::kernel::rules::{Site, SourceFile};
use crate::text::{fold, is_word};

/// How many unindented lines one statement may have before its brackets are taken to be unbalanced.
const LONGEST_STATEMENT: usize = 200;

#[derive(Default)]
pub struct Losses {
    /// Why a top-level statement stopped, with where that statement is.
    pub failures: Vec<(Site, Diagnostic)>,
    pub has_syntax_errors: bool,
    has_lost_statements: bool,
    names: FxHashSet<String>,
}

impl Losses {
    pub fn any(&self) -> bool {
        self.has_syntax_errors || self.has_lost_statements
    }

    /// Whether this name may be unknown only because its declaration was lost.
    pub fn is_lost(&self, name: &str) -> bool {
        self.names.contains(&fold(name))
    }

    pub fn lose(&mut self, name: &str) {
        let name = fold(name);
        self.names.extend(name.split(' ').map(str::to_owned));
        self.names.insert(name);
    }

    pub fn lose_strings(&mut self, nodes: &[Node]) {
        for node in nodes {
            node.walk(&mut |node| match &node.kind {
                Kind::Str(text) => self.lose(text),
                Kind::Int(id) => self.lose(&id.to_string()),
                _ => {}
            });
        }
    }

    /// Notes whatever a statement that failed would have declared.
    pub fn lose_statement(&mut self, statement: &Node) {
        self.has_lost_statements = true;
        match &statement.kind {
            Kind::Method(name) => {
                if ["key", "id", "hooks"].contains(&name.as_str()) {
                    self.lose_strings(&statement.children[1..]);
                }
                self.lose_statement(&statement.children[0]);
            }
            Kind::Let { name, .. } => {
                self.lose(name);
                self.lose_statement(&statement.children[0]);
            }
            _ => self.lose_strings(std::slice::from_ref(statement)),
        }
    }

    /// Notes every string, number, key and declared name in text that does not parse.
    pub fn lose_text(&mut self, text: &str) {
        self.has_syntax_errors = true;
        text.split('"').for_each(|part| self.lose(part));
        text.split(|c| !is_word(c)).for_each(|word| self.lose(word));
    }
}

/// Reports each statement of a file that does not parse, and gives `text` with those blanked out.
pub fn blank_broken_statements(
    file: &SourceFile,
    text: &str,
    mistakes: &mut Vec<Diagnostic>,
    losses: &mut Losses,
) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let code = typography::mask_code(&mut chars);
    let starts = statement_starts(&code);
    let (mut index, mut missing_ends) = (0, Vec::new());
    while let Some(&Start { at, line, depth }) =
        starts.get(index).filter(|start| start.at < chars.len())
    {
        let mut later = starts.iter().enumerate().skip(index + 1).take(LONGEST_STATEMENT);
        let next =
            later.find(|(_, start)| start.depth <= depth).map_or(index + 1, |(next, _)| next);
        let end = starts.get(next).map_or(chars.len(), |start| start.at);
        index = next;
        let statement: String = chars[at..end].iter().collect();
        let last = (at..end).rfind(|&index| !code[index].is_whitespace()).unwrap_or(at);
        let locate = |last: usize| {
            let line_start =
                chars[..last].iter().rposition(|&c| c == '\n').map_or(0, |newline| newline + 1);
            file.locate(
                line + chars[at..last].iter().filter(|&&c| c == '\n').count(),
                last - line_start + 1,
            )
        };
        let locate_end = || locate(last);
        match parse(&statement) {
            Ok(_) if end < chars.len() && parse(&format!("{statement}\nnext")).is_err() => {
                let problem =
                    Problem::with_help("expecting `;` to end this statement", "add `;` after it");
                mistakes.push(Diagnostic::new(problem, Some(locate_end())));
                missing_ends.push(end);
                losses.has_syntax_errors = true;
            }
            Ok(_) => {}
            Err(error) => {
                let position = error.position();
                let found = position
                    .line()
                    .map(|offset| file.locate(line + offset - 1, position.position().unwrap_or(1)));
                let end_of_code = locate_end();
                let is_within = |found: &crate::Location| {
                    found.line <= end_of_code.line
                        && !matches!(error.err_type(), ParseErrorType::UnexpectedEOF)
                };
                let location = found.filter(is_within).unwrap_or(end_of_code);
                // Rhai only notices a bracket that is left open where the statement ends.
                let open =
                    unclosed(&code[at..end]).map(|open| (code[at + open], locate(at + open)));
                mistakes.push(
                    match (open.filter(|(_, open)| open.line < location.line), error.err_type()) {
                        (
                            Some((bracket, open)),
                            ParseErrorType::MissingToken(..) | ParseErrorType::UnexpectedEOF,
                        ) => {
                            let help = format!("close it by line {}", location.line);
                            Diagnostic::new(
                                Problem::with_help(
                                    format!("this `{bracket}` is never closed"),
                                    help,
                                ),
                                Some(open),
                            )
                        }
                        (_, error) => Diagnostic::new(explain_parse_error(error), Some(location)),
                    },
                );
                losses.lose_text(&statement);
                chars[at..end].iter_mut().filter(|c| **c != '\n').for_each(|c| *c = ' ');
            }
        }
    }
    // A statement is ended on the line before the next one starts, so that no column moves.
    for &end in missing_ends.iter().rev() {
        let line_start =
            chars[..end - 1].iter().rposition(|&c| c == '\n').map_or(0, |newline| newline + 1);
        let comment = (line_start..end - 1).find(|&at| {
            chars[at..].starts_with(&['/', '/']) && code[at..end].iter().all(|c| c.is_whitespace())
        });
        chars.insert(comment.unwrap_or(end - 1), ';');
    }
    chars.into_iter().collect()
}

/// The first bracket that is seen to be left open.
fn unclosed(code: &[char]) -> Option<usize> {
    let mut open: Vec<usize> = Vec::new();
    for (at, &c) in code.iter().enumerate() {
        match (c, open.last().map(|&last| code[last])) {
            ('(' | '[' | '{', _) => open.push(at),
            (')', Some('(')) | (']', Some('[')) | ('}', Some('{')) => open.truncate(open.len() - 1),
            (')' | ']' | '}', _) | (';', Some('(' | '[')) => break,
            _ => {}
        }
    }
    open.pop()
}

#[derive(Clone, Copy)]
struct Start {
    at: usize,
    line: usize,
    /// The brackets that are open there.
    depth: i32,
}

/// The lines that may start a statement: those that start with a word and are indented the least.
/// The end of the text counts as one.
fn statement_starts(code: &[char]) -> Vec<Start> {
    let (mut candidates, mut start) = (Vec::new(), Start { at: 0, line: 1, depth: 0 });
    for line in code.split_inclusive(|&c| c == '\n') {
        let indent = line.iter().take_while(|c| c.is_whitespace()).count();
        let word: String = line[indent..].iter().take_while(|c| c.is_alphabetic()).collect();
        if !word.is_empty() && !["else", "catch", "until"].contains(&word.as_str()) {
            candidates.push((indent, start));
        }
        let count = |brackets: &str| line.iter().filter(|&&c| brackets.contains(c)).count() as i32;
        start = Start {
            at: start.at + line.len(),
            line: start.line + 1,
            depth: start.depth + count("([{") - count(")]}"),
        };
    }
    let least = candidates.iter().map(|(indent, _)| *indent).min();
    let starts =
        candidates.into_iter().filter(|(indent, start)| Some(*indent) == least && start.at > 0);
    let first = Start { at: 0, line: 1, depth: 0 };
    [first].into_iter().chain(starts.map(|(_, start)| start)).chain([start]).collect()
}
