//! Reads every line of a pack's scripts for mistakes, whether or not it would ever run.
//!
//! It follows values as [`types`] and holds them against the signatures of verbs and declarations.
//! What it finds stops a load, so where it is unsure it says nothing.

mod arguments;
mod calls;
mod closures;
mod comparisons;
mod declarations;
mod filters;
mod findings;
mod notes;
mod offers;
mod properties;
mod secrets;
mod standard;
mod survey;
mod symbols;
mod types;
mod walk;

use std::rc::Rc;

pub use findings::Findings;
pub use notes::{Note, Notes};
pub use offers::CURSOR;
use rustc_hash::{FxHashMap, FxHashSet};
use survey::Survey;
pub use symbols::NameKind;
use types::{Closure, Group, Type, Variable};

use crate::error::Problem;
use crate::kernel::rules::{Filter, PropertyId, Rules, Site};
use crate::script::declare::Program;
use crate::script::verbs::{Param, Verb};

/// How many times over a pack may be read, so that the time taken stays linear in its size.
const REREADINGS: usize = 30;

/// When the code that is being read runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum When {
    #[default]
    Unknown,
    Loading,
    Playing,
    /// In play, where it may only read.
    Reading,
}

/// The function or closure that is being read.
#[derive(Default)]
struct Frame<'a> {
    variables: Vec<Variable<'a>>,
    /// Names around a closure that it did not capture.
    hidden: Vec<&'a str>,
    when: When,
    /// Set if it may have other callers too: the outermost call to a function, or else nowhere.
    caller: Option<Site>,
    /// A test has been passed that may depend on which of several values a variable has.
    guarded: bool,
    /// Calls within calls.
    depth: usize,
    /// `me` is a card, and cannot be a player.
    on_card: bool,
    /// It is a named function, or within one.
    in_function: bool,
}

struct Checker<'a> {
    program: &'a Program,
    rules: &'a Rules,
    survey: Survey<'a>,
    verbs: FxHashMap<&'static str, &'static Verb>,
    filters: FxHashMap<&'a str, Result<Rc<Filter>, Problem>>,
    frame: Frame<'a>,
    findings: Findings,
    /// The top-level statement that is being read, and the call whose arguments are being judged.
    statement: Site,
    call: Site,
    /// The value being judged is one of several that it could be.
    among_several: bool,
    /// The value being judged is given to a declaration, which keeps it for every game.
    keeping: bool,
    /// A constant is being read out of turn, only for its value.
    looking_ahead: bool,
    /// The value being read is tested for `()`, so a map may well lack its key.
    may_be_missing: bool,
    /// The nodes that may still be read a second time.
    fuel: usize,
    constants: FxHashMap<u32, Type<'a>>,
    attributes: FxHashMap<PropertyId, Type<'a>>,
    /// For each body that has been read in full, what it gives.
    results: Vec<Option<Type<'a>>>,
    /// Closures whose use has not been seen yet.
    unused: Vec<Rc<Closure<'a>>>,
    /// Large arrays that have been judged as some kind of argument, kept so that addresses stay theirs.
    judged: FxHashMap<(*const Group<'a>, Param), Rc<Group<'a>>>,
    reported: FxHashSet<Site>,
    /// Kept only if they are asked for.
    notes: Option<Notes>,
}

pub fn check(program: &Program, rules: &Rules) -> Findings {
    read(program, rules, None).0
}

/// What each name in the scripts stands for.
pub fn notes(program: &Program, rules: &Rules) -> Notes {
    read(program, rules, Some(Notes::default())).1.unwrap_or_default()
}

fn read(program: &Program, rules: &Rules, notes: Option<Notes>) -> (Findings, Option<Notes>) {
    let survey = Survey::of(program);
    let mut checker = Checker {
        program,
        rules,
        fuel: (survey.nodes + 10_000) * REREADINGS,
        survey,
        verbs: program
            .verbs()
            .filter_map(|verb| Some((verb.name, program.verb(verb.name)?)))
            .collect(),
        filters: FxHashMap::default(),
        frame: Frame::default(),
        findings: Findings::default(),
        statement: Site::default(),
        call: Site::default(),
        among_several: false,
        keeping: false,
        looking_ahead: false,
        may_be_missing: false,
        constants: FxHashMap::default(),
        attributes: FxHashMap::default(),
        results: vec![None; program.bodies.len()],
        unused: Vec::new(),
        judged: FxHashMap::default(),
        reported: FxHashSet::default(),
        notes,
    };
    for tree in program.files.iter().map(|file| &file.top_level) {
        checker.frame = Frame { when: When::Loading, ..Frame::default() };
        for statement in &tree.children {
            (checker.statement, checker.frame.guarded) = (statement.site, false);
            checker.read(statement);
        }
    }
    checker.statement = Site::default();
    checker.read_the_rest();
    checker.findings.mistakes.extend(secrets::shown_to_all(program, rules));
    (checker.findings, checker.notes)
}

impl Checker<'_> {
    /// Whether this line might never be reached with the values that it is being read with.
    fn is_unsure(&self) -> bool {
        self.frame.guarded && (self.frame.caller.is_some() || self.among_several)
    }

    fn report(&mut self, site: Site, problem: impl Into<Problem>) {
        if !self.is_unsure() {
            self.record(site, problem.into());
        }
    }

    /// Reports an unknown name. A slip of the finger is one even where a test might have screened it.
    fn report_name(&mut self, site: Site, problem: Problem) {
        if !self.is_unsure() || problem.kind.is_slip() {
            self.record(site, problem);
        }
    }

    fn record(&mut self, site: Site, problem: Problem) {
        if self.looking_ahead {
            return;
        }
        self.findings.explained.extend([site, self.call]);
        if self.frame.when == When::Loading {
            self.findings.stopped.insert(self.statement);
        }
        if self.reported.insert(site) {
            self.findings.mistakes.push(self.program.mistake(problem, site));
        }
    }
}
