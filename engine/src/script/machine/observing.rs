//! What is added to code that is compiled to be observed, for the debugger and for coverage.

use super::compiler::{Compiler, Want, code};
use crate::kernel::play::{Code, Statement};
use crate::script::language::{Bound, Kind, Node};
use crate::script::runtime::Mark;
use crate::script::verbs::{Role, written_name};

impl Compiler<'_> {
    /// Makes the statements of this tree the ones that report.
    pub fn observe(&mut self, tree: &Node) {
        if self.observed {
            self.statements.extend(tree.statements().into_iter().map(std::ptr::from_ref));
        }
    }

    pub fn is_statement(&self, node: &Node) -> bool {
        self.statements.contains(&std::ptr::from_ref(node))
    }

    pub fn reporting<W: Want>(
        &mut self,
        node: &Node,
        compile: impl FnOnce(&mut Self) -> Code<W>,
    ) -> Code<W> {
        let mut variables: Vec<(String, usize)> = Vec::new();
        for &(id, slot) in &self.in_scope {
            let name = &self.script.variable(id).name;
            variables.retain(|(hidden, _)| hidden != name.as_str());
            variables.push((name.to_string(), slot));
        }
        let verb = match (&node.kind, &node.bound) {
            (Kind::Call(_) | Kind::Method(_), Bound::Verb(verb)) if verb.role == Role::Acts => {
                Some(written_name(verb.name))
            }
            _ => None,
        };
        let function = self.inlining.first().copied().unwrap_or(u32::MAX);
        let statement = Statement { function, site: node.start(), variables, verb };
        let (run, reached) = (compile(self), self.machine.reached.clone());
        code(move |cx, frame| {
            reached.iter().for_each(|reached| reached.note(Mark::Statement(statement.site)));
            cx.tracked(&statement, frame, &run)
        })
    }

    /// The test of an `if`.
    pub fn noting_branch(&self, node: &Node, test: Code<bool>) -> Code<bool> {
        let (Some(reached), site) = (self.machine.reached.clone(), node.site) else { return test };
        code(move |cx, frame| {
            test(cx, frame).inspect(|&holds| reached.note(Mark::Branch(site, holds)))
        })
    }
}
