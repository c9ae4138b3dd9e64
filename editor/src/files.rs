//! Files as editors name them, and what each is for.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Script,
    Scenario,
    Deck,
}

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        let extension =
            |path: &Path| path.extension().map(|it| it.to_string_lossy().to_lowercase());
        // A pack may itself lie in a folder of that name.
        let is_pack =
            |folder: &Path| folder.join("game.rhai").exists() || folder.join("decks").is_dir();
        let mut own_folders = path.ancestors().skip(1).take_while(|folder| !is_pack(folder));
        let is_in_decks = own_folders.any(|folder| folder.ends_with("decks"))
            && !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        match extension(path).as_deref() {
            Some("rhai") if extension(&path.with_extension("")).is_some_and(|it| it == "d") => None,
            Some("rhai") => Some(Self::Script),
            Some("scenario") => Some(Self::Scenario),
            Some("deck") => Some(Self::Deck),
            None | Some("txt" | "csv" | "tsv") if is_in_decks => Some(Self::Deck),
            _ => None,
        }
    }
}

/// One spelling for each file, even one that is not saved yet.
pub fn real(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    Some(real(Path::new(path)))
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let path = path.to_str()?;
    let path = if cfg!(windows) {
        format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"))
    } else {
        path.to_owned()
    };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}
