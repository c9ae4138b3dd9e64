//! The folder in which a server keeps its links and its games, so that they outlive it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use cardwright_repl::files::{safe_name, write_atomically};
use serde::{Deserialize, Serialize};

use crate::doors::new_key;

/// How many servers may run at once for the same packs.
const MOST_SERVERS: usize = 32;
const SERVER_FILE: &str = "server.json";

/// What a server needs to come back under the same link.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    pub key: String,
    pub port: u16,
}

impl Identity {
    fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(SERVER_FILE)).ok()?).ok()
    }
}

/// With no folder, nothing is kept.
#[derive(Default)]
pub struct Store(Option<(PathBuf, File)>);

impl Store {
    /// Takes a folder under `base` that no running server has: that of the last one on this port,
    /// or else the first.
    pub fn take(base: &Path, name: &str, port: u16) -> io::Result<Self> {
        let name = safe_name(name);
        let mut folders: Vec<_> =
            (1..=MOST_SERVERS).map(|number| base.join(format!("{name}.{number}"))).collect();
        folders
            .sort_by_cached_key(|folder| Identity::read(folder).is_none_or(|it| it.port != port));
        for folder in folders {
            let mut builder = fs::DirBuilder::new();
            // It holds the links and every hidden card.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(&folder)?;
            let lock = File::options().create(true).append(true).open(folder.join("lock"))?;
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(Self(Some((folder, lock))));
            }
        }
        Err(io::Error::other(format!("{MOST_SERVERS} other servers have these packs open")))
    }

    fn path(&self, file: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|(folder, _)| folder.join(file))
    }

    pub fn identity(&self) -> Identity {
        let known = self.0.as_ref().and_then(|(folder, _)| Identity::read(folder));
        known.unwrap_or_else(|| Identity { key: new_key(), port: 0 })
    }

    pub fn keep_identity(&self, identity: &Identity) -> io::Result<()> {
        self.write(SERVER_FILE, &serde_json::to_string(identity)?)
    }

    /// When it returns, the text is on the disk.
    pub fn write(&self, file: &str, text: &str) -> io::Result<()> {
        self.path(file).map_or(Ok(()), |path| write_atomically(&path, text))
    }

    pub fn read(&self, file: &str) -> io::Result<String> {
        fs::read_to_string(self.path(file).ok_or(io::ErrorKind::NotFound)?)
    }

    pub fn remove(&self, file: &str) {
        self.path(file).and_then(|path| fs::remove_file(path).ok());
    }

    /// The numbers of the files `NUMBER.EXTENSION`, in order.
    pub fn numbered(&self, extension: &str) -> Vec<u64> {
        let entries =
            self.0.iter().flat_map(|(folder, _)| fs::read_dir(folder)).flatten().flatten();
        let number = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_suffix(extension)?.strip_suffix('.')?.parse().ok()
        };
        let mut numbers: Vec<u64> = entries.filter_map(number).collect();
        numbers.sort_unstable();
        numbers
    }

    /// A file's path, for messages.
    pub fn place_of(&self, file: &str) -> String {
        self.path(file).unwrap_or_else(|| file.into()).display().to_string()
    }
}
