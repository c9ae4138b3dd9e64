//! What playtesters note, each with the scenario that leads to its moment.

use std::io;

use cardwright_repl::Recording;
use serde::{Deserialize, Serialize};

use crate::store::Store;

/// A file for the host to download: its name and its text.
pub type File = (String, String);

#[derive(Serialize, Deserialize)]
pub struct Note {
    /// The seat, `host` or `spectator`.
    pub link: String,
    pub author: String,
    pub text: String,
    pub turn: u32,
    pub files: Vec<File>,
}

/// The scenario under a comment, and the save that it starts from if it needs one.
pub fn files(stem: &str, comment: &str, recording: Recording) -> Vec<File> {
    let comments = comment.lines().chain(recording.notes.iter().flat_map(|note| note.lines()));
    let head: String = comments.map(|line| format!("# {line}\n")).collect();
    [(format!("{stem}.scenario"), head + recording.scenario.as_str())]
        .into_iter()
        .chain(recording.start)
        .collect()
}

/// What somebody typed, with no control characters but line breaks.
pub fn plain(text: &str) -> String {
    let is_kept = |c: &char| *c == '\n' || !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}');
    text.trim().chars().filter(is_kept).collect()
}

pub fn file(table: u64) -> String {
    format!("{table}.notes")
}

pub fn read(store: &Store, table: u64) -> Vec<Note> {
    let text = store.read(&file(table)).unwrap_or_default();
    text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

pub fn write(store: &Store, table: u64, notes: &[Note]) -> io::Result<()> {
    let lines: Vec<String> = notes.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
    store.write(&file(table), &(lines.join("\n") + "\n"))
}
