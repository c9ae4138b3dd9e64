//! Finding the pack that an editor's file belongs to.

use std::fs;
use std::path::{Path, PathBuf};

use cardwright::packs::{self, Packs, has_game};
use cardwright_editor::Host;
use cardwright_engine::Source;
use walkdir::WalkDir;

/// A folder with more files than this is somebody's home, and a script in it stands alone.
const MOST_FILES: usize = 5_000;

/// With the packs that add-ons build on.
pub struct Disk<'a>(pub &'a Packs);

impl Disk<'_> {
    fn packs(&self, pack: &Path) -> cardwright_engine::Result<Packs> {
        let is_it = |named: &PathBuf| named.canonicalize().is_ok_and(|named| named == pack);
        match () {
            () if self.0.watched().iter().any(is_it) => Ok(self.0.clone()),
            () if has_game(pack) => Packs::resolve([pack]),
            () if files(pack)
                .any(|file| is_script(&file) || file.starts_with(pack.join("decks"))) =>
            {
                self.0.with(pack)
            }
            () => Ok(self.0.clone()),
        }
    }
}

impl Host for Disk<'_> {
    fn pack_of(&self, file: &Path) -> PathBuf {
        let mut folders = file.ancestors().skip(1);
        let is_aside = |folder: &Path| folder.ends_with("tests") || folder.ends_with("decks");
        let pack = folders.clone().find(|folder| has_game(folder)).or_else(|| {
            // An add-on reaches up as far as there are scripts.
            let aside = folders.clone().take(2).position(is_aside).filter(|_| !is_script(file));
            let start = folders.nth(aside.map_or(0, |depth| depth + 1))?;
            let is_part = |folder: &&Path| {
                let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
                folder.join("decks").is_dir() || entries.any(|entry| is_script(&entry.path()))
            };
            let above = folders
                .take_while(is_part)
                .filter(|_| !start.join("tests").is_dir() && !start.join("decks").is_dir());
            Some(above.last().unwrap_or(start))
        });
        let is_within = |pack: &&Path| {
            !(is_script(file) && file.starts_with(pack.join("tests")))
                && files(pack).nth(MOST_FILES).is_none()
        };
        pack.filter(is_within).unwrap_or(file).to_owned()
    }

    fn sources(&self, pack: &Path) -> std::result::Result<Vec<Source>, String> {
        self.packs(pack).and_then(|packs| packs.sources()).map_err(|error| error.to_string())
    }

    fn scenarios(&self, pack: &Path) -> Vec<PathBuf> {
        let mut found = self.packs(pack).and_then(|packs| packs.scenarios()).unwrap_or_default();
        found.retain(|file| file.canonicalize().is_ok_and(|file| file.starts_with(pack)));
        found
    }

    fn snapshot_of(&self, scenario: &Path) -> PathBuf {
        packs::snapshot_path(scenario)
    }
}

/// Also one that a pack would not run, since an editor may open any.
fn is_script(file: &Path) -> bool {
    file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("rhai"))
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(folder).into_iter();
    let shown = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    shown.flatten().map(walkdir::DirEntry::into_path)
}
