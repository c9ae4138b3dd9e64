//! Games that are played in the fixed actions of an `Encoding`. Both environments rest on it.

use std::sync::Arc;

use cardwright_engine::{Choosing, Encoding, Error, Player, Result, Setup};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyTuple};

use crate::data::{Data, to_python};
use crate::errors::{guarded, malformed};
use crate::game::Game;
use crate::history::History;
use crate::pack::{PICKLE_VERSION, Pack, check_pickle};
use crate::setup;

/// How many games in a row may end before anybody has decided anything.
const MOST_EMPTY: usize = 1_000;

#[derive(Clone)]
struct Episode {
    seed: u64,
    history: History,
    choosing: Option<Choosing>,
    /// The actions so far, latest first.
    taken: rpds::ListSync<i64>,
}

/// A game's seed and its actions.
type Replay = (u64, Vec<i64>);

/// Some games at tables that are alike.
#[pyclass(module = "cardwright._native")]
#[derive(Clone)]
pub struct Episodes {
    #[pyo3(get)]
    pack: Pack,
    setup: Setup,
    encoding: Arc<Encoding>,
    episodes: Vec<Episode>,
}

type Bytes<'py> = Bound<'py, PyByteArray>;

/// An empty vector with room for so many rows. Running out of memory later would end the process.
fn with_rows<T>(rows: usize, width: usize) -> PyResult<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(rows.saturating_mul(width)).map_err(|_| {
        PyMemoryError::new_err(format!("there is no memory for {rows} rows of {width} numbers"))
    })?;
    Ok(room)
}

fn bytes<'py>(py: Python<'py>, items: &[impl bytemuck::NoUninit]) -> PyResult<Bytes<'py>> {
    let bytes = bytemuck::cast_slice(items);
    PyByteArray::new_with(py, bytes.len(), |own| {
        own.copy_from_slice(bytes);
        Ok(())
    })
}

/// Says which game of a batch it was.
fn in_game(table: usize, seed: u64, error: Error) -> Error {
    match error {
        Error::Refused(reason) => Error::Refused(format!("in game {table}, {reason}")),
        Error::Script(mut fault) => {
            fault.message += &format!(" (in game {table}, whose seed is {seed})");
            Error::Script(fault)
        }
        other => other,
    }
}

impl Episodes {
    fn begin(&self, seed: u64) -> Result<Episode> {
        let mut setup = self.setup.clone();
        setup.seed = seed;
        let history = History::begin(&self.pack.compiled, setup)?;
        let choosing = self.encoding.choosing(history.now())?;
        Ok(Episode { seed, history, choosing, taken: rpds::List::new_sync() })
    }

    /// The first game that has a decision, of those from this seed on that its table plays.
    fn begin_undecided(&self, seed: u64, table: usize, tables: usize) -> Result<Episode> {
        for skipped in 0..MOST_EMPTY {
            let seed = seed.wrapping_add((skipped * tables) as u64);
            let episode = self.begin(seed).map_err(|error| in_game(table, seed, error))?;
            if episode.choosing.is_some() {
                return Ok(episode);
            }
        }
        Err(Error::Refused("this game ends before any player decides anything".to_owned()))
    }

    fn after(&self, episode: &Episode, action: i64) -> Result<Episode> {
        let mut next = episode.clone();
        let choosing = next.choosing.as_mut().ok_or(Error::Refused("the game is over".into()))?;
        let names = self.encoding.actions();
        let index = usize::try_from(action).unwrap_or(usize::MAX);
        let option = choosing.take(index).map_err(|_| {
            let meaning = names.get(index).map_or("there is none such", String::as_str);
            Error::Refused(format!("the action {action} ({meaning}) is not in the mask"))
        })?;
        next.taken.push_front_mut(action);
        if let Some(option) = option {
            next.history.choose(option)?;
            next.choosing = self.encoding.choosing(next.history.now())?;
        }
        Ok(next)
    }

    fn episode(&self, table: usize) -> PyResult<&Episode> {
        self.episodes
            .get(table)
            .ok_or_else(|| malformed("there is no such game; call reset() first"))
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python,
        pack: Option<&Bound<PyAny>>,
        decks: Option<&Bound<PyAny>>,
        players: Option<usize>,
        settings: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let pack = Pack::meant(py, pack)?;
        let setup = setup::table(&pack.compiled, decks, players, settings)?;
        let encoding = Arc::new(guarded(|| Encoding::new(&pack.compiled, &setup))?);
        Ok(Self { pack, setup, encoding, episodes: Vec::new() })
    }

    #[getter]
    fn actions(&self) -> Vec<String> {
        self.encoding.actions().to_vec()
    }

    #[getter]
    fn features(&self) -> Vec<String> {
        self.encoding.features().to_vec()
    }

    #[getter]
    fn players(&self) -> Vec<String> {
        self.encoding.players().map(|player| player.to_string()).collect()
    }

    /// For each table, the seat that decides; -1 if its game is over.
    #[getter]
    fn seats(&self) -> Vec<i64> {
        let seat = |it: &Episode| it.choosing.as_ref().map_or(-1, |it| it.player().index() as i64);
        self.episodes.iter().map(seat).collect()
    }

    /// Begins one game.
    fn reset(&mut self, seed: u64) -> PyResult<()> {
        self.episodes = vec![guarded(|| self.begin(seed))?];
        Ok(())
    }

    /// Takes an action in it.
    fn step(&mut self, action: i64) -> PyResult<()> {
        let episode = self.episode(0)?;
        self.episodes[0] = guarded(|| self.after(episode, action))?;
        Ok(())
    }

    /// What it is worth to each seat, once it is over.
    #[getter]
    fn rewards(&self) -> PyResult<Option<Vec<f64>>> {
        Ok(Encoding::rewards(self.episode(0)?.history.now()))
    }

    /// How many actions it has had.
    #[getter]
    fn steps(&self) -> PyResult<usize> {
        Ok(self.episode(0)?.taken.len())
    }

    /// Begins so many games, with the seeds from this one on.
    fn reset_all(&mut self, py: Python, seed: u64, tables: usize) -> PyResult<()> {
        with_rows::<f32>(tables, self.encoding.features().len())?;
        let begin = |table| self.begin_undecided(seed.wrapping_add(table as u64), table, tables);
        self.episodes = py.detach(|| guarded(|| (0..tables).map(begin).collect()))?;
        Ok(())
    }

    /// Takes an action in each, or in none if any fails. A game that ends, or has had `most` actions,
    /// gives way to its table's next. Gives the rewards as `float64`, and for each table a byte that
    /// tells the one, and a byte that tells the other.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: Vec<i64>,
        most: Option<usize>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        self.episode(0)?;
        let (tables, players) = (self.episodes.len(), self.encoding.players().count());
        if actions.len() != tables {
            return Err(malformed(format!(
                "{tables} games need as many actions, not {}",
                actions.len()
            )));
        }
        let mut rewards = vec![0.0; tables * players];
        let (mut ended, mut truncated) = (vec![0_u8; tables], vec![0_u8; tables]);
        let step = |(table, (episode, action)): (usize, (&Episode, i64))| {
            let next =
                self.after(episode, action).map_err(|it| in_game(table, episode.seed, it))?;
            match Encoding::rewards(next.history.now()) {
                Some(worth) => {
                    rewards[table * players..][..players].copy_from_slice(&worth);
                    ended[table] = 1;
                }
                None if most.is_some_and(|most| next.taken.len() >= most) => truncated[table] = 1,
                None => return Ok(next),
            }
            self.begin_undecided(next.seed.wrapping_add(tables as u64), table, tables)
        };
        let steps = self.episodes.iter().zip(actions).enumerate().map(step);
        self.episodes = py.detach(|| guarded(|| steps.collect()))?;
        Ok((bytes(py, &rewards)?, bytes(py, &ended)?, bytes(py, &truncated)?))
    }

    /// For each table, what a seat knows as `float32` and its legal actions as bytes. With `None` it
    /// is the seat that decides.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: Option<usize>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        self.episode(0)?;
        let (tables, actions) = (self.episodes.len(), self.encoding.actions().len());
        let mut numbers = with_rows(tables, self.encoding.features().len())?;
        let mut masks = with_rows(tables, actions)?;
        masks.resize(tables * actions, 0);
        let observe = |(episode, mask): (&Episode, &mut [u8])| {
            let game = episode.history.now();
            let player = seat.and_then(Player::new).unwrap_or(game.focused());
            let own = episode.choosing.as_ref().filter(|it| it.player() == player);
            own.into_iter().flat_map(Choosing::legal).for_each(|action| mask[action] = 1);
            self.encoding.observe(game, player, own, &mut numbers)
        };
        let mut tables = self.episodes.iter().zip(masks.chunks_mut(actions));
        py.detach(|| guarded(|| tables.try_for_each(observe)))?;
        Ok((bytes(py, &numbers)?, bytes(py, &masks)?))
    }

    fn towards(&self, option: usize) -> PyResult<Option<usize>> {
        Ok(self.episode(0)?.choosing.as_ref().and_then(|choosing| choosing.towards(option)))
    }

    fn events(&mut self, py: Python, start: usize) -> Data {
        self.episode(0)?;
        to_python(py, &guarded(|| Ok(self.episodes[0].history.full()?.trace(start, None)))?)
    }

    /// A clone of a table's game.
    fn game(&mut self, table: usize) -> PyResult<Game> {
        self.episode(table)?;
        let Episode { seed, history, .. } = &mut self.episodes[table];
        // Or else each clone whose past is read would play it all again.
        guarded(|| history.full().map(drop))?;
        Ok(Game { pack: self.pack.clone(), seed: Some(*seed), history: history.clone() })
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    /// The decks go as lists, since their files may change.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Setup { decks, players, settings, .. } = &self.setup;
        let decks: Vec<String> = decks.iter().map(|deck| deck.list(&self.pack.compiled)).collect();
        let settings = PyDict::from_sequence(&settings.into_pyobject(py)?)?;
        let replay = |it: &Episode| (it.seed, it.taken.reverse().iter().copied().collect());
        let replays: Vec<Replay> = self.episodes.iter().map(replay).collect();
        let table = (self.pack.clone(), decks, players, settings);
        (py.get_type::<Self>(), table, (PICKLE_VERSION, replays)).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: (u32, Vec<Replay>)) -> PyResult<()> {
        let (version, replays) = state;
        check_pickle(version)?;
        let replay = |(seed, taken): &Replay| {
            taken.iter().try_fold(self.begin(*seed)?, |so_far, &next| self.after(&so_far, next))
        };
        self.episodes = guarded(|| replays.iter().map(replay).collect())?;
        Ok(())
    }
}
