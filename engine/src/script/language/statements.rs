//! Which nodes count as statements, for stepping and for coverage.

use super::{Kind, Node};
use crate::kernel::rules::Site;

impl Node {
    /// Where it begins. A chain or an operator has its own site further on.
    pub fn start(&self) -> Site {
        let first = self.children.first().map(Self::start).filter(|first| first.line > 0);
        first.filter(|&first| first < self.site || self.site.line == 0).unwrap_or(self.site)
    }

    /// The statements of a body or a top level, at every depth, but not those of its closures.
    pub fn statements(&self) -> Vec<&Self> {
        let mut blocks = vec![self];
        let mut found = Vec::new();
        self.walk(&mut |node| match (&node.kind, &node.children[..]) {
            (Kind::If | Kind::While | Kind::Do { .. } | Kind::For(..), [_, bodies @ ..])
            | (Kind::Try(_), bodies) => blocks.extend(bodies),
            (Kind::Switch(_), [_, arms @ ..]) => {
                for result in arms.iter().skip(1).step_by(2) {
                    match result.kind {
                        Kind::Block => blocks.push(result),
                        _ => found.push(result),
                    }
                }
            }
            // Brackets and `${}` make blocks too, of one expression.
            (Kind::Block, [_, _, ..]) => blocks.push(node),
            _ => {}
        });
        found.extend(blocks.into_iter().flat_map(|block| &block.children));
        found.retain(|statement| {
            statement.start().line > 0 && !matches!(statement.kind, Kind::Block)
        });
        found.sort_by_key(|statement| (statement.start(), std::ptr::from_ref(*statement)));
        found.dedup_by(|a, b| std::ptr::eq(*a, *b));
        found
    }
}
