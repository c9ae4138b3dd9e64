//! `cardwright export`

use std::path::PathBuf;

use cardwright::packs;

use super::folders::write_folder;
use super::shell::pack_argument;
use super::{Result, output};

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
