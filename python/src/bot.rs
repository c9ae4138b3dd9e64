//! The engine's bots in Python, and Python's functions as bots.

use cardwright_engine::{self as engine, Decision, Error, Player};
use cardwright_repl::files::find_bot;
use cardwright_repl::protocol;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::data::{self, Data, to_python};
use crate::errors::{guarded, raised};
use crate::game::{Game, index_among};
use crate::pack::Pack;
use crate::setup::any_seed;

/// `random`, `greedy`, `planner`, `mcts`, `trained:FILE` or a bot that the pack declares, perhaps with
/// a budget as in `mcts:2000`. The same name and seed give the same moves.
#[pyclass(module = "cardwright")]
#[derive(Clone)]
pub struct Bot {
    #[pyo3(get)]
    name: String,
    seed: u64,
    /// Which bots there are depends on the pack, so it is found at its first game.
    found: Option<engine::Bot>,
}

impl Bot {
    fn at(&mut self, game: &engine::Game) -> engine::Result<&mut engine::Bot> {
        let found =
            self.found.take().map_or_else(|| find_bot(game.pack(), &self.name, self.seed), Ok);
        Ok(self.found.insert(found?))
    }
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (name, seed = None))]
    fn new(name: String, seed: Option<u64>) -> Self {
        Self { name, seed: seed.unwrap_or_else(any_seed), found: None }
    }

    /// Answers the pending decision from what that seat may know, and gives the command.
    fn play(&mut self, py: Python, game: &mut Game) -> PyResult<String> {
        let (mut bot, mut history) = (self.clone(), game.history.clone());
        let command = py.detach(|| guarded(|| history.change(|game| bot.at(game)?.play(game))))?;
        // A Ctrl-C while it thought must leave both as they were.
        py.check_signals()?;
        (*self, game.history) = (bot, history);
        Ok(command)
    }

    /// The options of the pending decision, best first.
    fn rank(&mut self, py: Python, game: &Bound<Game>) -> Data {
        // Other threads may use the game meanwhile.
        let game = game.try_borrow()?.history.now().clone();
        to_python(py, &py.detach(|| guarded(|| self.at(&game)?.rank(&game)))?)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    /// A pickled bot starts again from its seed.
    fn __getnewargs__(&self) -> (&str, u64) {
        (&self.name, self.seed)
    }

    fn __repr__(&self) -> String {
        format!("<Bot {}>", self.name)
    }
}

/// What a function that plays is given: all that its seat may know, and nothing else.
#[pyclass(frozen, module = "cardwright")]
pub struct Seat {
    pack: Pack,
    game: engine::Game,
    /// A seed for this decision. A function that takes its chance from it plays the same games again.
    #[pyo3(get)]
    seed: u64,
}

impl Seat {
    fn viewer(&self) -> Player {
        self.game.focused()
    }

    fn offered(&self) -> engine::Result<Decision> {
        let mut decision = self.game.decision().ok_or(Error::Refused("the game is over".into()))?;
        // It is the last option, so no other's index changes.
        decision.options.retain(|option| !option.takes_back);
        Ok(decision)
    }

    /// The index that a function means by its answer: an index, or an option's command or label.
    fn meant(&self, answer: &Bound<PyAny>) -> PyResult<usize> {
        let Ok(words) = answer.extract::<&str>() else {
            let index = answer.extract().ok().filter(|_| !answer.is_instance_of::<PyBool>());
            let Some(index) = index else {
                let (player, given) = (self.viewer(), answer.repr()?);
                return Err(PyTypeError::new_err(format!(
                    "the bot of {player} gave {given}, and not an option's index, command or label"
                )));
            };
            return index_among(index, self.option_count()?).map_err(raised);
        };
        let options = guarded(|| self.offered())?.options;
        let by_command = options.iter().position(|option| option.command == words);
        by_command.or_else(|| options.iter().position(|it| it.label == words)).ok_or_else(|| {
            let commands: Vec<&str> = options.iter().map(|it| it.command.as_str()).collect();
            raised(Error::Refused(format!("`{words}` is none of: {}", commands.join(", "))))
        })
    }

    /// Has a function decide.
    pub fn ask(
        function: &Py<PyAny>,
        pack: &Pack,
        game: &engine::Game,
        seed: u64,
    ) -> PyResult<usize> {
        let is_unchanged = game.pack().names() == pack.compiled.names();
        let sources = pack.sources.clone().filter(|_| is_unchanged);
        let (pack, game) = (Pack { compiled: game.pack().clone(), sources }, game.clone());
        Python::attach(|py| {
            let seat = Bound::new(py, Self { pack, game, seed })?;
            seat.get().meant(&function.bind(py).call1((&seat,))?)
        })
    }
}

#[pymethods]
impl Seat {
    /// Who decides.
    #[getter]
    fn player(&self) -> String {
        self.viewer().to_string()
    }

    /// The pending decision. A bot takes nothing back, so that is not among its options.
    #[getter]
    fn decision(&self, py: Python) -> Data {
        data::decision(py, Some(guarded(|| self.offered())?))
    }

    /// Its options.
    #[getter]
    fn options(&self, py: Python) -> Data {
        data::options(py, Some(guarded(|| self.offered())?))
    }

    /// How many those are.
    #[getter]
    fn option_count(&self) -> PyResult<usize> {
        guarded(|| match self.game.is_mid_effect() {
            true => Ok(self.offered()?.options.len()),
            false => Ok(self.game.option_count()),
        })
    }

    /// The table.
    #[getter]
    fn view(&self, py: Python) -> Data {
        to_python(py, &protocol::view(&guarded(|| Ok(self.game.view(Some(self.viewer()))))?))
    }

    /// What has happened since this seat last decided.
    #[getter]
    fn news(&self, py: Python) -> Data {
        to_python(py, &self.game.news(self.viewer()))
    }

    /// A game that this seat cannot tell from the real one, to look ahead in.
    #[pyo3(signature = (seed = None))]
    fn resampled(&self, seed: Option<u64>) -> PyResult<Game> {
        let game = guarded(|| self.game.resampled(self.viewer(), seed.unwrap_or(self.seed)))?;
        Ok(Game::of(self.pack.clone(), game))
    }
}
