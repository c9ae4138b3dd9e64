//! Results go to standard output and diagnostics to standard error. Unlike `println!`, neither
//! panics on a closed pipe.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use cardwright_engine::text::printable;
use serde::Serialize;

use super::Result;
use cardwright_repl::{Color, Screen};

/// Prints text that is safe for a terminal, as it is.
pub fn print(text: impl Display) -> Result {
    let mut stdout = io::stdout().lock();
    write!(stdout, "{text}")?;
    Ok(stdout.flush()?)
}

/// Prints lines of text. In a terminal, those that are too long are broken between words.
pub fn fitted(text: &str) -> Result {
    let mut stdout = io::stdout().lock();
    let mut screen = Screen::new(&mut stdout, Color::Off).fitted();
    screen.text(text);
    Ok(screen.flush()?)
}

/// Prints a line, with whatever could steer a terminal written out.
pub fn line(text: impl Display) -> Result {
    print(printable(&text.to_string()) + "\n")
}

/// Prints a value as indented JSON.
pub fn json(value: &impl Serialize) -> Result {
    let mut safe = String::new();
    // JSON lets some control characters through, which only ever stand inside its strings.
    for c in serde_json::to_string_pretty(value)?.chars() {
        if c < '\u{7f}' || printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            safe.push(c);
        } else {
            write!(safe, "\\u{:04x}", u32::from(c))?;
        }
    }
    print(safe + "\n")
}

/// Writes a line to standard error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// Mentions what a pack's results might rest on by mistake.
pub fn warnings(pack: &cardwright_engine::Pack) {
    pack.warnings().iter().for_each(|warning| note(format_args!("warning: {warning}")));
}
