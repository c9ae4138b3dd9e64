//! How a game starts, from Python's arguments.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use cardwright_engine::{Pack, Setup};
use cardwright_repl::files::find_deck_os;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyMapping, PyTuple};

use crate::errors::guarded;

/// A setting's value as the command line would give it.
pub fn as_text(value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let items = value.try_iter()?.map(|item| Ok(item?.str()?.to_string()));
        return Ok(items.collect::<PyResult<Vec<_>>>()?.join(","));
    }
    let text = value.str()?.to_string();
    Ok(if value.is_instance_of::<PyBool>() { text.to_lowercase() } else { text })
}

pub fn settings(given: Option<&Bound<PyAny>>) -> PyResult<Vec<(String, String)>> {
    let Some(given) = given else { return Ok(Vec::new()) };
    let setting = |item: Bound<PyAny>| {
        let (name, value): (String, Bound<PyAny>) = item.extract()?;
        Ok((name, as_text(&value)?))
    };
    given.cast::<PyMapping>()?.items()?.iter().map(setting).collect()
}

/// Several paths or names, or one in their place.
pub fn paths(argument: &Bound<PyAny>) -> PyResult<Vec<PathBuf>> {
    argument.extract().map(|path| vec![path]).or_else(|_| argument.extract())
}

pub fn any_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub fn table(
    pack: &Pack,
    decks: Option<&Bound<PyAny>>,
    players: Option<usize>,
    given: Option<&Bound<PyAny>>,
) -> PyResult<Setup> {
    let (mut setup, find) =
        (Setup::default(), |deck: &PathBuf| find_deck_os(pack, deck.as_os_str()));
    let decks = decks.map(paths).transpose()?;
    setup.decks = guarded(|| decks.iter().flatten().map(find).collect())?;
    (setup.players, setup.settings) = (players, settings(given)?);
    Ok(setup)
}
