//! Words and layout for what the engine returns.

pub mod card;
pub mod decision;
pub mod diff;
mod grid;
pub mod table;
mod text;
pub mod trace;
mod zone;

pub use text::{Color, Screen, Text, Tone, flow};

/// Puts `label` before the first of `lines` and indents the rest to match.
pub fn hanging(label: Text, indent: usize, lines: Vec<Text>) -> Vec<Text> {
    let mut label = Some(label);
    lines
        .into_iter()
        .map(|line| label.take().unwrap_or_default().padded(indent).then(line))
        .collect()
}

/// Lays items out down as many columns as fit in `width`.
pub fn columns(items: &[Text], width: usize) -> Vec<Text> {
    const GAP: usize = 3;
    let widths = |rows: usize| {
        items.chunks(rows).map(|column| column.iter().map(Text::width).max().unwrap_or(0) + GAP)
    };
    let mut heights = (1..=width / 8).rev().map(|count| items.len().div_ceil(count).max(1));
    let rows = heights
        .find(|&rows| widths(rows).sum::<usize>() <= width + GAP)
        .unwrap_or(items.len().max(1));
    let widths: Vec<usize> = widths(rows).collect();
    let row = |row: usize| {
        let cells = items.iter().skip(row).step_by(rows).zip(&widths);
        cells
            .fold(Text::default(), |line, (cell, &width)| line.then(cell.clone().padded(width)))
            .trimmed()
    };
    (0..rows.min(items.len())).map(row).collect()
}
