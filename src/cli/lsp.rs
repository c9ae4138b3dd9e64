//! `cardwright lsp`

use std::io;

use cardwright::packs::Packs;

use super::disk::Disk;
use super::{Failure, Result};

#[derive(clap::Args)]
pub struct Args {
    /// Does nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(packs: &Packs) -> Result {
    match cardwright_editor::serve(&Disk(packs), io::stdin(), &mut io::stdout().lock())? {
        true => Ok(()),
        // As the protocol has it.
        false => Err(Failure::Reported),
    }
}
