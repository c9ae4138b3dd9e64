//! Drawings as pixels.

use resvg::tiny_skia::{Color, Pixmap, Transform};

use crate::card::Drawing;
use crate::error::{Error, Result};
use crate::threads;

/// Draws each as a PNG with so many dots to the inch, and hands it to `keep` with its index.
///
/// # Errors
/// If a picture would be empty or too large, or `keep` fails.
pub fn png(
    drawings: &[&Drawing],
    dpi: u32,
    keep: impl Fn(usize, Vec<u8>) -> std::io::Result<()> + Sync,
) -> Result<()> {
    let numbered: Vec<_> = drawings.iter().enumerate().collect();
    let dots = |mm: f32| (mm / 25.4 * dpi as f32).round() as u32;
    let one = |(index, drawing): &(usize, &&Drawing)| {
        let size = drawing.size.grown(drawing.bleed);
        let picture = encode(&pixels(drawing, dots(size.width), dots(size.height))?)?;
        keep(*index, picture).map_err(|error| Error(error.to_string()))
    };
    threads::map(&numbered, one).map(drop)
}

pub fn blank(width: u32, height: u32) -> Result<Pixmap> {
    let mut pixels = Pixmap::new(width, height)
        .ok_or_else(|| Error(format!("a picture cannot be {width} by {height} pixels")))?;
    pixels.fill(Color::WHITE);
    Ok(pixels)
}

pub fn pixels(drawing: &Drawing, width: u32, height: u32) -> Result<Pixmap> {
    let (mut pixels, size) = (blank(width, height)?, drawing.tree.size());
    let scale = Transform::from_scale(width as f32 / size.width(), height as f32 / size.height());
    resvg::render(&drawing.tree, scale, &mut pixels.as_mut());
    Ok(pixels)
}

pub fn encode(pixels: &Pixmap) -> Result<Vec<u8>> {
    pixels.encode_png().map_err(|error| Error(format!("cannot make a PNG: {error}")))
}
