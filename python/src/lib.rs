//! The native part of the Python package. `package/cardwright/_native.pyi` has its types.

mod bot;
mod data;
mod episodes;
mod errors;
mod game;
mod history;
mod lab;
mod pack;
mod setup;

use pyo3::prelude::*;

#[cfg(panic = "abort")]
compile_error!(
    "a panic must unwind, so that it is an exception and not the end of the interpreter"
);

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::bot::{Bot, Seat};
    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::lab::{balance, balance_part, files_of, merge, records, shard, sim};
    #[pymodule_export]
    use crate::pack::{Pack, built_in_packs, check, pack_meant};
}
