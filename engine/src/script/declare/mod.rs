//! Turns what the scripts' top levels declared into [`Rules`].
//!
//! A declaration is only a record of calls. They are all read here, after every file has run, so that
//! their order does not matter and every mistake is found in one pass.

mod abilities;
mod actions;
mod call;
mod cards;
mod game;
mod machinery;
mod originals;
mod program;
mod results;
mod schema;
mod sheets;
mod strategies;

use std::sync::Arc;

pub use cards::{ABILITY_METHODS, CARD_METHODS, attribute_value, declares_card, method_names};

pub use program::{Program, SheetFile};
pub use schema::{HOLDERS, SHOWN, VISIBILITIES};
pub use sheets::{SheetNotes, attribute_of, escaped};

use super::runtime::Machine;
pub use super::runtime::{Call, Declaration};
use super::verbs::{Param, Signature, Verb, signature};
use crate::error::{Diagnostic, Problem, ProblemKind};
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{DefId, Rules, Site, Value, Words};

const NO_GAME: &str = "this pack defines no game";

fn lacking(message: &str) -> Problem {
    Problem::new(ProblemKind::Lacking, message)
}

/// The declarations that count, each with the patches to it.
type Cards = indexmap::IndexMap<DefId, Declaration>;

type Linked<T = ()> = Result<T, Problem>;

/// A builder method's name and parameters.
pub type Method = (&'static str, Signature);

/// A rule module, as `rules("name", #{ ... })` finds it.
pub struct ModuleSpec {
    pub name: &'static str,
    /// The card types that it declares.
    pub types: &'static [&'static str],
    pub verbs: &'static [Verb],
    pub shorthands: &'static [Shorthand],
    /// Its part of the reference.
    pub reference: &'static str,
    /// The attributes whose value is a card's name.
    pub card_attributes: &'static [&'static str],
    /// The events that it has only if the pack has none of that name.
    pub yielding_events: &'static [&'static str],
    /// Declares its part of the game, given the map of numbers. It runs before any script's declaration.
    pub declare: fn(&mut Ruleset, &Value) -> Linked,
}

/// A builder method that stands for a general one, perhaps with a first argument filled in and a keyword given.
pub struct Shorthand {
    pub method: Method,
    pub means: &'static str,
    pub first: Option<&'static str>,
    pub keyword: Option<&'static str>,
}

macro_rules! methods {
    ($($name:literal $signature:literal),* $(,)?) => {
        &[$(($name, $crate::script::verbs::signature!($signature))),*]
    };
}
use methods;

/// Every declaration but those of cards: its name, its parameters, and its builder methods.
pub const DECLARATIONS: &[(&str, Signature, &[Method])] = &[
    ("rules", signature!("text map?"), &[]),
    ("players", signature!("value number?"), methods!["health" "number"]),
    ("zone", signature!("text"), schema::ZONE_METHODS),
    ("card_type", signature!("text"), schema::TYPE_METHODS),
    ("keyword", signature!("text"), methods!["silent" "", "inert" ""]),
    ("stat", signature!("text"), schema::PROPERTY_METHODS),
    ("counter", signature!("text"), schema::PROPERTY_METHODS),
    ("variable", signature!("text value?"), schema::PROPERTY_METHODS),
    ("setting", signature!("text value"), methods!["one_of" "values"]),
    ("attribute", signature!("text values?"), methods!["otherwise" "value", "silent" ""]),
    ("computed", signature!("text closure"), methods!["of" "holder"]),
    ("mana", signature!("values"), &[]),
    ("event", signature!("text"), methods!["says" "text", "ordered_by_affected" ""]),
    ("duration", signature!("text"), &[]),
    ("filter_word", signature!("text filter"), &[]),
    ("stage", signature!("text closure?"), game::STAGE_METHODS),
    ("action", signature!("text"), actions::ACTION_METHODS),
    ("turn", signature!("stages"), &[]),
    ("turn_limit", signature!("number"), &[]),
    ("setup", signature!("closure"), &[]),
    ("sandbox", signature!("closure?"), methods!["requires" "condition text?"]),
    ("targeting", signature!("closure text?"), &[]),
    ("evaluation", signature!("closure"), &[]),
    ("deck_rules", signature!(""), game::DECK_METHODS),
    (
        "layout",
        signature!("zones"),
        methods!["status" "closure", "player_status" "closure", "private_status" "closure"],
    ),
    ("effect", signature!("text"), cards::ABILITY_METHODS),
    ("rule", signature!("text"), cards::ABILITY_METHODS),
    ("patch", signature!("card_name"), cards::CARD_METHODS),
    ("teams", signature!("value"), &[]),
    ("final_score", signature!("closure"), results::SCORE_METHODS),
    ("measure", signature!("text closure"), &[]),
    ("rounds", signature!("text closure?"), &[]),
    ("include", signature!("values values*"), &[]),
    ("mechanic", signature!("text"), machinery::MECHANIC_METHODS),
    ("layers", signature!("values"), methods!["keeps_damage" ""]),
    ("card_look", signature!("closure"), &[]),
    ("random_pool", signature!("filter"), &[]),
    ("bot", signature!("text"), strategies::BOT_METHODS),
    ("sheet", signature!("text"), sheets::SHEET_METHODS),
    ("behaviour", signature!("text"), cards::CARD_METHODS),
];

/// The declarations and builder methods whose names a pack may have taken before the engine had them.
/// Its own meaning wins, with no error. Every new one belongs here.
#[rustfmt::skip]
const YIELDING: &[&str] = &[
    "teams", "final_score", "measure", "rounds", "include", "lowest_wins", "is_payoff", "tiebreak", "simultaneous",
    "cards", "number", "private_status", "sorted_by", "stocked_with", "filled_from", "piles", "one_of",
    "mechanic", "layers", "random_pool", "once", "inert", "ordered_by_affected", "keeps_damage", "waives", "attaches",
    "takes_triggers", "repeats", "suppresses", "on_stack", "at_once", "x_cost", "scenery", "bot", "prefers", "answers",
    "card_look", "art", "sheet", "tab", "of_type", "column", "stocks", "behaviour",
];

/// Whether the pack has a hook, keyword or property with the name of one of a card's newer methods.
pub fn is_taken(rules: &Rules, method: &str) -> bool {
    let meaning = rules.named(method);
    YIELDING.contains(&method)
        && (meaning.hook.is_some() || meaning.keyword.is_some() || meaning.property[0].is_some())
}

pub fn is_builder_method(name: &str) -> bool {
    DECLARATIONS.iter().flat_map(|(.., methods)| *methods).any(|(method, _)| *method == name)
}

/// Whether a declaration's first argument is the name of what it declares.
pub fn declares_its_first_argument(program: &Program, name: &str) -> bool {
    let takes_name = |(known, signature, _): &(&str, Signature, _)| {
        *known == name && signature.first() == Some(Param::Text)
    };
    program.type_builders.contains(name) || name != "rules" && DECLARATIONS.iter().any(takes_name)
}

pub struct Linker<'a> {
    program: &'a Program,
    rules: Ruleset,
    mistakes: &'a mut Vec<Diagnostic>,
    sheets: sheets::Record,
}

/// Whatever has a mistake is left out, so that the rest can still be checked.
pub fn link(
    program: &Program,
    machine: Machine,
    words: Words,
    declarations: Vec<Declaration>,
    mistakes: &mut Vec<Diagnostic>,
) -> Option<(Ruleset, SheetNotes)> {
    let mut rules =
        Ruleset::new(Arc::new(machine), program.sources.clone(), Arc::new(words)).ok()?;
    super::verbs::combo::declare(&mut rules).ok()?;
    let (mut cards, mut sheets, mut general) = (Vec::new(), Vec::new(), Vec::new());
    for declaration in declarations {
        match declaration.head.name.as_str() {
            name if cards::declares_card(program, name) => cards.push(declaration),
            "sheet" => sheets.push((cards.len(), declaration)),
            _ => general.push(declaration),
        }
    }
    let asked =
        general.iter().map(|declaration| &declaration.head).rfind(|head| head.name == "rules");
    // With a mistake in its name or numbers, a module's names are still declared, so that cards can be checked.
    let declared = program
        .module
        .map(|module| (module.declare)(&mut rules, asked.map_or(&Value::Unit, |head| head.arg(1))));
    match (asked, declared) {
        (Some(head), _)
            if program.module.map(|module| module.name) != rules.words.str(head.arg(0))
                || program.module.is_none() =>
        {
            let problem = rules.unknown(
                "rule module",
                head.arg(0),
                program.modules.iter().map(|module| module.name),
            );
            mistakes.push(program.mistake(problem, head.site));
            program.module?;
        }
        (Some(head), Some(Err(problem))) => mistakes.push(program.mistake(problem, head.site)),
        (None, Some(_)) => mistakes.push(program.mistake(lacking(NO_GAME), program.first_line())),
        _ => {}
    }
    super::verbs::built_in::declare(&mut rules).ok()?;
    let mut linker = Linker { program, rules, mistakes, sheets: sheets::Record::default() };
    let general: Vec<Declaration> =
        general.into_iter().filter_map(|declaration| linker.well_formed(declaration)).collect();
    linker.link_schema(&general);
    let events = program.module.map_or(&[][..], |module| module.yielding_events);
    super::verbs::built_in::declare_yielding(&mut linker.rules, events);
    let sheets = sheets.into_iter().filter_map(|(at, it)| Some((at, linker.well_formed(it)?)));
    let sheets: Vec<_> = sheets.collect();
    let cards = linker.with_rows(cards, &sheets);
    linker.link_needs(&cards);
    let cards = linker.name_cards(cards);
    linker.link_game(&general);
    linker.link_results(&general);
    linker.link_machinery(&general);
    linker.link_cards(&cards);
    linker.link_copies();
    linker.link_stacked_abilities();
    linker.link_strategies(&general);
    linker.check_game(&general);
    Some((linker.rules, linker.sheets.notes))
}

impl Linker<'_> {
    fn report(&mut self, problem: impl Into<Problem>, site: Site) {
        self.mistakes.push(self.diagnostic(problem.into(), site));
    }

    /// Notes what `check` is to mention, though the pack loads.
    fn warn(&mut self, problem: Problem, site: Site) {
        let warning = self.diagnostic(problem, site);
        self.sheets.notes.warnings.push(warning);
    }

    fn diagnostic(&self, problem: Problem, site: Site) -> Diagnostic {
        Diagnostic::new(self.sheets.placed(problem, site), self.rules.locate(site))
    }

    /// Runs `body`, and reports what it finds wrong at `site`.
    fn attempt<T>(
        &mut self,
        site: Site,
        body: impl FnOnce(&mut Ruleset) -> Linked<T>,
    ) -> Option<T> {
        body(&mut self.rules).map_err(|problem| self.report(problem, site)).ok()
    }

    fn each_call(
        &mut self,
        declaration: &Declaration,
        mut body: impl FnMut(&mut Ruleset, &Call) -> Linked,
    ) {
        for call in &declaration.calls {
            self.attempt(call.site, |rules| body(rules, call));
        }
    }

    /// Drops, and reports, the calls that a declaration does not have or that have the wrong number of arguments.
    fn well_formed(&mut self, mut declaration: Declaration) -> Option<Declaration> {
        let (name, signature, methods) =
            DECLARATIONS.iter().find(|(name, ..)| *name == declaration.head.name)?;
        self.attempt(declaration.head.site, |_| declaration.head.fits(*signature))?;
        declaration.calls.retain(|call| {
            let checked = match methods.iter().find(|(method, _)| *method == call.name) {
                Some((_, signature)) => call.fits(*signature),
                None => Err(Problem::unknown(
                    &format!("method of `{name}`"),
                    &call.name,
                    methods.iter().map(|(method, _)| method),
                )),
            };
            checked.map_err(|problem| self.report(problem, call.site)).is_ok()
        });
        Some(declaration)
    }

    fn pack_of(&self, site: Site) -> usize {
        // The modules come before the first pack.
        let script = self.program.files.get(usize::from(site.file)).map(|file| file.pack);
        script.or_else(|| self.sheets.pack_of(site)).map_or(0, |pack| pack.wrapping_add(1))
    }
}

fn of_kind<'d>(
    declarations: &'d [Declaration],
    kinds: &'d [&str],
) -> impl Iterator<Item = &'d Declaration> {
    declarations.iter().filter(|declaration| kinds.contains(&declaration.head.name.as_str()))
}
