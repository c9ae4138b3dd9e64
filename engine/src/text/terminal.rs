//! Text that is safe to show in a terminal.

/// `text` with whatever could steer a terminal written out as an escape. Line breaks stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => safe.push(c),
            '\t' => safe.push(' '),
            c if steers_terminal(c) => safe.extend(c.escape_default()),
            c => safe.push(c),
        }
    }
    safe
}

fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The part of a source line around `column` that fits a screen, and the column within it.
pub fn excerpt(line: &str, column: usize) -> (String, usize) {
    const REACH: usize = 100;
    let skipped = column.saturating_sub(REACH);
    let shown = line.chars().skip(skipped).take(2 * REACH);
    let shown: String = shown.map(|c| if steers_terminal(c) { ' ' } else { c }).collect();
    (shown.trim_end().to_owned(), (column - skipped).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_written_out() {
        assert_eq!(printable("a\u{1b}[2Jb\n"), "a\\u{1b}[2Jb\n");
    }
}
