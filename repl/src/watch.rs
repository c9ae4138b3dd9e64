//! Noticing that scripts have been saved, however an editor goes about it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use cardwright_engine::SHEET_EXTENSIONS;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::WalkDir;

/// How long files must stay as they are before a save counts as finished.
const QUIET: Duration = Duration::from_millis(10);
/// How often to look anyway, for file systems that send no events.
const POLL: Duration = Duration::from_millis(500);

/// The name, size and time of each file that matters. Events only say when to look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Stamp {
    /// Of the decks and sheets under `paths`, and of the files there with one of these extensions.
    pub fn of(paths: &[PathBuf], extensions: &[&str]) -> Self {
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with(['.', '#', '~'])
        };
        let matters = |path: &Path| {
            let is_deck = path.parent().is_some_and(|folder| folder.ends_with("decks"))
                || paths.iter().any(|pack| path.starts_with(pack.join("decks")));
            is_deck
                || path.extension().is_some_and(|found| {
                    extensions
                        .iter()
                        .chain(&SHEET_EXTENSIONS)
                        .any(|wanted| found.eq_ignore_ascii_case(wanted))
                })
        };
        let walks = paths.iter().map(|path| {
            WalkDir::new(path)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(|entry| !is_hidden(entry))
        });
        let files = walks
            .flatten()
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .filter(|path| matters(path));
        Self(
            files
                .filter_map(|path| {
                    path.metadata().ok().map(|about| (path, about.len(), about.modified().ok()))
                })
                .collect(),
        )
    }
}

/// Waits for files to change.
pub struct Watcher {
    paths: Vec<PathBuf>,
    extensions: &'static [&'static str],
    seen: Stamp,
    events: Receiver<()>,
    /// Without events it polls, so the channel must stay open even if watching failed.
    _sources: (Sender<()>, Option<RecommendedWatcher>),
}

impl Watcher {
    /// Watches the decks and sheets in these files and folders, and the files with one of these extensions.
    pub fn new(paths: Vec<PathBuf>, extensions: &'static [&'static str]) -> Self {
        let (sender, events) = channel();
        let wake = sender.clone();
        let mut source =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                    wake.send(()).ok();
                }
            })
            .ok();
        for path in &paths {
            // A save by rename replaces a file, so its folder is what lasts.
            let (folder, mode) = match path.parent().filter(|_| !path.is_dir()) {
                Some(folder) => (Path::new(".").join(folder), RecursiveMode::NonRecursive),
                None => (path.clone(), RecursiveMode::Recursive),
            };
            source.as_mut().and_then(|source| source.watch(&folder, mode).ok());
        }
        Self {
            seen: Stamp::of(&paths, extensions),
            paths,
            extensions,
            events,
            _sources: (sender, source),
        }
    }

    /// Returns once the files differ from when it last returned, and have settled.
    pub fn wait(&mut self) {
        while !self.changes_within(POLL) {}
    }

    /// Like [`Watcher::wait`], but gives up after this long.
    pub(crate) fn changes_within(&mut self, patience: Duration) -> bool {
        let deadline = Instant::now() + patience;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            self.events.recv_timeout(left.min(POLL)).ok();
            if self.look() {
                return true;
            }
        }
        false
    }

    /// Whether the files have changed. If so, it returns when they have settled.
    fn look(&mut self) -> bool {
        let mut changed = false;
        loop {
            // An editor's writes come in a burst, and so do those of a build nearby.
            std::thread::sleep(QUIET);
            self.events.try_iter().for_each(drop);
            let now = Stamp::of(&self.paths, self.extensions);
            if now == self.seen {
                return changed;
            }
            (self.seen, changed) = (now, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_matters_however_deep_it_lies_and_a_note_does_not() {
        let pack = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(pack.path().join("decks/old")).unwrap();
        for file in ["decks/old/mage.txt", "notes.txt"] {
            std::fs::write(pack.path().join(file), "").unwrap();
        }
        let Stamp(files) = Stamp::of(&[pack.path().to_owned()], &["rhai"]);
        assert!(files.iter().any(|(path, ..)| path.ends_with("mage.txt")));
        assert!(!files.iter().any(|(path, ..)| path.ends_with("notes.txt")));
    }
}
