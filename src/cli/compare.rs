//! `cardwright compare`

use std::path::PathBuf;

use cardwright::packs::Packs;
use clap::ValueHint;

use super::{Result, sim};

#[derive(clap::Args)]
#[group(id = "comparison")]
pub struct Args {
    /// A .rhai file, an edited sheet or a folder, loaded on top of the packs. It may be repeated
    #[arg(long, required = true, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    patch: Vec<PathBuf>,
    #[command(flatten)]
    games: sim::Args,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    let patched = args.patch.iter().try_fold(packs.clone(), |packs, patch| packs.with(patch))?;
    sim::play(&args.games, packs, Some(&patched))
}
