//! Turning SVG into a tree that can be drawn. Its pictures come from the pack, and from nowhere else.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use resvg::usvg::{self, ImageHrefResolver, ImageKind, Options, Tree};
use xxhash_rust::xxh3::xxh3_64;

use crate::fonts::Fonts;

const MOST_BYTES: u64 = 50_000_000;
const MOST_PIXELS: usize = 50_000_000;

pub struct Reader<'a> {
    pub fonts: &'a Fonts,
    /// Where pictures may be, in the order that they are looked for. The paths are canonical.
    pub folders: Vec<&'a Path>,
}

pub struct Parsed {
    pub tree: Tree,
    pub flaws: Vec<String>,
    /// It changes with the pictures' contents.
    pub fingerprint: u64,
}

impl Reader<'_> {
    pub fn parse(&self, svg: &str) -> Result<Parsed, usvg::Error> {
        let met = Mutex::new((Vec::new(), 0u64));
        let note = |name: &str, found: Result<(ImageKind, u64), String>| {
            let mut met = met.lock().unwrap_or_else(PoisonError::into_inner);
            match found {
                Ok((image, fingerprint)) => {
                    met.1 = met.1.rotate_left(7) ^ fingerprint;
                    return Some(image);
                }
                Err(cause) => met.0.push(format!("the picture {name} is left out: {cause}")),
            }
            None
        };
        let options = Options {
            font_family: "DejaVu Sans".to_owned(),
            fontdb: Arc::clone(&self.fonts.database),
            font_resolver: self.fonts.resolver(),
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, data, options| {
                    note("in the template", decode(data, options))
                }),
                resolve_string: Box::new(|name, options| {
                    note(name, self.read(name).and_then(|data| decode(Arc::new(data), options)))
                }),
            },
            ..Options::default()
        };
        let tree = Tree::from_str(svg, &options)?;
        drop(options);
        let (flaws, fingerprint) = met.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Parsed { tree, flaws, fingerprint })
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let is_inside = |file: &PathBuf| self.folders.iter().any(|folder| file.starts_with(folder));
        let mut places =
            self.folders.iter().filter_map(|folder| folder.join(name).canonicalize().ok());
        let file = places
            .find(|file| file.is_file() && is_inside(file))
            .ok_or("the pack has no such file")?;
        if file.metadata().is_ok_and(|about| about.len() > MOST_BYTES) {
            return Err(format!("it is larger than {} MB", MOST_BYTES / 1_000_000));
        }
        std::fs::read(file).map_err(|error| error.to_string())
    }
}

fn decode(data: Arc<Vec<u8>>, options: &Options) -> Result<(ImageKind, u64), String> {
    let (fingerprint, unreadable) =
        (xxh3_64(&data), "it is no PNG, JPEG, WebP, GIF or SVG that can be read");
    let kind = match imagesize::blob_size(&data) {
        Ok(size) if size.width.saturating_mul(size.height) > MOST_PIXELS => {
            return Err(format!("it has more than {} million pixels", MOST_PIXELS / 1_000_000));
        }
        Ok(_) => "text/plain",
        Err(_) => "image/svg+xml",
    };
    let image =
        ImageHrefResolver::default_data_resolver()(kind, data, options).ok_or(unreadable)?;
    // A PDF would otherwise fail as a whole, and without a name.
    let is_whole = match &image {
        ImageKind::PNG(data) => resvg::tiny_skia::Pixmap::decode_png(data).is_ok(),
        ImageKind::JPEG(data) => {
            krilla::image::Image::from_jpeg(Arc::clone(data).into(), false).is_ok()
        }
        _ => true,
    };
    if !is_whole {
        return Err(unreadable.to_owned());
    }
    Ok((upright(&image).unwrap_or(image), fingerprint))
}

/// A photo turned as its camera noted, if that is any other way than it is stored.
fn upright(image: &ImageKind) -> Option<ImageKind> {
    let ImageKind::JPEG(data) = image else { return None };
    let notes = exif::Reader::new().read_from_container(&mut Cursor::new(&data[..])).ok()?;
    let orientation =
        notes.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)?;
    let imagesize::ImageSize { width: w, height: h } = imagesize::blob_size(data).ok()?;
    let matrix = match orientation {
        2 => format!("-1 0 0 1 {w} 0"),
        3 => format!("-1 0 0 -1 {w} {h}"),
        4 => format!("1 0 0 -1 0 {h}"),
        5 => "0 1 1 0 0 0".to_owned(),
        6 => format!("0 1 -1 0 {h} 0"),
        7 => format!("0 -1 -1 0 {h} {w}"),
        8 => format!("0 -1 1 0 0 {w}"),
        _ => return None,
    };
    let (width, height) = if orientation >= 5 { (h, w) } else { (w, h) };
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">
        <image href="photo" width="{w}" height="{h}" transform="matrix({matrix})"/></svg>"#
    );
    let mut options = Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| Some(image.clone()));
    Tree::from_str(&svg, &options).ok().map(ImageKind::SVG)
}
