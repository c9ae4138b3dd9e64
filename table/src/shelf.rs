//! A pack that is on offer: its scripts as they were last saved, with its cards' faces and pictures.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use cardwright_engine::{CardView, Pack};
use cardwright_repl::{Library, Watcher, art};
use serde_json::{Value, json};

use crate::threads;
use crate::wire::{Inbox, Message, Outcome};

static WATCHED: LazyLock<Vec<&str>> = LazyLock::new(|| [&["rhai"], &art::EXTENSIONS[..]].concat());

/// The files of pictures, by names that only those who have been shown the card can know.
#[derive(Default)]
pub struct Pictures {
    secret: RandomState,
    files: RwLock<HashMap<String, PathBuf>>,
}

impl Pictures {
    /// The name changes when the file does, so browsers may keep it.
    fn add(&self, file: PathBuf) -> String {
        let modified = file.metadata().and_then(|about| about.modified()).ok();
        let name = format!("{:016x}", self.secret.hash_one((&file, modified)));
        self.files.write().unwrap_or_else(PoisonError::into_inner).insert(name.clone(), file);
        name
    }

    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.files.read().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }
}

/// One state of a pack's files.
pub struct Edition {
    pub number: u64,
    pub pack: Pack,
    /// For the key of a card, the name of its picture.
    art: HashMap<String, String>,
    faces: OnceLock<Result<Vec<CardView>, String>>,
}

impl Edition {
    fn faces(&self) -> Outcome<&[CardView]> {
        let faces = self.faces.get_or_init(|| self.pack.faces().map_err(|error| error.to_string()));
        Ok(faces.as_deref()?)
    }

    /// The pictures of these cards, and of no others.
    pub fn art_of<'a>(&self, cards: impl IntoIterator<Item = &'a CardView>) -> Value {
        let keys = cards.into_iter().filter_map(|card| Some(&card.look.as_ref()?.key));
        keys.filter_map(|key| Some((key.clone(), json!(self.art.get(key)?)))).collect()
    }

    /// The card with this name as it is printed, or null.
    pub fn face(&self, name: &str) -> Value {
        let (key, faces) = (self.pack.card(name).map(|card| card.key), self.faces().unwrap_or(&[]));
        let is_meant =
            |face: &&CardView| face.look.as_ref().is_some_and(|look| key.as_ref() == Ok(&look.key));
        json!(faces.iter().find(is_meant).map(|it| json!({ "card": it, "art": self.art_of([it]) })))
    }

    pub fn gallery(&self) -> Outcome {
        let faces = self.faces()?;
        Ok(json!({ "cards": faces, "art": self.art_of(faces) }))
    }
}

#[derive(Default)]
struct Stock {
    /// The last that loaded.
    edition: Option<Arc<Edition>>,
    /// What is wrong with the files now.
    problem: Option<String>,
}

pub struct Shelf {
    pub name: String,
    library: Box<dyn Library>,
    pictures: Arc<Pictures>,
    /// Who is told of changes.
    lobby: Inbox,
    /// `None` until somebody needs it.
    stock: Mutex<Option<Stock>>,
}

impl Shelf {
    pub fn new(
        name: String,
        library: Box<dyn Library>,
        pictures: Arc<Pictures>,
        lobby: Inbox,
    ) -> Arc<Self> {
        Arc::new(Self { name, library, pictures, lobby, stock: Mutex::default() })
    }

    fn lock(&self) -> MutexGuard<'_, Option<Stock>> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The last edition that loaded. The first call reads the files, and starts to watch them.
    pub fn edition(self: &Arc<Self>) -> Result<Arc<Edition>, String> {
        let mut stock = self.lock();
        let stock = stock.get_or_insert_with(|| {
            self.watch();
            self.read(None)
        });
        stock.edition.clone().ok_or_else(|| stock.problem.clone().unwrap_or_default())
    }

    pub fn problem(&self) -> Option<String> {
        self.lock().as_ref()?.problem.clone()
    }

    /// The number of its edition, if it has been read.
    pub fn number(&self) -> Option<u64> {
        Some(self.lock().as_ref()?.edition.as_ref()?.number)
    }

    fn read(&self, earlier: Option<Arc<Edition>>) -> Stock {
        match self.library.load() {
            Ok(pack) => {
                let files = art::find(&pack, &self.library.paths()).into_iter();
                let art = files.map(|(key, file)| (key, self.pictures.add(file))).collect();
                let number = earlier.map_or(0, |earlier| earlier.number + 1);
                let edition = Edition { number, pack, art, faces: OnceLock::new() };
                Stock { edition: Some(Arc::new(edition)), problem: None }
            }
            Err(problem) => Stock { edition: earlier, problem: Some(problem) },
        }
    }

    fn watch(self: &Arc<Self>) {
        let (shelf, paths) = (Arc::clone(self), self.library.paths());
        if paths.is_empty() {
            return;
        }
        let mut watcher = Watcher::new(paths, &WATCHED);
        let watching = threads::spawn("scripts", move || {
            loop {
                watcher.wait();
                let earlier = shelf.lock().as_ref().and_then(|stock| stock.edition.clone());
                let stock = shelf.read(earlier);
                *shelf.lock() = Some(stock);
                if shelf.lobby.send(Message::Scripts(shelf.name.clone())).is_err() {
                    return;
                }
            }
        });
        // Without the thread the pack can still be played as it is.
        watching.ok();
    }
}

/// Gives a table's session the edition that all tables share.
pub struct Borrowed(pub Arc<Shelf>);

impl Library for Borrowed {
    fn load(&self) -> Result<Pack, String> {
        self.0.edition().map(|edition| edition.pack.clone())
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.0.library.paths()
    }
}
