//! A session whose scripts reload when they are saved.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::commands::reload_now;
use crate::failure::Result;
use crate::render::{Color, Screen};
use crate::session::Session;
use crate::watch::{Stamp, Watcher};
use cardwright_engine::script_thread;

const SCRIPTS: &[&str] = &["rhai"];
/// How long a broken script may be the first half of a save.
const GRACE: Duration = Duration::from_millis(250);

pub struct Live {
    pub session: Session,
    /// The files as they were when they were last read.
    stamp: Stamp,
}

pub fn lock(live: &Mutex<Live>) -> MutexGuard<'_, Live> {
    live.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Live {
    pub fn new(session: Session) -> Self {
        Self { stamp: Stamp::of(&session.library.paths(), SCRIPTS), session }
    }

    /// Notes the files as they are now, and tells whether they had changed.
    pub fn has_changed(&mut self) -> bool {
        let stamp = Stamp::of(&self.session.library.paths(), SCRIPTS);
        std::mem::replace(&mut self.stamp, stamp) != self.stamp
    }

    /// Reloads if a script has been saved since the last time.
    pub fn refresh(&mut self, screen: &mut Screen) -> Result {
        if self.has_changed() { reload_now(&mut self.session, screen) } else { Ok(()) }
    }
}

/// Reloads in the background for as long as the session lasts, and hands `print` what there is to say.
pub fn watch(
    live: &Arc<Mutex<Live>>,
    color: Color,
    mut print: impl FnMut(String) + Send + 'static,
) -> std::io::Result<()> {
    let (paths, live) = (lock(live).session.library.paths(), Arc::downgrade(live));
    let work = move || {
        let mut watcher = Watcher::new(paths, SCRIPTS);
        while let Some(live) = live.upgrade() {
            let (text, result) = Screen::capture(color, |screen| lock(&live).refresh(screen));
            drop(live);
            match result {
                Ok(()) if text.is_empty() => {}
                Ok(()) => print(text),
                Err(_) if watcher.changes_within(GRACE) => continue,
                Err(failure) => {
                    print(Screen::capture(color, |screen| super::complain(&failure, screen)).0)
                }
            }
            watcher.changes_within(Duration::from_secs(1));
        }
    };
    script_thread().spawn(work).map(drop)
}
