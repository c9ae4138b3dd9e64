//! `cardwright test`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use cardwright::packs::{self, Packs};
use cardwright_engine::Coverage;
use cardwright_engine::text::fold;
use cardwright_repl::scenario::{
    Case, Mutants, MutationScope, Runner, Snapshots, Suite, report_coverage,
};
use cardwright_repl::{Color, Screen, Watcher};
use clap::ValueHint;
use indicatif::ProgressBar;
use walkdir::WalkDir;

use super::{Failure, Result, output};

/// When only some files are run, most of the cards that they leave out are no news.
const FEW_NAMES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders to search for them. By default the pack's own
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Accept the traces of the scenarios that pass as their snapshots
    #[arg(long, conflicts_with_all = ["no_snapshots", "watch"])]
    update: bool,
    /// Check only `expect` and `reject`
    #[arg(long)]
    no_snapshots: bool,
    /// Run only the scenarios whose names hold this text
    #[arg(short, long, value_name = "TEXT", visible_alias = "name")]
    filter: Option<String>,
    /// Run again whenever a script, deck or scenario is saved
    #[arg(long)]
    watch: bool,
    /// Also list the lines and branches of the scripts that no scenario reaches
    #[arg(long)]
    coverage: bool,
    /// Also change the cards' numbers, comparisons and filter words one at a time, and list the changes
    /// that no expectation notices. `--mutate=all` also changes costs, stats and the game's own rules
    #[arg(long, value_name = "WHAT", num_args = 0..=1, require_equals = true, default_missing_value = "cards", value_parser = ["cards", "all"])]
    mutate: Option<String>,
    /// Change only the cards, or the files, whose names hold this text
    #[arg(long, value_name = "TEXT", requires = "mutate")]
    only: Option<String>,
}

pub fn run(args: &Args, packs: &Packs) -> Result {
    if !args.watch {
        return run_once(args, packs);
    }
    let mut watcher =
        Watcher::new([packs.watched(), args.paths.clone()].concat(), &["rhai", "scenario", "snap"]);
    loop {
        match run_once(args, packs) {
            Ok(()) | Err(Failure::Reported) => {}
            Err(Failure::Input(message)) => output::note(format_args!("error: {message}")),
            Err(failure) => return Err(failure),
        }
        output::note("watching for changes; Ctrl-C stops");
        watcher.wait();
        output::print(if io::stdout().is_terminal() { "\x1b[H\x1b[2J" } else { "\n" })?;
    }
}

fn run_once(args: &Args, packs: &Packs) -> Result {
    let files =
        if args.paths.is_empty() { packs.scenarios()? } else { find_scenarios(&args.paths)? };
    if args.update && files.iter().any(|file| packs::is_embedded(file)) {
        return Err(Failure::Input(
            "a built-in pack's snapshots cannot change; copy it out with `cardwright export`"
                .to_owned(),
        ));
    }
    let snapshots = match (args.update, args.no_snapshots) {
        (true, _) => Snapshots::Update,
        (_, true) => Snapshots::Ignore,
        _ => Snapshots::Compare,
    };
    let mut coverage = args.coverage.then(|| Coverage::load(&packs.sources()?)).transpose()?;
    let runner = match &coverage {
        Some(coverage) => Runner::new(coverage.pack().clone())?,
        None => Runner::new(packs.clone())?,
    };
    let mut suite = Suite::new(runner, snapshots, args.filter.as_deref());
    let (color, mut stdout) = (Color::of(&io::stdout()), io::stdout().lock());
    let screen = &mut Screen::new(&mut stdout, color);
    for file in &files {
        suite.run_file(file, &packs::snapshot_path(file), packs::read_text, screen);
    }
    if args.filter.is_none() {
        suite.report_unexercised(
            &packs.under_test(),
            if args.paths.is_empty() { usize::MAX } else { FEW_NAMES },
            screen,
        );
    }
    if let Some(coverage) = &mut coverage {
        report_coverage(coverage, &packs.under_test(), screen);
    }
    // A failure counts even if nobody reads to the end.
    if !suite.finish(screen) {
        if args.mutate.is_some() {
            output::note("note: nothing is mutated while a scenario fails");
        }
        return Err(Failure::Reported);
    }
    screen.flush()?;
    if args.mutate.is_some() {
        mutate(args, packs, &files, screen)?;
    }
    Ok(screen.flush()?)
}

fn mutate(args: &Args, packs: &Packs, files: &[PathBuf], screen: &mut Screen) -> Result {
    let texts = files.iter().map(|file| packs::read_text(file)).collect::<io::Result<Vec<_>>>()?;
    let cases = files.iter().zip(&texts).flat_map(|(file, text)| Case::all_in(file, text));
    let filter = fold(args.filter.as_deref().unwrap_or(""));
    let cases: Vec<Case> = cases.filter(|case| fold(case.name()).contains(&filter)).collect();
    let (sources, mut scope) = (packs.sources()?, MutationScope::default());
    (scope.folders, scope.only) = (packs.under_test(), args.only.clone());
    scope.all = args.mutate.as_deref() == Some("all");
    let mutants = Mutants::new(&sources, &cases, &scope)?;
    let bar = ProgressBar::new(mutants.count() as u64);
    let tried = || {
        bar.inc(1);
        if Some(bar.position()) == bar.length() {
            bar.finish_and_clear();
        }
    };
    Ok(mutants.report(&tried, screen)?)
}

/// The files that are named, and the scenario files in the folders that are, each once.
fn find_scenarios(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.exists() {
            let hint = if path.extension().is_none() {
                "; to choose scenarios by name, use --filter"
            } else {
                ""
            };
            return Err(Failure::Input(format!(
                "there is no file or folder {}{hint}",
                path.display()
            )));
        }
        let walk = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        }) {
            let entry = entry?;
            let is_scenario = entry
                .path()
                .extension()
                .is_some_and(|found| found.eq_ignore_ascii_case("scenario"));
            if !entry.path().is_dir() && (entry.depth() == 0 || is_scenario) {
                files.push(entry.into_path());
            }
        }
    }
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}
