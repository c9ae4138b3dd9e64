//! A table as it is stored: one line of JSON, and then an ordinary save.

use std::io;

use cardwright_engine::{Game, Player};
use cardwright_repl::Session;
use serde::{Deserialize, Serialize};

use crate::doors::new_key;
use crate::store::Store;
use crate::wire::Role;

pub const EXTENSION: &str = "table";
const VERSION: u64 = 1;
const USUAL_PACE: u64 = 700;

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub key: String,
    /// What the person calls themselves.
    pub name: String,
    pub bot: Option<String>,
    /// Counts the decisions that it has been given.
    pub stamp: u64,
    pub wants_rematch: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    version: u64,
    pub pack: String,
    pub host_key: String,
    pub spectator_key: String,
    /// As many as any game has, since the host may start another at the prompt.
    pub seats: Vec<Seat>,
    /// The least time that a bot takes for a move, in milliseconds.
    pub pace: u64,
    /// The command that starts a rematch, without its seed.
    pub opening: String,
    /// The save that the game began with, if it did.
    pub start: Option<String>,
    /// The game so far. They give back its history, and the save its position.
    commands: Vec<String>,
}

fn every_seat() -> impl Iterator<Item = Player> {
    (0..).map_while(Player::new)
}

pub fn file(number: u64) -> String {
    format!("{number}.{EXTENSION}")
}

impl Record {
    pub fn new(pack: String, opening: String) -> Self {
        let seat = |_| Seat {
            key: new_key(),
            name: String::new(),
            bot: None,
            stamp: 0,
            wants_rematch: false,
        };
        Self {
            version: VERSION,
            pack,
            host_key: new_key(),
            spectator_key: new_key(),
            seats: every_seat().map(seat).collect(),
            pace: USUAL_PACE,
            opening,
            start: None,
            commands: Vec::new(),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = (&str, Role)> {
        let seats = self.seats.iter().zip(every_seat());
        let others = [(&self.host_key[..], Role::Host), (&self.spectator_key[..], Role::Spectator)];
        seats.map(|(seat, player)| (&seat.key[..], Role::Seat(player))).chain(others)
    }

    /// With the text of its save.
    pub fn read(store: &Store, number: u64) -> Result<(Self, String), String> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let text = store.read(&file(number)).map_err(|error| error.to_string())?;
        let (head, save) = text.split_once('\n').unwrap_or((&text, ""));
        if serde_json::from_str(head).is_ok_and(|head: Head| head.version > VERSION) {
            return Err("it needs a newer Cardwright".to_owned());
        }
        match serde_json::from_str::<Self>(head) {
            Ok(record) if record.seats.len() == every_seat().count() => {
                Ok((record, save.to_owned()))
            }
            _ => Err("it is damaged".to_owned()),
        }
    }

    pub fn write(&mut self, store: &Store, number: u64, session: &Session) -> io::Result<()> {
        self.commands = session.inputs().iter().map(|input| input.command.clone()).collect();
        let save = session.game().map(Game::save).map_err(io::Error::other)?;
        store.write(&file(number), &format!("{}\n{save}", serde_json::to_string(self)?))
    }

    pub fn commands(&self) -> &[String] {
        &self.commands
    }
}
