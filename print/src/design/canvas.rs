//! A drawing under way.

use crate::size::{POINTS_PER_MM, Size};
use crate::svg::Area;
use crate::typeset::{Setter, Style};

pub struct Canvas<'a> {
    pub setter: Setter<'a>,
    /// The card as it is cut. An upright one is 100 wide.
    pub card: Area,
    /// The same with its bleed.
    pub sheet: Area,
    /// A point of type, in those units.
    pub point: f32,
    pub body: String,
}

impl<'a> Canvas<'a> {
    pub fn new(setter: Setter<'a>, size: Size, bleed: f32) -> Self {
        let per_mm = (100.0 / size.width).max(120.0 / size.height);
        let card =
            Area { x: 0.0, y: 0.0, width: size.width * per_mm, height: size.height * per_mm };
        let sheet = card.inset(-bleed * per_mm, -bleed * per_mm);
        Self { setter, card, sheet, point: per_mm / POINTS_PER_MM, body: String::new() }
    }

    pub fn fill(&mut self, area: Area, radius: f32, colour: &str) {
        self.body += &area.rect(radius, &format!(r#"fill="{colour}""#));
    }

    pub fn text(&mut self, what: &str, text: &str, style: Style, area: Area, colour: &str) {
        let spans = self.setter.set(what, text, style, area, self.point);
        self.body += &format!(r#"<text fill="{colour}">{spans}</text>"#);
    }

    /// Draws within a group that has these attributes.
    pub fn grouped(&mut self, attributes: &str, draw: impl FnOnce(&mut Self)) {
        self.body += &format!("<g {attributes}>");
        draw(self);
        self.body += "</g>";
    }

    /// Draws only within a rectangle with round corners.
    pub fn clipped(&mut self, area: Area, radius: f32, draw: impl FnOnce(&mut Self)) {
        let id = format!("clip-{}", self.body.len());
        self.body += &format!(r#"<clipPath id="{id}">{}</clipPath>"#, area.rect(radius, ""));
        self.grouped(&format!(r#"clip-path="url(#{id})""#), draw);
    }

    /// The document, and what its texts lack.
    pub fn finish(self) -> (String, Vec<String>) {
        let Area { x, y, width, height } = self.sheet;
        let frame =
            format!(r#"width="{width}" height="{height}" viewBox="{x} {y} {width} {height}""#);
        (
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {frame}>{}</svg>"#, self.body),
            self.setter.flaws(),
        )
    }
}
