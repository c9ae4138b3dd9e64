//! What has run of a pack that is loaded to have its coverage measured.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use crate::kernel::rules::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    Statement(Site),
    /// An `if`, and what its test gave.
    Branch(Site, bool),
}

#[derive(Default)]
pub struct Reached(Mutex<FxHashSet<Mark>>);

impl Reached {
    pub fn note(&self, mark: Mark) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(mark);
    }

    /// All that has been noted since this was last called.
    pub fn take(&self) -> FxHashSet<Mark> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
