//! The pages, which are in the program, and the pictures of cards.

use std::path::Path;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::limits;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Pages;

fn media_type(path: &Path) -> &'static str {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("jpg" | "jpeg") => "image/jpeg",
        Some("webp") => "image/webp",
        Some("gif") => "image/gif",
        _ => "application/octet-stream",
    }
}

pub fn page(name: &str) -> Response {
    // A debug build reads the folder, so nothing but a listed name may reach it.
    match Pages::iter().any(|known| known == name).then(|| Pages::get(name)).flatten() {
        Some(file) => {
            ([(header::CONTENT_TYPE, media_type(Path::new(name)))], file.data).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// An SVG file may hold a script, which must not run even if the picture is opened alone.
pub fn picture(file: &Path) -> Response {
    let is_small =
        file.metadata().is_ok_and(|about| about.is_file() && about.len() <= limits::ART_BYTES);
    let Some(bytes) = is_small.then(|| std::fs::read(file).ok()).flatten() else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, media_type(file)),
        (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
        (
            header::CONTENT_SECURITY_POLICY,
            "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
        ),
    ];
    (headers, bytes).into_response()
}
