//! Games that are played in the fixed actions of an `Encoding`. Both environments rest on it.

use std::path::PathBuf;
use std::sync::Arc;

use cardwright_engine::{Choosing, Encoding, Error, Player, Result, Setup};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::data::{Data, to_python};
use crate::errors::{guarded, malformed};
use crate::game::Game;
use crate::history::History;
use crate::pack::Pack;
use crate::setup;

/// How many games in a row may end before anybody has decided anything.
const MOST_EMPTY: usize = 1_000;

#[derive(Clone)]
struct Episode {
    seed: u64,
    history: History,
    choosing: Option<Choosing>,
}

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

impl Episodes {
    fn begin(&self, seed: u64) -> Result<Episode> {
        let mut setup = self.setup.clone();
        setup.seed = seed;
        let history = History::begin(&self.pack.compiled, setup)?;
        Ok(Episode { seed, choosing: self.encoding.choosing(history.now())?, history })
    }

    /// The first game that has a decision, of those from this seed on that its table plays.
    fn begin_undecided(&self, seed: u64, tables: usize) -> Result<Episode> {
        for skipped in 0..MOST_EMPTY {
            let episode = self.begin(seed.wrapping_add((skipped * tables) as u64))?;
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
        decks: Option<Vec<PathBuf>>,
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

    /// Begins so many games, with the seeds from this one on.
    fn reset_all(&mut self, py: Python, seed: u64, tables: usize) -> PyResult<()> {
        let begin = |table: usize| self.begin_undecided(seed.wrapping_add(table as u64), tables);
        self.episodes = py.detach(|| guarded(|| (0..tables).map(begin).collect()))?;
        Ok(())
    }

    /// Takes an action in each, or in none if any fails. A game that ends gives way to its table's
    /// next. Gives the rewards as `float64`, and a byte for each table whose game ended.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: Vec<i64>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        self.episode(0)?;
        let (tables, players) = (self.episodes.len(), self.encoding.players().count());
        if actions.len() != tables {
            return Err(malformed(format!(
                "{tables} games need as many actions, not {}",
                actions.len()
            )));
        }
        let (mut rewards, mut ended) = (vec![0.0; tables * players], vec![0; tables]);
        let step = |(table, (episode, action)): (usize, (&Episode, i64))| {
            let next = self.after(episode, action).map_err(|error| match error {
                Error::Refused(reason) => Error::Refused(format!("in game {table}, {reason}")),
                other => other,
            })?;
            let Some(worth) = Encoding::rewards(next.history.now()) else { return Ok(next) };
            rewards[table * players..][..players].copy_from_slice(&worth);
            ended[table] = 1;
            self.begin_undecided(next.seed.wrapping_add(tables as u64), tables)
        };
        let steps = self.episodes.iter().zip(actions).enumerate().map(step);
        self.episodes = py.detach(|| guarded(|| steps.collect()))?;
        Ok((PyByteArray::new(py, bytemuck::cast_slice(&rewards)), PyByteArray::new(py, &ended)))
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
        let mut numbers = Vec::with_capacity(tables * self.encoding.features().len());
        let mut masks = vec![0; tables * actions];
        let observe = |(episode, mask): (&Episode, &mut [u8])| {
            let game = episode.history.now();
            let player = seat.and_then(Player::new).unwrap_or(game.focused());
            let own = episode.choosing.as_ref().filter(|it| it.player() == player);
            own.into_iter().flat_map(Choosing::legal).for_each(|action| mask[action] = 1);
            self.encoding.observe(game, player, own, &mut numbers)
        };
        let mut tables = self.episodes.iter().zip(masks.chunks_mut(actions));
        py.detach(|| guarded(|| tables.try_for_each(observe)))?;
        Ok((PyByteArray::new(py, bytemuck::cast_slice(&numbers)), PyByteArray::new(py, &masks)))
    }

    fn towards(&self, option: usize) -> PyResult<Option<usize>> {
        Ok(self.episode(0)?.choosing.as_ref().and_then(|choosing| choosing.towards(option)))
    }

    fn events(&mut self, py: Python, start: usize) -> Data {
        self.episode(0)?;
        to_python(py, &guarded(|| Ok(self.episodes[0].history.full()?.trace(start, None)))?)
    }

    /// A clone of a table's game.
    fn game(&self, table: usize) -> PyResult<Game> {
        let Episode { seed, history, .. } = self.episode(table)?.clone();
        Ok(Game { pack: self.pack.clone(), seed: Some(seed), history })
    }
}
