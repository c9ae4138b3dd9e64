//! Runs scenarios on a thread of its own, since one may play whole games.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use cardwright_engine::{Pack, script_thread};
use cardwright_repl::files::read_text;
use cardwright_repl::scenario::{Runner, Snapshots, Suite};
use cardwright_repl::{Color, Screen};

/// One file, as it was when it was saved.
pub struct Job {
    pub pack: Pack,
    pub file: PathBuf,
    pub text: String,
    pub snapshot: PathBuf,
}

pub struct Verdict {
    pub file: PathBuf,
    pub text: String,
    /// The line and the cause of each failure.
    pub faults: Vec<(usize, String)>,
}

/// A job is dropped if a later one for its file is waiting.
pub fn start(tell: impl Fn(Verdict) + Send + 'static) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel::<Job>();
    script_thread().spawn(move || {
        let mut waiting: Vec<Job> = Vec::new();
        loop {
            let first = waiting.is_empty().then(|| jobs.recv().ok()).flatten();
            for job in first.into_iter().chain(jobs.try_iter()) {
                waiting.retain(|earlier| earlier.file != job.file);
                waiting.push(job);
            }
            let Some(job) = waiting.pop() else { return };
            tell(Verdict { faults: faults(&job), file: job.file, text: job.text });
        }
    })?;
    Ok(sender)
}

fn faults(job: &Job) -> Vec<(usize, String)> {
    let Ok(runner) = Runner::new(job.pack.clone()).and_then(Runner::sheltered) else {
        return Vec::new();
    };
    let mut suite = Suite::new(runner, Snapshots::Compare, None);
    let read = |path: &Path| if path == job.file { Ok(job.text.clone()) } else { read_text(path) };
    suite.run_file(&job.file, &job.snapshot, read, &mut Screen::new(&mut io::sink(), Color::Off));
    suite.faults().to_vec()
}
