//! The default back: the table's lattice, with the game's name.

use super::canvas::Canvas;
use super::face::{INK, MARGIN, PAPER};
use super::pattern::stripes;
use crate::svg::Area;
use crate::typeset::Style;

pub fn back(canvas: &mut Canvas, title: &str) {
    let inner = canvas.card.inset(MARGIN + 1.0, MARGIN + 1.0);
    canvas.fill(canvas.sheet, 0.0, "#f3eee1");
    canvas.fill(inner, 4.0, "#27506b");
    canvas.clipped(inner, 4.0, |canvas| {
        let lattice = stripes(inner, 45.0, 5.0) + stripes(inner, -45.0, 5.0).as_str();
        canvas.body += &format!(r##"<path d="{lattice}" stroke="#44677f" stroke-width="0.7"/>"##);
    });
    let plaque = Area::around(inner.centre(), 64.0, 22.0);
    canvas.fill(plaque, 11.0, PAPER);
    canvas.text(
        "title",
        title,
        Style::centred(canvas.setter.fonts.title, 9.0),
        plaque.inset(6.0, 2.0),
        INK,
    );
}
