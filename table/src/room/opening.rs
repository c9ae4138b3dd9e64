//! Starting a table's game: as the host orders it, again for a rematch, or from the store.

use std::sync::Arc;

use cardwright_engine::text::quote;
use cardwright_engine::{Deck, Game, Pack};
use cardwright_repl::files::find_bot;
use cardwright_repl::{Color, Failure, Screen, Session};

use super::record::Record;
use crate::limits;
use crate::shelf::{Borrowed, Shelf};
use crate::wire::{DeckOrder, Order, Outcome};

/// Runs one of the REPL's commands, and gives what it wrote.
pub fn run(session: &mut Session, line: &str) -> (String, Result<(), Failure>) {
    Screen::capture(Color::Off, |screen| session.execute(line, screen))
}

/// The deck as one word of `new`, so that a scenario of the game needs no other file.
fn deck_word(pack: &Pack, order: &DeckOrder) -> Outcome<String> {
    let deck: Deck = match order {
        DeckOrder::Named(name) => return Ok(pack.deck(name).map(|_| quote(name))?),
        DeckOrder::Text { name, text } => pack.read_deck(name, text)?,
        DeckOrder::Random => pack.random_deck(None, rand::random())?,
    };
    Ok(deck.code(pack).unwrap_or_else(|| quote(&deck.list(pack))))
}

fn opening(pack: &Pack, order: &Order) -> Outcome<String> {
    let mut words = vec![":new".to_owned()];
    for deck in order.seats.iter().filter_map(|seat| seat.deck.as_ref()) {
        words.push(deck_word(pack, deck)?);
    }
    if ![0, order.seats.len()].contains(&(words.len() - 1)) {
        return Err("give every seat a deck, or none".into());
    }
    words.push(format!("--players {}", order.seats.len()));
    for (name, value) in &order.settings {
        let setting = format!("{name}={value}");
        if setting.contains(|c: char| c.is_control() || "\"“”„\\".contains(c)) {
            return Err(format!("the setting `{name}` cannot hold quotes or backslashes").into());
        }
        words.push(format!("--set \"{setting}\""));
    }
    Ok(words.join(" "))
}

/// A new game. A seed that is not given is too large for a player to find by trying.
pub fn deal(shelf: &Arc<Shelf>, opening: &str, seed: Option<u64>) -> Outcome<Session> {
    let mut session = Session::new(Borrowed(Arc::clone(shelf)))?;
    run(&mut session, &format!("{opening} --seed {}", seed.unwrap_or_else(rand::random))).1?;
    Ok(session)
}

pub fn as_ordered(shelf: &Arc<Shelf>, order: &Order) -> Outcome<(Record, Session)> {
    let pack = &shelf.edition()?.pack;
    let seed = order.seed.as_deref().map(|seed| {
        seed.trim().parse().map_err(|_| format!("a seed is a whole number from 0, not `{seed}`"))
    });
    let mut record = Record::new(shelf.name.clone(), opening(pack, order)?);
    for (seat, order) in record.seats.iter_mut().zip(&order.seats) {
        order.bot.as_deref().map(|name| find_bot(pack, name, 0)).transpose()?;
        seat.bot.clone_from(&order.bot);
    }
    record.pace = order.pace.unwrap_or(record.pace).min(limits::LONGEST_PACE.as_millis() as u64);
    let session = match &order.save {
        Some(save) => from_save(shelf, save)?,
        None => deal(shelf, &record.opening, seed.transpose()?)?,
    };
    record.start.clone_from(&order.save);
    let players = session.game()?.players().len();
    if players != order.seats.len() {
        record.opening = format!(":new --players {players}");
    }
    Ok((record, session))
}

fn from_save(shelf: &Arc<Shelf>, save: &str) -> Outcome<Session> {
    let mut session = Session::new(Borrowed(Arc::clone(shelf)))?;
    session.open_save(save)?;
    Ok(session)
}

/// The stored game. It has its history too, if its commands still lead to the same position.
pub fn restored(shelf: &Arc<Shelf>, record: &mut Record, save: &str) -> Outcome<Session> {
    let saved = from_save(shelf, save)?;
    let replay = || {
        let (first, rest) = record.commands().split_first()?;
        let mut session = Session::new(Borrowed(Arc::clone(shelf))).ok()?;
        if run(&mut session, first).1.is_err() {
            session.open_save(record.start.as_ref()?).ok()?;
        }
        rest.iter().all(|command| run(&mut session, command).1.is_ok()).then_some(session)
    };
    let position = |session: &Session| session.game().map(Game::save);
    Ok(replay().filter(|replayed| position(replayed) == position(&saved)).unwrap_or_else(|| {
        record.start = Some(save.to_owned());
        saved
    }))
}
