//! Threads that can run scripts.

use std::sync::{Mutex, PoisonError};
use std::{io, thread};

/// The stack that a thread needs to load or run scripts that are nested as deeply as they may be.
pub const STACK_BYTES: usize = 64 << 20;

/// Starts threads that have so much.
pub fn script_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// How many threads can work at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// What `work` gives for each input, in their order, whichever of at most so many threads takes which.
/// It fails only if not one can be started.
pub fn share_out<I: Send, T: Send>(
    inputs: impl Iterator<Item = I> + Send,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
) -> io::Result<Vec<T>> {
    let threads = threads.min(inputs.size_hint().1.unwrap_or(threads));
    let queue = Mutex::new(inputs.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).map(|(at, input)| (at, work(input))).collect();
    thread::scope(|scope| {
        let start = || script_thread().spawn_scoped(scope, drain);
        let mut workers = vec![start()?];
        workers.extend((1..threads).map_while(|_| start().ok()));
        let shares = workers.into_iter().flat_map(|worker| -> Vec<_> {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        let mut done: Vec<_> = shares.collect();
        done.sort_by_key(|(at, _)| *at);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    })
}
