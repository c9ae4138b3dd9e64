//! The web page's charts. They take their colours from its style sheet, so they follow dark mode.

use maud::{Markup, html};

use super::wording::{count, interval, percent, points, signed, whole};
use crate::report::{Estimate, Figures, Length};

const WIDTH: f64 = 860.0;
const MOST_BARS: usize = 70;
/// The characters of a name that fit beside a chart.
const LABEL_LENGTH: usize = 32;

/// A table whose cells are tinted by how far a win rate is from an even share.
pub fn heat_map(figures: &Figures) -> Markup {
    let even = 1.0 / figures.seats.len() as f64;
    let tint = |rate: f64| {
        let (colour, strength) = if rate < even {
            ("down", 1.0 - rate / even)
        } else {
            ("up", (rate - even) / (1.0 - even))
        };
        format!(
            "background: color-mix(in srgb, var(--{colour}) {:.0}%, transparent)",
            strength * 75.0
        )
    };
    html! {
        div.scroll { table.heat {
            tr { td {} @for deck in &figures.decks { th scope="col" { span { (deck.name) } } } }
            @for (deck, row) in figures.decks.iter().zip(&figures.matrix) {
                tr {
                    th scope="row" { (deck.name) }
                    @for (other, cell) in figures.decks.iter().zip(row) {
                        @if let Some(rate) = *cell {
                            @let detail = format!("{} ({}) in {}", percent(rate.value), interval(*cell), count(rate.games, "game"));
                            td style=(tint(rate.value)) title={ (deck.name) " against " (other.name) ": " (detail) } {
                                (format!("{:.0}%", rate.value * 100.0))
                            }
                        } @else {
                            td.empty {}
                        }
                    }
                }
            }
        } }
    }
}

/// Differences between shares, one a row: a dot on its interval.
pub fn differences(axis: &str, rows: &[(&str, Estimate)]) -> Markup {
    const LEFT: f64 = 280.0;
    const ROW: f64 = 20.0;
    let (low, high) = rows.iter().fold((-0.01_f64, 0.01_f64), |(low, high), (_, row)| {
        (low.min(row.low), high.max(row.high))
    });
    let step = round_step((high - low) * 100.0 / 8.0);
    let (first, last) = ((low * 100.0 / step).floor() as i32, (high * 100.0 / step).ceil() as i32);
    let x = |points: f64| {
        pixel(
            LEFT + (points / step - f64::from(first)) / f64::from(last - first)
                * (WIDTH - LEFT - 24.0),
        )
    };
    let bottom = ROW * rows.len() as f64 + 8.0;
    let tone = |row: Estimate| {
        if row.clearance() == 0.0 {
            "noise"
        } else if row.value > 0.0 {
            "up"
        } else {
            "down"
        }
    };
    html! {
        @if !rows.is_empty() {
            svg.differences viewBox={ "0 0 " (WIDTH) " " (bottom + 44.0) } role="img" aria-label=(axis) {
                @for tick in (first..=last).map(|tick| f64::from(tick) * step) {
                    line.grid.zero[tick == 0.0] x1=(x(tick)) x2=(x(tick)) y1="0" y2=(bottom) {}
                    text.tick x=(x(tick)) y=(bottom + 16.0) text-anchor="middle" { (signed(tick, usize::from(step < 1.0))) }
                }
                text.tick x=((LEFT + WIDTH) / 2.0) y=(bottom + 36.0) text-anchor="middle" { (axis) }
                @for (index, &(name, row)) in rows.iter().enumerate() {
                    @let (y, [value, interval]) = (ROW * index as f64 + 14.0, points(Some(row)));
                    g class=(tone(row)) {
                        title { (name) ": " (value) " (" (interval) ")" }
                        text x=(LEFT - 12.0) y=(y + 4.0) text-anchor="end" { (shortened(name)) }
                        line x1=(x(row.low * 100.0)) x2=(x(row.high * 100.0)) y1=(y) y2=(y) {}
                        circle cx=(x(row.value * 100.0)) cy=(y) r="4" {}
                    }
                }
            }
        }
    }
}

/// Win rates at some labelled points: a line for each series, and each point on its interval.
pub fn rates(axis: &str, labels: &[String], series: &[(&str, Vec<Option<Estimate>>)]) -> Markup {
    const LEFT: f64 = 56.0;
    const RIGHT: f64 = WIDTH - 200.0;
    const TOP: f64 = 24.0;
    const BOTTOM: f64 = 260.0;
    let all = || series.iter().flat_map(|it| it.1.iter().flatten());
    let (low, high) =
        all().fold((1.0_f64, 0.0_f64), |(low, high), it| (low.min(it.low), high.max(it.high)));
    let step = round_step((high - low).max(0.01) * 100.0 / 6.0);
    let (first, last) = ((low * 100.0 / step).floor(), (high * 100.0 / step).ceil());
    let y = |share: f64| {
        pixel(BOTTOM - (share * 100.0 / step - first) / (last - first).max(1.0) * (BOTTOM - TOP))
    };
    let x = |at: usize| LEFT + (at as f64 + 0.5) * (RIGHT - LEFT) / labels.len() as f64;
    // Series stand a little apart, so that their intervals do not hide each other.
    let shifted = |at: usize, index: usize| {
        pixel(x(at) + (index as f64 - (series.len() - 1) as f64 / 2.0) * 5.0)
    };
    html! {
        @if all().next().is_some() {
            svg viewBox={ "0 0 " (WIDTH) " " ((BOTTOM + 44.0).max(TOP + 20.0 * series.len() as f64)) } role="img" aria-label={ "Win rate by " (axis) } {
                text.tick x="0" y="10" { "Win rate" }
                @for tick in (first as i32..=last as i32).map(|tick| f64::from(tick) * step / 100.0) {
                    line.grid x1=(LEFT) x2=(RIGHT) y1=(y(tick)) y2=(y(tick)) {}
                    text.tick x=(LEFT - 8.0) y=(y(tick) + 4.0) text-anchor="end" { (percent(tick)) }
                }
                @for (at, label) in labels.iter().enumerate().step_by(labels.len().div_ceil(12)) {
                    text.tick x=(pixel(x(at))) y=(BOTTOM + 16.0) text-anchor="middle" { (shortened(label)) }
                }
                text.tick x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 36.0) text-anchor="middle" { (axis) }
                @for (index, (name, rates)) in series.iter().enumerate() {
                    @let points: Vec<_> = rates.iter().enumerate().filter_map(|(at, it)| Some((at, shifted(at, index), (*it)?))).collect();
                    g style={ "color: hsl(" ((210 + 175 * index) % 360) " 65% 50%)" } {
                        polyline points=(points.iter().map(|it| format!("{},{} ", it.1, y(it.2.value))).collect::<String>()) {}
                        @for &(at, x, rate) in &points {
                            line x1=(x) x2=(x) y1=(y(rate.low)) y2=(y(rate.high)) {}
                            circle cx=(x) cy=(y(rate.value)) r="4" { title { (name) " at " (labels[at]) ": " (percent(rate.value)) " (" (interval(Some(rate))) ")" } }
                        }
                        circle cx=(RIGHT + 20.0) cy=(TOP + 20.0 * index as f64) r="4" {}
                        text x=(RIGHT + 30.0) y=(TOP + 4.0 + 20.0 * index as f64) { (shortened(name)) }
                    }
                }
            }
        }
    }
}

/// Numbers above zero, one a row, as bars.
pub fn amounts(axis: &str, rows: &[(String, f64)]) -> Markup {
    const LEFT: f64 = 280.0;
    let most = rows.iter().map(|row| row.1).fold(1.0, f64::max);
    html! {
        @if !rows.is_empty() {
            svg viewBox={ "0 0 " (WIDTH) " " (20 * rows.len() + 24) } role="img" aria-label=(axis) {
                @for (index, (name, amount)) in rows.iter().enumerate() {
                    @let width = pixel(amount / most * (WIDTH - LEFT - 48.0));
                    text x=(LEFT - 12.0) y=(20 * index + 14) text-anchor="end" { (shortened(name)) title { (name) } }
                    rect x=(LEFT) y=(20 * index + 2) width=(width) height="16" {}
                    text.tick x=(LEFT + width + 6.0) y=(20 * index + 14) { (amount) }
                }
                text.tick x=((LEFT + WIDTH) / 2.0) y=(20 * rows.len() + 18) text-anchor="middle" { (axis) }
            }
        }
    }
}

pub fn histogram(length: &Length) -> Markup {
    const LEFT: f64 = 72.0;
    const TOP: f64 = 24.0;
    const BOTTOM: f64 = 230.0;
    let turns_a_bar = length.histogram.len().div_ceil(MOST_BARS).max(1);
    let bars: Vec<u64> = length
        .histogram
        .chunks(turns_a_bar)
        .map(|games| games.iter().copied().fold(0, u64::saturating_add))
        .collect();
    let tallest = bars.iter().copied().max().unwrap_or(1) as f64;
    let step = round_step(tallest / 4.0).max(1.0);
    let lines = (tallest / step).ceil() as u32;
    let y = |games: f64| pixel(BOTTOM - games / (f64::from(lines) * step) * (BOTTOM - TOP));
    let width = ((WIDTH - LEFT - 8.0) / bars.len() as f64).min(80.0);
    let turns = |bar: usize| length.shortest + bar * turns_a_bar;
    let bars_a_label = round_step(bars.len() as f64 / 16.0).max(1.0) as usize;
    html! {
        svg.histogram viewBox={ "0 0 " (WIDTH) " " (BOTTOM + 44.0) } role="img" aria-label={ "Games by their number of " (length.heading().to_lowercase()) } {
            text.tick x=(LEFT - 8.0) y="10" text-anchor="end" { "Games" }
            @for games in (0..=lines).map(|line| f64::from(line) * step) {
                line.grid x1=(LEFT) x2=(WIDTH) y1=(y(games)) y2=(y(games)) {}
                text.tick x=(LEFT - 8.0) y=(y(games) + 4.0) text-anchor="end" { (whole(games as u64)) }
            }
            @for (bar, &games) in bars.iter().enumerate() {
                @let left = LEFT + width * bar as f64;
                rect x=(pixel(left + 1.0)) y=(y(games as f64)) width=(pixel(width - 2.0)) height=(pixel(BOTTOM - y(games as f64))) {
                    title { (count(games, "game")) " of " (turns(bar)) @if turns_a_bar > 1 { " to " (turns(bar + 1) - 1) } " " (length.heading().to_lowercase()) }
                }
                @if (turns(bar) / turns_a_bar).is_multiple_of(bars_a_label) {
                    text.tick x=(pixel(left + width / 2.0)) y=(BOTTOM + 16.0) text-anchor="middle" { (turns(bar)) }
                }
            }
            text.tick x=(pixel(LEFT + width * bars.len() as f64 / 2.0)) y=(BOTTOM + 36.0) text-anchor="middle" { (length.heading()) }
        }
    }
}

/// The least of 0.1, 0.2, 0.5, 1, 2, 5, 10, ... that is no less than `rough`.
fn round_step(rough: f64) -> f64 {
    let mut steps = (0..20)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_u64.pow(power) as f64 / 10.0));
    steps.find(|&step| step >= rough).unwrap_or(rough)
}

fn pixel(position: f64) -> f64 {
    (position * 10.0).round() / 10.0
}

fn shortened(name: &str) -> String {
    match name.chars().count() > LABEL_LENGTH {
        true => name.chars().take(LABEL_LENGTH - 1).chain(['…']).collect(),
        false => name.to_owned(),
    }
}
