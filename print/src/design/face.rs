//! The default face. It follows the browser table's, in `table/web/style/card.css`.

use cardwright_engine::Badge;

use super::canvas::Canvas;
use super::pattern::stand_in;
use crate::card::Card;
use crate::svg::{Area, escape, ink_on};
use crate::typeset::{LEADING, SMALLEST, Style};

pub const PAPER: &str = "#fbf8f0";
pub const INK: &str = "#22201b";
/// Nothing that matters is nearer to the cut than this.
pub const MARGIN: f32 = 4.5;
const BADGE: f32 = 17.0;
const GAP: f32 = 1.6;

pub fn face(canvas: &mut Canvas, card: &Card) {
    if card.look.index.is_empty() { framed(canvas, card) } else { playing(canvas, card) }
}

/// One of the texts under the picture.
struct Passage {
    what: &'static str,
    text: String,
    style: Style,
    colour: &'static str,
    /// It is shrunk with the rules text, to make room for that.
    yields: bool,
}

fn passages(canvas: &Canvas, card: &Card) -> Vec<Passage> {
    let (fonts, look) = (canvas.setter.fonts, &card.look);
    let passage = |what, text: &str, font, size: f32, colour, yields| {
        let style = Style::centred(font, size.max(SMALLEST * canvas.point));
        (!text.trim().is_empty()).then(|| Passage {
            what,
            text: text.to_owned(),
            style,
            colour,
            yields,
        })
    };
    let all = [
        passage("subtitle", &look.subtitle.to_uppercase(), fonts.text, 3.7, "#645f53", false),
        passage("list of keywords", &marks(card).join(", "), fonts.bold, 5.4, "#7a3d00", true),
        passage("note", &look.note, fonts.italic, 5.4, "#3c4a5c", true),
        passage("text", &look.text, fonts.text, 5.4, INK, true),
    ];
    all.into_iter().flatten().collect()
}

fn marks(card: &Card) -> Vec<&str> {
    card.info
        .keywords
        .iter()
        .map(String::as_str)
        .filter(|it| !card.look.note.contains(it))
        .collect()
}

fn framed(canvas: &mut Canvas, card: &Card) {
    let (look, inner) = (&card.look, canvas.card.inset(MARGIN, MARGIN));
    let (stats, pills): (Vec<&Badge>, Vec<&Badge>) =
        look.badges.iter().partition(|badge| badge.main);
    let column = inner.inset(4.0, 0.0);
    let title = Style::centred(canvas.setter.fonts.title, 7.6);
    let is_long = canvas.setter.width(&card.info.name, title.font) * 6.0 > column.width;
    let title_height = if is_long { 2.0 * 6.2 * LEADING } else { title.size * LEADING };
    let foot = if stats.is_empty() { 3.0 } else { BADGE - 1.0 };
    let room = inner.height - title_height - 2.5 - foot;

    // The text shrinks a little, then the picture gives way, and then the text shrinks as far as it may.
    let (usual_art, least_art) = (inner.height * 0.47, inner.height * 0.17);
    let (mut passages, smallest, mut scale) =
        (passages(canvas, card), SMALLEST * canvas.point, 1.0);
    let heights = loop {
        let height = |it: &Passage| canvas.setter.height(&it.text, it.style, column.width) + GAP;
        let heights: Vec<f32> = passages.iter().map(height).collect();
        let art = if scale > 0.87 { usual_art } else { least_art };
        let can_shrink = passages.iter().any(|it| it.yields && it.style.size > smallest);
        if heights.iter().sum::<f32>() <= room - art || !can_shrink {
            break heights;
        }
        scale *= 0.97;
        for passage in passages.iter_mut().filter(|it| it.yields) {
            passage.style.size = (passage.style.size * 0.97).max(smallest);
        }
    };
    let needed: f32 = heights.iter().sum();
    let art = Area { height: (room - needed).clamp(least_art, usual_art), ..inner };

    canvas.fill(canvas.sheet, 0.0, &look.colour);
    canvas.clipped(inner, 4.0, |canvas| {
        canvas.fill(inner, 0.0, PAPER);
        picture(canvas, card, art);
    });
    let mut next = Area { y: art.bottom() + 2.5, height: title_height, ..column };
    canvas.text("name", &card.info.name, title, next, INK);
    let end = inner.bottom() - foot;
    let mut spare = ((room - art.height - needed) * 0.4).max(0.0);
    for (passage, height) in passages.iter().zip(heights) {
        let y = next.bottom() + if passage.yields { GAP + std::mem::take(&mut spare) } else { 0.0 };
        next = Area { y, height: (height - GAP).min(end - y), ..column };
        canvas.text(
            passage.what,
            &passage.text,
            Style { down: 0.0, ..passage.style },
            next,
            passage.colour,
        );
    }
    badges(canvas, look.corner.as_ref(), &stats, &pills, art);
}

fn picture(canvas: &mut Canvas, card: &Card, area: Area) {
    canvas.clipped(area, 0.0, |canvas| match &card.art {
        Some(file) => {
            let (place, file) = (area.attributes(), escape(&file.to_string_lossy()));
            canvas.body +=
                &format!(r#"<image {place} preserveAspectRatio="xMidYMid slice" href="{file}"/>"#);
        }
        None => stand_in(canvas, area, &card.info.name, &card.look.symbol, &card.look.colour),
    });
}

fn badges(
    canvas: &mut Canvas,
    corner: Option<&Badge>,
    stats: &[&Badge],
    pills: &[&Badge],
    art: Area,
) {
    let (edge, bold) = (canvas.card.inset(3.0, 3.0), canvas.setter.fonts.bold);
    let round = |canvas: &mut Canvas, badge: &Badge, along: f32, y: f32, widest: f32| {
        let width = (canvas.setter.width(&badge.text, bold) * 10.0 + 4.0).max(BADGE).min(widest);
        let area = Area { x: edge.x + (edge.width - width) * along, y, width, height: BADGE };
        let colour = badge.colour.as_deref().unwrap_or("#24466e");
        let paint = format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width="1.1""#);
        canvas.body += &area.rect(BADGE.min(width) / 2.0, &paint);
        canvas.text(
            "badge",
            &badge.text,
            Style::centred(bold, 10.0),
            area.inset(1.5, 1.0),
            ink_on(colour),
        );
    };
    if let Some(badge) = corner {
        round(canvas, badge, 0.0, edge.y, edge.width * 0.45);
    }
    for (index, badge) in stats.iter().enumerate() {
        let along = if stats.len() == 1 { 1.0 } else { index as f32 / (stats.len() - 1) as f32 };
        round(canvas, badge, along, edge.bottom() - BADGE, edge.width / stats.len() as f32);
    }
    // They stay on the picture: in columns, from the right, when there are many.
    let size = 4.6f32.max(SMALLEST * canvas.point);
    let (height, lane) = (size * LEADING + 1.6, art.inset(2.0, 2.0));
    let rows = ((lane.height / (height + 1.0)) as usize).max(1);
    let widest = (lane.width - BADGE) / pills.len().div_ceil(rows).max(1) as f32 - 1.0;
    for (index, badge) in pills.iter().enumerate() {
        let width = (canvas.setter.width(&badge.text, bold) * size + 5.0).min(widest);
        let right = lane.right() - (index / rows) as f32 * (widest + 1.0);
        let area = Area {
            x: right - width,
            y: lane.y + (index % rows) as f32 * (height + 1.0),
            width,
            height,
        };
        let colour = badge.colour.as_deref().unwrap_or("#23262b");
        canvas.fill(area, height / 2.0, colour);
        canvas.text(
            "badge",
            &badge.text,
            Style::centred(bold, size),
            area.inset(2.0, 0.0),
            ink_on(colour),
        );
    }
}

/// One with a suit is in its colour on paper; any other is the other way round.
fn playing(canvas: &mut Canvas, card: &Card) {
    let (look, whole, fonts) = (&card.look, canvas.card, canvas.setter.fonts);
    let is_suited = ["♣", "♦", "♥", "♠"].contains(&look.symbol.as_str());
    let (inner, ink) =
        (whole.inset(MARGIN, MARGIN), if is_suited { &look.colour } else { ink_on(&look.colour) });
    canvas.fill(canvas.sheet, 0.0, PAPER);
    if !is_suited {
        canvas.fill(inner, 4.0, &look.colour);
    }
    let badges = look.corner.iter().chain(&look.badges).map(|badge| badge.text.as_str());
    let notes: Vec<&str> =
        [look.note.as_str()].into_iter().chain(marks(card)).chain(badges).collect();
    let notes = notes.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ");
    let caption = [notes.as_str(), &look.text].join("\n");
    let middle = Area::around(whole.centre(), inner.width - 38.0, inner.height * 0.48);
    match (&card.art, is_suited) {
        (Some(_), _) => picture(canvas, card, middle),
        (None, true) => {
            canvas.text("symbol", &look.symbol, Style::centred(fonts.plain, 50.0), middle, ink)
        }
        (None, false) => {
            canvas.text("index", &look.index, Style::centred(fonts.bold, 46.0), middle, ink)
        }
    }
    let below =
        Area { y: middle.bottom(), height: inner.bottom() - middle.bottom() - 1.0, ..middle };
    canvas.text("text", &caption, Style::centred(fonts.text, 5.4), below, ink);
    let (x, y) = whole.centre();
    for turn in [0, 180] {
        canvas.grouped(&format!(r#"transform="rotate({turn} {x} {y})""#), |canvas| {
            let rank = Area { x: inner.x + 1.0, y: inner.y + 0.5, width: 18.0, height: 20.0 };
            canvas.text("index", &look.index, Style::centred(fonts.bold, 16.0), rank, ink);
            let suit = Area { y: rank.bottom() - 3.5, ..rank };
            canvas.text("symbol", &look.symbol, Style::centred(fonts.plain, 16.0), suit, ink);
        });
    }
}
