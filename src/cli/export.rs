//! `cardwright export`

use std::fs;
use std::path::{Path, PathBuf};

use cardwright::packs;
use cardwright_repl::files::write_atomically;

use super::{Failure, Result, output};

#[derive(clap::Args)]
pub struct Args {
    /// The built-in pack to copy
    #[arg(value_name = "PACK")]
    name: String,
    /// The folder to copy it to, which must be new or empty
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result {
    let files = packs::built_in_files(&args.name)?;
    write_folder(&args.dir, &files)?;
    let dir = pack_argument(&args.dir);
    output::line(format_args!(
        "Copied {} files to {dir}. Play it with: cardwright --pack {dir}",
        files.len()
    ))
}

/// A folder as it must be typed after `--pack`: not like a built-in pack's name or an option, and
/// quoted for the shell.
pub fn pack_argument(dir: &Path) -> String {
    let text = dir.display().to_string();
    let is_a_name = packs::built_in_names().iter().any(|name| text.eq_ignore_ascii_case(name));
    let text = if is_a_name || text.starts_with('-') { format!("./{text}") } else { text };
    if text.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)) {
        return text;
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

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
