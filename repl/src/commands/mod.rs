//! The commands. One table gives their parsing, help and completion.

pub mod completion;
mod debugging;
mod expect;
mod help;
mod hosting;
pub mod input;
mod look;
mod seats;
mod start;
mod table;
mod time;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use cardwright_engine::text::fold;
use cardwright_engine::{Game, Pack, Topic, contain};
pub use debugging::record::Recording;
pub use seats::DEFAULT_BOT;
pub use table::COMMANDS;
pub use time::reload_now;

use crate::failure::{Failure, Result};
use crate::library::Library;
use crate::render::Screen;
use crate::session::{Applied, Audience, Session};
use crate::syntax::first_word;

/// Before a command's name, it means the command even if the game has a move of that name.
const ESCAPE: char = ':';

/// The commands that came after games had moves of their names. Such a move is always meant.
const YIELDING: [&str; 6] = ["next", "into", "out", "locals", "where", "frame"];

/// The line that lets a sandbox that waits play on. Unlike any other `continue`, it is an input.
pub const GO_ON: &str = ":continue";

pub struct Command {
    /// Its name, then its arguments.
    pub usage: &'static str,
    pub group: Group,
    /// What it does. The first line stands alone in the overview.
    pub help: &'static str,
    /// What Tab offers for each argument. The last also serves all later ones.
    pub arguments: &'static [Argument],
    pub run: Run,
}

/// The headings of `help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Playing,
    Looking,
    Debugging,
    Starting,
    Testing,
}

/// What an argument is, for completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Nothing,
    Words(&'static [&'static str]),
    Player,
    Zone,
    /// Any card of the pack.
    Card,
    /// A card in the game, or a property of one.
    Expression,
    /// An answer to the pending decision.
    Answer,
    Deck,
    Class,
    Bot,
    File,
    /// A whole command.
    Command,
}

#[derive(Clone, Copy)]
pub enum Run {
    /// Needs nothing but a game, so that it can also be tried on a copy.
    OnGame(fn(&mut Game, &Call) -> Result<Applied>),
    OnSession(fn(&mut Session, &Call, &mut Screen) -> Result),
}

/// A command as it was typed.
pub struct Call<'a> {
    pub command: &'static Command,
    /// All that follows its name.
    pub text: &'a str,
}

impl Command {
    pub fn name(&self) -> &'static str {
        first_word(self.usage).0
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_prefix(ESCAPE).unwrap_or(name);
        let name = match name.to_ascii_lowercase().as_str() {
            "exit" => "quit",
            "?" => "help",
            _ => name,
        };
        COMMANDS.iter().find(|command| command.name().eq_ignore_ascii_case(name))
    }
}

impl Call<'_> {
    pub fn misuse(&self, problem: impl std::fmt::Display) -> Failure {
        Failure::malformed(format!("{problem}; usage: {}", self.command.usage))
    }

    /// The text after the name, which must not be empty.
    pub fn required(&self, what: &str) -> Result<&str> {
        if self.text.is_empty() {
            Err(self.misuse(format!("{what} is missing")))
        } else {
            Ok(self.text)
        }
    }

    pub fn without_arguments(&self) -> Result {
        if self.text.is_empty() {
            Ok(())
        } else {
            Err(self.misuse(format!("`{}` does not belong there", self.text)))
        }
    }

    /// The line that does the same in a scenario.
    fn written(&self, pack: &Pack) -> String {
        let name = self.command.name();
        let escape = if has_move(pack, name) { ESCAPE.to_string() } else { String::new() };
        format!("{escape}{name} {}", self.text).trim_end().to_owned()
    }
}

/// What a line asks for.
enum Request<'a> {
    Command(Call<'a>),
    /// The option with this number.
    Number(&'a str),
    /// One of the game's own moves.
    Move,
}

/// Whether a word starts one of the pack's moves.
pub fn has_move(pack: &Pack, name: &str) -> bool {
    let name = fold(name);
    pack.moves().iter().any(|known| fold(&known.name) == name)
}

/// Whether a clean line starts with this command, in any of its spellings.
pub fn is_call_of(name: &str, line: &str) -> bool {
    Command::named(first_word(line).0).is_some_and(|command| command.name() == name)
}

pub fn names_something(pack: &Pack, word: &str) -> bool {
    Command::named(word).is_some() || has_move(pack, word)
}

/// A move that shares a command's name is meant while one like it is on offer.
fn is_offered(game: &Game, name: &str) -> bool {
    let offers = game
        .decision()
        .filter(|decision| decision.topic == Topic::Move)
        .map(|decision| decision.options);
    offers.iter().flatten().any(|option| first_word(&option.command).0.eq_ignore_ascii_case(name))
}

fn is_answer(game: Option<&Game>, line: &str) -> bool {
    game.is_some_and(|game| game.clone().pick(line).is_ok())
}

fn parse<'a>(pack: &Pack, game: Option<&Game>, line: &'a str) -> Result<Request<'a>> {
    let (name, text) = first_word(line);
    // A move's arrow needs no space before it.
    let is_move = has_move(pack, name.split("->").next().unwrap_or(name));
    match Command::named(name) {
        Some(command) if is_move && YIELDING.contains(&command.name()) => Ok(Request::Move),
        Some(_) if is_move && game.is_some_and(|game| is_offered(game, name)) => Ok(Request::Move),
        Some(command) => Ok(Request::Command(Call { command, text })),
        None if is_move || line.starts_with('"') && !is_answer(game, line) => Ok(Request::Move),
        None if line.bytes().all(|byte| byte.is_ascii_digit()) => Ok(Request::Number(line)),
        None if is_answer(game, line) => Err(Failure::malformed(format!(
            "unknown command `{name}`; to answer the question, type `pick {line}`"
        ))),
        None => {
            let moves = pack.moves();
            let known = COMMANDS
                .iter()
                .map(|command| command.name())
                .chain(moves.iter().map(|known| known.name.as_str()));
            Err(Failure::unknown("command", name, known, "`help` lists the commands"))
        }
    }
}

/// Gives a game one clean line that acts on it alone: a move, a number, `pick`, `add`, `set`, `eval`
/// or `chance`. On failure the game is as it was.
pub fn apply(game: &mut Game, line: &str) -> Result<Applied> {
    match parse(game.pack(), Some(game), line)? {
        Request::Move => input::make_move(game, line),
        Request::Number(number) => input::choose(game, number),
        Request::Command(call) => match call.command.run {
            Run::OnGame(run) => run(game, &call),
            Run::OnSession(_) if line == GO_ON && game.waiting().is_some() => input::go_on(game),
            Run::OnSession(_) => Err(Failure::malformed(format!(
                "`{}` is not a move, an answer or an edit",
                call.command.name()
            ))),
        },
    }
}

impl Session {
    /// A session with no game yet, which reports all that happens.
    ///
    /// # Errors
    /// [`Failure::File`] if the scripts do not load.
    pub fn new(library: impl Library + 'static) -> Result<Self> {
        let pack = library.load().map_err(Failure::File)?;
        Ok(Self::with_pack(Arc::new(library), pack, Audience::Script))
    }

    pub(crate) fn with_pack(library: Arc<dyn Library>, pack: Pack, audience: Audience) -> Self {
        Self::idle(library, pack, audience, apply)
    }

    /// Runs one line. A blank line or a comment does nothing.
    ///
    /// # Errors
    /// Why the command failed.
    pub fn execute(&mut self, line: &str, screen: &mut Screen) -> Result {
        self.interrupt.iter().for_each(|interrupt| interrupt.store(false, Ordering::Relaxed));
        contain(|| execute(self, &crate::syntax::clean(line), screen))
    }
}

/// Runs one clean line.
pub fn execute(session: &mut Session, line: &str, screen: &mut Screen) -> Result {
    if line.is_empty() {
        return Ok(());
    }
    // An edit is the user's own doing, and sees everything anyway.
    let is_edit = match parse(&session.pack, session.game().ok(), line)? {
        Request::Command(call) => match call.command.run {
            Run::OnSession(run) => return run(session, &call, screen),
            Run::OnGame(_) => !["pick", "chance", "as"].contains(&call.command.name()),
        },
        Request::Number(_) | Request::Move => false,
    };
    let before = session.game()?;
    if session.debugger.is_watching() || before.is_stopped() {
        return crate::session::debugger::stepping::give(session, line, screen);
    }
    let (mut game, from) = (before.clone(), before.trace_length());
    let Applied { command, value, changed } = apply(&mut game, line)
        .map_err(|failure| if is_edit { failure } else { session.discreet(failure) })?;
    let mut result = Ok(());
    if changed {
        session.begin_step(&command);
        session.advance(command, game);
        result = session.carry_on(from, screen);
    }
    value.iter().for_each(|value| screen.message(Default::default(), value));
    result
}
