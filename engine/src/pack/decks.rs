//! A pack's decks.

use super::Pack;
use crate::decks::{self, Deck, code, factions, list, random};
use crate::error::Result;

impl Deck {
    /// Its cards by cost, as a list that [`Pack::read_deck`] reads.
    pub fn list(&self, pack: &Pack) -> String {
        let cost = |key: &str| pack.card(key).ok()?.properties.get("cost")?.as_i64();
        let mut cards: Vec<_> =
            self.cards().map(|(key, copies)| (cost(key).unwrap_or(0), key, copies)).collect();
        cards.sort_unstable();
        let head = [format!("### {}", self.name)]
            .into_iter()
            .chain(self.faction().map(|it| format!("# Class: {it}")));
        let cards =
            cards.into_iter().map(|(cost, key, copies)| format!("{copies}x ({cost}) {key}"));
        let lines =
            head.chain([format!("# Cards: {}", self.size())]).chain(cards).chain(self.code(pack));
        lines.map(|line| line + "\n").collect()
    }

    /// Its deck code, if `pack` gives each of its cards an id.
    pub fn code(&self, pack: &Pack) -> Option<String> {
        code::write(pack.rules(), self)
    }
}

impl Pack {
    /// The names of the decks that come with it.
    pub fn deck_names(&self) -> Vec<&str> {
        self.0.decks.names().collect()
    }

    /// One of the decks that come with it, by its name in any letter case.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed), with a suggestion, if there is none of that
    /// name; [`Error::Invalid`](crate::Error::Invalid) if it has mistakes.
    pub fn deck(&self, name: &str) -> Result<Deck> {
        self.0.decks.deck(self.rules(), name)
    }

    /// The decks that a game gets when it is given none: those that the deck rules name, or else
    /// all that come with the pack.
    ///
    /// # Errors
    /// As for [`Pack::deck`].
    pub fn default_decks(&self) -> Result<Vec<Deck>> {
        match self.rules().decks.defaults.as_slice() {
            [] => self.0.decks.names().map(|name| self.deck(name)).collect(),
            names => names.iter().map(|name| self.deck(name)).collect(),
        }
    }

    /// Reads a deck list, a spreadsheet's rows, a deck code, JSON or XML. Errors name it by `file`.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid), with each mistake's line and cause.
    pub fn read_deck(&self, file: &str, text: &str) -> Result<Deck> {
        list::read(self.rules(), file, text)
    }

    /// A deck of these cards and numbers of copies. Without a `faction` it is that of the cards.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid), with every mistake.
    pub fn build_deck<S: AsRef<str>>(
        &self,
        name: &str,
        faction: Option<&str>,
        cards: impl IntoIterator<Item = (S, usize)>,
    ) -> Result<Deck> {
        decks::build(self.rules(), name, faction, cards)
    }

    /// A deck for an experiment. It may hold tokens and any number of copies, and its cards keep this order: so
    /// with one seed, two decks that differ in one card draw alike but for that card.
    ///
    /// # Errors
    /// As for [`Pack::build_deck`].
    #[doc(hidden)]
    pub fn trial_deck(&self, faction: Option<&str>, cards: &[(&str, usize)]) -> Result<Deck> {
        decks::trial(self.rules(), faction, cards)
    }

    /// The cards that decks may hold.
    #[doc(hidden)]
    pub fn pool(&self) -> Vec<decks::PoolCard> {
        decks::pool(self.rules(), self.names().len())
    }

    /// Whether each player brings a deck list.
    pub fn takes_decks(&self) -> bool {
        self.has_private_lists() && self.rules().roles.deck.is_some()
    }

    /// A legal deck that depends only on `seed`. Without a `faction`, that is random too.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed) for an unknown faction;
    /// [`Error::Invalid`](crate::Error::Invalid) if no legal deck turns up.
    pub fn random_deck(&self, faction: Option<&str>, seed: u64) -> Result<Deck> {
        random::deck(self.rules(), faction, seed)
    }

    /// The factions that a deck may have. Empty if the game has none.
    pub fn factions(&self) -> Vec<&str> {
        factions::all(self.rules())
    }
}
