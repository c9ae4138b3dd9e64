//! Finding packs and reading them: a built-in one by its name, a folder, one `.rhai` file or one sheet.
//!
//! The built-in packs are read from `scripts/cards/` when there is a checkout, and otherwise from
//! a copy inside this library. The paths of that copy start with `<built-in>/` and go on as in a
//! checkout; [`read_text`] reads both kinds.

mod built_in;
mod layer;
mod library;
mod snapshots;
mod walk;

use std::io;
use std::path::{Path, PathBuf};

use cardwright_engine::{Error, Pack, Result, Source};
use layer::Layer;

pub use built_in::{built_in_names, is_embedded};
#[doc(hidden)]
pub use layer::has_game;
pub use snapshots::snapshot_path;

/// The pack that is meant when none is named, and that a pack with no `game.rhai` adds to.
pub const DEFAULT: &str = "classic";

/// Compiles the packs that these names or paths stand for, as `--pack` does.
///
/// # Errors
/// As for [`Packs::resolve`] and [`Packs::load`].
pub fn load(packs: &[&str]) -> Result<Pack> {
    Packs::resolve(packs)?.load()
}

/// Reads a text file from disk, or from the embedded packs and their snapshots.
///
/// # Errors
/// If it is missing, unreadable, too large or not text. The message names the path.
pub fn read_text(path: &Path) -> io::Result<String> {
    if is_embedded(path) {
        built_in::read_text(path)
    } else {
        cardwright_repl::files::read_text(path)
    }
}

/// Where some packs are. It holds none of their text, so each call sees the latest edits.
#[derive(Clone, Debug)]
pub struct Packs {
    /// The default pack, if it is there only because no other defines a game.
    implied: Option<Layer>,
    named: Vec<Layer>,
    arguments: Vec<PathBuf>,
}

impl Packs {
    /// Finds each of `packs`. If none of them has a `game.rhai`, they add to the [`DEFAULT`] pack.
    ///
    /// # Errors
    /// [`Error::Malformed`] if one is not a built-in pack's name, a folder, a `.rhai` file or a sheet.
    pub fn resolve(packs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let none = Self { implied: None, named: Vec::new(), arguments: Vec::new() };
        let mut packs = packs.into_iter().try_fold(none, |packs, pack| packs.with(pack))?;
        if !packs.named.iter().any(Layer::has_game) {
            packs.implied = Some(Layer::find(Path::new(DEFAULT))?);
        }
        Ok(packs)
    }

    /// These packs with one more on top. A built-in pack that is a whole game replaces any other.
    ///
    /// # Errors
    /// As for [`Packs::resolve`].
    pub fn with(&self, pack: impl AsRef<Path>) -> Result<Self> {
        let mut packs = self.clone();
        let layer = Layer::find(pack.as_ref())?;
        let replaces_game = built_in::meant_by(pack.as_ref()).is_some() && layer.has_game();
        packs
            .named
            .retain(|earlier| !(earlier.is_same(&layer) || replaces_game && earlier.has_game()));
        packs.named.push(layer);
        packs.arguments.push(pack.as_ref().to_owned());
        packs.implied.take_if(|_| packs.named.iter().any(Layer::has_game));
        Ok(packs)
    }

    /// The names and paths that they were asked for by.
    pub fn arguments(&self) -> impl Iterator<Item = &Path> {
        self.arguments.iter().map(PathBuf::as_path)
    }

    /// What to call them together, such as `classic` or `modern+my-set`.
    pub fn name(&self) -> String {
        let names: Vec<String> = self.named.iter().map(Layer::name).collect();
        if names.is_empty() { DEFAULT.to_owned() } else { names.join("+") }
    }

    /// Reads and compiles them.
    ///
    /// # Errors
    /// As for [`Packs::sources`] and [`Pack::load`].
    pub fn load(&self) -> Result<Pack> {
        Pack::load(&self.sources()?)
    }

    /// Reads their scripts, decks and sheets.
    ///
    /// # Errors
    /// [`Error::Malformed`] if a file is unreadable, too large, not text, or a link out of its pack.
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.layers().map(|layer| layer.source().map_err(unreadable)).collect()
    }

    /// The folders and files on disk that they are read from.
    pub fn watched(&self) -> Vec<PathBuf> {
        let beside = self.layers().filter(|layer| {
            matches!(layer, Layer::Script(file) if read_text(file).is_ok_and(|it| layer::names_sheet(&it)))
        });
        self.layers()
            .map(|layer| layer.path().to_owned())
            .chain(beside.flat_map(|layer| layer.sheets().unwrap_or_default()))
            .filter(|path| !is_embedded(path))
            .collect()
    }

    /// The scenario files of the packs that were named or, if they have none, of the default pack
    /// or the built-in set that they add to. Read them with [`read_text`].
    ///
    /// # Errors
    /// As for [`Packs::sources`].
    pub fn scenarios(&self) -> Result<Vec<PathBuf>> {
        let mut found = Vec::new();
        for layer in self.own() {
            found.extend(layer.scenarios().map_err(unreadable)?);
        }
        match self.named.iter().find(|layer| self.is_base(layer)).or(self.implied.as_ref()) {
            Some(default) if found.is_empty() => default.scenarios().map_err(unreadable),
            _ => Ok(found),
        }
    }

    /// The folders and files whose cards [`Packs::scenarios`] should exercise: the packs that were
    /// named, or else the default.
    pub fn under_test(&self) -> Vec<PathBuf> {
        let default = self.implied.iter().filter(|_| self.named.is_empty());
        default.chain(self.own()).map(|layer| layer.path().to_owned()).collect()
    }

    fn own(&self) -> impl Iterator<Item = &Layer> {
        self.named.iter().filter(|layer| !self.is_base(layer))
    }

    /// Whether it is a built-in set that a later pack adds to, and whose random pools that may change.
    fn is_base(&self, layer: &Layer) -> bool {
        !layer.has_game()
            && self.named.last().is_some_and(|last| !last.is_same(layer))
            && built_in_names()
                .iter()
                .any(|name| built_in::folder(name).as_deref() == Some(layer.path()))
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.implied.iter().chain(&self.named)
    }
}

/// The text of every file of a built-in pack and of its snapshots, by the path that each has in a
/// copy of the pack.
///
/// # Errors
/// [`Error::Malformed`] if there is no such pack, or a file cannot be read.
pub fn built_in_files(name: &str) -> Result<Vec<(PathBuf, String)>> {
    let folder = built_in::folder(name).ok_or_else(|| layer::unknown(name, "built-in pack"))?;
    let mut files = Vec::new();
    for file in walk::files(&folder, |_| true).map_err(unreadable)? {
        let path = folder.join(&file);
        if layer::is_scenario(&file) {
            match read_text(&snapshot_path(&path)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                text => files.push((snapshots::beside(&file), text.map_err(unreadable)?)),
            }
        }
        files.push((file, read_text(&path).map_err(unreadable)?));
    }
    Ok(files)
}

fn unreadable(error: io::Error) -> Error {
    Error::Malformed(error.to_string())
}
