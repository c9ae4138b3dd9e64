//! Runs the top level of every file.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::compiler::{Compiler, Operand, code, computed};
use crate::kernel::play::{Code, Cx, Exit, Ruleset, Run, Stop};
use crate::kernel::rules::{Site, Value, Words};
use crate::kernel::state::State;
use crate::script::language::{self, Bound, Kind, Losses, Node, Script};
use crate::script::modules;
use crate::script::runtime::recording::{interned, kept, too_early, with_loading};
use crate::script::runtime::{Loading, Machine, Reached, natives};

/// The strings that the top levels put together are added to `words`, as if they had been written.
pub fn run_top_levels(
    script: &Arc<Script>,
    declarations: &Arc<FxHashSet<String>>,
    words: &mut Words,
    losses: &mut Losses,
    reached: Option<Arc<Reached>>,
) -> Option<Loading> {
    let constants = vec![None; script.constants.values().map(Vec::len).sum()];
    let loading = Arc::new(Mutex::new(Loading { declarations: Vec::new(), constants }));
    let machine = Machine {
        loading: Some(Arc::clone(&loading)),
        ..Machine::new(
            Arc::clone(script),
            Arc::clone(declarations),
            Vec::new(),
            natives::call_name,
            reached,
        )
    };
    let rules =
        Ruleset::new(Arc::new(machine), script.sources.clone(), Arc::new(words.clone())).ok()?;
    for file in &script.files {
        let cx = &mut Cx { rules: &rules, st: &mut State::default(), run: &mut Run::new() };
        language::with_room(|| run_file(cx, &file.top_level, losses));
    }
    let mut loaded = std::mem::take(&mut *loading.lock().ok()?);
    let calls = loaded
        .declarations
        .iter_mut()
        .flat_map(|made| made.calls.iter_mut().chain([&mut made.head]));
    for value in calls.flat_map(|call| &mut call.args).chain(loaded.constants.iter_mut().flatten())
    {
        *value = interned(value, words);
    }
    Some(loaded)
}

/// Goes on past each statement that fails.
fn run_file(cx: &mut Cx, top_level: &Node, losses: &mut Losses) {
    let machine = Machine::of(cx.rules);
    let mut compiler = Compiler::new(machine, &machine.script, cx.rules, false);
    let (mut frame, mut unset) = (Vec::new(), FxHashSet::default());
    compiler.observe(top_level);
    for statement in &top_level.children {
        let run = compiler.compile::<()>(statement);
        frame.resize(compiler.slots, Value::Unit);
        let before = with_loading(cx, |loading| loading.declarations.len()).unwrap_or(0);
        cx.run.site = statement.site;
        if cx.run.work_left > 0 && !uses_unset(cx, statement, &unset, losses) {
            if run(cx, &mut frame).is_ok() {
                credit_caller(cx, before, statement.site);
                continue;
            }
            if cx
                .run
                .scratch
                .exit
                .take_if(|exit| matches!(exit, Exit::Return(_) | Exit::Script(_)))
                .is_some()
            {
                return;
            }
            if let (Err(_), Some(Stop::Fault(mut fault))) = (cx.left_script(), cx.run.stop.take()) {
                if fault.location.as_ref().is_some_and(|at| modules::is_path(&at.file)) {
                    fault.location = cx.rules.locate(statement.site);
                }
                losses.failures.push((statement.site, *fault));
            }
        }
        with_loading(cx, |loading| loading.declarations.truncate(before));
        losses.lose_statement(statement);
        if let (Kind::Let { .. }, Bound::Variable(id) | Bound::Constant(id)) =
            (&statement.kind, &statement.bound)
        {
            unset.insert(*id);
        }
    }
}

/// What a module's function declares is the doing of the statement that called it.
fn credit_caller(cx: &Cx, first: usize, caller: Site) {
    with_loading(cx, |loading| {
        for made in &mut loading.declarations[first..] {
            if modules::has(cx.rules, made.head.site) && !modules::has(cx.rules, caller) {
                made.calls.iter_mut().chain([&mut made.head]).for_each(|call| call.site = caller);
            }
        }
    });
}

/// Whether a statement needs a variable or constant whose own statement failed.
fn uses_unset(cx: &Cx, statement: &Node, unset: &FxHashSet<u32>, losses: &Losses) -> bool {
    let script = &Machine::of(cx.rules).script;
    losses.any()
        && statement.any(&|node| match (&node.kind, &node.bound) {
            (Kind::Variable(name), Bound::Constant(id)) => {
                losses.is_lost(name)
                    && with_loading(cx, |loading| loading.constants[*id as usize].is_none())
                        == Some(true)
            }
            (Kind::Variable(_), Bound::Variable(id)) => unset.contains(id),
            (Kind::Closure(id), _) => script.body(*id).captures.iter().any(|id| unset.contains(id)),
            _ => false,
        })
}

impl Compiler<'_> {
    pub fn define_constant(&mut self, id: u32, node: &Node) -> Code<()> {
        let (value, site) = (self.operand(&node.children[0]), node.site);
        code(move |cx, frame| {
            let value = value.get(cx, frame)?;
            cx.run.site = site;
            let value = kept(cx, &value, 0)?;
            with_loading(cx, |loading| loading.constants[id as usize] = Some(value));
            Ok(())
        })
    }

    /// While the pack loads, a constant that is declared again later still has its earlier value.
    pub fn constant_so_far(&mut self, id: u32, site: Site) -> Operand {
        let declarations = self.script.constant(&self.script.variable(id).name);
        let ids: Vec<u32> =
            declarations.iter().map(|(id, _)| *id).filter(|&other| other <= id).collect();
        self.weight += ids.len();
        computed(move |cx, _| {
            let latest = |loading: &mut Loading| {
                ids.iter().rev().find_map(|&id| loading.constants[id as usize].clone())
            };
            cx.run.site = site;
            with_loading(cx, latest).flatten().map_or_else(|| too_early(cx), Ok)
        })
    }
}
