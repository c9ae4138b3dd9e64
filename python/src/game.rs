//! `Game`. It decides no rule: each method is the engine's, with players by name and results as data.

use cardwright_engine::{self as engine, Error, Player};
use cardwright_repl::protocol;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::data::{self, Data, explanation, output, to_python};
use crate::errors::{guarded, patiently, raised};
use crate::history::History;
use crate::pack::Pack;
use crate::setup;

/// One game at one moment. A call that raises changes nothing.
#[pyclass(module = "cardwright")]
#[derive(Clone)]
pub struct Game {
    /// The pack that it is played with.
    #[pyo3(get)]
    pub pack: Pack,
    /// The seed that it began with, if it was begun here.
    #[pyo3(get)]
    pub seed: Option<u64>,
    pub history: History,
}

/// The index of an option, if it is one of so many.
pub fn index_among(option: i64, count: usize) -> engine::Result<usize> {
    usize::try_from(option).ok().filter(|&index| index < count).ok_or_else(|| {
        Error::Refused(format!("no option has the index {option}: there are {count}, from 0"))
    })
}

fn names(players: Vec<Player>) -> Vec<String> {
    players.iter().map(Player::to_string).collect()
}

impl Game {
    pub fn of(pack: Pack, game: engine::Game) -> Self {
        Self { pack, seed: None, history: History::of(game) }
    }

    fn now(&self) -> &engine::Game {
        self.history.now()
    }

    fn seat(&self, player: &str) -> PyResult<Player> {
        self.now().player(player).map_err(raised)
    }

    fn viewer(&self, player: Option<&str>) -> PyResult<Option<Player>> {
        player.map(|player| self.seat(player)).transpose()
    }

    fn read<T>(&self, read: impl FnOnce(&engine::Game) -> T) -> PyResult<T> {
        guarded(|| Ok(read(self.now())))
    }

    fn full<T>(&mut self, read: impl FnOnce(&engine::Game) -> engine::Result<T>) -> PyResult<T> {
        guarded(|| read(self.history.full()?))
    }

    fn change<T>(
        &mut self,
        input: impl FnOnce(&mut engine::Game) -> engine::Result<T>,
    ) -> PyResult<T> {
        guarded(|| self.history.change(input))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (pack = None, decks = None, *, players = None, seed = None, settings = None, manual_chance = false))]
    fn new(
        py: Python,
        pack: Option<&Bound<PyAny>>,
        decks: Option<&Bound<PyAny>>,
        players: Option<usize>,
        seed: Option<u64>,
        settings: Option<&Bound<PyAny>>,
        manual_chance: bool,
    ) -> PyResult<Self> {
        let (pack, seed) = (Pack::meant(py, pack)?, seed.unwrap_or_else(setup::any_seed));
        let mut setup = setup::table(&pack.compiled, decks, players, settings)?;
        (setup.seed, setup.manual_chance) = (seed, manual_chance);
        let history = guarded(|| History::begin(&pack.compiled, setup))?;
        Ok(Self { pack, seed: Some(seed), history })
    }

    /// A game to set up by hand, with empty zones. `factions` are the players' classes.
    #[staticmethod]
    #[pyo3(signature = (pack = None, factions = None, *, players = None, seed = 0, settings = None, fatigue = false))]
    fn sandbox(
        py: Python,
        pack: Option<&Bound<PyAny>>,
        factions: Option<Vec<String>>,
        players: Option<usize>,
        seed: u64,
        settings: Option<&Bound<PyAny>>,
        fatigue: bool,
    ) -> PyResult<Self> {
        let pack = Pack::meant(py, pack)?;
        let mut setup = setup::table(&pack.compiled, None, players, settings)?;
        setup.seed = seed;
        let factions: Vec<&str> = factions.iter().flatten().map(String::as_str).collect();
        let game = guarded(|| engine::Game::sandbox(&pack.compiled, &setup, &factions, fatigue))?;
        Ok(Self { seed: Some(seed), ..Self::of(pack, game) })
    }

    /// Opens the text of a save. Whatever had to change to fit the pack is a warning.
    #[staticmethod]
    fn load(py: Python, pack: &Bound<PyAny>, save: &str) -> PyResult<Self> {
        let pack = Pack::meant(py, Some(pack))?;
        let (game, notes) = guarded(|| engine::Game::load(&pack.compiled, save))?;
        for note in notes {
            py.import("warnings")?.call_method1("warn", (note,))?;
        }
        Ok(Self::of(pack, game))
    }

    /// The whole game as text, which the REPL and the protocol open too.
    fn save(&mut self) -> PyResult<String> {
        self.full(|game| Ok(game.save()))
    }

    /// Goes on under another pack, such as the same one edited. Gives notes on what had to change.
    /// Nothing before it can be undone.
    fn reload(&mut self, py: Python, pack: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let (pack, mut game) = (Pack::meant(py, Some(pack))?, self.full(|game| Ok(game.clone()))?);
        let notes = guarded(|| game.reload(&pack.compiled))?;
        *self = Self { seed: self.seed, ..Self::of(pack, game) };
        Ok(notes)
    }

    /// How many options the pending decision has; 0 once the game is over.
    #[getter]
    fn option_count(&self) -> PyResult<usize> {
        self.read(engine::Game::option_count)
    }

    /// Answers the pending decision with the option at this index, from 0.
    fn choose(&mut self, option: i64) -> PyResult<()> {
        guarded(|| {
            self.history.choose(usize::try_from(option).unwrap_or(usize::MAX)).map_err(|error| {
                // The engine counts from 1 in its words.
                let count = self.now().option_count();
                index_among(option, count).err().filter(|_| count > 0).unwrap_or(error)
            })
        })
    }

    /// Each seat's rank and score, and whether it won; `None` until the game is over.
    #[getter]
    fn standings(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        self.now().standings().map(|standings| data::standings(py, standings)).transpose()
    }

    /// The pending decision with its options, as whoever decides may know it; `None` if there is none.
    #[getter]
    fn decision(&self, py: Python) -> Data {
        data::decision(py, self.read(engine::Game::decision)?)
    }

    /// The options of the pending decision.
    #[getter]
    fn options(&self, py: Python) -> Data {
        data::options(py, self.read(engine::Game::decision)?)
    }

    /// The decision that a player has, if they have one. In a simultaneous stage several do.
    fn decision_for(&self, py: Python, player: &str) -> Data {
        let player = self.seat(player)?;
        data::decision(py, self.read(|game| game.decision_for(Some(player)))?)
    }

    /// Makes a move, written as in the REPL. In a simultaneous stage, `player` says whose it is.
    #[pyo3(signature = (command, player = None))]
    fn act(&mut self, command: &str, player: Option<&str>) -> PyResult<()> {
        match self.viewer(player)? {
            Some(player) => self.change(|game| game.act_as(player, command)),
            None => self.change(|game| game.act(command)),
        }
    }

    /// Answers a question with an option's label, or a card's name or place.
    fn pick(&mut self, answer: &str) -> PyResult<()> {
        self.change(|game| game.pick(answer))
    }

    /// In a simultaneous stage, makes the pending decision this player's.
    fn call_on(&mut self, player: &str) -> PyResult<()> {
        let player = self.seat(player)?;
        self.change(|game| game.call_on(player))
    }

    /// Takes back so many of the calls that changed the game.
    #[pyo3(signature = (steps = 1))]
    fn undo(&mut self, steps: usize) -> PyResult<()> {
        guarded(|| self.history.undo(steps))
    }

    /// How many steps can be undone.
    #[getter]
    fn steps(&self) -> usize {
        self.history.steps()
    }

    /// An independent game that stands at the same point, and will go on alike.
    #[pyo3(name = "clone")]
    fn duplicate(&self) -> Self {
        self.clone()
    }

    /// A game that this player cannot tell from this one, with all that is hidden from them dealt anew.
    #[pyo3(signature = (player, seed = None))]
    fn resampled(&mut self, player: &str, seed: Option<u64>) -> PyResult<Self> {
        let (player, seed) = (self.seat(player)?, seed.unwrap_or_else(setup::any_seed));
        Ok(Self::of(self.pack.clone(), self.full(|game| game.resampled(player, seed))?))
    }

    /// The table as a player may know it; with `None`, all of it.
    #[pyo3(signature = (player = None))]
    fn view(&self, py: Python, player: Option<&str>) -> Data {
        let player = self.viewer(player)?;
        to_python(py, &protocol::view(&self.read(|game| game.view(player))?))
    }

    /// What has happened, as far as a player may know it, from the line `start` of the whole trace on.
    #[pyo3(signature = (player = None, start = 0))]
    fn events(&mut self, py: Python, player: Option<&str>, start: usize) -> Data {
        let player = self.viewer(player)?;
        to_python(py, &self.full(|game| Ok(game.trace(start, player)))?)
    }

    /// How many lines the whole trace has.
    #[getter]
    fn event_count(&mut self) -> PyResult<usize> {
        self.full(|game| Ok(game.trace_length()))
    }

    /// What has happened since a player last decided, as far as they may know it.
    fn news(&mut self, py: Python, player: &str) -> Data {
        let player = self.seat(player)?;
        to_python(py, &self.full(|game| Ok(game.news(player)))?)
    }

    /// The running stage, and then those that wait.
    #[pyo3(signature = (player = None))]
    fn stages(&self, py: Python, player: Option<&str>) -> Data {
        to_python(py, &self.now().stages(self.viewer(player)?))
    }

    /// What the last input did that was probably not meant, such as a write that a floor cut short.
    #[pyo3(signature = (player = None))]
    fn warnings(&mut self, py: Python, player: Option<&str>) -> Data {
        let player = self.viewer(player)?;
        to_python(py, &self.full(|game| Ok(game.warnings(player)))?)
    }

    /// The seats: `p1`, `p2` and so on.
    #[getter]
    fn players(&self) -> Vec<String> {
        names(self.now().players())
    }

    /// What the game calls a seat.
    fn player_name(&self, player: &str) -> PyResult<String> {
        Ok(self.now().player_name(self.seat(player)?))
    }

    /// Who wins and loses together.
    #[getter]
    fn sides(&self) -> Vec<Vec<String>> {
        self.now().sides().into_iter().map(names).collect()
    }

    /// Whose turn it is.
    #[getter]
    fn current(&self) -> String {
        self.now().current().to_string()
    }

    /// Who must decide now. While chance decides, who last had to.
    #[getter]
    fn focused(&self) -> String {
        self.now().focused().to_string()
    }

    /// Who may answer now.
    #[getter]
    fn awaiting(&self) -> PyResult<Vec<String>> {
        self.read(engine::Game::awaiting).map(names)
    }

    /// The number of the turn, counting each player's; 0 during set-up.
    #[getter]
    fn turn(&self) -> u32 {
        self.now().turn()
    }

    /// The number of the round, in a game that has them; else 0.
    #[getter]
    fn round(&self) -> u32 {
        self.now().round()
    }

    /// How many moves have been made.
    #[getter]
    fn moves_made(&self) -> u64 {
        self.now().moves_made()
    }

    /// The kinds of move that the present stage has, legal just now or not.
    #[getter]
    fn moves_in_stage(&self, py: Python) -> Data {
        to_python(py, &self.now().moves_in_stage())
    }

    /// The first seat that won, or `draw`; `None` until the game is over.
    #[getter]
    fn outcome(&self) -> Option<String> {
        self.now().outcome().map(|outcome| outcome.to_string())
    }

    /// `won`, `drawn`, `lost` or `scored`; `None` until the game is over.
    #[getter]
    fn verdict(&self, py: Python) -> Data {
        to_python(py, &self.now().verdict())
    }

    /// Why it ended, if it has and its script said.
    #[getter]
    fn ending(&self) -> Option<&str> {
        self.now().ending()
    }

    /// Each of the pack's measures, with its value for each seat.
    #[getter]
    fn measures(&self) -> PyResult<std::collections::BTreeMap<&str, Vec<Option<f64>>>> {
        let values = guarded(|| self.now().measures())?;
        Ok(self.pack.compiled.measures().into_iter().zip(values).collect())
    }

    /// Whether each random outcome is a decision, whose options have weights.
    #[getter]
    fn manual_chance(&self) -> bool {
        self.now().is_chance_manual()
    }

    #[setter]
    fn set_manual_chance(&mut self, manual: bool) -> PyResult<()> {
        self.change(|game| game.set_chance_manual(manual))
    }

    /// The value of a Rhai expression that only reads. It sees hidden cards too.
    fn evaluate(&self, py: Python, expression: &str) -> Data {
        output(py, &guarded(|| self.now().evaluate(expression))?)
    }

    /// Runs Rhai in the game, as the focused player.
    fn eval(&mut self, py: Python, source: &str) -> Data {
        output(py, &self.change(|game| game.eval(source))?)
    }

    /// Creates a card in a zone, firing nothing.
    #[pyo3(signature = (player, zone, card, label = None))]
    fn add(&mut self, player: &str, zone: &str, card: &str, label: Option<&str>) -> PyResult<()> {
        let player = self.seat(player)?;
        self.change(|game| game.add(player, zone, card, label))
    }

    /// Gives a property, such as `p1.mana`, the value of a Rhai expression.
    fn set(&mut self, place: &str, expression: &Bound<PyAny>) -> PyResult<()> {
        let expression = setup::as_text(expression)?;
        self.change(|game| game.set(place, &expression))
    }

    /// Whether it was begun to be set up by hand.
    #[getter]
    fn is_sandbox(&self) -> bool {
        self.now().is_sandbox()
    }

    /// Whether an effect waits for an answer, so that the decision is a question and not a move.
    #[getter]
    fn is_mid_effect(&self) -> bool {
        self.now().is_mid_effect()
    }

    /// Why a sandbox waits to be set up, if it does.
    #[getter]
    fn waiting(&self) -> Option<&str> {
        self.now().waiting()
    }

    /// Lets a sandbox that waits play on.
    fn go_on(&mut self) -> PyResult<()> {
        self.change(engine::Game::go_on)
    }

    /// Where a stat's value comes from, or why a card is where it is.
    fn why(&mut self, py: Python, subject: &str) -> Data {
        to_python(py, &explanation(self.full(|game| game.why(subject))?))
    }

    /// The rule that forbids a move; `None` if it is legal.
    fn why_not(&mut self, py: Python, command: &str) -> Data {
        to_python(py, &self.full(|game| game.why_not(command))?.map(explanation))
    }

    /// The chance that a condition holds when a player next decides. With `manual_chance`, it weighs
    /// every way that the pending outcomes can go.
    fn odds(&self, py: Python, condition: &str) -> PyResult<f64> {
        let game = self.now();
        Ok(patiently(py, |go_on| game.odds(condition, go_on))?.probability.value())
    }

    /// Likewise each value that an expression may have, with its chance.
    fn distribution(&self, py: Python, expression: &str) -> PyResult<Vec<(Py<PyAny>, f64)>> {
        let game = self.now();
        let outcomes = patiently(py, |go_on| game.distribution(expression, go_on))?.outcomes;
        outcomes.iter().map(|(value, chance)| Ok((output(py, value)?, chance.value()))).collect()
    }

    fn __eq__(&self, py: Python, other: &Bound<PyAny>) -> Data {
        match other.cast::<Self>() {
            Ok(other) => (self.now() == other.try_borrow()?.now()).into_py_any(py),
            Err(_) => Ok(py.NotImplemented()),
        }
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let load = py.get_type::<Self>().getattr("load")?;
        (load, (self.pack.clone(), self.save()?)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (game, packs) = (self.now(), self.pack.compiled.names().join("+"));
        let stands = match game.outcome() {
            Some(outcome) => format!("over: {outcome}"),
            None => format!("{} to decide", game.focused()),
        };
        format!("<Game of {packs}, turn {}, {stands}>", game.turn())
    }
}
