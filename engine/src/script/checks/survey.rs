//! Facts about a whole pack that the checks need before they read any one line.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::declare::Program;
use crate::script::language::{Bound, Kind, Node};
use crate::script::verbs::STANDING_KEYS;
use crate::script::verbs::past::ENTRY_KEYS;

#[derive(Default)]
pub struct Survey<'a> {
    pub nodes: usize,
    /// The value of each top-level constant.
    pub constants: FxHashMap<u32, &'a Node>,
    pub top_level_variables: FxHashSet<&'a str>,
    /// Every key that a map is written with or given.
    pub keys: FxHashSet<&'a str>,
    /// Those of them that a map is written with.
    pub map_keys: FxHashSet<&'a str>,
    /// Every name that follows a dot.
    pub properties: FxHashSet<&'a str>,
    pub strings: FxHashSet<&'a str>,
    /// Some map gets keys that are only known as it runs.
    pub computes_keys: bool,
    /// The keys of the details that events are given; `None` if some are not written in place.
    pub details: Option<FxHashSet<&'a str>>,
    /// Some stage may read arguments that its closure does not take.
    pub reads_stage_arguments: bool,
    /// Some script asks `is_def_var`, and so may name a variable that is not there.
    pub tests_variables: bool,
}

impl<'a> Survey<'a> {
    pub fn of(program: &'a Program) -> Self {
        let mut survey = Self { details: Some(FxHashSet::default()), ..Self::default() };
        program.trees().for_each(|tree| tree.walk(&mut |node| survey.note(node)));
        for statement in program.files.iter().flat_map(|file| &file.top_level.children) {
            match (&statement.kind, &statement.bound) {
                (Kind::Let { .. }, &Bound::Constant(id)) => {
                    survey.constants.extend([(id, &statement.children[0])])
                }
                (Kind::Let { name, .. }, _) => survey.top_level_variables.extend([name.as_str()]),
                _ => {}
            }
        }
        survey
    }

    fn note(&mut self, node: &'a Node) {
        self.nodes += 1;
        match &node.kind {
            Kind::Str(text) => self.strings.extend([text.as_str()]),
            Kind::Map(keys) => {
                self.keys.extend(keys.iter().map(|(key, _)| key.as_str()));
                self.map_keys.extend(keys.iter().map(|(key, _)| key.as_str()));
            }
            Kind::Property(name) => {
                self.properties.insert(name);
                self.keys.extend((name == "last_known").then_some("zone_size"));
                self.keys.extend(STANDING_KEYS.iter().filter(|_| name == "standings"));
            }
            Kind::Assign(operator) => match &node.children[0].kind {
                Kind::Property(key) if operator.is_none() => self.keys.extend([key.as_str()]),
                Kind::Index => self.computes_keys = true,
                _ => {}
            },
            Kind::Call(name) | Kind::Method(name) => match name.as_str() {
                "set" | "parse_json" => self.computes_keys = true,
                "history_entries" => self.keys.extend(ENTRY_KEYS),
                "stage_args" => self.reads_stage_arguments = true,
                "is_def_var" => self.tests_variables = true,
                "emit" | "query" | "forbidden" => self.note_details(node.children.get(2)),
                _ => {}
            },
            // What `catch` is given.
            Kind::Try(Some(_)) => self.keys.extend(["error", "message", "line", "position"]),
            _ => {}
        }
    }

    fn note_details(&mut self, details: Option<&'a Node>) {
        match (details.map(|details| &details.kind), &mut self.details) {
            (None | Some(Kind::Int(_) | Kind::Closure(..) | Kind::Unit), _) | (_, None) => {}
            (Some(Kind::Map(keys)), Some(known)) => {
                known.extend(keys.iter().map(|(key, _)| key.as_str()));
            }
            _ => self.details = None,
        }
    }
}
