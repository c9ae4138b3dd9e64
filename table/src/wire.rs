//! What passes between a browser and the thread of its table, or of the lobby.

use std::sync::{Arc, mpsc};

use cardwright_engine::{Bot, Line, Player};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc::UnboundedSender, watch};

/// What a link lets its holder do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Seat(Player),
    Spectator,
}

/// All that a browser shows. A newer one replaces one that has not been sent yet.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// As JSON.
    pub state: String,
    pub log: Vec<Line>,
}

impl Picture {
    /// The message for a browser that shows `earlier`. It has only the lines of the log that differ.
    pub fn message(&self, earlier: &Self) -> String {
        let keep = self.log.iter().zip(&earlier.log).take_while(|(new, old)| new == old).count();
        let lines = json!(self.log[keep..]);
        format!(r#"{{"type":"state","state":{},"keep":{keep},"log":{lines}}}"#, self.state)
    }
}

/// One open page.
pub struct Browser {
    pub id: u64,
    pub role: Role,
    pub pictures: watch::Sender<Arc<Picture>>,
}

impl Browser {
    /// One that is no different is not sent, so nobody can count the steps that are hidden from them.
    pub fn show(&self, picture: &Arc<Picture>) {
        self.pictures.send_if_modified(|shown| {
            let differs = shown != picture;
            *shown = Arc::clone(picture);
            differs
        });
    }
}

pub type Inbox = mpsc::Sender<Message>;

pub enum Message {
    Join(Browser),
    Leave(u64),
    Request {
        browser: u64,
        request: Request,
        reply: Reply,
    },
    /// The files of the pack with this name have been saved.
    Scripts(String),
    /// A bot has made up its mind.
    Thought(Box<Thought>),
    /// What the lobby says of a table has changed.
    Listing,
    Close,
}

pub struct Thought {
    pub seat: Player,
    pub stamp: u64,
    pub bot: Bot,
    pub commands: Result<Vec<String>, String>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "to", content = "request", rename_all = "snake_case")]
pub enum Request {
    /// What anyone at a table may ask.
    Play(PlayRequest),
    /// What only the host may.
    Design(DesignRequest),
    Lobby(LobbyRequest),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum PlayRequest {
    /// `stamp` says which of the seat's decisions it answers.
    Answer {
        stamp: u64,
        command: String,
    },
    WhyNot {
        command: String,
    },
    Face {
        name: String,
    },
    Name {
        name: String,
    },
    Note {
        text: String,
    },
    Rematch,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum DesignRequest {
    /// `p1`, `spectator` or `everything`.
    ViewAs {
        viewer: String,
    },
    Seat {
        seat: Player,
        bot: Option<String>,
    },
    Pace {
        milliseconds: u64,
    },
    Undo,
    Redo,
    /// A moment is a number of commands, of which the first starts the game.
    Peek {
        moment: usize,
    },
    Rewind {
        moment: usize,
    },
    Hint,
    Prompt {
        line: String,
    },
    Gallery,
    Scenario,
    Save,
    NoteFiles {
        note: usize,
    },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum LobbyRequest {
    Describe { pack: String },
    Gallery { pack: String },
    Open(Order),
    Close { table: u64 },
}

/// A game that the host asks for.
#[derive(Debug, Deserialize)]
pub struct Order {
    pub pack: String,
    pub seats: Vec<SeatOrder>,
    #[serde(default)]
    pub settings: Vec<(String, String)>,
    /// As text, since JavaScript has no numbers of this size.
    pub seed: Option<String>,
    /// The least time that a bot takes for a move, in milliseconds.
    pub pace: Option<u64>,
    /// The text of a save to go on with.
    pub save: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct SeatOrder {
    pub bot: Option<String>,
    pub deck: Option<DeckOrder>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeckOrder {
    Named(String),
    /// A list or a code, and what to call it in errors.
    Text {
        name: String,
        text: String,
    },
    Random,
}

/// Why a request was not carried out.
#[derive(Debug)]
pub enum Refusal {
    /// It answers a decision that is past, as a second click does.
    Stale,
    Because(String),
}

impl<E: std::fmt::Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Because(error.to_string())
    }
}

impl Refusal {
    pub fn into_words(self) -> String {
        match self {
            Self::Stale => "that decision is past".to_owned(),
            Self::Because(why) => why,
        }
    }
}

pub type Outcome<T = Value> = Result<T, Refusal>;

/// The way back to a browser. Even if it is dropped, the browser hears something.
pub struct Reply {
    id: Value,
    sender: Option<UnboundedSender<String>>,
}

impl Reply {
    pub fn new(id: Value, sender: UnboundedSender<String>) -> Self {
        Self { id, sender: Some(sender) }
    }

    pub fn send(mut self, outcome: Outcome) {
        self.deliver(outcome);
    }

    fn deliver(&mut self, outcome: Outcome) {
        let Some(sender) = self.sender.take() else { return };
        let message = match outcome {
            Ok(value) => json!({ "type": "reply", "id": self.id, "value": value }),
            Err(Refusal::Stale) => json!({ "type": "reply", "id": self.id, "stale": true }),
            Err(Refusal::Because(why)) => json!({ "type": "reply", "id": self.id, "error": why }),
        };
        sender.send(message.to_string()).ok();
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.deliver(Err("the server could not carry that out".into()));
    }
}
