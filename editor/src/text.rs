//! Places in a text. The protocol counts UTF-16 units, the engine characters, and Rust bytes.

use std::ops::Range as Span;

use lsp_types::{Position, Range};

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        Self { text, starts: starts.collect() }
    }

    /// A line without its end, counted from 0, and the byte at which it starts.
    pub fn line(&self, line: usize) -> (&'a str, usize) {
        let start = self.starts.get(line).copied().unwrap_or(self.text.len());
        let text = self.text[start..].split('\n').next().unwrap_or("");
        (text.strip_suffix('\r').unwrap_or(text), start)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'a str, usize)> {
        (0..self.starts.len()).map(|line| self.line(line))
    }

    /// A position past the end of its line, or inside a character, means the next place that there is.
    pub fn offset(&self, position: Position) -> usize {
        let ((line, start), mut units) = (self.line(position.line as usize), 0);
        let is_reached = |c: char| {
            let before = units;
            units += c.len_utf16();
            before >= position.character as usize
        };
        start + line.find(is_reached).unwrap_or(line.len())
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = self.text.get(self.starts[line]..offset).unwrap_or("");
        Position::new(line as u32, before.encode_utf16().count() as u32)
    }

    pub fn range(&self, bytes: &Span<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// The bytes of some columns of a line, all counted from 1 as the engine does.
    pub fn bytes(&self, line: usize, columns: &Span<usize>) -> Span<usize> {
        let (whole, start) = self.line(line.saturating_sub(1));
        let text = if line == 1 { whole.trim_start_matches('\u{feff}') } else { whole };
        let byte = |column: usize| {
            let within = text.char_indices().nth(column.saturating_sub(1));
            start + whole.len() - text.len() + within.map_or(text.len(), |(at, _)| at)
        };
        byte(columns.start)..byte(columns.end)
    }

    /// The bytes of a line without its outer space, counted from 1.
    pub fn trimmed(&self, line: usize) -> Span<usize> {
        let (text, start) = self.line(line.saturating_sub(1));
        let first = start + text.len() - text.trim_start().len();
        first..first + text.trim().len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_counting_finds_the_same_place() {
        let text = "\u{feff}é😀x\r\nb";
        let (lines, x) = (Lines::of(text), text.find('x').unwrap());
        assert_eq!(lines.position(x), Position::new(0, 4));
        assert_eq!(lines.offset(Position::new(0, 4)), x);
        assert_eq!(lines.offset(Position::new(0, 3)), x, "inside the emoji");
        assert_eq!(lines.offset(Position::new(0, 99)), x + 1);
        assert_eq!(lines.offset(Position::new(9, 0)), text.len());
        assert_eq!(lines.bytes(1, &(3..4)), x..x + 1);
    }
}
