//! Long work: its budget, its progress bar, and Ctrl-C.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use cardwright_lab::{Budget, Progress};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::{Failure, Result, games};

/// How finely a bar that follows the clock moves.
const STEPS: u64 = 1_000;

#[derive(clap::Args)]
#[group(id = "budget")]
pub struct Args {
    /// How long it may take [default: 60, unless --games is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after about so many games. With the number that a run reports and its seed, it repeats that run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
}

pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|it| *it > 0.0 && *it < 1e9);
    seconds.map(Duration::from_secs_f64).ok_or("it is a number of seconds above 0")
}

impl Args {
    pub fn budget(&self, threads: usize) -> Budget {
        let mut budget = Budget::default();
        budget.time = self.seconds.or(budget.time.filter(|_| self.games.is_none()));
        (budget.games, budget.threads) = (self.games, threads);
        budget
    }
}

/// Does `work` under a progress bar. The first Ctrl-C asks it to stop, and a second ends the program.
pub fn spend<T>(
    budget: Budget,
    work: impl FnOnce(&Progress) -> cardwright_lab::Result<T>,
) -> Result<(T, Arc<Progress>)> {
    let progress = Arc::new(Progress::default());
    let stopper = Arc::clone(&progress);
    ctrlc::set_handler(move || {
        if stopper.is_stopped() {
            std::process::exit(Failure::INTERRUPTED.into());
        }
        stopper.stop();
    })?;
    let (length, template) = match (budget.games, budget.time) {
        (Some(games), None) => (games, "{wide_bar} {human_pos}/{human_len} games, {eta} left"),
        _ => (STEPS, "{wide_bar} {msg}"),
    };
    let bar = ProgressBar::new(length).with_style(ProgressStyle::with_template(template)?);
    let started = Instant::now();
    let show = |games: u64| {
        let Some(time) = budget.time else { return bar.set_position(games) };
        let share = started.elapsed().div_duration_f64(time);
        let share = share.max(budget.games.map_or(0.0, |all| games as f64 / all as f64));
        let left = time.saturating_sub(started.elapsed()).as_secs();
        bar.set_message(format!("{} games, at most {left}s left", HumanCount(games)));
        bar.set_position((share.min(1.0) * STEPS as f64) as u64);
    };
    let done = std::thread::scope(|scope| {
        let (running, finished) = mpsc::channel::<()>();
        let (show, progress) = (&show, &*progress);
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                show(progress.finished());
            }
        });
        let done = work(progress);
        drop(running);
        done
    });
    bar.finish_and_clear();
    Ok((done.map_err(games::as_failure)?, progress))
}

/// How a command ends whose work could have been stopped.
pub fn status(progress: &Progress) -> Result {
    if progress.is_stopped() { Err(Failure::Interrupted) } else { Ok(()) }
}
