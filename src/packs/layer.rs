//! One pack, and what each of its files is for.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cardwright_engine::text::{is_word, suggest};
use cardwright_engine::{Error, Result, SHEET_BYTES, SHEET_EXTENSIONS, Source};

use super::{built_in, built_in_names, read_text, walk};

const GAME: &str = "game.rhai";

#[derive(Clone, Debug)]
pub(super) enum Layer {
    Folder(PathBuf),
    Script(PathBuf),
    /// A spreadsheet by itself, which changes the cards of the packs before it.
    Sheet(PathBuf),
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
            Ok(found) if found.is_file() && is_sheet(pack) => Ok(Self::Sheet(pack.to_owned())),
            Ok(_) => Err(Error::Malformed(format!(
                "{shown} is not a pack; a pack is a folder or a .rhai file, or a sheet of cards"
            ))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(unknown(&pack.to_string_lossy(), "built-in pack, folder or file"))
            }
            Err(error) => Err(Error::Malformed(format!("cannot read {shown}: {error}"))),
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Script(path) | Self::Sheet(path)) = self;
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
            Self::Folder(folder) => has_game(folder),
            Self::Script(file) => file.ends_with(GAME),
            Self::Sheet(_) => false,
        }
    }

    pub fn source(&self) -> io::Result<Source> {
        let mut source = Source::new(self.name());
        let files = match self {
            Self::Folder(folder) => walk::files(folder, |file| is_script(file) || is_deck(file))?,
            Self::Script(file) => vec![file.clone()],
            Self::Sheet(_) => Vec::new(),
        };
        // Other packs may hold any number of results and tables, which are none of our business.
        let mut may_want_sheets = files.is_empty();
        for file in &files {
            let (path, is_script) = match self {
                Self::Folder(folder) => (within(folder, file), is_script(file)),
                _ => (file.clone(), true),
            };
            let (name, text) = (path.to_string_lossy(), read_text(&path)?);
            may_want_sheets |= is_script && names_sheet(&text);
            source = if is_script { source.script(name, text) } else { source.deck(name, text) };
        }
        let sheets = if may_want_sheets { self.sheets()? } else { Vec::new() };
        if files.is_empty() && sheets.is_empty() {
            let folder = self.path().display();
            let message = format!("{folder} is not a pack: it holds no .rhai script and no deck");
            return Err(io::Error::other(message));
        }
        sheets.iter().try_fold(source, |source, path| {
            Ok(source.sheet(path.to_string_lossy(), read_sheet(path)?))
        })
    }

    /// The spreadsheets that it may ask for. A script by itself has those beside it.
    pub fn sheets(&self) -> io::Result<Vec<PathBuf>> {
        let (folder, files) = match self {
            Self::Sheet(file) => return Ok(vec![file.clone()]),
            Self::Folder(folder) => {
                let is_aside = |file: &Path| file.starts_with("decks") || file.starts_with("tests");
                (folder.as_path(), walk::files(folder, |file| is_sheet(file) && !is_aside(file))?)
            }
            Self::Script(file) => {
                let folder =
                    file.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
                (folder, walk::files_to_depth(folder, 1, is_sheet)?)
            }
        };
        Ok(files.iter().map(|file| within(folder, file)).collect())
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

/// Whether a folder on disk is a whole game.
pub fn has_game(folder: &Path) -> bool {
    folder.join(GAME).exists()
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

fn is_sheet(file: &Path) -> bool {
    SHEET_EXTENSIONS.iter().any(|kind| has_extension(file, kind))
}

/// Whether a script has the word at all. Only running it tells which sheets it wants.
pub(super) fn names_sheet(script: &str) -> bool {
    script.split(|c| !is_word(c)).any(|word| word == "sheet")
}

/// Reads no more of a file than it takes to tell that it is too large.
fn read_sheet(path: &Path) -> io::Result<Vec<u8>> {
    if built_in::is_embedded(path) {
        return Ok(built_in::bytes(path).unwrap_or_default().to_vec());
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SHEET_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| walk::refusal(path, &error.to_string()))?;
    Ok(bytes)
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
