//! Doing the same for many cards, on every core.

use cardwright_engine::{contain, cores, share_out};

use crate::error::{Error, Result};

/// The results in order, or the first error. A panic in a drawing library is one.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let results = share_out(items.iter(), cores(), |item| contain(|| work(item)));
    results.map_err(|error| Error(format!("cannot start a thread: {error}")))?.into_iter().collect()
}
