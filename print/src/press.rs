//! Finds a pack's templates and fonts, and draws cards with them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cardwright_engine::text::fold;
use xxhash_rust::xxh3::xxh3_64;

use crate::card::{Card, Drawing};
use crate::design::{self, Canvas, Reader, Template};
use crate::error::{Error, Result, in_file};
use crate::fonts::Fonts;
use crate::size::Size;
use crate::threads;
use crate::typeset::Setter;

/// Where designs come from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sources {
    /// The packs' folders, with their `print/` and `fonts/`. A later one's files go first.
    pub folders: Vec<PathBuf>,
    /// A template for every face, in place of the packs'.
    pub face: Option<PathBuf>,
    /// The same for the back.
    pub back: Option<PathBuf>,
    /// The game's name, for the back.
    pub title: String,
}

/// Draws cards of one size.
pub struct Press {
    size: Size,
    title: String,
    /// The latest pack's first.
    folders: Vec<PathBuf>,
    fonts: Fonts,
    /// By the folded name of a card type, or `card` or `back`; each with its file.
    templates: BTreeMap<String, (PathBuf, Template)>,
}

impl Press {
    /// `cards` are all of the pack's, which tell what a template may name.
    ///
    /// # Errors
    /// If a font or a template cannot be read, or a template names what no card has.
    pub fn new(sources: &Sources, size: Size, cards: &[Card]) -> Result<Self> {
        let folders: Vec<PathBuf> =
            sources.folders.iter().rev().filter_map(|it| it.canonicalize().ok()).collect();
        let fonts = Fonts::load(&files_in(&folders, "fonts", &["ttf", "otf", "ttc"])?)?;
        let types: BTreeSet<String> = cards.iter().map(|card| fold(&card.info.kind)).collect();
        let mut files = BTreeMap::new();
        for file in files_in(&folders, "print", &["svg"])? {
            let name =
                fold(&file.file_stem().unwrap_or_default().to_string_lossy().replace('-', " "));
            if name == "back" || sources.face.is_none() && (name == "card" || types.contains(&name))
            {
                files.entry(name).or_insert(file);
            }
        }
        let given = [("card", &sources.face), ("back", &sources.back)];
        files.extend(
            given.into_iter().filter_map(|(name, file)| Some((name.to_owned(), file.clone()?))),
        );
        let of_backs = BTreeSet::from(["pack".to_owned()]);
        let of_faces = cards.iter().flat_map(|card| card.values().into_keys());
        let of_faces = of_faces.chain(["pack", "cost"].map(str::to_owned)).collect();
        let reader = Reader { fonts: &fonts, folders: Vec::new() };
        let load = |(name, file): (String, PathBuf)| {
            let known = if name == "back" { &of_backs } else { &of_faces };
            let template =
                cardwright_engine::contain(|| Template::load(&file, known, size, &reader))?;
            Ok((name, (file, template)))
        };
        let templates = files.into_iter().map(load).collect::<Result<_>>()?;
        Ok(Self { size, title: sources.title.clone(), folders, fonts, templates })
    }

    /// What is wrong with its templates, each with the file's name.
    pub fn flaws(&self) -> Vec<String> {
        let all = self
            .templates
            .values()
            .flat_map(|(file, it)| it.flaws.iter().map(move |flaw| (file, flaw)));
        all.map(|(file, flaw)| in_file(file, flaw).to_string()).collect()
    }

    /// Draws faces with so many millimetres of bleed.
    ///
    /// # Errors
    /// If a card's values make a template unreadable.
    pub fn faces(&self, cards: &[&Card], bleed: f32) -> Result<Vec<Drawing>> {
        threads::map(cards, |card| {
            let kind = Some(fold(&card.info.kind)).filter(|kind| kind != "back");
            let template =
                kind.and_then(|kind| self.templates.get(&kind)).or(self.templates.get("card"));
            let mut values = card.values();
            let look = serde_json::to_string(&card.look).unwrap_or_default();
            values.entry("pack".to_owned()).or_insert(self.title.clone());
            let mut drawing = self.draw(&card.info.key, template, &values, bleed, &|canvas| {
                design::face(canvas, card)
            })?;
            // Only what is printed counts, and a picture by its contents.
            values.retain(|name, _| {
                name != "art" && template.is_some_and(|(_, it)| it.names.contains(name))
            });
            let default =
                template.is_none().then_some((&card.info.name, &card.info.keywords, look));
            drawing.fingerprint ^=
                xxh3_64(serde_json::json!([values, default]).to_string().as_bytes());
            let lacking = card.info.named_art().filter(|_| card.art.is_none());
            drawing.flaws.extend(lacking.map(|name| format!("its pack has no picture `{name}`")));
            Ok(Drawing { name: card.info.name.clone(), text: card.look.text.clone(), ..drawing })
        })
    }

    /// Draws the back that all cards share.
    ///
    /// # Errors
    /// As for [`Press::faces`].
    pub fn back(&self, bleed: f32) -> Result<Drawing> {
        let values = BTreeMap::from([("pack".to_owned(), self.title.clone())]);
        let default = |canvas: &mut Canvas| design::back(canvas, &self.title);
        cardwright_engine::contain(|| {
            self.draw("the back", self.templates.get("back"), &values, bleed, &default)
        })
    }

    fn draw(
        &self,
        key: &str,
        template: Option<&(PathBuf, Template)>,
        values: &BTreeMap<String, String>,
        bleed: f32,
        default: &dyn Fn(&mut Canvas),
    ) -> Result<Drawing> {
        let template = template.map(|(_, template)| template);
        let folders = template.map(|it| &it.folder).into_iter().chain(&self.folders);
        let reader =
            Reader { fonts: &self.fonts, folders: folders.map(PathBuf::as_path).collect() };
        let attempt = |ground: &str| {
            let mut canvas = Canvas::new(Setter::new(&self.fonts), self.size, bleed);
            match template {
                Some(template) => {
                    canvas.fill(canvas.sheet, 0.0, ground);
                    template.draw(&mut canvas, values);
                }
                None => default(&mut canvas),
            }
            let (inset, (svg, flaws)) = (-canvas.sheet.x, canvas.finish());
            let parsed =
                reader.parse(&svg).map_err(|error| Error(format!("cannot draw {key}: {error}")))?;
            Ok::<_, Error>((parsed, flaws, inset))
        };
        let (mut parsed, mut flaws, inset) = attempt("#fff")?;
        if let Some(edge) = template
            .filter(|_| bleed > 0.0)
            .and_then(|_| Template::edge_colour(&parsed.tree, inset))
        {
            parsed = attempt(&edge)?.0;
        }
        flaws.append(&mut parsed.flaws);
        let parts = (
            template.map(|it| it.fingerprint),
            parsed.fingerprint,
            self.fonts.fingerprint,
            self.size.width,
            self.size.height,
        );
        Ok(Drawing {
            tree: parsed.tree,
            name: key.to_owned(),
            key: key.to_owned(),
            text: String::new(),
            size: self.size,
            bleed,
            fingerprint: xxh3_64(serde_json::json!(parts).to_string().as_bytes()),
            flaws,
        })
    }
}

/// The files with these extensions in a folder of each pack.
fn files_in(packs: &[PathBuf], folder: &str, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted = |file: &Path| {
        let is_hidden =
            file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let extension = file.extension().unwrap_or_default();
        !is_hidden
            && file.is_file()
            && extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut all = Vec::new();
    for pack in packs {
        let entries = std::fs::read_dir(pack.join(folder)).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|it| is_wanted(it)).collect();
        files.sort();
        if let Some(link) =
            files.iter().find(|it| !it.canonicalize().is_ok_and(|it| it.starts_with(pack)))
        {
            return Err(in_file(link, "it is a link out of its pack; copy it in"));
        }
        all.append(&mut files);
    }
    Ok(all)
}
