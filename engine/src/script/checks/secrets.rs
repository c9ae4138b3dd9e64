//! Finds hidden values in the lines that every player is shown.

use rustc_hash::FxHashSet;

use crate::error::{Diagnostic, Problem};
use crate::kernel::rules::{Rules, Storage, Value};
use crate::script::declare::Program;
use crate::script::language::{Bound, Kind};

pub fn shown_to_all(program: &Program, rules: &Rules) -> Vec<Diagnostic> {
    let (table, faces) = (&rules.table, rules.types.iter().flat_map(|kind| &kind.face));
    let body = |closure: &Value| closure.as_function().map(|function| function.id);
    let closures = table
        .status
        .iter()
        .chain(&table.player_status)
        .chain(table.looks.iter().map(|(look, _)| look))
        .chain(faces);
    let mut waiting: Vec<u32> = closures.filter_map(body).collect();
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    while let Some(id) = waiting.pop() {
        let Some(code) = program.bodies.get(id as usize).filter(|_| seen.insert(id)) else {
            continue;
        };
        code.tree.walk(&mut |node| match (&node.kind, &node.bound) {
            (&Kind::Closure(id), _) | (_, &Bound::Function(id)) => waiting.push(id),
            (Kind::Property(name) | Kind::Str(name), _) => {
                let meant = rules.named(name).property.into_iter().flatten().map(|id| &rules[id]);
                let is_read = matches!(node.kind, Kind::Property(_));
                if is_read
                    && meant.clone().map(|it| it.is_secret()).reduce(|a, b| a && b) == Some(true)
                {
                    let message =
                        format!("`{name}` is hidden, but this line is shown to every player");
                    let help = "put it in `.private_status(|p| ...)`, which only that player sees";
                    found.push(program.mistake(Problem::with_help(message, help), node.site));
                }
                waiting.extend(meant.filter_map(|property| match &property.storage {
                    Storage::Computed(closure) if is_read => body(closure),
                    _ => None,
                }));
            }
            _ => {}
        });
    }
    found
}
