//! A saved object for Tabletop Simulator, and the sheets of faces that it names.

use std::collections::BTreeMap;

use resvg::tiny_skia::{PixmapPaint, Transform};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::png::{blank, encode, pixels};
use crate::card::{Drawing, Pile, total_of};
use crate::error::Result;
use crate::size::Size;
use crate::threads;

const COLUMNS: usize = 10;
const ROWS: usize = 7;
/// A sheet's last place is for what others see of a card in a hand.
const FACES: usize = COLUMNS * ROWS - 1;
const MOST_PIXELS: f32 = 4096.0;
const SHARPEST: f32 = 750.0;

/// The files for these named decks, each with its name: `STEM.json` last, and the pictures that it
/// finds at `base_url`. The drawings must have no bleed.
///
/// # Errors
/// If there are no cards or too many.
pub fn tabletop(
    stem: &str,
    decks: &[(String, Pile)],
    back: &Drawing,
    base_url: &str,
) -> Result<Vec<(String, Vec<u8>)>> {
    let all = || decks.iter().flat_map(|(_, pile)| pile).filter(|(_, copies)| *copies > 0);
    total_of(all().map(|(_, copies)| *copies), "a saved object")?;
    let (mut faces, mut ids) = (Vec::new(), BTreeMap::new());
    for &(card, _) in all() {
        ids.entry(card.key.as_str()).or_insert_with(|| {
            faces.push(card);
            100 * (1 + (faces.len() - 1) / FACES) + (faces.len() - 1) % FACES
        });
    }
    let single = |drawing: &Drawing, width: f32| {
        let width = width.min(MOST_PIXELS * back.size.width / back.size.height);
        encode(&pixels(drawing, width as u32, (width * back.size.height / back.size.width) as u32)?)
    };
    // The game keeps a picture by its address, so a new one needs a new name.
    let named = |part: String, png: Vec<u8>| {
        (format!("{stem}-{part}-{:08x}.png", xxh3_64(&png) as u32), png)
    };
    let mut files = vec![named("back".to_owned(), single(back, SHARPEST)?)];
    let mut sheets = Map::new();
    let chunks: Vec<_> = faces.chunks(FACES).collect();
    for ((png, columns, rows), number) in
        threads::map(&chunks, |faces| sheet(faces, back))?.into_iter().zip(1..)
    {
        let file = named(format!("faces-{number}"), png);
        let sheet = json!({
            "FaceURL": format!("{base_url}{}", file.0), "BackURL": format!("{base_url}{}", files[0].0),
            "NumWidth": columns, "NumHeight": rows, "BackIsHidden": true, "UniqueBack": false, "Type": 0,
        });
        sheets.insert(number.to_string(), sheet);
        files.push(file);
    }
    let mut maker = Maker {
        sheets,
        ids,
        scale: back.size.height / Size::POKER.height,
        made: xxh3_64_with_seed(stem.as_bytes(), 1),
    };
    let objects: Vec<Value> = decks
        .iter()
        .enumerate()
        .filter_map(|(place, (name, pile))| maker.deck(name, pile, place))
        .collect();
    let save = json!({
        "SaveName": stem, "GameMode": "", "Date": "", "Table": "", "Sky": "", "Note": "", "Rules": "",
        "LuaScript": "", "LuaScriptState": "", "XmlUI": "", "ObjectStates": objects,
    });
    files.push((format!("{stem}.png"), single(faces[0], 256.0)?));
    files.push((format!("{stem}.json"), format!("{save:#}\n").into_bytes()));
    Ok(files)
}

/// A sheet with its numbers of columns and rows: of the grids that hold these faces, the sharpest.
fn sheet(faces: &[&Drawing], back: &Drawing) -> Result<(Vec<u8>, usize, usize)> {
    let aspect = back.size.height / back.size.width;
    let width = |columns: usize, rows: usize| {
        (MOST_PIXELS / columns as f32).min(MOST_PIXELS / rows as f32 / aspect).min(SHARPEST) as u32
    };
    let grids = (2..=COLUMNS).map(|columns| (columns, (faces.len() + 1).div_ceil(columns).max(2)));
    let (columns, rows) = grids
        .filter(|(_, rows)| *rows <= ROWS)
        .max_by_key(|&(columns, rows)| (width(columns, rows), std::cmp::Reverse(columns * rows)))
        .unwrap_or((COLUMNS, ROWS));
    let (width, height) = (width(columns, rows), (width(columns, rows) as f32 * aspect) as u32);
    let mut sheet = blank(width * columns as u32, height * rows as u32)?;
    for (place, drawing) in faces.iter().copied().enumerate().chain([(columns * rows - 1, back)]) {
        let (x, y) = ((place % columns) as u32 * width, (place / columns) as u32 * height);
        let face = pixels(drawing, width, height)?;
        sheet.draw_pixmap(
            x as i32,
            y as i32,
            face.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
    Ok((encode(&sheet)?, columns, rows))
}

struct Maker<'a> {
    sheets: Map<String, Value>,
    /// By key: a hundred times the card's sheet, and its place there.
    ids: BTreeMap<&'a str, usize>,
    scale: f32,
    made: u64,
}

impl Maker<'_> {
    /// A deck has two cards or more, so a lone one is an object by itself.
    fn deck(&mut self, name: &str, pile: &Pile, place: usize) -> Option<Value> {
        let cards: Vec<&Drawing> =
            pile.iter().flat_map(|&(card, copies)| std::iter::repeat_n(card, copies)).collect();
        let ids: Vec<usize> = cards.iter().map(|card| self.ids[card.key.as_str()]).collect();
        let mut contained = Vec::new();
        for (card, &id) in cards.iter().zip(&ids) {
            let mut object = self.object("Card", &card.name, &[id], place);
            object["Description"] = as_text(&card.text).into();
            object["CardID"] = id.into();
            contained.push(object);
        }
        if contained.len() < 2 {
            return contained.pop();
        }
        let mut deck = self.object("DeckCustom", name, &ids, place);
        (deck["DeckIDs"], deck["ContainedObjects"]) = (ids.into(), contained.into());
        Some(deck)
    }

    fn object(&mut self, kind: &str, name: &str, ids: &[usize], place: usize) -> Value {
        self.made = self.made.wrapping_add(1);
        let is_used = |(number, _): &(&String, &Value)| {
            ids.iter().any(|id| (id / 100).to_string() == **number)
        };
        let sheets: Map<_, _> =
            self.sheets.iter().filter(is_used).map(|(key, it)| (key.clone(), it.clone())).collect();
        json!({
            "GUID": format!("{:06x}", self.made & 0xff_ffff), "Name": kind, "Nickname": as_text(name), "Description": "",
            "Transform": {
                "posX": 3.5 * self.scale * place as f32, "posY": 1.0, "posZ": 0.0, "rotX": 0.0, "rotY": 180.0, "rotZ": 180.0,
                "scaleX": self.scale, "scaleY": 1.0, "scaleZ": self.scale,
            },
            "ColorDiffuse": { "r": 0.713, "g": 0.713, "b": 0.713 },
            "Locked": false, "Grid": true, "Snap": true, "Autoraise": true, "Sticky": true, "Tooltip": true,
            "HideWhenFaceDown": true, "Hands": kind == "Card", "SidewaysCard": false,
            "CustomDeck": sheets, "LuaScript": "", "LuaScriptState": "",
        })
    }
}

/// The game takes `[b]` or `[ff0000]` for markup, unless something unseen stands inside the bracket.
fn as_text(text: &str) -> String {
    const TAGS: [&str; 9] = ["b", "i", "u", "s", "c", "sub", "sup", "url", "-"];
    let is_markup = |rest: &str| {
        rest.split_once([']', '=']).is_some_and(|(tag, _)| {
            let is_colour =
                [2, 6, 8].contains(&tag.len()) && tag.bytes().all(|it| it.is_ascii_hexdigit());
            is_colour || TAGS.contains(&tag.trim_start_matches('/').to_lowercase().as_str())
        })
    };
    let mut parts = text.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, rest| {
        format!("{text}[{}{rest}", if is_markup(rest) { "\u{200b}" } else { "" })
    })
}
