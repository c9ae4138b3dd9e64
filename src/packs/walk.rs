//! Listing a pack's files without ever leaving its folder.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::built_in;

/// The `wanted` files under a folder, sorted, by their paths within it.
pub(super) fn files(folder: &Path, wanted: impl Fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    files_to_depth(folder, usize::MAX, wanted)
}

pub(super) fn files_to_depth(
    folder: &Path,
    depth: usize,
    wanted: impl Fn(&Path) -> bool,
) -> io::Result<Vec<PathBuf>> {
    if built_in::is_embedded(folder) {
        return Ok(built_in::embedded_under(folder)
            .filter(|file| wanted(file))
            .map(Path::to_owned)
            .collect());
    }
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_clutter(entry.file_name())) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                return Err(refusal(error.path().unwrap_or(folder), &cause));
            }
        };
        let path = entry.path();
        let file = path.strip_prefix(folder).unwrap_or(path);
        let (is_folder, is_wanted) = (path.is_dir(), wanted(file));
        if entry.path_is_symlink() && (is_folder && entry.depth() < depth || is_wanted) {
            let target = path
                .canonicalize()
                .map_err(|_| refusal(path, "it is a link that leads nowhere"))?;
            if !target.starts_with(folder.canonicalize()?) {
                return Err(refusal(
                    path,
                    "it is a link out of its pack; copy it in, or give it its own --pack",
                ));
            }
        }
        if is_wanted && !is_folder {
            // Opening a pipe or a device could wait for ever.
            if path.exists() && !path.is_file() {
                return Err(refusal(path, "it is not an ordinary file"));
            }
            files.push(file.to_owned());
        }
    }
    Ok(files)
}

/// What editors, version control and archivers leave beside a pack's own files.
fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

pub(super) fn refusal(path: &Path, cause: &str) -> io::Error {
    io::Error::other(format!("cannot read {}: {cause}", path.display()))
}
