//! Changes the cards one way at a time, to find what no expectation would notice.

use std::path::PathBuf;

use cardwright_engine::text::{counted, escape, fold};
use cardwright_engine::{Coverage, Mutation, Pack, Reach, Source, cores, share_out};

use super::{Case, Runner, is_under};
use crate::failure::Result;
use crate::render::{Screen, Text, Tone};

/// Which changes are tried.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MutationScope {
    /// Those in the scripts under these folders.
    pub folders: Vec<PathBuf>,
    /// Only those whose card or file has this in its name.
    pub only: Option<String>,
    /// Also those to costs, stats and the game's own rules.
    pub all: bool,
}

/// Some changes, and the scenarios that are to notice them.
pub struct Mutants<'a> {
    sources: &'a [Source],
    mutations: Vec<Mutation>,
    witnesses: Vec<Witness<'a>>,
}

/// A scenario, and what it does with the cards as they are.
struct Witness<'a> {
    case: &'a Case<'a>,
    reach: Reach,
    involved: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Noticed,
    Unnoticed,
    NeverRun,
    DoesNotLoad,
}

impl<'a> Mutants<'a> {
    /// Runs the scenarios once, which should pass, to learn which of them each change could touch.
    ///
    /// # Errors
    /// If the packs do not load.
    pub fn new(
        sources: &'a [Source],
        cases: &'a [Case<'a>],
        scope: &MutationScope,
    ) -> Result<Self> {
        let mut coverage = Coverage::load(sources)?;
        let mut runner = Runner::new(coverage.pack().clone())?.sheltered()?;
        let witness =
            |case| Witness { involved: runner.involved_in(case), reach: coverage.lap(), case };
        let witnesses = cases.iter().map(witness).collect();
        let is_wanted = |it: &Mutation| {
            let mut names = it.card.iter().chain([&it.location.file]);
            scope
                .only
                .as_ref()
                .is_none_or(|only| names.any(|name| fold(name).contains(&fold(only))))
        };
        let mut mutations = coverage.mutations(scope.all);
        mutations.retain(|it| is_under(&scope.folders, &it.location) && is_wanted(it));
        Ok(Self { sources, mutations, witnesses })
    }

    /// How many changes there are.
    pub fn count(&self) -> usize {
        self.mutations.len()
    }

    /// Tries each on all cores, calling `tried` after each. Then it lists those that went unnoticed.
    ///
    /// # Errors
    /// If there is no thread or temporary folder to be had.
    pub fn report(&self, tried: &(dyn Fn() + Sync), screen: &mut Screen) -> Result {
        let try_out = |mutation| Ok((mutation, self.fate(mutation).inspect(|_| tried())?));
        let fates = share_out(self.mutations.iter(), cores(), try_out)?;
        let fates = fates.into_iter().collect::<Result<Vec<_>>>()?;
        let count =
            |wanted: &[Fate]| fates.iter().filter(|(_, fate)| wanted.contains(fate)).count();
        let missed = [Fate::Unnoticed, Fate::NeverRun];
        for &(mutation, fate) in fates.iter().filter(|(_, fate)| missed.contains(fate)) {
            screen.line(describe(mutation, fate));
        }
        let (noticed, missed) = (count(&[Fate::Noticed]), count(&missed));
        let tone = if missed == 0 { Tone::Good } else { Tone::Notice };
        let total = counted(noticed + missed, "change");
        screen.line(tone.of(format!("{total}: {noticed} noticed, {missed} unnoticed")));
        Ok(())
    }

    fn fate(&self, mutation: &Mutation) -> Result<Fate> {
        let name = mutation.card.as_deref().map(escape);
        let is_touched = |witness: &&Witness| {
            let is_involved = || name.as_ref().is_none_or(|name| witness.involved.contains(name));
            mutation.is_within(&witness.reach).unwrap_or_else(is_involved)
        };
        let mut witnesses: Vec<&Witness> = self.witnesses.iter().filter(is_touched).collect();
        if witnesses.is_empty() {
            return Ok(Fate::NeverRun);
        }
        let Ok(pack) = Pack::load(&mutation.applied(self.sources)) else {
            return Ok(Fate::DoesNotLoad);
        };
        // A card's own scenarios are the likeliest to notice.
        witnesses.sort_by_key(|it| {
            !mutation.card.as_ref().is_some_and(|name| it.case.name().contains(name))
        });
        let mut runner = Runner::new(pack)?.sheltered()?;
        let is_noticed = witnesses.iter().any(|witness| runner.run(witness.case).failure.is_some());
        Ok(if is_noticed { Fate::Noticed } else { Fate::Unnoticed })
    }
}

fn describe(mutation: &Mutation, fate: Fate) -> Text {
    let Mutation { location, from, to, card, .. } = mutation;
    let change =
        if to.is_empty() { format!("without `{from}`") } else { format!("`{from}` -> `{to}`") };
    let card = card.as_ref().map(|card| format!("{card}: ")).unwrap_or_default();
    let why = if fate == Fate::NeverRun { ", which no scenario reaches" } else { "" };
    let line = Text::from(format!("{location}: {card}")).and(Tone::Notice, change).plain(why);
    line.and(Tone::Faint, format!("    {}", location.source.trim()))
}
