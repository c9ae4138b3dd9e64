//! One table. It has a thread of its own, so a slow script stalls no other table.

mod bots;
mod designing;
mod notes;
mod opening;
mod picture;
mod playing;
mod record;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

pub use bots::USUAL_BOT;
use cardwright_engine::{Bot, Error, Game, Player, Viewer, contain};
use cardwright_repl::Session;
use notes::Note;
pub use opening::as_ordered;
pub use record::{EXTENSION, Record};
use serde_json::{Value, json};

use crate::doors::Doors;
use crate::shelf::Shelf;
use crate::store::Store;
use crate::threads;
use crate::wire::{Browser, Inbox, Message, Outcome, Refusal, Reply, Request, Role};

/// What all the tables of a server share.
pub struct House {
    pub store: Store,
    pub doors: Arc<Doors>,
    pub lobby: Inbox,
    pub lobby_key: String,
}

/// A table, as the lobby holds it.
pub struct Handle {
    pub inbox: Inbox,
    pub pack: String,
    pub host_key: String,
    /// Its seats, and how far the game has come.
    pub listing: Arc<Mutex<Value>>,
}

pub enum Start {
    Playing(Box<Session>),
    /// A save, which is opened when somebody first comes.
    Stored(String),
}

struct Visitor {
    browser: Browser,
    viewer: Viewer,
}

struct Room {
    number: u64,
    house: Arc<House>,
    shelf: Arc<Shelf>,
    inbox: Inbox,
    listing: Arc<Mutex<Value>>,
    record: Record,
    session: Option<Session>,
    /// The save, until there is a session.
    stored: Option<String>,
    visitors: Vec<Visitor>,
    notes: Vec<Note>,
    /// The bots that have played, and for each that is thinking or has failed, the stamp of that decision.
    bots: HashMap<Player, Bot>,
    busy: HashMap<Player, u64>,
    /// Why the game does not run on the scripts as they are, or cannot be opened.
    misfit: Option<String>,
    /// The last thing that the host should hear of, and how many there have been.
    notice: (u64, String),
}

/// Opens a table's links and starts its thread.
pub fn open(
    house: &Arc<House>,
    shelf: &Arc<Shelf>,
    number: u64,
    record: Record,
    start: Start,
) -> Outcome<Handle> {
    let (inbox, messages) = mpsc::channel();
    let (session, stored) = match start {
        Start::Playing(session) => (Some(*session), None),
        Start::Stored(save) => (None, Some(save)),
    };
    let handle = Handle {
        inbox: inbox.clone(),
        pack: record.pack.clone(),
        host_key: record.host_key.clone(),
        listing: Arc::default(),
    };
    let mut room = Room {
        number,
        house: Arc::clone(house),
        shelf: Arc::clone(shelf),
        inbox,
        listing: Arc::clone(&handle.listing),
        record,
        session,
        stored,
        visitors: Vec::new(),
        notes: notes::read(&house.store, number),
        bots: HashMap::new(),
        busy: HashMap::new(),
        misfit: None,
        notice: Default::default(),
    };
    room.moved_on(&[]);
    let keys = room.record.clone();
    threads::spawn("table", move || room.run(&messages))?;
    keys.keys().for_each(|(key, role)| house.doors.open(key, role, &handle.inbox));
    Ok(handle)
}

impl Room {
    fn run(mut self, messages: &mpsc::Receiver<Message>) {
        for message in messages.iter().take_while(|message| !matches!(message, Message::Close)) {
            let handled = contain(|| {
                self.take(message);
                self.wake_bots();
                Ok::<_, Error>(())
            });
            if let Err(fault) = handled {
                self.tell_host(fault.to_string());
            }
        }
        self.record.keys().for_each(|(key, _)| self.house.doors.close(key));
        self.house.store.remove(&record::file(self.number));
        self.house.store.remove(&notes::file(self.number));
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Join(browser) => {
                self.restore();
                let viewer = match browser.role {
                    Role::Seat(player) => Viewer::Player(player),
                    Role::Spectator => Viewer::Spectator,
                    Role::Host if self.session.is_none() => Viewer::Spectator,
                    Role::Host => self.people().first().copied().into(),
                };
                self.visitors.push(Visitor { browser, viewer });
                self.publish();
            }
            Message::Leave(id) => {
                self.visitors.retain(|visitor| visitor.browser.id != id);
                self.publish();
            }
            Message::Request { browser, request, reply } => self.serve(browser, request, reply),
            Message::Scripts(_) => self.reload(),
            Message::Thought(thought) => self.take_thought(*thought),
            Message::Listing | Message::Close => {}
        }
    }

    fn serve(&mut self, browser: u64, request: Request, reply: Reply) {
        let Some(visitor) = self.visitors.iter().position(|it| it.browser.id == browser) else {
            return;
        };
        match (request, self.visitors[visitor].browser.role) {
            (Request::Play(request), _) => reply.send(self.play(visitor, request)),
            (Request::Design(request), Role::Host) => self.design(visitor, request, reply),
            (Request::Design(_), _) => reply.send(Err("only the host may do that".into())),
            (Request::Lobby(_), _) => reply.send(Err("this is a table, not the lobby".into())),
        }
    }

    fn session(&mut self) -> Outcome<&mut Session> {
        self.session.as_mut().ok_or_else(Self::not_open)
    }

    fn game(&self) -> Outcome<&Game> {
        Ok(self.session.as_ref().ok_or_else(Self::not_open)?.game()?)
    }

    fn not_open() -> Refusal {
        "the game waits for the host to mend its scripts".into()
    }

    fn awaited(&self) -> Vec<Player> {
        self.game().map(Game::awaiting).unwrap_or_default()
    }

    fn is_bot(&self, player: Player) -> bool {
        self.record.seats[player.index()].bot.is_some()
    }

    /// The seats that no bot plays.
    fn people(&self) -> Vec<Player> {
        let players = self.game().map(Game::players).unwrap_or_default();
        players.into_iter().filter(|&player| !self.is_bot(player)).collect()
    }

    fn restore(&mut self) {
        let Some(save) = &self.stored else { return };
        match opening::restored(&self.shelf, &mut self.record, save) {
            Ok(session) => (self.session, self.stored, self.misfit) = (Some(session), None, None),
            Err(refusal) => self.misfit = Some(refusal.into_words()),
        }
    }

    fn reload(&mut self) {
        let decisions = self.decisions();
        if let Some(session) = self.session.as_mut().filter(|_| self.shelf.problem().is_none()) {
            let (written, result) = opening::run(session, ":reload");
            self.misfit = result.err().map(|failure| failure.to_string());
            self.bots.clear();
            if self.misfit.is_none() {
                self.set_notice(written.trim_end().to_owned());
            }
        } else if !self.visitors.is_empty() {
            self.restore();
        }
        // A person's move that is on its way stays good if its decision is as it was.
        let unchanged = self.decisions().into_iter().filter(|now| decisions.contains(now));
        let seats = unchanged.filter_map(|decision| decision.player);
        self.moved_on(&seats.filter(|&seat| !self.is_bot(seat)).collect::<Vec<_>>());
    }

    fn decisions(&self) -> Vec<cardwright_engine::Decision> {
        let decision = |player| self.game().ok()?.decision_for(Some(player));
        self.awaited().into_iter().filter_map(decision).collect()
    }

    /// Stores the table and then shows it. Every awaited seat but the `unchanged` has a new decision.
    fn moved_on(&mut self, unchanged: &[Player]) {
        for player in self.awaited().into_iter().filter(|player| !unchanged.contains(player)) {
            self.record.seats[player.index()].stamp += 1;
        }
        if let Some(session) = &self.session
            && let Err(error) = self.record.write(&self.house.store, self.number, session)
        {
            self.set_notice(format!("{error}; a restart would lose moves"));
        }
        self.publish();
    }

    /// The same after a change that leaves the game as it is.
    fn rearranged(&mut self) {
        self.moved_on(&self.awaited());
    }

    /// The host's next picture will have it.
    fn set_notice(&mut self, notice: String) {
        self.notice = (self.notice.0 + 1, notice);
    }

    fn tell_host(&mut self, notice: String) {
        self.set_notice(notice);
        self.publish();
    }

    fn publish(&self) {
        self.show_pictures();
        let game = self.game().ok();
        let seats = &self.record.seats[..game.map_or(0, |game| game.players().len())];
        let seats: Vec<_> =
            seats.iter().map(|it| json!({ "name": it.name, "bot": it.bot })).collect();
        let is_over = game.is_some_and(|game| game.outcome().is_some());
        let now = json!({ "seats": seats, "over": is_over, "notes": self.notes.len() });
        let mut listing = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
        if *listing != now {
            *listing = now;
            self.house.lobby.send(Message::Listing).ok();
        }
    }
}
