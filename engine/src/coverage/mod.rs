//! How much of a pack its tests try: the statements and branches that run, and the changes to make to it.

mod mutation;

use std::sync::Arc;

pub use mutation::Mutation;
use rustc_hash::FxHashSet;

use crate::error::{Error, Location, Result};
use crate::kernel::rules::Site;
use crate::pack::{Pack, Source};
use crate::script::declare::Program;
use crate::script::language::Kind;
use crate::script::runtime::{Mark, Reached};

/// A pack that notes what runs in any of its games.
pub struct Coverage {
    pack: Pack,
    program: Program,
    reached: Arc<Reached>,
    at_load: FxHashSet<Mark>,
    so_far: FxHashSet<Mark>,
}

/// What has run in some games.
#[derive(Clone, Debug)]
pub struct Reach(FxHashSet<Mark>);

/// A statement, or one way out of an `if`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoveragePoint {
    /// Where it starts.
    pub location: Location,
    /// For an `if`, what its test must give.
    pub branch: Option<bool>,
    /// Whether it has run.
    pub is_reached: bool,
}

impl Coverage {
    /// Loads packs as [`Pack::load`] does. Their games are the same, but slower.
    ///
    /// # Errors
    /// As there.
    pub fn load(sources: &[Source]) -> Result<Self> {
        let reached = Arc::new(Reached::default());
        match Pack::with_program(sources, Some(Arc::clone(&reached))) {
            (Some((pack, program)), mistakes) if mistakes.is_empty() => {
                let at_load = reached.take();
                Ok(Self { pack, program, reached, so_far: at_load.clone(), at_load })
            }
            (_, mistakes) => Err(Error::Invalid(mistakes)),
        }
    }

    /// The pack to play with.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// What has run since this was last called.
    pub fn lap(&mut self) -> Reach {
        let lap = self.reached.take();
        self.so_far.extend(&lap);
        Reach(lap)
    }

    /// Every statement and branch of the functions and closures, in order.
    pub fn points(&mut self) -> Vec<CoveragePoint> {
        self.lap();
        let mut marks: Vec<(Site, Option<bool>, Mark)> = Vec::new();
        for tree in self.program.bodies.iter().map(|body| &body.tree) {
            let starts = tree.statements().into_iter().map(|statement| statement.start());
            marks.extend(starts.map(|site| (site, None, Mark::Statement(site))));
            tree.walk(&mut |node| {
                for holds in [true, false].into_iter().filter(|_| matches!(node.kind, Kind::If)) {
                    marks.push((node.site, Some(holds), Mark::Branch(node.site, holds)));
                }
            });
        }
        marks.sort_unstable();
        marks.dedup();
        let point = |(site, branch, mark)| {
            let location = self.pack.rules().locate(site)?;
            Some(CoveragePoint { location, branch, is_reached: self.so_far.contains(&mark) })
        };
        marks.into_iter().filter_map(point).collect()
    }
}
