//! Doing things side by side.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::Progress;
use crate::{Error, Result};

/// Runs `work` on each input, each on a thread of its own.
pub fn on_threads<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    progress: &Progress,
    work: impl Fn(I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let start = |input| {
            thread::Builder::new()
                .stack_size(cardwright_engine::STACK_BYTES)
                .spawn_scoped(scope, || work(input))
        };
        let threads: Vec<_> =
            inputs.into_iter().map(start).collect::<Result<_, _>>().map_err(|error| {
                progress.stop();
                Error::Thread(error)
            })?;
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// What `work` gives for each input, in their order, whichever of so many threads takes which.
pub fn share_out<I: Send, T: Send>(
    inputs: impl Iterator<Item = I> + Send,
    threads: usize,
    progress: &Progress,
    work: impl Fn(I) -> T + Sync,
) -> Result<Vec<T>> {
    let threads = threads.clamp(1, inputs.size_hint().1.unwrap_or(threads).max(1));
    let queue = Mutex::new(inputs.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = |_| Ok(std::iter::from_fn(next).map(|(at, input)| (at, work(input))).collect());
    let shares: Vec<Vec<_>> = on_threads(0..threads, progress, drain)?;
    let mut done: Vec<_> = shares.into_iter().flatten().collect();
    done.sort_by_key(|(at, _)| *at);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
