//! The debugger's commands.

mod lines;
mod odds;
mod quiet;
mod replaying;
mod stepping;
mod why;

use cardwright::packs::Packs;
use cardwright_repl::Session;

use crate::{Driver, Folder};

/// Classic, and a file `extra.rhai` in `folder` on top of it.
fn classic_with(folder: &Folder, script: &str) -> Driver {
    Driver(Session::new(Packs::resolve([folder.write("extra.rhai", script)]).unwrap()).unwrap())
}
