//! Setting text in an area: breaking it into lines, and shrinking it until it fits.

use std::collections::BTreeSet;
use std::fmt::Write;

use unicode_bidi::BidiInfo;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use crate::fonts::{Font, Fonts};
use crate::svg::{Area, escape};

/// Text is never shrunk below this many points.
pub const SMALLEST: f32 = 5.0;
/// From one line to the next, and from a line's top to its baseline, by the size of the type.
pub const LEADING: f32 = 1.22;
pub const ASCENT: f32 = 0.96;
const SHRINKING: f32 = 0.96;
/// More than any card can hold. It keeps a runaway text from being measured in full.
const MOST_SIGNS: usize = 6_000;

#[derive(Clone, Copy)]
pub struct Style {
    pub font: Font,
    pub size: f32,
    /// Where its lines lie across the area and down it, from 0 for the left or top to 1.
    pub across: f32,
    pub down: f32,
}

impl Style {
    pub fn centred(font: Font, size: f32) -> Self {
        Self { font, size, across: 0.5, down: 0.5 }
    }
}

/// Sets the texts of one drawing, and notes what it could not.
pub struct Setter<'a> {
    pub fonts: &'a Fonts,
    lacking: BTreeSet<String>,
    cut: Vec<String>,
}

/// A line, and whether its paragraph reads from right to left.
type Line = (String, bool);

impl<'a> Setter<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        Self { fonts, lacking: BTreeSet::new(), cut: Vec::new() }
    }

    pub fn flaws(self) -> Vec<String> {
        let described = |sign: &String| {
            let codes: Vec<String> =
                sign.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
            format!("{sign} ({})", codes.join(" "))
        };
        let signs: Vec<String> = self.lacking.iter().take(8).map(described).collect();
        let more = if self.lacking.len() > signs.len() { " and more" } else { "" };
        let lacking = (!signs.is_empty()).then(|| {
            format!(
                "no font has a glyph for {}{more}; put one that has in the pack's fonts/ folder",
                signs.join(", ")
            )
        });
        self.cut.into_iter().chain(lacking).collect()
    }

    /// Notes the signs of a text that no font has.
    pub fn check(&mut self, text: &str) {
        self.runs(&text.replace(char::is_whitespace, " "), self.fonts.plain);
    }

    /// A text in pieces that each have one font.
    fn runs(&mut self, text: &str, font: Font) -> Vec<(Font, String)> {
        let mut runs: Vec<(Font, String)> = Vec::new();
        for sign in text.graphemes(true) {
            let (font, sign) = match self.fonts.for_sign(font, sign) {
                Some(font) => (font, sign),
                None => {
                    self.lacking.insert(sign.to_owned());
                    (self.fonts.plain, "\u{fffd}")
                }
            };
            match runs.last_mut() {
                Some((last, run)) if *last == font => *run += sign,
                _ => runs.push((font, sign.to_owned())),
            }
        }
        runs
    }

    /// At size 1.
    pub fn width(&mut self, text: &str, font: Font) -> f32 {
        self.runs(text, font).iter().map(|(font, run)| self.fonts.width(*font, run)).sum()
    }

    /// The lines that a text takes in a width at size 1, and whether a word had to be split.
    fn lines(&mut self, text: &str, font: Font, width: f32) -> (Vec<Line>, bool) {
        let (mut lines, mut is_split) = (Vec::new(), false);
        let text: String =
            text.chars().take(MOST_SIGNS).map(|c| if c == '\t' { ' ' } else { c }).collect();
        for paragraph in text.trim().lines() {
            let is_reversed =
                unicode_bidi::get_base_direction(paragraph) == unicode_bidi::Direction::Rtl;
            let (mut line, mut used, mut start) = (String::new(), 0.0, 0);
            let mut end_line = |line: &mut String| {
                lines.push((std::mem::take(line).trim_end().to_owned(), is_reversed))
            };
            for (end, opportunity) in linebreaks(paragraph) {
                let word = &paragraph[std::mem::replace(&mut start, end)..end];
                let is_too_long = self.width(word.trim_end(), font) > width;
                is_split |= is_too_long;
                for piece in if is_too_long { word.graphemes(true).collect() } else { vec![word] } {
                    let letters = piece.trim_end();
                    let own = self.width(letters, font);
                    if !line.is_empty() && used + own > width {
                        end_line(&mut line);
                        used = 0.0;
                    }
                    let space = if letters.len() < piece.len() { " " } else { "" };
                    used += own + self.width(space, font);
                    line.extend([letters, space]);
                }
                if opportunity == BreakOpportunity::Mandatory && end < paragraph.len() {
                    end_line(&mut line);
                    used = 0.0;
                }
            }
            end_line(&mut line);
        }
        (lines, is_split)
    }

    pub fn height(&mut self, text: &str, style: Style, width: f32) -> f32 {
        self.lines(text, style.font, width / style.size).0.len() as f32 * style.size * LEADING
    }

    /// The `tspan`s of a text, as large as fits. `point` is a point in the area's units, and `what`
    /// names the text if some must be left out.
    pub fn set(
        &mut self,
        what: &str,
        text: &str,
        mut style: Style,
        area: Area,
        point: f32,
    ) -> String {
        let smallest = style.size.min(SMALLEST * point);
        let lines = loop {
            let (mut lines, is_split) = self.lines(text, style.font, area.width / style.size);
            let room = (area.height / (style.size * LEADING) + 0.01) as usize;
            if lines.len() <= room && !is_split {
                break lines;
            }
            if style.size > smallest {
                style.size = (style.size * SHRINKING).max(smallest);
                continue;
            }
            if lines.len() > room.max(1) || text.chars().count() > MOST_SIGNS {
                let lost = lines.len().saturating_sub(room.max(1)).max(1);
                self.cut.push(format!(
                    "its {what} does not fit at {:.0} pt: {lost} of {} lines {} left out, from the …",
                    smallest / point,
                    lines.len(),
                    if lost == 1 { "is" } else { "are" },
                ));
                lines.truncate(room.max(1));
                if let Some((last, _)) = lines.last_mut() {
                    while self.width(&format!("{last}…"), style.font) > area.width / style.size
                        && last.pop().is_some()
                    {}
                    last.push('…');
                }
            }
            break lines;
        };
        let top = area.y + (area.height - lines.len() as f32 * style.size * LEADING) * style.down;
        let baselines = (0..).map(|index| top + style.size * (index as f32 * LEADING + ASCENT));
        lines
            .iter()
            .zip(baselines)
            .map(|(line, baseline)| self.spans(line, style, area, baseline))
            .collect()
    }

    /// Each run is placed by itself, so that it has one font and one direction.
    fn spans(
        &mut self,
        (line, is_reversed): &Line,
        style: Style,
        area: Area,
        baseline: f32,
    ) -> String {
        let level = if *is_reversed { unicode_bidi::RTL_LEVEL } else { unicode_bidi::LTR_LEVEL };
        let (order, mut runs) = (BidiInfo::new(line, Some(level)), Vec::new());
        for paragraph in &order.paragraphs {
            let (levels, pieces) = order.visual_runs(paragraph, paragraph.range.clone());
            for piece in pieces {
                let is_reversed = levels[piece.start].is_rtl();
                let mut own = self.runs(&line[piece], style.font);
                if is_reversed {
                    own.reverse();
                    // These marks keep spaces and stops at its ends on the right side of it.
                    own.iter_mut().for_each(|(_, run)| *run = format!("\u{200f}{run}\u{200f}"));
                }
                runs.append(&mut own);
            }
        }
        let width = |(font, run): &(Font, String)| self.fonts.width(*font, run) * style.size;
        let across = if *is_reversed { 1.0 - style.across } else { style.across };
        let mut x = area.x + (area.width - runs.iter().map(width).sum::<f32>()) * across;
        let mut spans = String::new();
        for run in &runs {
            let (family, size, words) = (run.0.family(), style.size, escape(&run.1));
            let style = format!(
                "font-family:{family};font-size:{size}px;text-anchor:start;letter-spacing:0;word-spacing:0;dominant-baseline:alphabetic"
            );
            write!(spans, r#"<tspan x="{x}" y="{baseline}" style="{style}" xml:space="preserve">{words}</tspan>"#).ok();
            x += width(run);
        }
        spans
    }
}
