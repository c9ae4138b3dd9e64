//! The places in a template where a card's words go.

use resvg::usvg::{self, TextAnchor, Tree, roxmltree};

use crate::fonts::Fonts;
use crate::size::{POINTS_PER_MM, Size};
use crate::svg::Area;
use crate::typeset::{ASCENT, LEADING, Style};

/// How near a line with no box may come to the card's edge, by the card's width.
const EDGE: f32 = 0.04;

pub struct Slot {
    /// Its text, with names in braces.
    pub wording: String,
    /// The area that the template gives it, if any, and where in that its lines lie.
    area: Option<(Area, f32)>,
    /// `None` if it is never drawn.
    pub setting: Option<Setting>,
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub style: Style,
    pub area: Area,
    /// A point of type, in its own units.
    pub point: f32,
}

impl Slot {
    /// Takes its box from `data-box`, or from the rectangle that Inkscape flows it into.
    pub fn of(text: roxmltree::Node, wording: String) -> Result<Self, String> {
        let flowed = || {
            let id =
                text.attribute("style")?.split_once("shape-inside:url(#")?.1.split(')').next()?;
            let shape =
                text.document().descendants().find(|node| node.attribute("id") == Some(id))?;
            Some(
                ["x", "y", "width", "height"]
                    .map(|name| shape.attribute(name).unwrap_or("0"))
                    .join(" "),
            )
        };
        let read = |numbers: String| {
            let numbers =
                numbers.split([' ', ',']).filter(|it| !it.is_empty()).map(str::parse::<f32>);
            match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
                Ok(&[x, y, width, height])
                    if width > 0.0 && height > 0.0 && (x + y + width + height).is_finite() =>
                {
                    Ok(Area { x, y, width, height })
                }
                _ => Err("a text's box is four numbers: x, y, width and height".to_owned()),
            }
        };
        let area =
            text.attribute("data-box").map(str::to_owned).or_else(flowed).map(read).transpose()?;
        let down = match text.attribute("data-align").unwrap_or("top") {
            "top" => 0.0,
            "middle" => 0.5,
            "bottom" => 1.0,
            other => return Err(format!("`data-align` is top, middle or bottom, not `{other}`")),
        };
        Ok(Self { wording, area: area.map(|area| (area, down)), setting: None })
    }

    /// Learns its font, size and place from the template as it is drawn, where all styles are worked out.
    pub fn settle(&mut self, drawn: &usvg::Text, tree: &Tree, card: Size, fonts: &Fonts) {
        let Some((chunk, span)) =
            drawn.chunks().iter().find_map(|it| Some((it, it.spans().first()?)))
        else {
            return;
        };
        let (size, place, whole) = (span.font_size().get(), drawn.abs_transform(), tree.size());
        let across = match chunk.anchor() {
            TextAnchor::Start => 0.0,
            TextAnchor::Middle => 0.5,
            TextAnchor::End => 1.0,
        };
        let scale = place.get_scale().0.max(f32::EPSILON);
        let one_line = || {
            let (x, y) = (chunk.x().unwrap_or(0.0), chunk.y().unwrap_or(0.0));
            let mut anchor = resvg::tiny_skia::Point::from_xy(x, y);
            place.map_point(&mut anchor);
            // How far the line can run from its anchor, forwards or backwards, and stay on the card.
            let reach = |sign: f32| {
                let axis = |at: f32, step: f32, end: f32| match step * sign {
                    step if step.abs() < 1e-4 => f32::INFINITY,
                    step => {
                        (if step > 0.0 { end - EDGE * whole.width() } else { EDGE * whole.width() }
                            - at)
                            / step
                    }
                };
                axis(anchor.x, place.sx, whole.width())
                    .min(axis(anchor.y, place.ky, whole.height()))
                    .max(size)
            };
            let width = (reach(1.0) / (1.0 - across)).min(reach(-1.0) / across);
            let lines = self.wording.trim().lines().count().max(1) as f32;
            (
                Area {
                    x: x - width * across,
                    y: y - size * ASCENT,
                    width,
                    height: size * LEADING * lines,
                },
                0.5,
            )
        };
        let boxed = self.area.map(|(area, down)| (on_card(area, place, whole), down));
        let (area, down) = boxed.unwrap_or_else(one_line);
        let mm_per_unit = scale * (card.width / whole.width()).min(card.height / whole.height());
        let style = Style { font: fonts.matching(span.font()), size, across, down };
        self.setting = Some(Setting { style, area, point: 1.0 / (POINTS_PER_MM * mm_per_unit) });
    }
}

/// The part of a box that is not cut off with the card, so that text which needs the rest is reported.
fn on_card(area: Area, place: usvg::Transform, card: usvg::Size) -> Area {
    let card = place.invert().and_then(|back| card.to_rect(0.0, 0.0)?.transform(back));
    let Some(card) = card else { return area };
    let (x, y) = (area.x.max(card.left()), area.y.max(card.top()));
    let (right, bottom) = (area.right().min(card.right()), area.bottom().min(card.bottom()));
    Area { x, y, width: (right - x).max(f32::EPSILON), height: (bottom - y).max(f32::EPSILON) }
}
