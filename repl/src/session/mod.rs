//! A game with everything around it that commands need: scripts, history, bots and who is looking.

pub(crate) mod autosave;
pub(crate) mod bots;
pub(crate) mod debugger;
mod history;
mod interrupt;
mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cardwright_engine::{Bot, Error, Game, Pack, Player};
pub(crate) use history::Direction;
use history::History;
pub use history::Input;
pub(crate) use report::{HotSeat, unfinished};

use self::debugger::Debugger;
use crate::failure::{Failure, Result};
use crate::library::Library;

/// Who reads a session's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Someone who runs a file of commands: all that happens, hidden things too.
    Script,
    /// A snapshot: the same, with questions on one line.
    Snapshot,
    /// A person who plays: what they may know, and the table after each move.
    Person,
}

/// What a game made of a line.
pub(crate) struct Applied {
    /// The line as a scenario should keep it.
    pub command: String,
    /// What an `eval` gave.
    pub value: Option<String>,
    /// It did more than read.
    pub changed: bool,
}

impl Applied {
    pub fn by(command: String) -> Self {
        Self { command, value: None, changed: true }
    }
}

/// Gives a game a line that acts on it alone. The commands supply it.
pub(crate) type Apply = fn(&mut Game, &str) -> Result<Applied>;

/// Commands, in a list that the steps of a history share.
pub(crate) type Ahead = rpds::ListSync<String>;

/// A game and who plays it. Undo brings back all of this.
#[derive(Clone)]
pub(crate) struct Table {
    pub game: Game,
    /// What the game and its bots were seeded with.
    pub seed: u64,
    pub bots: BTreeMap<Player, Bot>,
    /// The commands that `back` has taken back, the next one first.
    pub ahead: Ahead,
    /// The game as it was started or loaded, if it was stopped then.
    pub opened_stopped: Option<Arc<Game>>,
    /// How many reloads came before the scripts that `game` runs.
    edition: usize,
}

/// Runs the commands of the prompt and of scenarios, one line at a time.
///
/// ```
/// use cardwright_engine::{Pack, Source};
/// use cardwright_repl::{Color, Screen, Session};
///
/// let script = r#"
///     counter("score").of("player");
///     action("score").finishes().run(|| { you.score += 1; });
///     stage("main").moves(["score"]);
///     turn(["main"]);
/// "#;
/// let pack = Pack::load(&[Source::new("race").script("game.rhai", script)])?;
/// let mut session = Session::new(pack)?;
/// let mut output = Vec::new();
/// for line in ["new", "score", "expect p1.score == 1", "undo", "expect p1.score == 0"] {
///     session.execute(line, &mut Screen::new(&mut output, Color::Off))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    pub(crate) library: Arc<dyn Library>,
    pub(crate) pack: Pack,
    apply: Apply,
    edition: usize,
    pub(crate) table: Option<Table>,
    history: History,
    pub(crate) audience: Audience,
    /// A `scenario` line has been given, so that games start alike every time, even at the prompt.
    pub(crate) in_scenario: bool,
    /// The folder of the file being run, where files that it names may also be.
    pub(crate) folder: Option<PathBuf>,
    /// Where the files go that commands write, if they are to leave no trace.
    pub(crate) shelter: Option<Arc<tempfile::TempDir>>,
    /// Counts the changes of the game, undo and reload included.
    pub(crate) changes: u64,
    /// The game from before the latest run of reloads, and `changes` after them. Each of them starts
    /// from it, so that a script that was saved by halves costs the game nothing.
    unreloaded: Option<(Game, u64)>,
    /// The bots that a person's `new` and `load` seat.
    pub(crate) regulars: Vec<(Player, String)>,
    pub(crate) hot_seat: HotSeat,
    pub(crate) autosaves: Option<autosave::Autosaves>,
    pub(crate) interrupt: Option<Arc<AtomicBool>>,
    pub(crate) debugger: Debugger,
    /// The last script error that a player was told only in part.
    pub(crate) withheld: Option<Error>,
    pub(crate) has_quit: bool,
}

impl Session {
    pub(crate) fn idle(
        library: Arc<dyn Library>,
        pack: Pack,
        audience: Audience,
        apply: Apply,
    ) -> Self {
        Self {
            apply,
            library,
            pack,
            edition: 0,
            table: None,
            history: History::default(),
            audience,
            in_scenario: false,
            folder: None,
            shelter: None,
            changes: 0,
            unreloaded: None,
            regulars: Vec::new(),
            hot_seat: HotSeat::Off,
            autosaves: None,
            interrupt: None,
            debugger: Debugger::default(),
            withheld: None,
            has_quit: false,
        }
    }

    /// The scripts as they were last loaded.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The game.
    ///
    /// # Errors
    /// If none has been started.
    pub fn game(&self) -> Result<&Game> {
        self.table().map(|table| &table.game)
    }

    /// All that led to the game as it stands, bots' moves included. The commands are a scenario.
    pub fn inputs(&self) -> Vec<&Input> {
        self.history.inputs()
    }

    pub(crate) fn table(&self) -> Result<&Table> {
        self.table.as_ref().ok_or_else(|| {
            Failure::malformed("there is no game yet: start one with `new` or `sandbox`")
        })
    }

    /// Whether a person is playing for real, and not running or pasting a scenario.
    pub(crate) fn is_casual(&self) -> bool {
        self.audience == Audience::Person && !self.in_scenario
    }

    /// The bots to seat at a game that `new` or `load` starts.
    pub(crate) fn bots_for(&self, game: &Game) -> Vec<(Player, String)> {
        if self.is_casual() && !game.is_sandbox() { self.regulars.clone() } else { Vec::new() }
    }

    /// A file to read: as named, or else beside the file being run.
    pub(crate) fn locate(&self, name: &str) -> PathBuf {
        if self.shelter.is_some() && self.file_to_write(name).exists() {
            return self.file_to_write(name);
        }
        let beside =
            self.folder.as_ref().map(|folder| folder.join(name)).filter(|path| path.is_file());
        beside.filter(|_| !Path::new(name).exists()).unwrap_or_else(|| name.into())
    }

    pub(crate) fn file_to_write(&self, name: &str) -> PathBuf {
        let sheltered =
            self.shelter.as_ref().map(|it| it.path().join(name.replace(['/', '\\', ':'], "_")));
        sheltered.unwrap_or_else(|| name.into())
    }

    /// Forgets the game and its history.
    pub(crate) fn clear(&mut self) {
        (self.table, self.history) = (None, History::default());
        self.debugger = Debugger::default();
        self.changes += 1;
    }

    /// Puts a new game on the table. `command` starts the same one again.
    pub(crate) fn start(
        &mut self,
        command: String,
        game: Game,
        seed: u64,
        bots: &[(Player, String)],
    ) -> Result {
        let bots = bots.iter().filter(|(player, _)| game.players().contains(player));
        let bots = bots
            .map(|(player, name)| Ok((*player, bots::seated(&self.pack, name, seed, *player)?)))
            .collect::<Result<_>>()?;
        let before = self.table.replace(Table {
            opened_stopped: game.is_stopped().then(|| Arc::new(game.clone())),
            game,
            seed,
            bots,
            ahead: Ahead::new_sync(),
            edition: self.edition,
        });
        self.history.begin(&command, before.as_ref());
        self.history.note(command, None);
        self.changes += 1;
        Ok(())
    }

    /// Makes what follows one step of `undo`.
    pub(crate) fn begin_step(&mut self, typed: &str) {
        self.history.begin(typed, self.table.as_ref());
        self.changes += 1;
    }

    /// Takes `game` as the result of `command`, within the current step.
    pub(crate) fn advance(&mut self, command: String, game: Game) {
        if let Some(table) = &mut self.table {
            self.history.note(command, Some(&table.game));
            table.game = game;
            table.ahead = Ahead::new_sync();
            self.changes += 1;
        }
    }

    /// Goes to another moment of the same game, within the current step, leaving out its latest inputs.
    pub(crate) fn reposition(&mut self, game: Game, ahead: Ahead, withdrawn: usize) {
        if let Some(table) = &mut self.table {
            (table.game, table.ahead) = (game, ahead);
            self.history.withdraw(withdrawn);
            self.changes += 1;
        }
    }

    /// Takes the same moment of the same game, with other frames. It is no step.
    pub(crate) fn look_into(&mut self, game: Game) {
        if let Some(table) = &mut self.table {
            table.game = game;
        }
    }

    /// Takes other scripts, and a game played under them: each command with its result. The bots stay.
    pub(crate) fn replace_game(&mut self, pack: Pack, played: Vec<(String, Game)>) -> Result {
        let table = self.table()?;
        let bots: Vec<_> =
            table.bots.iter().map(|(player, bot)| (*player, bot.to_string())).collect();
        let (seed, mut played) = (table.seed, played.into_iter());
        let Some((opening, game)) = played.next() else { return Ok(()) };
        (self.pack, self.edition) = (pack, self.edition + 1);
        self.start(opening, game, seed, &bots)?;
        played.for_each(|(command, game)| self.advance(command, game));
        Ok(())
    }

    /// The table that an undo or redo leads to.
    pub(crate) fn destination(&self, direction: Direction) -> Result<&Table> {
        let verb = if direction == Direction::Undo { "undo" } else { "redo" };
        self.history
            .next(direction)
            .ok_or_else(|| Failure::refused(format!("there is nothing to {verb}")))
    }

    /// Undoes or redoes a step. Gives its command, and notes on what a reload since then has changed.
    pub(crate) fn travel(&mut self, direction: Direction) -> Result<(String, Vec<String>)> {
        let mut table = self.destination(direction)?.clone();
        let notes = if table.edition == self.edition {
            Vec::new()
        } else {
            table.game.reload(&self.pack)?
        };
        table.edition = self.edition;
        self.changes += 1;
        let left = self.table.replace(table);
        Ok((self.history.cross(direction, left.as_ref()), notes))
    }

    /// Reads the scripts again and keeps the game. Gives notes on what that changed in it.
    pub(crate) fn reload(&mut self) -> Result<Vec<String>> {
        let kept = |problem: String| {
            Failure::File(format!(
                "{problem}\nnothing was reloaded: the old cards and the game stay"
            ))
        };
        let pack = self.library.load().map_err(kept)?;
        let mut notes = Vec::new();
        if let Some(table) = &mut self.table {
            let unreloaded =
                self.unreloaded.as_ref().filter(|(_, changes)| *changes == self.changes);
            let original = unreloaded.map_or(&table.game, |(game, _)| game).clone();
            let mut game = original.clone();
            notes = game.reload(&pack).map_err(|error| kept(error.to_string()))?;
            (table.game, table.edition) = (game, self.edition + 1);
            self.unreloaded = Some((original, self.changes + 1));
        }
        (self.pack, self.edition) = (pack, self.edition + 1);
        self.changes += 1;
        Ok(notes)
    }
}
