//! The fonts at hand: a pack's own, then the built-in ones, then the system's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, ID, Source};
use resvg::usvg::{self, FontFamily, FontResolver};
use rustybuzz::ttf_parser;

use crate::error::{Result, in_file};

/// A font's place among all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font(usize);

pub struct Fonts {
    pub database: Arc<Database>,
    ids: Vec<ID>,
    /// So many come with the pack or the program.
    brought: usize,
    pub text: Font,
    pub bold: Font,
    pub italic: Font,
    pub title: Font,
    /// The built-in one with the most signs.
    pub plain: Font,
    /// It changes with the pack's own fonts.
    pub fingerprint: u64,
    stand_ins: Mutex<HashMap<(Font, String), Option<Font>>>,
    widths: Mutex<HashMap<(Font, String), f32>>,
}

/// The family by which a drawing names one font exactly.
const EXACT: &str = "cardwright-";

impl Font {
    pub fn family(self) -> String {
        format!("{EXACT}{}", self.0)
    }
}

impl Fonts {
    /// Of `files`, one called `text`, `bold`, `italic` or `title` takes that part in the default face.
    pub fn load(files: &[PathBuf]) -> Result<Self> {
        let (mut database, mut ids, mut parts, mut fingerprint) =
            (Database::new(), Vec::new(), HashMap::new(), 0);
        let mut add = |source: Arc<dyn AsRef<[u8]> + Send + Sync>| {
            let first = Font(ids.len());
            ids.extend(database.load_font_source(Source::Binary(source)));
            (ids.len() > first.0).then_some(first)
        };
        for file in files {
            let bytes = std::fs::read(file).map_err(|error| in_file(file, error))?;
            fingerprint = xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, fingerprint);
            let font = add(Arc::new(bytes))
                .ok_or_else(|| in_file(file, "this is no TrueType or OpenType font"))?;
            parts.entry(part_of(file)).or_insert(font);
        }
        let [plain, bold, italic, title, _, _] = [
            dejavu::sans::regular(),
            dejavu::sans::bold(),
            dejavu::sans::oblique(),
            dejavu::serif::bold(),
            dejavu::serif::regular(),
            dejavu::serif::italic(),
        ]
        .map(|bytes| add(Arc::new(bytes)).unwrap_or(Font(0)));
        let brought = ids.len();
        database.load_system_fonts();
        database.set_sans_serif_family("DejaVu Sans");
        database.set_serif_family("DejaVu Serif");
        let mut others: Vec<_> = database.faces().filter(|face| !ids.contains(&face.id)).collect();
        others.sort_by_key(|face| (face.monospaced, &face.post_script_name));
        ids.extend(others.iter().map(|face| face.id));
        let part = |name: &str, usual| parts.get(name).copied().unwrap_or(usual);
        Ok(Self {
            database: Arc::new(database),
            ids,
            brought,
            text: part("text", plain),
            bold: part("bold", bold),
            italic: part("italic", italic),
            title: part("title", title),
            plain,
            fingerprint,
            stand_ins: Mutex::default(),
            widths: Mutex::default(),
        })
    }

    /// The font in which to set a character with its accents: this one if it can, or else the most alike.
    pub fn for_sign(&self, font: Font, sign: &str) -> Option<Font> {
        let has_it = |other: &Font| {
            let covers = |data: &[u8], index| {
                let has = |face: &ttf_parser::Face, c: char| {
                    is_unseen(c)
                        || !c.is_control() && face.glyph_index(c).is_some_and(|glyph| glyph.0 != 0)
                };
                ttf_parser::Face::parse(data, index)
                    .is_ok_and(|face| sign.chars().all(|c| has(&face, c)))
            };
            self.database.with_face_data(self.ids[other.0], covers) == Some(true)
        };
        let manner = |font: Font| {
            self.database.face(self.ids[font.0]).map(|face| (face.weight.0 >= 600, face.style))
        };
        remembered(&self.stand_ins, font, sign, || {
            let mut all: Vec<Font> = (0..self.ids.len()).map(Font).collect();
            all.sort_by_key(|&other| {
                (other != font, other.0 >= self.brought, manner(other) != manner(font))
            });
            all.into_iter().find(has_it)
        })
    }

    /// The width of a text at size 1.
    pub fn width(&self, font: Font, text: &str) -> f32 {
        let shaped = |data: &[u8], index| {
            let (face, mut buffer) =
                (rustybuzz::Face::from_slice(data, index)?, rustybuzz::UnicodeBuffer::new());
            buffer.push_str(text);
            let glyphs = rustybuzz::shape(&face, &[], buffer);
            let advances = glyphs.glyph_positions().iter().map(|glyph| glyph.x_advance as f32);
            Some(advances.sum::<f32>() / face.units_per_em() as f32)
        };
        remembered(&self.widths, font, text, || {
            self.database.with_face_data(self.ids[font.0], shaped).flatten().unwrap_or(0.0)
        })
    }

    /// The font that a template's style means.
    pub fn matching(&self, style: &usvg::Font) -> Font {
        let found = FontResolver::default_font_selector()(style, &mut Arc::clone(&self.database));
        self.ids.iter().position(|&id| Some(id) == found).map_or(self.plain, Font)
    }

    /// The family that a style wants first, if it has no other that is at hand.
    pub fn lacking<'s>(&self, style: &'s usvg::Font) -> Option<&'s str> {
        let is_at_hand = |family: &FontFamily| match family {
            FontFamily::Named(name) => self
                .database
                .faces()
                .any(|face| face.families.iter().any(|(known, _)| known == name)),
            _ => true,
        };
        match style.families().first()? {
            FontFamily::Named(name) if !style.families().iter().any(is_at_hand) => Some(name),
            _ => None,
        }
    }

    pub fn resolver(&self) -> FontResolver<'_> {
        let select = |style: &usvg::Font, _: &mut Arc<Database>| {
            let exact = match style.families().first() {
                Some(FontFamily::Named(name)) => {
                    name.strip_prefix(EXACT).and_then(|it| it.parse().ok())
                }
                _ => None,
            };
            self.ids.get(exact.unwrap_or_else(|| self.matching(style).0)).copied()
        };
        FontResolver { select_font: Box::new(select), ..FontResolver::default() }
    }
}

fn remembered<T: Copy>(
    known: &Mutex<HashMap<(Font, String), T>>,
    font: Font,
    text: &str,
    work_out: impl FnOnce() -> T,
) -> T {
    let (key, lock) =
        ((font, text.to_owned()), || known.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some(value) = lock().get(&key) {
        return *value;
    }
    let value = work_out();
    lock().insert(key, value);
    value
}

fn part_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Joiners, marks of direction and selectors of variants need no glyph.
fn is_unseen(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
