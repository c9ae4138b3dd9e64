//! `Pack`, and finding the one that an argument means without compiling it again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardwright::packs::{self, Packs};
use cardwright_engine::{self as engine, Source};
use cardwright_repl::files::find_deck_os;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::data::{Data, json, to_python};
use crate::errors::{guarded, malformed};
use crate::setup::paths;

/// The version of pickles. Every earlier one must still be read.
pub const PICKLE_VERSION: u32 = 1;
const MOST_KEPT: usize = 16;

/// The packs that were last compiled, newest first.
static RECENT: Mutex<Vec<Pack>> = Mutex::new(Vec::new());
/// The built-in packs that have been named, which are not even read again.
static BUILT_IN: Mutex<BTreeMap<String, Pack>> = Mutex::new(BTreeMap::new());

fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A compiled game with its cards and decks. Each argument is a built-in pack's name, a folder, a
/// `.rhai` file or a sheet, and adds to the earlier ones.
#[pyclass(frozen, module = "cardwright")]
#[derive(Clone)]
pub struct Pack {
    pub compiled: engine::Pack,
    /// None for a pack that a simulation has changed.
    pub sources: Option<Arc<[Source]>>,
}

fn read(paths: Vec<PathBuf>) -> PyResult<Vec<Source>> {
    guarded(|| Packs::resolve(paths)?.sources())
}

/// The scripts that the arguments of `Pack` or `check` mean: paths, lists of those, or one `Pack`.
fn sources_meant(arguments: Vec<Bound<PyAny>>) -> PyResult<Vec<Source>> {
    if let [alone] = &arguments[..]
        && let Ok(pack) = alone.cast::<Pack>()
    {
        return pack.get().sources();
    }
    read(arguments.iter().map(paths).collect::<PyResult<Vec<_>>>()?.concat())
}

/// Refuses a pickle that a later version has written.
pub fn check_pickle(version: u32) -> PyResult<()> {
    match version {
        ..=PICKLE_VERSION => Ok(()),
        _ => Err(malformed("this was pickled by a later version of Cardwright")),
    }
}

impl Pack {
    fn of(py: Python, sources: Vec<Source>) -> PyResult<Self> {
        let is_same = |known: &&Self| known.sources.as_deref() == Some(&sources);
        if let Some(known) = locked(&RECENT).iter().find(is_same) {
            return Ok(known.clone());
        }
        let compiled = py.detach(|| guarded(|| engine::Pack::load(&sources)))?;
        let (pack, mut recent) =
            (Self { compiled, sources: Some(sources.into()) }, locked(&RECENT));
        recent.insert(0, pack.clone());
        recent.truncate(MOST_KEPT);
        Ok(pack)
    }

    /// The pack that an argument means: a `Pack`, a name or path, several of those, or by default `classic`.
    pub fn meant(py: Python, argument: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let name = match argument {
            None => packs::DEFAULT,
            Some(given) => match (given.cast::<Self>(), given.cast::<PyString>()) {
                (Ok(pack), _) => return Ok(pack.get().clone()),
                (_, Ok(name)) => name.to_str()?,
                _ => return Self::of(py, read(paths(given)?)?),
            },
        };
        if let Some(known) = locked(&BUILT_IN).get(name) {
            return Ok(known.clone());
        }
        let pack = Self::of(py, read(vec![name.into()])?)?;
        if built_in_packs().iter().any(|known| known == name) && !PathBuf::from(name).exists() {
            locked(&BUILT_IN).insert(name.to_owned(), pack.clone());
        }
        Ok(pack)
    }

    pub fn sources(&self) -> PyResult<Vec<Source>> {
        let changed =
            || malformed("this pack has a sweep's or a trial's changes, and cannot be kept");
        self.sources.as_deref().map(<[_]>::to_vec).ok_or_else(changed)
    }
}

#[pymethods]
impl Pack {
    #[new]
    #[pyo3(signature = (*packs))]
    fn new(py: Python, packs: Vec<Bound<PyAny>>) -> PyResult<Self> {
        Self::of(py, sources_meant(packs)?)
    }

    /// A pack from the texts of its scripts, by their file names. `game.rhai` runs first.
    #[staticmethod]
    #[pyo3(signature = (scripts, name = "game"))]
    fn from_scripts(py: Python, scripts: BTreeMap<String, String>, name: &str) -> PyResult<Self> {
        let add = |source: Source, (path, text)| source.script(path, text);
        Self::of(py, vec![scripts.into_iter().fold(Source::new(name), add)])
    }

    /// This pack with more on top: folders, `.rhai` files or sheets.
    #[pyo3(signature = (*patches))]
    fn patched(&self, py: Python, patches: Vec<PathBuf>) -> PyResult<Self> {
        let mut sources = self.sources()?;
        for patch in patches {
            sources.extend(read(vec![patch])?.pop());
        }
        Self::of(py, sources)
    }

    /// The names of the packs that it was made from.
    #[getter]
    fn names(&self) -> Vec<String> {
        self.compiled.names().to_vec()
    }

    /// The fewest and the most who may play.
    #[getter]
    fn players(&self) -> (usize, usize) {
        self.compiled.players().into_inner()
    }

    /// Every card, as printed.
    #[getter]
    fn cards(&self, py: Python) -> Data {
        to_python(py, &self.compiled.cards())
    }

    /// One of them, by its name.
    fn card(&self, py: Python, name: &str) -> Data {
        to_python(py, &guarded(|| self.compiled.card(name))?)
    }

    /// The classes, or whatever else a deck is of.
    #[getter]
    fn factions(&self) -> Vec<&str> {
        self.compiled.factions()
    }

    /// The names of what it measures at the end of a game.
    #[getter]
    fn measures(&self) -> Vec<&str> {
        self.compiled.measures()
    }

    /// What loaded, but was probably not meant.
    #[getter]
    fn warnings(&self, py: Python) -> Data {
        to_python(py, &self.compiled.warnings())
    }

    /// A number that changes whenever its scripts or sheets do.
    #[getter]
    fn fingerprint(&self) -> u64 {
        self.compiled.fingerprint()
    }

    /// The kinds of move.
    #[getter]
    fn moves(&self, py: Python) -> Data {
        to_python(py, &self.compiled.moves())
    }

    /// What a game's `settings` may give.
    #[getter]
    fn settings(&self, py: Python) -> Data {
        to_python(py, &self.compiled.settings())
    }

    /// The names of its zones.
    #[getter]
    fn zones(&self) -> Vec<&str> {
        self.compiled.zones()
    }

    /// The names of the decks that come with it.
    #[getter]
    fn decks(&self) -> Vec<&str> {
        self.compiled.deck_names()
    }

    /// The names of the bots that can play it.
    #[getter]
    fn bots(&self) -> Vec<&str> {
        engine::Bot::names_for(&self.compiled)
    }

    /// The copies of each card in a deck: a name, a file, a code or a list.
    fn deck(&self, deck: PathBuf) -> PyResult<BTreeMap<String, usize>> {
        let deck = guarded(|| find_deck_os(&self.compiled, deck.as_os_str()))?;
        Ok(deck.cards().map(|(card, copies)| (card.to_owned(), copies)).collect())
    }

    /// Its deck code, if all its cards have numbers.
    fn deck_code(&self, deck: PathBuf) -> PyResult<Option<String>> {
        guarded(|| Ok(find_deck_os(&self.compiled, deck.as_os_str())?.code(&self.compiled)))
    }

    /// A legal deck, as a list that `decks` takes.
    #[pyo3(signature = (faction = None, seed = 0))]
    fn random_deck(&self, faction: Option<&str>, seed: u64) -> PyResult<String> {
        guarded(|| Ok(self.compiled.random_deck(faction, seed)?.list(&self.compiled)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint() && self.sources == other.sources
    }

    fn __hash__(&self) -> u64 {
        self.fingerprint()
    }

    fn __repr__(&self) -> String {
        format!("<Pack {}>", self.compiled.names().join("+"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.get_type::<Self>().getattr("_restore")?;
        (restore, (PICKLE_VERSION, json(&self.sources()?)?)).into_pyobject(py)
    }

    #[staticmethod]
    fn _restore(py: Python, version: u32, sources: &str) -> PyResult<Self> {
        check_pickle(version)?;
        let sources = serde_json::from_str(sources);
        Self::of(py, sources.map_err(|error| malformed(format!("the pickle is damaged: {error}")))?)
    }
}

#[pyfunction]
pub fn pack_meant(pack: &Bound<PyAny>) -> PyResult<Pack> {
    Pack::meant(pack.py(), Some(pack))
}

/// The names of the packs that are built in.
#[pyfunction]
pub fn built_in_packs() -> Vec<String> {
    packs::built_in_names()
}

/// Finds the mistakes in some packs without anyone playing them, as `cardwright check` does.
#[pyfunction]
#[pyo3(signature = (*packs))]
pub fn check(py: Python, packs: Vec<Bound<PyAny>>) -> Data {
    let sources = sources_meant(packs)?;
    to_python(py, &py.detach(|| guarded(|| Ok(engine::Pack::check(&sources))))?.findings)
}
