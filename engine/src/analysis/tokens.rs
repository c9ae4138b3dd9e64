//! The words and strings of a script's text. The resolved form has no place for some of them.

use std::ops::Range;

use crate::kernel::rules::Site;
use crate::script::declare::Program;
use crate::script::language::mask_code;
use crate::text::{escape, is_word};

pub struct Token {
    pub site: Site,
    /// A word, or what is between a string's quotes, as it is written.
    pub text: String,
    pub is_string: bool,
}

pub struct Tokens<'a> {
    pub all: Vec<Token>,
    lines: Vec<&'a str>,
}

impl<'a> Tokens<'a> {
    /// Those of each file.
    pub fn of(program: &'a Program) -> Vec<Self> {
        program
            .sources
            .iter()
            .zip(0..)
            .map(|(source, file)| Self::in_file(file, &source.text))
            .collect()
    }

    fn in_file(file: u16, text: &'a str) -> Self {
        let mut chars: Vec<char> = text.chars().collect();
        let code = mask_code(&mut chars);
        let (mut all, mut at, mut line, mut line_start) = (Vec::new(), 0, 1u16, 0);
        while let Some(first) = code.get(at) {
            let site = Site { file, line, column: u16::try_from(at - line_start + 1).unwrap_or(0) };
            let mut end = at + 1;
            if *first == '\n' {
                (line, line_start) = (line.saturating_add(1), end);
            } else if *first == '"' {
                while chars.get(end).is_some_and(|c| !['"', '\n'].contains(c)) {
                    end += if chars[end] == '\\' && chars.get(end + 1).is_some_and(|c| *c != '\n') {
                        2
                    } else {
                        1
                    };
                }
                all.push(Token {
                    site,
                    text: chars[at + 1..end].iter().collect(),
                    is_string: true,
                });
            } else if is_word(*first) {
                end = at + code[at..].iter().take_while(|c| is_word(**c)).count();
                all.push(Token { site, text: code[at..end].iter().collect(), is_string: false });
            }
            at = end;
        }
        Self { all, lines: text.split('\n').collect() }
    }

    /// The tokens before a place, and the rest.
    pub fn split_at(&self, site: Site) -> (&[Token], &[Token]) {
        self.all.split_at(self.all.partition_point(|token| token.site < site))
    }

    /// The text of a line from a place on.
    pub fn rest_at(&self, site: Site) -> &'a str {
        let line = self.lines.get(usize::from(site.line).wrapping_sub(1)).copied().unwrap_or("");
        let start = line.char_indices().nth(usize::from(site.column).wrapping_sub(1));
        start.map_or("", |(start, _)| &line[start..])
    }

    /// The columns of some bytes of the word or string that is at a place, and whether it is a string.
    /// `None` if it is not written there as given.
    pub fn columns(
        &self,
        site: Site,
        token: &str,
        within: Range<usize>,
    ) -> Option<(Range<usize>, bool)> {
        let rest = self.rest_at(site);
        let quoted = rest.strip_prefix(['"', '`', '“', '„']);
        let escapes = rest.starts_with('"');
        let spelt = |text: &str| {
            if escapes { escape(text) } else { text.to_owned() }
        };
        let column = |end: usize| {
            usize::from(site.column)
                + usize::from(quoted.is_some())
                + spelt(&token[..end]).chars().count()
        };
        quoted
            .unwrap_or(rest)
            .starts_with(&spelt(token))
            .then(|| (column(within.start)..column(within.end), quoted.is_some()))
    }
}
