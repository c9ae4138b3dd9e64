//! Which card a name or an id in a deck file means.

use rustc_hash::FxHashMap;

use crate::kernel::play::Ruleset;
use crate::kernel::rules::DefId;
use crate::text::{fold, is_word};

/// No name has more parts before it, as in `CORE_VAN_ID`.
const MOST_PREFIXES: usize = 4;

pub struct Lexicon<'a> {
    pub rules: &'a Ruleset,
    /// Empty unless it is lenient.
    spellings: FxHashMap<String, Spelling>,
    /// Whether it also reads what web sites and other programs write.
    pub is_lenient: bool,
}

#[derive(Clone, Copy)]
enum Spelling {
    Name(DefId),
    Alias(DefId),
    /// Several cards' names differ only in punctuation.
    Ambiguous,
}

impl<'a> Lexicon<'a> {
    pub fn strict(rules: &'a Ruleset) -> Self {
        Self { rules, spellings: FxHashMap::default(), is_lenient: false }
    }

    pub fn lenient(rules: &'a Ruleset) -> Self {
        let aliases = rules.decks.other_names.iter();
        let mut spellings: FxHashMap<String, Spelling> =
            aliases.map(|(name, card)| (squash(name), Spelling::Alias(*card))).collect();
        for (card, def) in rules.cards() {
            let spelling = spellings.entry(squash(&def.key)).or_insert(Spelling::Name(card));
            *spelling = match *spelling {
                Spelling::Name(other) if other == card => continue,
                Spelling::Name(_) | Spelling::Ambiguous if !def.collectible => continue,
                Spelling::Name(other) if rules[other].collectible => Spelling::Ambiguous,
                Spelling::Ambiguous => continue,
                _ => Spelling::Name(card),
            };
        }
        spellings.remove("");
        Self { rules, spellings, is_lenient: true }
    }

    /// A card's own ids go before any card's aliases.
    pub fn by_id(&self, id: i64) -> Option<DefId> {
        self.rules.card_ids.get(&id).or_else(|| self.rules.decks.other_ids.get(&id)).copied()
    }

    /// By a name or alias with any spacing and punctuation. A name may follow its type, as in
    /// `unit_name`, and an alias anything, as in `SET_ALIAS`.
    pub fn spelt(&self, name: &str) -> Option<DefId> {
        let rules = self.rules;
        let own = rules.named(name).card;
        own.or_else(|| match self.spellings.get(&squash(name))? {
            Spelling::Name(card) | Spelling::Alias(card) => Some(*card),
            Spelling::Ambiguous => None,
        })
        .or_else(|| {
            name.match_indices('_').take(MOST_PREFIXES).find_map(|(at, _)| {
                let prefix = name[..at].trim_start_matches(['[', '{', '"', '\'']);
                let is_name =
                    prefix.starts_with(char::is_alphabetic) && prefix.chars().all(is_word);
                let is_type =
                    || rules.is_declared(prefix) || rules.is_declared(&format!("{prefix}s"));
                match self.spellings.get(&squash(&name[at..])).filter(|_| is_name)? {
                    Spelling::Alias(card) => Some(*card),
                    Spelling::Name(card) => is_type().then_some(*card),
                    Spelling::Ambiguous => None,
                }
            })
        })
    }
}

/// Only the letters and digits, in one case.
pub fn squash(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).collect()
}
