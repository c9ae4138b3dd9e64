//! Styled text, and the one place where it is written out.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use cardwright_engine::text::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The width that is laid out for where there is no terminal to measure.
const USUAL_WIDTH: usize = 80;
/// No layout is narrower or wider than this.
const WIDTHS: (usize, usize) = (24, 500);

/// What a piece of text is, and so how it is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Notice,
    /// What belongs to the player in this seat.
    Seat(usize),
}

impl Tone {
    fn style(self) -> Style {
        use AnsiColor::{Blue, BrightBlue, BrightRed, Cyan, Green, Magenta, Red, Yellow};
        const SEATS: [AnsiColor; 8] =
            [Cyan, Magenta, Yellow, Green, BrightBlue, BrightRed, Blue, Red];
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Good => Green.on_default(),
            Self::Bad => Red.on_default(),
            Self::Notice => Yellow.on_default(),
            Self::Seat(seat) => SEATS[seat % SEATS.len()].on_default(),
        }
    }

    /// `words` in this tone.
    pub fn of(self, words: impl AsRef<str>) -> Text {
        Text::default().and(self, words)
    }
}

/// One line, or part of one. Nothing in it can steer a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<(Tone, String)>);

impl Text {
    pub fn and(mut self, tone: Tone, words: impl AsRef<str>) -> Self {
        if !words.as_ref().is_empty() {
            self.0.push((tone, printable(words.as_ref()).replace('\n', " ")));
        }
        self
    }

    pub fn plain(self, words: impl AsRef<str>) -> Self {
        self.and(Tone::Plain, words)
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, words)| words.width()).sum()
    }

    pub fn padded(self, width: usize) -> Self {
        let gap = width.saturating_sub(self.width());
        self.plain(" ".repeat(gap))
    }

    /// Without the padding at its end.
    pub fn trimmed(mut self) -> Self {
        while self.0.pop_if(|(_, run)| run.trim().is_empty()).is_some() {}
        self
    }

    /// No wider than `width`, with `…` for what is left off.
    pub fn cut(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut room = width.saturating_sub(1);
        let mut fits = |c: &char| {
            let left = room.checked_sub(c.width().unwrap_or(0));
            room = left.unwrap_or(0);
            left.is_some()
        };
        let runs = self
            .0
            .into_iter()
            .map(|(tone, run)| (tone, run.chars().take_while(&mut fits).collect()));
        Self(runs.collect()).plain("…")
    }

    /// Its words, each in its own tones.
    fn words(self) -> Vec<Self> {
        let mut words = vec![Self::default()];
        for (tone, run) in self.0 {
            for (index, word) in run.split(' ').enumerate() {
                let start =
                    if index == 0 { words.pop().unwrap_or_default() } else { Self::default() };
                words.push(start.and(tone, word));
            }
        }
        words
    }

    /// Like `wrapped`, but it keeps its indent, and the later lines hang under the first.
    fn folded(self, width: usize) -> Vec<Self> {
        let mut words = self.words();
        let spaces = words.iter().take_while(|word| word.width() == 0).count();
        words.retain(|word| word.width() > 0);
        let indent = spaces.min(width / 3);
        let lines = flow(words, " ", width - indent - 2).into_iter().enumerate();
        let indented = |(index, line): (usize, Self)| {
            let room = width.saturating_sub(line.width());
            Self::default().padded(room.min(indent + 2 * index.min(1))).then(line)
        };
        lines.map(indented).collect()
    }

    /// Broken between words into lines of at most `width`, as far as its words allow.
    pub fn wrapped(self, width: usize) -> Vec<Self> {
        if self.width() <= width { vec![self] } else { flow(self.words(), " ", width) }
    }
}

impl<S: AsRef<str>> From<S> for Text {
    fn from(words: S) -> Self {
        Tone::Plain.of(words)
    }
}

/// Puts as many whole items on each line as fit.
pub fn flow(items: impl IntoIterator<Item = Text>, separator: &str, width: usize) -> Vec<Text> {
    let mut lines: Vec<Text> = Vec::new();
    let reserve = separator.trim_end().width();
    for item in items {
        match lines.pop() {
            None => lines.push(item),
            Some(line) if line.width() + separator.width() + item.width() + reserve <= width => {
                lines.push(line.and(Tone::Faint, separator).then(item));
            }
            Some(line) => lines.extend([line.and(Tone::Faint, separator.trim_end()), item]),
        }
    }
    lines
}

/// Whether output is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Color {
    /// Plain text.
    #[default]
    Off,
    /// With the escape codes of a terminal.
    On,
}

impl Color {
    /// On for a terminal, unless `NO_COLOR` is set or `TERM` is `dumb`.
    pub fn of(stream: &impl IsTerminal) -> Self {
        let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if stream.is_terminal() && !declined && !dumb { Self::On } else { Self::Off }
    }
}

/// Where commands write. It remembers the first write that fails and drops the rest.
pub struct Screen<'a> {
    sink: &'a mut dyn Write,
    color: Color,
    /// The width of the terminal, if it is one.
    columns: Option<usize>,
    error: Option<io::Error>,
}

impl<'a> Screen<'a> {
    /// A screen that writes to `sink`.
    pub fn new(sink: &'a mut dyn Write, color: Color) -> Self {
        Self { sink, color, columns: None, error: None }
    }

    /// Lays out for a terminal of this many columns, and breaks longer lines between words.
    #[must_use]
    pub fn with_width(self, columns: usize) -> Self {
        Self { columns: Some(columns.clamp(WIDTHS.0, WIDTHS.1)), ..self }
    }

    /// [`Screen::with_width`] for the terminal that standard output is now, if it is one.
    #[doc(hidden)]
    #[must_use]
    pub fn fitted(self) -> Self {
        match terminal_size::terminal_size_of(io::stdout()) {
            Some((terminal_size::Width(columns), _)) => self.with_width(columns.into()),
            None => self,
        }
    }

    pub(crate) fn width(&self) -> usize {
        self.columns.unwrap_or(USUAL_WIDTH)
    }

    /// Flushes what has been written.
    ///
    /// # Errors
    /// The first write that failed since the last call.
    pub fn flush(&mut self) -> io::Result<()> {
        self.error.take().map_or_else(|| self.sink.flush(), Err)
    }

    /// What `write` writes, as a string.
    #[doc(hidden)]
    pub fn capture<T>(color: Color, write: impl FnOnce(&mut Screen) -> T) -> (String, T) {
        let mut bytes = Vec::new();
        let result = write(&mut Screen::new(&mut bytes, color));
        (String::from_utf8_lossy(&bytes).into_owned(), result)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.error.is_some()
    }

    /// Writes plain text, line by line.
    #[doc(hidden)]
    pub fn text(&mut self, text: &str) {
        text.lines().for_each(|line| self.line(line));
    }

    pub(crate) fn line(&mut self, text: impl Into<Text>) {
        match (text.into(), self.columns) {
            (text, Some(columns)) if text.width() > columns => {
                text.folded(columns).into_iter().for_each(|line| self.unbroken(line))
            }
            (text, _) => self.unbroken(text),
        }
    }

    fn unbroken(&mut self, text: Text) {
        let mut line = String::new();
        for (tone, words) in text.0 {
            let style = if self.color == Color::On && !words.trim().is_empty() {
                tone.style()
            } else {
                Style::new()
            };
            line += &format!("{style}{words}{style:#}");
        }
        if self.error.is_none() {
            self.error = self.sink.write_all(format!("{}\n", line.trim_end()).as_bytes()).err();
        }
    }

    pub(crate) fn lines(&mut self, lines: impl IntoIterator<Item = Text>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    /// Writes a value as one line of JSON, in ASCII so that it cannot steer a terminal either.
    pub(crate) fn json(&mut self, value: &impl serde::Serialize) {
        let mut line = String::new();
        for unit in serde_json::to_string(value).unwrap_or_default().encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => line.push(byte.into()),
                _ => line += &format!("\\u{unit:04x}"),
            }
        }
        self.unbroken(line.into());
    }

    /// Writes a message of several lines, the first after `lead`.
    pub(crate) fn message(&mut self, lead: Text, message: &str) {
        let mut lines = message.lines();
        self.line(lead.plain(lines.next().unwrap_or("")));
        lines.for_each(|line| self.line(line));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_coloured_only_when_asked_and_never_steers_the_terminal() {
        let write = |color| {
            Screen::capture(color, |screen| screen.line(Tone::Bad.of("a\u{1b}[2J").plain(" b  "))).0
        };
        assert_eq!(write(Color::Off), "a\\u{1b}[2J b\n");
        assert_eq!(write(Color::On), "\u{1b}[31ma\\u{1b}[2J\u{1b}[0m b\n");
    }

    #[test]
    fn wrapping_counts_columns_not_bytes() {
        let lines = Text::from("日本語 ééé ab").wrapped(10);
        assert_eq!(lines.iter().map(Text::width).collect::<Vec<_>>(), [10, 2]);
    }
}
