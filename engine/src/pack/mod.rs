//! A loaded pack: a game's rules, its cards and its decks.

mod decks;
mod info;
mod paths;
mod sheet;

pub(crate) use info::usage;
pub use info::{CardInfo, MoveInfo, ParameterInfo, ParameterKind, SettingInfo};
pub(crate) use paths::{ScriptPaths, common_ending};
use std::sync::{Arc, Mutex, PoisonError};

use crate::decks::Shelf;
use crate::error::Result;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{CardPacks, Player, PropertyId, StageId, Value};
use crate::script;
use crate::script::declare::{ModuleSpec, Program, SheetFile};
use crate::script::runtime::Reached;

/// The texts of one pack, as a host has read them. It serialises, to be sent to another machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) scripts: Vec<(String, String)>,
    pub(crate) decks: Vec<(String, String)>,
    sheets: Vec<(String, Arc<[u8]>)>,
    keeps_originals: bool,
}

impl Source {
    /// An empty pack. Saves refer to it by `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a script. Errors name it by `path`. One called `game.rhai` runs first, the rest as added.
    #[must_use]
    pub fn script(mut self, path: impl Into<String>, text: impl Into<String>) -> Self {
        self.scripts.push((path.into(), text.into()));
        self
    }

    /// Adds a spreadsheet as it is saved, for a script's `sheet(...)` to find by its `path`. In a pack
    /// with no script, every sheet is read as changes to the cards of the earlier packs.
    #[must_use]
    pub fn sheet(mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.sheets.push((path.into(), bytes.into().into()));
        self
    }

    /// Keeps each card that it patches or replaces as it was, too: as a token whose key ends in ` (before)`.
    #[doc(hidden)]
    #[must_use]
    pub fn keeping_originals(self) -> Self {
        Self { keeps_originals: true, ..self }
    }

    /// Adds a deck. Errors name it by `path`, and users by that without its folder and extension.
    #[must_use]
    pub fn deck(mut self, path: impl Into<String>, text: impl Into<String>) -> Self {
        self.decks.push((path.into(), text.into()));
        self
    }

    /// The path and text of each of its scripts and then of each deck, the texts to be edited.
    #[doc(hidden)]
    pub fn texts_mut(&mut self) -> impl Iterator<Item = (&str, &mut String)> {
        self.scripts.iter_mut().chain(&mut self.decks).map(|(path, text)| (path.as_str(), text))
    }
}

/// A compiled pack. It is immutable, cheap to clone, and may be shared between threads.
#[derive(Clone)]
pub struct Pack(Arc<Loaded>);

struct Loaded {
    rules: Arc<Ruleset>,
    module: Option<&'static ModuleSpec>,
    names: Vec<String>,
    decks: Shelf,
    paths: ScriptPaths,
    warnings: Vec<crate::Diagnostic>,
    glimpses: Mutex<Vec<(Table, Arc<Vec<Glimpse>>)>>,
}

/// The number of players, and the settings.
type Table = (usize, Vec<(String, String)>);

/// The counters and variables at one decision of a random game, from which hidden ones are guessed.
pub(crate) struct Glimpse {
    pub moment: (Option<StageId>, Player),
    pub turn: u32,
    pub of_seats: Vec<Value>,
    pub of_cards: Vec<(PropertyId, Value)>,
}

impl Pack {
    /// Compiles packs into one. A later one adds to or overrides the earlier ones.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid), with every mistake that was found.
    pub fn load(sources: &[Source]) -> Result<Self> {
        match Self::load_leniently(sources) {
            (Some(pack), mistakes) if mistakes.is_empty() => Ok(pack),
            (_, mistakes) => Err(crate::Error::Invalid(mistakes)),
        }
    }

    /// As much of a pack as could be made, which is not to be played if it has mistakes.
    pub(crate) fn load_leniently(sources: &[Source]) -> (Option<Self>, Vec<crate::Diagnostic>) {
        let (loaded, mistakes) = Self::with_program(sources, None);
        (loaded.map(|(pack, _)| pack), mistakes)
    }

    /// The same with its resolved scripts, and perhaps noting what runs.
    pub(crate) fn with_program(
        sources: &[Source],
        reached: Option<Arc<Reached>>,
    ) -> (Option<(Self, Program)>, Vec<crate::Diagnostic>) {
        let scripts = sources.iter().map(|source| &source.scripts[..]);
        let sheets = sources.iter().enumerate().flat_map(|(pack, source)| {
            let file = move |(path, bytes)| SheetFile { pack, path, bytes };
            source.sheets.iter().cloned().map(file)
        });
        let besides = script::Besides {
            keeps_originals: sources.iter().rposition(|source| source.keeps_originals),
            sheets: sheets.collect(),
            reached,
            has_decks: sources.iter().any(|source| !source.decks.is_empty()),
        };
        let (loaded, mistakes) = script::load(scripts.clone(), besides, &[crate::duel::MODULE]);
        let decks = sources.iter().flat_map(|source| &source.decks);
        let names = sources.iter().map(|source| source.name.clone()).collect();
        let paths = ScriptPaths::new(scripts);
        let pack = |(rules, program): (Arc<Ruleset>, Program)| {
            let loaded = Loaded {
                decks: Shelf::new(&rules, decks),
                rules,
                module: program.module,
                warnings: program.warnings.clone(),
                names,
                paths,
                glimpses: Mutex::default(),
            };
            (Self(Arc::new(loaded)), program)
        };
        (loaded.map(pack), mistakes)
    }

    pub(crate) fn rules(&self) -> &Ruleset {
        &self.0.rules
    }

    /// Whether each player brings a deck of their own, of which the others know nothing.
    pub(crate) fn has_private_lists(&self) -> bool {
        let rules = self.rules();
        let takes_lists = rules.decks.size.is_some()
            || !rules.decks.defaults.is_empty()
            || self.0.decks.names().next().is_some();
        takes_lists && rules.roles.deck.is_none_or(|deck| !rules[deck].shared)
    }

    pub(crate) fn module(&self) -> Option<&'static ModuleSpec> {
        self.0.module
    }

    /// What is probably not as meant though it loads, such as a sheet's column that is passed over.
    pub fn warnings(&self) -> &[crate::Diagnostic] {
        &self.0.warnings
    }

    pub(crate) fn script_paths(&self) -> &ScriptPaths {
        &self.0.paths
    }

    /// Those for a table, which are gathered once and kept for the last few tables.
    pub(crate) fn glimpses(
        &self,
        table: Table,
        gather: impl FnOnce() -> Vec<Glimpse>,
    ) -> Arc<Vec<Glimpse>> {
        const MOST_TABLES: usize = 8;
        let mut known = self.0.glimpses.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, glimpses)) = known.iter().find(|(other, _)| *other == table) {
            return Arc::clone(glimpses);
        }
        known.insert(0, (table, Arc::new(gather())));
        known.truncate(MOST_TABLES);
        Arc::clone(&known[0].1)
    }

    /// The names of the numbers that it reports of each player when a game ends.
    pub fn measures(&self) -> Vec<&str> {
        self.rules().results.measures.iter().map(|(name, ..)| name.as_str()).collect()
    }

    /// What it calls a round, such as `deal`, if its games have them.
    pub fn round_name(&self) -> Option<&str> {
        self.rules().rounds.as_ref().map(|rounds| rounds.unit.as_str())
    }

    /// The names of the packs that it was made from, in order.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// A number that changes when any script's text or sheet's cell does, wherever the files are. It is the same on
    /// every platform.
    pub fn fingerprint(&self) -> u64 {
        let bytes = self.rules().files.iter().flat_map(|file| file.text.bytes().chain([0]));
        // FNV-1a.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        bytes.filter(|&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, mix)
    }

    /// How many may play.
    pub fn players(&self) -> std::ops::RangeInclusive<usize> {
        self.rules().players.0..=self.rules().players.1
    }

    /// The names of its zones.
    pub fn zones(&self) -> Vec<&str> {
        self.rules().zones.iter().map(|zone| zone.name.as_str()).collect()
    }

    /// Every card, in the order declared.
    pub fn cards(&self) -> Vec<CardInfo> {
        self.rules().cards().map(|(_, def)| CardInfo::of(self.rules(), def)).collect()
    }

    /// The cards that one of its packs declares, by that pack's index in [`Pack::names`]. For a pack
    /// that declares none, they are those that it was the last to change.
    pub fn cards_of(&self, pack: usize) -> Vec<CardInfo> {
        let rules = self.rules();
        let those = |is_its: &dyn Fn(&CardPacks) -> bool| -> Vec<CardInfo> {
            let own = rules.card_packs.iter().filter(|it| is_its(it) && rules[it.card].is_card());
            own.map(|it| CardInfo::of(rules, &rules[it.card])).collect()
        };
        let declared = those(&|it| it.first.max(1) == pack + 1);
        if declared.is_empty() { those(&|it| it.last == pack + 1) } else { declared }
    }

    /// How many of a card a whole game has: its `copies`, or as many as zones are stocked with at a
    /// full table, or else one.
    pub fn copies(&self, card: &CardInfo) -> usize {
        let rules = self.rules();
        let Some(card) = rules.named(&card.key).card else { return 0 };
        let stocked = rules.zones.iter().map(|zone| {
            let each = zone.stock.iter().filter(|&&other| other == card).count();
            each * if zone.shared { 1 } else { rules.players.1 }
        });
        rules.printed_copies(card).unwrap_or_else(|| stocked.sum::<usize>().max(1))
    }

    /// The card that a name or key means, in any letter case.
    ///
    /// # Errors
    /// [`Error::Malformed`](crate::Error::Malformed), with a suggestion.
    pub fn card(&self, name: &str) -> Result<CardInfo> {
        let rules = self.rules();
        Ok(CardInfo::of(rules, &rules[rules.find_card(&rules.words.value(name))?]))
    }

    /// The kinds of move that [`Game::act`](crate::Game::act) takes.
    pub fn moves(&self) -> Vec<MoveInfo> {
        let rules = self.rules();
        let has_responses = rules
            .stages
            .iter()
            .any(|stage| stage.body.offer().is_some_and(|offer| !offer.responses.is_empty()));
        let actions = rules.actions.iter().skip(usize::from(!has_responses));
        actions.map(|action| MoveInfo::of(rules, action)).collect()
    }

    /// What [`Setup::settings`](crate::Setup::settings) may give.
    pub fn settings(&self) -> Vec<SettingInfo> {
        let rules = self.rules();
        rules.properties.iter().filter_map(|property| SettingInfo::of(rules, property)).collect()
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Pack").field(&self.0.names).finish()
    }
}
