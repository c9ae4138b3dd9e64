//! The protocol of `cardwright serve`: one JSON request a line, and one reply to each.
//!
//! ```
//! use cardwright_engine::{Pack, Source};
//! use cardwright_repl::protocol::Server;
//!
//! let script = r#"
//!     action("prevail").finishes().run(|| win(you));
//!     stage("main").moves(["prevail"]);
//!     turn(["main"]);
//! "#;
//! let mut server = Server::new(Pack::load(&[Source::new("easy").script("game.rhai", script)])?);
//! assert_eq!(server.reply(br#"{"op": "new"}"#)["game"], 1);
//! assert_eq!(server.reply(br#"{"op": "answer", "game": 1, "option": 0}"#)["winner"], "p1");
//! # Ok::<(), cardwright_engine::Error>(())
//! ```

mod hosted;
mod memory;
mod request;
mod wire;

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use cardwright_engine::{Error, Game, Pack, Player, Setup, contain};
use hosted::Hosted;
use memory::Budget;
use request::{Action, Answer, Request};
use serde_json::{Value, json};
#[doc(hidden)]
pub use wire::{decision, view};

use crate::render::{Color, Screen};
use crate::syntax::first_word;

/// It changes only when a client that was written for the last one could break.
pub const VERSION: u64 = 1;
const LONGEST_LINE: usize = 32 << 20;
const MOST_GAMES: usize = 100_000;
/// The megabytes that a server's games may take, unless it is told otherwise.
pub const DEFAULT_MEGABYTES: usize = 2_000;

/// Why a request failed.
struct Problem {
    code: &'static str,
    message: String,
}

impl Problem {
    fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Refused(_) => "refused",
            Error::Script(_) => "script",
            Error::Internal(_) => "internal",
            _ => "malformed",
        };
        Self::new(code, error.to_string())
    }
}

type Result<T = Value> = std::result::Result<T, Problem>;

/// Holds any number of games of one pack for another program.
pub struct Server {
    pack: Pack,
    games: HashMap<u64, Hosted>,
    /// The last game's number. None is used twice.
    opened: u64,
    budget: Arc<Budget>,
}

impl Server {
    /// A server with no games yet.
    pub fn new(pack: Pack) -> Self {
        Self::with_memory(pack, DEFAULT_MEGABYTES)
    }

    /// A server that refuses whatever would make its games take more than about so many megabytes.
    pub fn with_memory(pack: Pack, megabytes: usize) -> Self {
        let budget = Budget::new(megabytes.saturating_mul(1_000_000));
        Self { pack, games: HashMap::new(), opened: 0, budget }
    }

    /// Replies to each line as it arrives, until the input ends.
    ///
    /// # Errors
    /// If the input cannot be read or the output cannot be written.
    pub fn serve(&mut self, mut input: impl BufRead, output: &mut dyn Write) -> io::Result<()> {
        let mut screen = Screen::new(output, Color::Off);
        loop {
            let mut line = Vec::new();
            if input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            screen.json(&self.reply(&line));
            screen.flush()?;
        }
    }

    /// The reply to one line, whatever it holds. A request that fails changes nothing.
    pub fn reply(&mut self, line: &[u8]) -> Value {
        let (id, request) = request::read(line);
        let mut reply = match request.and_then(|request| contain(|| self.perform(request))) {
            Ok(mut fields) => {
                fields["ok"] = true.into();
                fields
            }
            Err(Problem { code, message }) => {
                json!({"ok": false, "error": {"code": code, "message": wire::brief(message)}})
            }
        };
        (reply["protocol"], reply["id"]) = (VERSION.into(), id);
        reply
    }

    fn perform(&mut self, request: Request) -> Result {
        match request {
            Request::Hello => Ok(wire::hello(&self.pack)),
            Request::New { decks, seed, players, settings, manual_chance } => {
                let mut setup = Setup::default();
                for deck in &decks {
                    setup.decks.push(crate::files::find_deck(&self.pack, deck)?);
                }
                (setup.seed, setup.players, setup.settings, setup.manual_chance) =
                    (seed, players, settings, manual_chance);
                self.open(Hosted::new(Game::new(&self.pack, &setup)?, seed, &self.budget)?)
            }
            Request::Load(save) => {
                let (mut game, notes) = Game::load(&self.pack, &save)?;
                // The REPL's debugger may have saved it between two events.
                game.resume()?;
                let mut reply = self.open(Hosted::new(game, 0, &self.budget)?)?;
                reply["notes"] = notes.into();
                Ok(reply)
            }
            Request::OnGame(number, action) => {
                let reply = self.act(number, action);
                self.games.get_mut(&number).into_iter().for_each(Hosted::rest);
                reply
            }
        }
    }

    fn open(&mut self, mut hosted: Hosted) -> Result {
        if self.games.len() >= MOST_GAMES {
            return Err(Problem::new(
                "refused",
                format!("{MOST_GAMES} games are open; `drop` some"),
            ));
        }
        self.opened += 1;
        let reply = wire::status(self.opened, hosted.game());
        hosted.rest();
        self.games.insert(self.opened, hosted);
        Ok(reply)
    }

    fn act(&mut self, number: u64, action: Action) -> Result {
        let hosted = self
            .games
            .get_mut(&number)
            .ok_or_else(|| Problem::new("unknown_game", format!("there is no game {number}")))?;
        let game = hosted.game();
        let seat = |name: Option<String>| name.map(|name| game.player(&name)).transpose();
        let (field, value) = match action {
            Action::Decision { player } => {
                let pending = game.decision_for(seat(player)?);
                ("decision", pending.as_ref().map(wire::decision).into())
            }
            Action::View { player } => {
                ("view", wire::view(&game.view(Some(game.player(&player)?))))
            }
            Action::Events { player, all } => {
                let player = game.player(&player)?;
                let (first, lines) = hosted.events(player, all);
                let mut reply = wire::status(number, hosted.game());
                (reply["first"], reply["events"]) =
                    (first.into(), lines.iter().map(wire::event).collect());
                return Ok(reply);
            }
            Action::Save => ("save", game.save().into()),
            Action::Answer { player, answer } => {
                let player = seat(player)?;
                may_answer(game, player)?;
                if let Err(error) =
                    hosted.change(|game| give(called(game, player)?, &answer, player.is_none()))
                {
                    let told = player.map(|player| hosted.game().error_for(&error, player));
                    return Err(told.unwrap_or(error).into());
                }
                return Ok(wire::status(number, hosted.game()));
            }
            Action::Bot { name, seed, player } => {
                let player = seat(player)?;
                may_answer(game, player)?;
                let mut bot = crate::files::find_bot(
                    &self.pack,
                    &name,
                    seed.unwrap_or_else(|| hosted.bot_seed()),
                )?;
                ("command", hosted.change(|game| bot.play(called(game, player)?))?.into())
            }
            Action::Undo => {
                hosted.undo()?;
                return Ok(wire::status(number, hosted.game()));
            }
            Action::Clone => {
                let copy = hosted.without_past()?;
                return self.open(copy);
            }
            Action::Drop => {
                self.games.remove(&number);
                return Ok(json!({"game": number}));
            }
        };
        let mut reply = wire::status(number, hosted.game());
        reply[field] = value;
        Ok(reply)
    }
}

fn may_answer(game: &Game, player: Option<Player>) -> Result<()> {
    match player.filter(|player| game.outcome().is_none() && !game.awaiting().contains(player)) {
        Some(player) => Err(Problem::new("refused", format!("it is not {player}'s decision"))),
        None => Ok(()),
    }
}

/// The game with the decision of the player who answers, if one is named.
fn called(game: &mut Game, player: Option<Player>) -> cardwright_engine::Result<&mut Game> {
    player.map_or(Ok(()), |player| game.call_on(player)).map(|()| game)
}

/// Only moves and picks: no command that edits a game or reads what is hidden. Only the host may speak `as` a player.
fn give(game: &mut Game, answer: &Answer, is_host: bool) -> cardwright_engine::Result<()> {
    match answer {
        Answer::Option(index) => {
            let count = game.decision().map(|pending| pending.options.len());
            match count.filter(|count| index >= count) {
                Some(0) => Err(Error::Refused("there is no option to choose".to_owned())),
                Some(count) => Err(Error::Refused(format!(
                    "there is no option {index}: they run from 0 to {}",
                    count - 1
                ))),
                None => game.choose(*index),
            }
        }
        Answer::Command(command) => {
            let is_move = |name: &str| {
                !game.is_mid_effect() && game.pack().moves().iter().any(|known| known.name == name)
            };
            match first_word(command.trim()) {
                (word, answer) if word.eq_ignore_ascii_case("pick") && !is_move(word) => {
                    game.pick(answer)
                }
                (word, rest) if word.eq_ignore_ascii_case("as") && !is_move(word) && is_host => {
                    let (player, command) = first_word(rest);
                    game.act_as(game.player(player)?, command)
                }
                _ => game.act(command),
            }
        }
    }
}
