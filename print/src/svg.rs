//! Pieces of SVG, and the colours in them.

/// Text as it can stand in an element or an attribute.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            '\n' | '\t' => safe.push(c),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(c),
        }
    }
    safe
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    /// So much smaller at each side, and at the top and the bottom.
    pub fn inset(self, sides: f32, ends: f32) -> Self {
        Self::around(self.centre(), self.width - 2.0 * sides, self.height - 2.0 * ends)
    }

    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn attributes(self) -> String {
        format!(r#"x="{}" y="{}" width="{}" height="{}""#, self.x, self.y, self.width, self.height)
    }

    /// As a rectangle with round corners. `paint` is its other attributes.
    pub fn rect(self, radius: f32, paint: &str) -> String {
        format!(r#"<rect {} rx="{radius}" {paint}/>"#, self.attributes())
    }
}

fn channels(colour: &str) -> [f32; 3] {
    let channel = |at: usize| u8::from_str_radix(colour.get(at..at + 2)?, 16).ok();
    [1, 3, 5].map(|at| channel(at).unwrap_or(0).into())
}

/// Black or white, whichever reads better on it.
pub fn ink_on(colour: &str) -> &'static str {
    let [red, green, blue] = channels(colour);
    if 0.3 * red + 0.59 * green + 0.11 * blue > 150.0 { "#1d1b16" } else { "#ffffff" }
}

/// A colour with this share of a grey, from 0 for black to 255 for white.
pub fn mixed(colour: &str, grey: f32, share: f32) -> String {
    let [red, green, blue] = channels(colour).map(|own| (own + (grey - own) * share) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
