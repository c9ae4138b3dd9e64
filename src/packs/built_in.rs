//! Where the built-in packs are: in a checkout, or in the copy that `build.rs` made.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, io};

const PACKS: &str = "scripts/cards";
const EMBEDDED_ROOT: &str = "<built-in>";
/// Names the checkout to read. Set but empty, it asks for the embedded copy.
const CHECKOUT_VARIABLE: &str = "CARDWRIGHT_CHECKOUT";

static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/embedded.bin"));
static INDEX: &[(&str, Range<usize>)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub(super) static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| match checkout() {
    Some(checkout) => as_typed(checkout.join(PACKS)),
    None => Path::new(EMBEDDED_ROOT).join(PACKS),
});

/// The names of the built-in packs, sorted.
pub fn built_in_names() -> Vec<String> {
    let folders: Vec<PathBuf> = if is_embedded(&FOLDER) {
        embedded_under(&FOLDER).filter(|file| file.iter().count() > 1).map(Path::to_owned).collect()
    } else {
        let entries = fs::read_dir(&*FOLDER).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.path().is_dir())
            .map(|entry| entry.file_name().into())
            .collect()
    };
    let names = folders.iter().filter_map(|folder| folder.iter().next()?.to_str());
    let mut names: Vec<String> =
        names.filter(|name| !name.starts_with('.')).map(str::to_owned).collect();
    names.sort();
    names.dedup();
    names
}

/// Whether a path is that of an embedded file, which cannot be watched or written.
pub fn is_embedded(path: &Path) -> bool {
    path.starts_with(EMBEDDED_ROOT)
}

pub(super) fn folder(name: &str) -> Option<PathBuf> {
    built_in_names()
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name))
        .map(|name| FOLDER.join(name))
}

/// The built-in pack that an argument means. A folder of that name goes first, since it may be older
/// than the pack. Only the first packs win over one, which is then `./NAME`.
pub(super) fn meant_by(argument: &Path) -> Option<PathBuf> {
    const FIRST_PACKS: [&str; 3] = ["classic", "skirmish", "twilight"];
    let name = argument.to_str()?;
    let wins = FIRST_PACKS.iter().any(|first| first.eq_ignore_ascii_case(name));
    folder(name).filter(|_| wins || !argument.is_dir())
}

/// The embedded files under a folder, by their paths within it.
pub(super) fn embedded_under(folder: &Path) -> impl Iterator<Item = &'static Path> {
    let folder = folder.strip_prefix(EMBEDDED_ROOT).ok();
    INDEX.iter().filter_map(move |(path, _)| Path::new(path).strip_prefix(folder?).ok())
}

pub(super) fn bytes(path: &Path) -> Option<&'static [u8]> {
    let inner = path.strip_prefix(EMBEDDED_ROOT).ok()?;
    INDEX
        .iter()
        .find(|(known, _)| Path::new(known) == inner)
        .map(|(_, range)| &BYTES[range.clone()])
}

pub(super) fn read_text(path: &Path) -> io::Result<String> {
    let text = bytes(path).and_then(cardwright_engine::text::decode);
    text.ok_or_else(|| {
        io::Error::new(io::ErrorKind::NotFound, format!("there is no text file {}", path.display()))
    })
}

/// The checkout that the working directory or the program is in, or that a developer built it from.
fn checkout() -> Option<PathBuf> {
    if let Some(named) = env::var_os(CHECKOUT_VARIABLE) {
        return (!named.is_empty()).then(|| named.into());
    }
    let built_from = env!("CARGO_MANIFEST_DIR");
    let run_by_cargo = env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == built_from);
    let built_from = (cfg!(debug_assertions) || run_by_cargo).then(|| Path::new(built_from));
    let places = [env::current_dir(), env::current_exe()];
    let around = places.iter().flatten().flat_map(|place| place.ancestors());
    around.chain(built_from).find(|folder| is_checkout(folder)).map(Path::to_owned)
}

fn is_checkout(folder: &Path) -> bool {
    let is_ours = |manifest: String| {
        manifest.lines().any(|line| line == concat!("name = \"", env!("CARGO_PKG_NAME"), "\""))
    };
    // Cargo marks the sources that it has fetched for itself, which are nobody's to edit.
    folder.join(PACKS).is_dir()
        && !folder.join(".cargo-ok").exists()
        && fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(is_ours)
}

/// A path as a user would type it: relative, if it is under the working directory.
fn as_typed(path: PathBuf) -> PathBuf {
    match env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(relative) if relative.as_os_str().is_empty() => PathBuf::from("."),
        Some(relative) => relative.to_owned(),
        None => path,
    }
}
