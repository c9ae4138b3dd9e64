//! Ctrl-C during long work.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cardwright_engine::{Error, contain, script_thread};

use super::Session;
use crate::failure::{Failure, Result};

impl Session {
    /// Fails if Ctrl-C has been pressed.
    pub(crate) fn heed_interrupt(&self) -> Result {
        let is_pressed = self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_pressed { Err(Failure::Interrupted) } else { Ok(()) }
    }

    /// Does work that may be long. At Ctrl-C it is left to finish unheard.
    pub(crate) fn interruptibly<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let Some(interrupt) = &self.interrupt else { return Ok(work()) };
        let (sender, receiver) = mpsc::channel();
        script_thread().spawn(move || sender.send(contain(|| Ok::<_, Error>(work()))).ok())?;
        while !interrupt.load(Ordering::Relaxed) {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => return Ok(result?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Err(Failure::Interrupted)
    }
}
