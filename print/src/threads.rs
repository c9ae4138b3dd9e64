//! Doing the same for many cards, on every core.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use cardwright_engine::{STACK_BYTES, contain};

use crate::error::Result;

/// The results in order, or the first error. A panic in a drawing library is one.
pub fn map<T: Sync, R: Send + Sync>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (results, next): (Vec<_>, _) =
        (items.iter().map(|_| OnceLock::new()).collect(), AtomicUsize::new(0));
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < items.len()) {
            results[index].get_or_init(|| contain(|| work(&items[index])));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from).min(items.len()) {
            // Without helpers, this thread does it all.
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, take_turns)
                .ok();
        }
        take_turns();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
