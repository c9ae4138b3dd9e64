//! Where the server gets its packs.

use std::path::{Path, PathBuf};

use cardwright_engine::Source;

/// Knows how packs lie on disk.
pub trait Host {
    /// The folder of the pack that a file is part of, or the file itself if it stands alone.
    fn pack_of(&self, file: &Path) -> PathBuf;

    /// That pack as it is saved, after those that it adds to.
    ///
    /// # Errors
    /// Why it cannot be read, worded for the user.
    fn sources(&self, pack: &Path) -> Result<Vec<Source>, String>;

    /// Its scenario files.
    fn scenarios(&self, pack: &Path) -> Vec<PathBuf>;

    /// Where a scenario file's snapshot belongs.
    fn snapshot_of(&self, scenario: &Path) -> PathBuf;
}
