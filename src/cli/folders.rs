//! The places that output goes to.

use std::fs;
use std::path::{Path, PathBuf};

use cardwright_repl::files::write_atomically;

use super::{Failure, Result};

/// Fills a folder that is new or empty, so nothing is ever overwritten.
pub fn write_folder(dir: &Path, files: &[(PathBuf, String)]) -> Result {
    if dir.symlink_metadata().is_ok()
        && !fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none())
    {
        return Err(Failure::Input(format!(
            "{} already exists; name a new or empty folder",
            dir.display()
        )));
    }
    for (file, text) in files {
        let path = dir.join(file);
        create_folder(path.parent().unwrap_or(dir))?;
        write_atomically(&path, text)?;
    }
    Ok(())
}

pub fn create_folder(folder: &Path) -> Result {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::Input(format!("cannot create {}: {error}", folder.display())))
}

/// Finds the usual reasons why a file cannot be written.
pub fn check_destination(path: &Path) -> Result {
    let cause = match path.parent() {
        _ if path.is_dir() => "it is a folder",
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => {
            "its folder does not exist"
        }
        _ => return Ok(()),
    };
    Err(Failure::Input(format!("cannot write {}: {cause}", path.display())))
}
