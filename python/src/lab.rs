//! Simulation, whole or in parts. A `Job` of `cardwright/_job.py` says what is to be played.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use cardwright_engine::{self as engine, contain, script_thread};
use cardwright_lab::{
    Axis, Balance, Budget, Docket, Error, Findings, Options, Progress, Report, Result, Results,
    Shard, Subject, Sweep, SweepReport,
};
use cardwright_repl::files::{find_bot_by, find_deck_os, read_text};
use pyo3::prelude::*;

use crate::bot::Seat;
use crate::data::json;
use crate::errors::{guarded, malformed, raised};
use crate::pack::Pack;
use crate::setup;

/// How often Ctrl-C is looked for.
const PATIENCE: Duration = Duration::from_millis(40);

/// Findings as JSON, CSV, text and a page.
type Forms = [String; 4];
/// The texts of decks and trained bots, by their paths.
type Files = BTreeMap<PathBuf, String>;

/// A Python `Job`, ready to be played without Python.
struct Job {
    subject: Subject,
    patched: Option<Subject>,
    options: Options,
    axes: Vec<Axis>,
    docket: Docket,
    budget: Budget,
    files: Files,
    run: Arc<Run>,
}

#[derive(Default)]
struct Run {
    progress: Progress,
    /// The first exception that Python has raised meanwhile.
    raised: Mutex<Option<PyErr>>,
}

impl Run {
    /// Ends the run, which then raises this.
    fn abandon(&self, error: PyErr) -> engine::Error {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        self.progress.stop();
        engine::Error::Refused("the run was abandoned".to_owned())
    }

    fn outcome<T>(&self, result: Result<T>) -> PyResult<T> {
        let raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner).take();
        raised.map_or_else(|| result.map_err(failed), Err)
    }

    /// Does the work on another thread, while this one answers Ctrl-C and holds no lock of Python's.
    fn watch<T: Send>(&self, py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
        let watch = || {
            std::thread::scope(|scope| {
                let (done, ended) = mpsc::channel::<()>();
                let thread = script_thread();
                let work = move || (contain(work), drop(done)).0;
                let thread = thread.spawn_scoped(scope, work).map_err(Error::Thread)?;
                while ended.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if let Err(signal) = Python::attach(|py| py.check_signals()) {
                        self.abandon(signal);
                    }
                }
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        };
        self.outcome(py.detach(watch))
    }
}

fn failed(error: Error) -> PyErr {
    match error {
        Error::Engine(error) => raised(error),
        Error::Thread(error) => error.into(),
        other => malformed(other),
    }
}

/// A file's text: as it was sent along, or else from this machine.
fn text_of(files: &mut Files, path: &Path) -> std::io::Result<String> {
    let text = files.get(path).cloned().map_or_else(|| read_text(path), Ok)?;
    files.insert(path.to_owned(), text.clone());
    Ok(text)
}

fn subject(py: Python, pack: &Pack, decks: &[PathBuf], files: &mut Files) -> PyResult<Subject> {
    let mut deck = |pack: &engine::Pack, path: &PathBuf| {
        if !files.contains_key(path) && !path.is_file() {
            return find_deck_os(pack, path.as_os_str());
        }
        let text = text_of(files, path).map_err(|it| engine::Error::Malformed(it.to_string()))?;
        pack.read_deck(&path.to_string_lossy(), &text)
    };
    let (sources, all) =
        (pack.sources()?, |pack: &engine::Pack| decks.iter().map(|it| deck(pack, it)).collect());
    py.detach(|| guarded(|| Ok(Subject::new(sources, all))))?.map_err(failed)
}

impl Job {
    fn new(job: &Bound<PyAny>) -> PyResult<Self> {
        let (py, field, run) = (job.py(), |name: &str| job.getattr(name), Arc::<Run>::default());
        let (pack, patch) = (Pack::meant(py, Some(&field("pack")?))?, field("patched")?);
        let (decks, mut files): (Vec<PathBuf>, Files) =
            (field("decks")?.extract()?, field("files")?.extract()?);
        let patched = (!patch.is_none()).then(|| Pack::meant(py, Some(&patch))).transpose()?;
        let patched = patched.map(|pack| subject(py, &pack, &decks, &mut files)).transpose()?;
        let subject = subject(py, &pack, &decks, &mut files)?;

        let mut options = Options::default();
        for bot in field("bots")?.extract::<Vec<Bound<PyAny>>>()? {
            options.bots.push(if bot.is_callable() {
                let name =
                    bot.getattr("__name__").or_else(|_| bot.get_type().getattr("__name__"))?;
                let (function, pack, run) = (bot.unbind(), pack.clone(), Arc::clone(&run));
                engine::Bot::hosted(name.extract()?, 0, move |game, seed| {
                    Seat::ask(&function, &pack, game, seed).map_err(|error| run.abandon(error))
                })
            } else {
                let name: &str = bot.extract()?;
                guarded(|| find_bot_by(subject.pack(), name, 0, |it| text_of(&mut files, it)))?
            });
        }
        options.settings = setup::settings(Some(&field("settings")?))?;
        (options.seed, options.players) = (field("seed")?.extract()?, field("players")?.extract()?);
        (options.rotate, options.split) = (field("rotate")?.extract()?, field("split")?.extract()?);

        let axis = |(name, values): (String, Vec<Bound<PyAny>>)| {
            let values = values.iter().map(setup::as_text).collect::<PyResult<_>>()?;
            Axis::new(&name, values).map_err(failed)
        };
        let axes = field("sweep")?.extract::<Vec<_>>()?.into_iter().map(axis);

        let mut docket = Docket::default();
        (docket.cards, docket.margin) = (field("cards")?.extract()?, field("margin")?.extract()?);
        docket.uses_relatives = !field("pool")?.extract::<bool>()?;

        let (mut budget, seconds) =
            (Budget::default(), field("seconds")?.extract::<Option<f64>>()?);
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        budget.time = time.map_err(|_| malformed("`seconds` is a number from 0 up"))?;
        (budget.games, budget.threads) = (field("games")?.extract()?, field("threads")?.extract()?);
        options.games = budget.games.unwrap_or(Options::WITHOUT_END);
        let axes = axes.collect::<PyResult<_>>()?;
        Ok(Self { subject, patched, options, axes, docket, budget, files, run })
    }

    fn sweep(&self) -> Result<Sweep> {
        Sweep::new(&self.subject, self.patched.as_ref(), &self.axes, &self.options)
    }

    fn play(&self, py: Python, shard: Option<Shard>) -> PyResult<Vec<Results>> {
        self.run.watch(py, || self.sweep()?.run(shard, self.budget, &self.run.progress))
    }
}

fn forms(findings: &impl Findings) -> PyResult<Forms> {
    Ok([json(findings)?, findings.csv(), findings.table(false), findings.html()])
}

fn report(runs: &[Results]) -> PyResult<Forms> {
    match (SweepReport::new(runs), runs.first()) {
        (Some(sweep), _) => forms(&sweep),
        (None, Some(results)) => forms(&Report::new(results)),
        (None, None) => Err(malformed("there are no results")),
    }
}

/// Checks a job, and gives the files that must go along with it.
#[pyfunction]
pub fn files_of(job: &Bound<PyAny>) -> PyResult<Files> {
    let (py, job) = (job.py(), Job::new(job)?);
    job.run.watch(py, || job.sweep().map(drop))?;
    Ok(job.files)
}

#[pyfunction]
pub fn sim(job: &Bound<PyAny>) -> PyResult<Forms> {
    report(&Job::new(job)?.play(job.py(), None)?)
}

/// Plays `part`, such as `2/8`, and gives what `cardwright sim --shard` would print.
#[pyfunction]
pub fn shard(job: &Bound<PyAny>, part: &str) -> PyResult<String> {
    let runs = Job::new(job)?.play(job.py(), Some(part.parse().map_err(failed)?))?;
    runs.iter().map(|results| Ok(json(&results.as_shard())? + "\n")).collect()
}

#[pyfunction]
pub fn merge(shards: Vec<String>) -> PyResult<Forms> {
    let mut all = Vec::new();
    for (text, number) in shards.iter().zip(1..) {
        let name = format!("shard {number}");
        let runs = Results::read_shards(&name, text).map_err(failed)?;
        all.extend(runs.into_iter().map(|results| (name.clone(), results)));
    }
    report(&Results::merge_runs(all).map_err(failed)?)
}

/// As JSON: for each run of the sweep, the records of this part of its games.
#[pyfunction]
pub fn records(job: &Bound<PyAny>, part: &str) -> PyResult<String> {
    let (py, job, part) = (job.py(), Job::new(job)?, part.parse().map_err(failed)?);
    let play = || {
        let (sweep, threads) = (job.sweep()?, job.budget.threads);
        let runs = sweep.runs().iter().map(|it| it.records(Some(part), threads, &job.run.progress));
        runs.collect::<Result<Vec<_>>>()
    };
    json(&job.run.watch(py, play)?)
}

/// With `farm`, that function has each round's parts put through `balance_part`.
#[pyfunction]
pub fn balance(job: &Bound<PyAny>, farm: Option<Py<PyAny>>) -> PyResult<Forms> {
    let (py, Job { subject, docket, options, budget, run, .. }) = (job.py(), &Job::new(job)?);
    let Some(farm) = farm else {
        let judge = || Balance::judge(subject, docket, options, *budget, &run.progress);
        return forms(&run.watch(py, judge)?);
    };
    let farm = |parts: Vec<String>| {
        let results = Python::attach(|py| farm.call1(py, (parts,))?.extract(py));
        results.map_err(|error| run.abandon(error).into())
    };
    // On this thread, where Ctrl-C reaches `farm`.
    let judge = || Balance::judge_in_parts(subject, docket, options, *budget, &run.progress, farm);
    forms(&run.outcome(py.detach(|| guarded(|| Ok(judge())))?)?)
}

#[pyfunction]
pub fn balance_part(job: &Bound<PyAny>, part: &str) -> PyResult<String> {
    let (py, Job { subject, docket, options, run, .. }) = (job.py(), &Job::new(job)?);
    run.watch(py, || Balance::play_part(subject, docket, options, part, &run.progress))
}
