//! The decks and bots that users name, which may be files.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use cardwright_engine::{Bot, Deck, Error, Pack};

use super::{read_text, restored};

/// The deck that a DECK argument stands for: a file, a deck code, or the name of a deck in the pack.
///
/// # Errors
/// [`Error::Malformed`] if it is none of these; [`Error::Invalid`] if the deck has mistakes.
pub fn find_deck(pack: &Pack, deck: &str) -> Result<Deck, Error> {
    find_deck_os(pack, deck.as_ref())
}

/// Finds a bot as a user names it: one of the engine's, one that the pack declares, or `trained:FILE`.
/// A budget may follow after a colon.
///
/// # Errors
/// [`Error::Malformed`] if there is none such, or its file cannot be read.
#[doc(hidden)]
pub fn find_bot(pack: &Pack, name: &str, seed: u64) -> Result<Bot, Error> {
    find_bot_by(pack, name, seed, read_text)
}

/// [`find_bot`] with another way to read a trained bot's file.
///
/// # Errors
/// As for [`find_bot`].
#[doc(hidden)]
pub fn find_bot_by(
    pack: &Pack,
    name: &str,
    seed: u64,
    read_text: impl FnOnce(&Path) -> io::Result<String>,
) -> Result<Bot, Error> {
    let (kind, file) = name.split_once(':').unwrap_or((name, ""));
    if !kind.trim().eq_ignore_ascii_case("trained") {
        return Bot::for_pack(pack, name, seed);
    }
    let budgeted = file.rsplit_once(':').filter(|_| !Path::new(file).exists());
    let (file, budget) = match budgeted.map(|(file, budget)| (file, budget.parse().ok())) {
        Some((file, Some(budget))) => (file, Some(budget)),
        _ => (file, None),
    };
    if file.is_empty() {
        let message = "name the file that `cardwright train` wrote, as in `trained:FILE`";
        return Err(Error::Malformed(message.to_owned()));
    }
    let text = read_text(Path::new(file)).map_err(|error| Error::Malformed(error.to_string()))?;
    budget.into_iter().try_fold(Bot::trained(file, &text, seed)?, Bot::with_budget)
}

/// [`find_deck`] for an argument as the system gives it, which need not be UTF-8.
///
/// # Errors
/// As for [`find_deck`].
#[doc(hidden)]
pub fn find_deck_os(pack: &Pack, deck: &OsStr) -> Result<Deck, Error> {
    let (path, deck) = (&restored(Path::new(deck)), &*deck.to_string_lossy());
    let is_long_code =
        deck.len() >= 32 && deck.bytes().all(|c| c.is_ascii_alphanumeric() || b"+=".contains(&c));
    let from_file = || {
        let text = read_text(path).map_err(|error| Error::Malformed(error.to_string()))?;
        pack.read_deck(deck, &text)
    };
    if path.exists() && !path.is_dir() {
        return from_file();
    }
    match pack.deck(deck) {
        Err(Error::Malformed(_)) if Deck::is_code(deck) || is_long_code => {
            pack.read_deck("deck code", deck)
        }
        Err(Error::Malformed(_)) if deck.contains('\n') => pack.read_deck("deck list", deck),
        Err(Error::Malformed(_)) if deck.starts_with(['{', '<']) || deck.starts_with("[\"") => {
            pack.read_deck("deck list", deck)
        }
        Err(Error::Malformed(_)) if deck.contains("://") || deck.starts_with("www.") => {
            pack.read_deck("deck link", deck)
        }
        Err(Error::Malformed(_))
            if path.extension().is_some() || deck.contains(std::path::is_separator) =>
        {
            from_file()
        }
        found => found,
    }
}
