//! A pack's resolved scripts, with the rule module and the card types that they ask for.

use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{DECLARATIONS, ModuleSpec, YIELDING, is_builder_method};
use crate::error::{Diagnostic, Problem};
use crate::kernel::rules::Site;
use crate::script::language::{self, Bound, Kind, Losses, Node, Script, standard};
use crate::script::modules::NO_PACK;

/// A spreadsheet in a pack, which a script may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetFile {
    pub pack: usize,
    pub path: String,
    pub bytes: Arc<[u8]>,
}

impl SheetFile {
    pub fn stem(&self) -> &str {
        crate::text::stem(&self.path)
    }
}

pub struct Program {
    pub sheets: Vec<SheetFile>,
    /// Whether any pack brings deck lists.
    pub has_decks: bool,
    /// What is probably not as meant, though it loads.
    pub warnings: Vec<Diagnostic>,
    /// The pack whose changed cards are also kept as they were.
    pub keeps_originals: Option<usize>,
    pub script: Arc<Script>,
    pub modules: &'static [ModuleSpec],
    /// The rule module that the pack asks for.
    pub module: Option<&'static ModuleSpec>,
    /// The functions that declare a card of some type.
    pub type_builders: FxHashSet<String>,
}

impl Deref for Program {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.script
    }
}

impl Program {
    pub fn resolve(
        mut script: Script,
        modules: &'static [ModuleSpec],
        losses: &Losses,
        mistakes: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut type_builders, mut module) = (FxHashSet::default(), None);
        let mut problems = Vec::new();
        let mut survey = |node: &Node| {
            let (Kind::Call(call), Some(Node { kind: Kind::Str(name), site, .. })) =
                (&node.kind, node.children.first())
            else {
                return;
            };
            if call == "card_type" {
                let builder = name.replace(' ', "_");
                match type_clash(&builder) {
                    Some(problem) => problems.push((problem, *site)),
                    None => drop(type_builders.insert(builder)),
                }
            // A slip in either word is reported later; guessing here spares the cards from it.
            } else if call == "rules" || is_slip_for_rules(&script, modules, call, name) {
                let near = crate::text::suggest(name, modules.iter().map(|module| module.name));
                module = modules.iter().find(|module| Some(module.name) == near);
            }
        };
        script.trees().for_each(|tree| tree.walk(&mut survey));
        let is_lost = |module: &&ModuleSpec| losses.is_lost(module.name) && losses.is_lost("rules");
        let module = module.or_else(|| modules.iter().find(is_lost));
        type_builders.extend(
            module.iter().flat_map(|module| module.types).map(|name| name.replace(' ', "_")),
        );
        script.module_verbs = module.map_or(&[], |module| module.verbs);
        problems.extend(language::resolve(&mut script, &|_| false));
        for file in &script.files {
            file.top_level.walk(&mut |node| {
                problems.extend(hidden_builder(node).map(|problem| (problem, node.site)))
            });
        }
        for body in script.bodies.iter().filter(|body| body.is_closure()) {
            problems.extend(script.acting_branches(&body.tree));
        }
        mistakes.extend(problems.into_iter().map(|(problem, site)| script.mistake(problem, site)));
        Self {
            script: Arc::new(script),
            modules,
            module,
            type_builders,
            keeps_originals: None,
            sheets: Vec::new(),
            has_decks: false,
            warnings: Vec::new(),
        }
    }

    /// Where the pack's own scripts begin, after any modules.
    pub fn first_line(&self) -> Site {
        let file = self.files.iter().position(|file| file.pack != NO_PACK).unwrap_or(0);
        Site { file: file as u16, line: 1, column: 1 }
    }

    pub fn declaration_names(&self) -> impl Iterator<Item = &str> {
        DECLARATIONS
            .iter()
            .map(|(name, ..)| *name)
            .chain(self.type_builders.iter().map(String::as_str))
    }

    pub fn is_declaration(&self, name: &str) -> bool {
        self.type_builders.contains(name) || DECLARATIONS.iter().any(|(known, ..)| *known == name)
    }
}

/// A card type's name is also the function that declares its cards, so it cannot be another declaration's.
fn type_clash(name: &str) -> Option<Problem> {
    let is_taken = DECLARATIONS.iter().any(|(known, ..)| *known == name)
        && name != "effect"
        && !YIELDING.contains(&name);
    (is_taken || standard::is_keyword(name, 1) && name != "debug" && name != "print").then(|| {
        Problem::with_help(
            format!(
                "a card type cannot be called `{name}`: `{name}(...)` already means something else"
            ),
            format!(
                "choose another name, such as `{name} card`, whose cards are then {name}_card(...)"
            ),
        )
    })
}

/// Rhai calls a script's function in place of the builder method of the same name.
fn hidden_builder(node: &Node) -> Option<Problem> {
    let (Kind::Method(name), Bound::Function(_)) = (&node.kind, &node.bound) else { return None };
    (is_builder_method(name) && !YIELDING.contains(&name.as_str())).then(|| {
        let message = format!("the function `{name}` hides the method `.{name}(...)`");
        Problem::with_help(message, "give the function another name")
    })
}

fn is_slip_for_rules(script: &Script, modules: &[ModuleSpec], call: &str, module: &str) -> bool {
    modules.iter().any(|known| known.name == module)
        && call != "rule"
        && script.find(call, None).is_none()
        && strsim::damerau_levenshtein(call, "rules") == 1
}
