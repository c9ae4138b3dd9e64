//! Reading and writing users' files. Every error's message names the path.

mod arguments;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub use arguments::{find_bot, find_bot_by, find_deck, find_deck_os};
use cardwright_engine::text;

/// The most that is read from one file. The engine has a tighter limit for scripts.
const MOST_BYTES: u64 = 64_000_000;

/// Reads a file in whatever encoding it has, with `\n` for its line ends.
///
/// # Errors
/// If it is missing, unreadable, larger than 64 MB or not text.
pub fn read_text(path: &Path) -> io::Result<String> {
    read_stream(path, File::open(restored(path)).map_err(|error| failed("read", path, &error))?)
}

/// A path that is not UTF-8 has `\u{fffd}` for its odd bytes once it has been in a command. This finds
/// the one file that it can stand for.
fn restored(path: &Path) -> PathBuf {
    if path.exists() || !path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER) {
        return path.to_owned();
    }
    path.iter().fold(PathBuf::new(), |folder, part| {
        let entries = fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name());
        let alike: Vec<_> = names.filter(|name| *name.to_string_lossy() == *part).collect();
        folder.join(if let [only] = &alike[..] { only } else { part })
    })
}

/// What a file that is not text is, going by how it starts.
fn binary_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(usize, &[u8], &str); 13] = [
        (0, b"\x89PNG", "a PNG image"),
        (0, b"\xff\xd8\xff", "a JPEG image"),
        (0, b"GIF87a", "a GIF image"),
        (0, b"GIF89a", "a GIF image"),
        (8, b"WEBPVP8", "a WebP image"),
        (4, b"ftypheic", "a HEIC image"),
        (0, b"%PDF-", "a PDF document"),
        (0, b"PK\x03\x04", "a zip archive or an office document (.xlsx, .docx, .ods)"),
        (0, b"\xd0\xcf\x11\xe0", "an office document (.xls, .doc)"),
        (0, b"\x1f\x8b", "a gzip archive"),
        (0, b"7z\xbc\xaf", "a 7z archive"),
        (0, b"Rar!\x1a", "a RAR archive"),
        (0, b"SQLite format 3\0", "an SQLite database"),
    ];
    let fits = |(at, signature, _): &&(usize, &[u8], _)| {
        bytes.get(*at..).is_some_and(|rest| rest.starts_with(signature))
    };
    SIGNATURES.iter().find(fits).map(|(.., format)| *format)
}

/// Like [`read_text`], for an input that is already open. Errors call it `name`.
///
/// # Errors
/// As for [`read_text`].
pub fn read_stream(name: impl AsRef<Path>, input: impl Read) -> io::Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        input.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_BYTES {
            let message = format!("it is larger than {} MB", MOST_BYTES / 1_000_000);
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        if let Some(format) = binary_format(&bytes) {
            let message =
                format!("it is not a text file but {format}, a format that is not supported");
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        text::decode(&bytes)
            .ok_or_else(|| io::Error::new(ErrorKind::InvalidData, "it is not a text file"))
    };
    read().map_err(|error| failed("read", name.as_ref(), &error))
}

/// Writes a file so that, whatever happens, it holds either all of `contents` or what it held before.
/// Its folder must exist.
///
/// # Errors
/// If it cannot be written.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace(path, contents.as_ref()).map_err(|error| failed("write", path, &error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A rename would destroy a device or a pipe.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, contents);
    }
    // It would destroy a link too, so the file that it leads to is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new()
        .prefix(".cardwright")
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(contents)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn failed(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    let cause = match error.kind() {
        ErrorKind::NotFound if verb == "write" => "its folder does not exist".to_owned(),
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    io::Error::new(error.kind(), format!("cannot {verb} {}: {cause}", path.display()))
}

/// Where the history of lines, the autosaves and the tables are kept, if there is such a place.
#[doc(hidden)]
pub fn state_folder() -> Option<PathBuf> {
    let named = |variable: &str| {
        std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
    };
    let base = || {
        // Its specification says to ignore a relative one.
        named("XDG_STATE_HOME")
            .filter(|folder| folder.is_absolute())
            .or_else(|| named("LOCALAPPDATA"))
            .or_else(|| Some(named("HOME")?.join(".local/state")))
    };
    named("CARDWRIGHT_STATE").or_else(|| Some(base()?.join("cardwright")))
}

/// `name` with nothing in it that a file's name may not have.
#[doc(hidden)]
pub fn safe_name(name: &str) -> String {
    name.chars().map(|c| if c.is_alphanumeric() || c == '+' { c } else { '-' }).take(60).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.save");
        write_atomically(&path, "first").unwrap();
        write_atomically(&path, "second\r\n").unwrap();
        assert_eq!(read_text(&path).unwrap(), "second\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        let error = write_atomically(&folder.path().join("lost/game.save"), "").unwrap_err();
        assert!(error.to_string().ends_with("game.save: its folder does not exist"), "{error}");
    }

    #[cfg(unix)]
    #[test]
    fn a_write_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(read_text(&file).unwrap(), "new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
