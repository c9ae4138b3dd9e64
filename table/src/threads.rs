//! The server's threads.

use std::io;

use cardwright_engine::script_thread;

pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    script_thread().name(name.to_owned()).spawn(work).map(drop)
}

/// For a bot's thinking, which gives way to everything that a person waits for.
pub fn spawn_humbly(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    spawn(name, || {
        // Elsewhere this would slow the whole process.
        #[cfg(target_os = "linux")]
        rustix::process::nice(15).ok();
        work();
    })
}
