//! One pack, and what each of its files is for.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use cardwright_engine::text::suggest;
use cardwright_engine::{Error, Result, Source};

use super::{built_in, built_in_names, read_text, walk};

const GAME: &str = "game.rhai";

#[derive(Clone, Debug)]
pub(super) enum Layer {
    Folder(PathBuf),
    Script(PathBuf),
}

impl Layer {
    pub fn find(pack: &Path) -> Result<Self> {
        if let Some(folder) = built_in::meant_by(pack) {
            return Ok(Self::Folder(folder));
        }
        let shown = pack.display();
        match pack.metadata() {
            Ok(found) if found.is_dir() => Ok(Self::Folder(pack.to_owned())),
            Ok(_) if has_extension(pack, "rhai") => Ok(Self::Script(pack.to_owned())),
            Ok(_) => Err(Error::Malformed(format!(
                "{shown} is not a pack; a pack is a folder or a .rhai file"
            ))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(unknown(&pack.to_string_lossy(), "built-in pack, folder or file"))
            }
            Err(error) => Err(Error::Malformed(format!("cannot read {shown}: {error}"))),
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Script(path)) = self;
        path
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let real =
            |layer: &Self| layer.path().canonicalize().unwrap_or_else(|_| layer.path().to_owned());
        real(self) == real(other)
    }

    pub fn has_game(&self) -> bool {
        match self {
            Self::Folder(folder) if built_in::is_embedded(folder) => {
                built_in::embedded_under(folder).any(|file| file == Path::new(GAME))
            }
            Self::Folder(folder) => folder.join(GAME).exists(),
            Self::Script(file) => file.ends_with(GAME),
        }
    }

    pub fn source(&self) -> io::Result<Source> {
        let mut source = Source::new(self.name());
        let folder = match self {
            Self::Script(file) => {
                return Ok(source.script(file.to_string_lossy(), read_text(file)?));
            }
            Self::Folder(folder) => folder,
        };
        let files = walk::files(folder, |file| is_script(file) || is_deck(file))?;
        if files.is_empty() {
            let message =
                format!("{} is not a pack: it holds no .rhai script and no deck", folder.display());
            return Err(io::Error::other(message));
        }
        for file in files {
            let path = within(folder, &file);
            let text = read_text(&path)?;
            source = if is_script(&file) {
                source.script(path.to_string_lossy(), text)
            } else {
                source.deck(path.to_string_lossy(), text)
            };
        }
        Ok(source)
    }

    pub fn scenarios(&self) -> io::Result<Vec<PathBuf>> {
        let Self::Folder(folder) = self else { return Ok(Vec::new()) };
        let files = walk::files(folder, is_scenario)?;
        Ok(files.iter().map(|file| within(folder, file)).collect())
    }

    /// What saves call it, however its path was spelt.
    pub fn name(&self) -> String {
        let path = self.path();
        let full = path.canonicalize().unwrap_or_default();
        let name = path.file_name().or(full.file_name()).unwrap_or(OsStr::new("pack"));
        name.to_string_lossy().into_owned()
    }
}

pub(super) fn unknown(name: &str, what: &str) -> Error {
    let known = built_in_names();
    let help = match suggest(name, known.iter().map(String::as_str)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the built-in packs are {}", known.join(", ")),
    };
    Error::Malformed(format!("unknown pack `{name}`: there is no such {what}; {help}"))
}

fn within(folder: &Path, file: &Path) -> PathBuf {
    if folder == Path::new(".") { file.to_owned() } else { folder.join(file) }
}

/// `NAME.d.rhai` files hold definitions for editors, and do not run.
fn is_script(file: &Path) -> bool {
    has_extension(file, "rhai")
        && !file.starts_with("tests")
        && !has_extension(&file.with_extension(""), "d")
}

pub(super) fn is_scenario(file: &Path) -> bool {
    has_extension(file, "scenario")
}

fn is_deck(file: &Path) -> bool {
    file.starts_with("decks")
        && !file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        && (file.extension().is_none()
            || ["txt", "csv", "tsv", "deck"].iter().any(|kind| has_extension(file, kind)))
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
