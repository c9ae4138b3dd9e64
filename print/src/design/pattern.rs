//! What stands in for a picture: a pattern and initials that follow from the name, as at the table.

use super::canvas::Canvas;
use crate::svg::{Area, ink_on, mixed};
use crate::typeset::Style;

const STEP: f32 = 11.0;
const STRIPE: f32 = 4.0;

pub fn stand_in(canvas: &mut Canvas, area: Area, name: &str, symbol: &str, tint: &str) {
    let hash = name.chars().fold(7, |sum, letter| (sum * 31 + u32::from(letter)) % 9973);
    let (soft, deep) = (mixed(tint, 255.0, 0.28), mixed(tint, 0.0, 0.36));
    canvas.body += &format!(
        r#"<linearGradient id="sky" x1="0.3" y1="0" x2="0.7" y2="1"><stop stop-color="{soft}"/><stop offset="1" stop-color="{deep}"/></linearGradient>"#
    );
    canvas.fill(area, 0.0, "url(#sky)");
    let (angle, reach) = ((hash % 180) as f32, 1.3 * (area.width + area.height));
    let steps = || (0..(reach / STEP) as usize).map(|step| step as f32 * STEP);
    let (path, paint) = match hash % 4 {
        0 => (stripes(area, angle, STEP), format!(r#"stroke-width="{STRIPE}""#)),
        1 => {
            let centre = (area.x + area.width * 0.75, area.y + area.height * 1.1);
            (
                steps().map(|radius| circle(centre, radius + STRIPE / 2.0)).collect(),
                format!(r#"stroke-width="{STRIPE}""#),
            )
        }
        2 => (
            rays((area.centre().0, area.y + area.height * 1.2), angle, reach),
            r##"fill="#fff" stroke="none""##.to_owned(),
        ),
        _ => {
            let dots = steps().flat_map(|x| steps().map(move |y| (x + STEP / 2.0, y + STEP / 2.0)));
            let dots = dots.filter(|(x, y)| *x < area.width + STEP && *y < area.height + STEP);
            (
                dots.map(|(x, y)| circle((area.x + x, area.y + y), 1.9)).collect(),
                r##"fill="#fff" stroke="none""##.to_owned(),
            )
        }
    };
    canvas.grouped(
        r##"fill="none" stroke="#fff" fill-opacity="0.16" stroke-opacity="0.13""##,
        |canvas| {
            canvas.body += &format!(r#"<path d="{path}" {paint}/>"#);
        },
    );
    let is_minor =
        |word: &str| ["", "of", "the", "and", "a"].contains(&word.to_lowercase().as_str());
    let words = name.split([' ', '/', '-']).filter(|word| !is_minor(word));
    let initials: String = words.take(2).filter_map(|word| word.chars().next()).collect();
    let sign = if symbol.is_empty() { &initials } else { symbol };
    let style = Style::centred(canvas.setter.fonts.title, 19.0);
    canvas.text("symbol", sign, style, area.inset(4.0, 0.0), ink_on(tint));
}

/// Parallel lines that cover an area.
pub fn stripes(area: Area, degrees: f32, step: f32) -> String {
    let ((x, y), reach) = (area.centre(), (area.width + area.height) / 2.0);
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let line = |index: i32| {
        let (x, y) = (x + sine * index as f32 * step, y - cosine * index as f32 * step);
        format!(
            "M{} {}l{} {}",
            x - cosine * reach,
            y - sine * reach,
            2.0 * cosine * reach,
            2.0 * sine * reach
        )
    };
    let most = (reach / step) as i32;
    (-most..=most).map(line).collect()
}

fn rays((x, y): (f32, f32), degrees: f32, reach: f32) -> String {
    let tip = |degrees: f32| {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        format!("L{} {}", x + sine * reach, y - cosine * reach)
    };
    let starts = (0..20).map(|index| degrees + index as f32 * 18.0);
    starts.map(|start| format!("M{x} {y}{}{}Z", tip(start), tip(start + 7.0))).collect()
}

fn circle((x, y): (f32, f32), radius: f32) -> String {
    let arc = |to: f32| format!("a{radius} {radius} 0 1 0 {to} 0");
    format!("M{} {y}{}{}Z", x - radius, arc(2.0 * radius), arc(-2.0 * radius))
}
