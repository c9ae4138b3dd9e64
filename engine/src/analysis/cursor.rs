//! What is open where the cursor is, told from the text alone, since that may not parse.

use crate::text::{closing_quote, is_word};

/// A call whose arguments are being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenCall {
    /// The function or method.
    pub name: String,
    /// Whether it follows a dot.
    pub is_method: bool,
    /// The index of the argument that the cursor is in.
    pub argument: usize,
    /// The word that its top-level statement starts with, such as `zone` or `minion`.
    pub head: String,
}

#[derive(Default)]
struct Level {
    closer: &'static str,
    /// Where its bracket is.
    at: usize,
    commas: usize,
    /// An `if` or its like is waiting for its block.
    lacks_block: bool,
    /// The parameters of a closure are being read, whose commas are none of the call's.
    in_bars: bool,
}

pub struct Cursor<'a> {
    text: &'a str,
    /// Where the top-level statement starts.
    pub statement: usize,
    /// The statement itself, and then each open bracket.
    levels: Vec<Level>,
    /// Where the text of the string starts that the cursor is in.
    pub string: Option<usize>,
    pub is_in_prose: bool,
}

/// Where each line starts that starts with a letter, as top-level statements do.
pub fn statement_starts(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let starts = text.match_indices('\n').map(|(at, _)| at + 1);
    starts.filter(|&at| text[at..].starts_with(char::is_alphabetic))
}

impl<'a> Cursor<'a> {
    /// It is at the end of `text`.
    pub fn after(text: &'a str) -> Self {
        let statement = statement_starts(text).next_back().unwrap_or(0);
        let mut cursor = Self {
            text,
            statement,
            levels: vec![Level::default()],
            string: None,
            is_in_prose: false,
        };
        let mut at = statement;
        while at < text.len() {
            at += cursor.read(at);
        }
        cursor
    }

    /// Takes the token that starts here, and gives its length.
    fn read(&mut self, at: usize) -> usize {
        let (rest, before) = (&self.text[at..], self.text[..at].trim_end());
        let Some((first, top)) = rest.chars().next().zip(self.levels.last_mut()) else {
            return rest.len();
        };
        let open = |closer| Level { closer, at, ..Level::default() };
        self.is_in_prose = top.closer == "`";
        let mut comment = |end: &str| {
            let found = rest[2..].find(end).map(|found| 2 + found + end.len());
            self.is_in_prose = found.is_none();
            found.unwrap_or(rest.len())
        };
        match first {
            '$' if top.closer == "`" && rest.starts_with("${") => {
                self.levels.push(open("}"));
                self.is_in_prose = false;
                return 2;
            }
            '`' if top.closer == "`" => self.is_in_prose = self.levels.pop().is_none(),
            _ if top.closer == "`" => {}
            '`' => (self.levels.push(open("`")), self.is_in_prose = true).1,
            '/' if rest.starts_with("//") => return comment("\n"),
            '/' if rest.starts_with("/*") => return comment("*/"),
            '"' => {
                let length = string_end(&rest[1..]);
                self.string = (length == rest.len() - 1).then_some(at + 1);
                return (length + 2).min(rest.len());
            }
            '\'' if rest.chars().nth(2) == Some('\'') => {
                return rest.chars().take(3).map(char::len_utf8).sum();
            }
            '(' => self.levels.push(open(")")),
            '[' => self.levels.push(open("]")),
            '{' => {
                top.lacks_block &= before.ends_with('#');
                self.levels.push(open("}"));
            }
            ')' | ']' | '}' => self.levels.truncate(self.levels.len().max(2) - 1),
            '|' => top.in_bars = !top.in_bars && before.ends_with(['(', ',', '[']),
            ',' if !top.in_bars => top.commas += 1,
            first if is_word(first) => {
                let word = &rest[..rest.find(|c| !is_word(c)).unwrap_or(rest.len())];
                top.lacks_block |= ["if", "while", "for", "switch"].contains(&word);
                return word.len();
            }
            _ => {}
        }
        first.len_utf8()
    }

    /// What would end the statement here.
    pub fn ending(&self) -> String {
        let close = |level: &Level| {
            format!("{}{}", if level.lacks_block { " {}" } else { "" }, level.closer)
        };
        self.levels.iter().rev().map(close).chain([";\n".to_owned()]).collect()
    }
}

/// Where a string's text ends: at its closing quote, or else with its line.
pub fn string_end(text: &str) -> usize {
    let line = text.split('\n').next().unwrap_or(text);
    closing_quote(line, &['"']).unwrap_or(line.len())
}

impl OpenCall {
    /// The innermost call that is open at the end of some script.
    pub fn at_end_of(text: &str) -> Option<Self> {
        let cursor = Cursor::after(text);
        let head = text[cursor.statement..].trim_start().split(|c| !is_word(c)).next()?;
        cursor.levels.iter().rev().filter(|level| level.closer == ")").find_map(|level| {
            let before = text[..level.at].trim_end_matches(is_word);
            let name = &text[before.len()..level.at];
            (!name.is_empty()).then(|| Self {
                name: name.to_owned(),
                is_method: before.trim_end().ends_with('.'),
                argument: level.commas,
                head: head.to_owned(),
            })
        })
    }
}
