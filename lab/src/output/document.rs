//! Any findings as a heading, some lines and some tables, for a terminal or a web page.

use cardwright_engine::text::printable;
use maud::{Markup, html};
use serde::Serialize;

use super::layout;
use super::sheets::Sheet;

/// What a command of the lab has found, in each of its forms. Serialising it gives the JSON.
pub trait Findings: Serialize {
    /// As plain text that is safe for a terminal. Long lists are cut short unless `all` is set.
    fn table(&self, all: bool) -> String;
    /// As CSV, with a header. No name in it can be taken for a formula.
    fn csv(&self) -> String;
    /// As a self-contained HTML page.
    fn html(&self) -> String;
}

#[derive(Default)]
pub struct Document {
    pub heading: String,
    pub lines: Vec<String>,
    pub parts: Vec<Part>,
}

pub enum Part {
    /// The chart is for the web page alone.
    Sheet(Sheet, Option<Markup>),
    /// A title, and lines that are to be copied as they are.
    Listing(String, String),
}

impl Document {
    pub fn text(&self) -> String {
        let head = [self.heading.clone()].into_iter().chain(self.lines.iter().cloned());
        let parts = self.parts.iter().map(|part| match part {
            Part::Sheet(sheet, _) => layout::lay_out(sheet),
            Part::Listing(title, lines) => format!("{title}\n{}", lines.trim_end()),
        });
        let blocks: Vec<_> =
            [head.collect::<Vec<_>>().join("\n")].into_iter().chain(parts).collect();
        printable(&blocks.join("\n\n")) + "\n"
    }

    pub fn html(&self) -> String {
        let body = html! {
            @for line in &self.lines { p.note { (line) } }
            @for part in &self.parts {
                @match part {
                    Part::Sheet(sheet, chart) => {
                        h2 { (sheet.title) }
                        @if let Some(chart) = chart { (chart) }
                        (layout::table(sheet))
                    }
                    Part::Listing(title, lines) => { h2 { (title.trim_start_matches("# ")) } pre { (lines) } }
                }
            }
        };
        layout::page(&self.heading, &body)
    }
}
