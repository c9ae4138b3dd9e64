//! The host's page: the packs on offer, and the tables that are open.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, mpsc};

use cardwright_engine::{Bot, Error, contain};
use serde_json::{Value, json};

use crate::limits;
use crate::room::{self, Handle, House, Record, Start};
use crate::shelf::Shelf;
use crate::wire::{Browser, LobbyRequest, Message, Order, Outcome, Picture, Request};

pub struct Lobby {
    house: Arc<House>,
    shelves: Vec<Arc<Shelf>>,
    tables: BTreeMap<u64, Handle>,
    /// No table has had a higher number.
    last_number: u64,
    browsers: Vec<Browser>,
}

impl Lobby {
    /// With the tables of the store. Gives a line for each that it has to leave there.
    pub fn new(house: Arc<House>, shelves: Vec<Arc<Shelf>>) -> (Self, Vec<String>) {
        let numbers = house.store.numbered(room::EXTENSION);
        let last_number = numbers.last().copied().unwrap_or(0);
        let mut lobby =
            Self { house, shelves, tables: BTreeMap::new(), last_number, browsers: Vec::new() };
        let mut problems = Vec::new();
        for number in numbers {
            if let Err(refusal) = lobby.reopen(number) {
                let file = lobby.house.store.place_of(&format!("{number}.{}", room::EXTENSION));
                problems.push(format!("cannot open {file}: {}", refusal.into_words()));
            }
        }
        (lobby, problems)
    }

    fn reopen(&mut self, number: u64) -> Outcome<()> {
        let (record, save) = Record::read(&self.house.store, number)?;
        let table = room::open(
            &self.house,
            self.shelf(&record.pack)?,
            number,
            record,
            Start::Stored(save),
        )?;
        self.tables.insert(number, table);
        Ok(())
    }

    pub fn run(mut self, messages: &mpsc::Receiver<Message>) {
        for message in messages {
            // A request that fails so is answered as it is dropped.
            contain(|| {
                self.take(message);
                Ok::<_, Error>(())
            })
            .ok();
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Join(browser) => self.browsers.push(browser),
            Message::Leave(id) => self.browsers.retain(|browser| browser.id != id),
            Message::Request { request: Request::Lobby(request), reply, .. } => {
                let outcome = self.serve(request);
                self.publish();
                return reply.send(outcome);
            }
            Message::Request { reply, .. } => {
                reply.send(Err("this is the lobby, not a table".into()))
            }
            Message::Scripts(pack) => {
                for table in self.tables.values().filter(|table| table.pack == pack) {
                    table.inbox.send(Message::Scripts(pack.clone())).ok();
                }
            }
            Message::Listing | Message::Thought(_) | Message::Close => {}
        }
        self.publish();
    }

    fn shelf(&self, name: &str) -> Outcome<&Arc<Shelf>> {
        let found = self.shelves.iter().find(|shelf| shelf.name == name);
        Ok(found.ok_or_else(|| format!("the pack `{name}` is not on offer"))?)
    }

    fn serve(&mut self, request: LobbyRequest) -> Outcome {
        match request {
            LobbyRequest::Describe { pack } => self.describe(&pack),
            LobbyRequest::Gallery { pack } => self.shelf(&pack)?.edition()?.gallery(),
            LobbyRequest::Open(order) => self.open(&order),
            LobbyRequest::Close { table } => {
                self.tables.remove(&table).and_then(|table| table.inbox.send(Message::Close).ok());
                Ok(Value::Null)
            }
        }
    }

    fn describe(&self, name: &str) -> Outcome {
        let pack = &self.shelf(name)?.edition()?.pack;
        let defaults = pack.default_decks().unwrap_or_default();
        Ok(json!({
            "players": [pack.players().start(), pack.players().end()],
            "decks": pack.takes_decks().then(|| pack.deck_names()),
            "usual_decks": defaults.iter().map(|deck| deck.name()).collect::<Vec<_>>(),
            "settings": pack.settings(),
            "bots": Bot::names_for(pack),
            "usual_bot": room::USUAL_BOT,
            "cards": pack.cards().len(),
        }))
    }

    fn open(&mut self, order: &Order) -> Outcome {
        if self.tables.len() >= limits::TABLES {
            return Err(format!(
                "{} tables are open, which is the most; close one",
                limits::TABLES
            )
            .into());
        }
        let (shelf, number) = (self.shelf(&order.pack)?, self.last_number + 1);
        let (record, session) = room::as_ordered(shelf, order)?;
        let table =
            room::open(&self.house, shelf, number, record, Start::Playing(Box::new(session)))?;
        let key = json!({ "table": number, "key": table.host_key });
        self.tables.insert(number, table);
        self.last_number = number;
        Ok(key)
    }

    fn publish(&self) {
        if self.browsers.is_empty() {
            return;
        }
        let pack = |it: &Arc<Shelf>| json!({ "name": it.name, "edition": it.number(), "problem": it.problem() });
        let table = |(number, table): (&u64, &Handle)| {
            let listing = table.listing.lock().unwrap_or_else(PoisonError::into_inner);
            json!({ "number": number, "pack": table.pack, "key": table.host_key, "listing": *listing })
        };
        let state = json!({
            "page": "lobby",
            "packs": self.shelves.iter().map(pack).collect::<Vec<_>>(),
            "tables": self.tables.iter().rev().map(table).collect::<Vec<_>>(),
        });
        let picture = Arc::new(Picture { state: state.to_string(), log: Vec::new() });
        self.browsers.iter().for_each(|browser| browser.show(&picture));
    }
}
