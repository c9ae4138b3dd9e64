//! The game at the prompt, kept on disk so that it outlives a crash or a closed terminal.

use std::cmp::Reverse;
use std::fs::{File, TryLockError};
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cardwright_engine::text::counted;
use cardwright_engine::{Game, Pack, Player};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::files;
use crate::render::Screen;
use crate::session::{HotSeat, Session};

const MOST_KEPT: usize = 9;

/// The games that are kept for one combination of packs. Each is in a file that one session at a
/// time has locked.
pub struct Autosaves {
    paths: Vec<PathBuf>,
    /// What the files held when this session began: the latest first, but those in use last.
    left: Vec<(PathBuf, String)>,
    /// The file that this session writes, and its lock.
    own: Option<(PathBuf, File)>,
}

impl Autosaves {
    pub fn find(folder: &Path, pack: &Pack) -> Self {
        let name = files::safe_name(&pack.names().join("+"));
        let path = |number| match number {
            1 => folder.join(format!("{name}.autosave")),
            _ => folder.join(format!("{name}.{number}.autosave")),
        };
        let paths: Vec<PathBuf> = (1..=MOST_KEPT).map(path).collect();
        let read = |path: &PathBuf| Some((path.clone(), files::read_text(path).ok()?));
        let mut left: Vec<_> = paths.iter().filter_map(read).collect();
        left.sort_by_cached_key(|(path, _)| (is_in_use(path), Reverse(modified(path))));
        Self { paths, left, own: None }
    }

    /// How many games other sessions have left.
    pub fn left(&self) -> usize {
        self.left.len()
    }

    /// The file that this session has, or else a new one, or else the oldest that is not in use.
    fn own_path(&mut self) -> io::Result<&Path> {
        if self.own.is_none() {
            self.paths.sort_by_cached_key(|path| modified(path));
            for path in &self.paths {
                if let Some(lock) = lock(path)? {
                    self.own = Some((path.clone(), lock));
                    break;
                }
            }
        }
        let all_taken =
            || io::Error::other(format!("{MOST_KEPT} other sessions have this pack open"));
        Ok(&self.own.as_ref().ok_or_else(all_taken)?.0)
    }

    /// Goes on in a left game's file, unless another session has it or has played on in it.
    fn take_over(&mut self, index: usize) {
        let (path, text) = &self.left[index];
        if self.own.as_ref().is_none_or(|(own, _)| own != path) {
            let lock = lock(path).ok().flatten();
            let lock = lock.filter(|_| files::read_text(path).is_ok_and(|now| now == *text));
            self.own = lock.map(|lock| (path.clone(), lock));
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// `None` if another session has it. The lock is on a file beside it, since each save replaces this one.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let path = path.with_extension("lock");
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    let file = file
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))?;
    // Where the file system has no locks, a session still gets a file that is not the latest.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

fn is_in_use(path: &Path) -> bool {
    let file = File::open(path.with_extension("lock"));
    file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The first line of the file. The rest is an ordinary save.
#[derive(Serialize, Deserialize)]
struct Seating {
    bots: Vec<(Player, String)>,
    hot_seat: bool,
}

pub fn write(session: &mut Session) -> Result {
    let (Some(table), Some(autosaves)) = (&session.table, &mut session.autosaves) else {
        return Ok(());
    };
    let bots = table.bots.iter().map(|(player, bot)| (*player, bot.to_string())).collect();
    let seating =
        serde_json::to_string(&Seating { bots, hot_seat: session.hot_seat != HotSeat::Off })
            .map_err(io::Error::from)?;
    Ok(files::write_atomically(autosaves.own_path()?, format!("{seating}\n{}", table.game.save()))?)
}

/// Goes on with the game that an earlier session left, with the same people and bots.
pub fn resume(session: &mut Session, number: NonZero<usize>, screen: &mut Screen) -> Result {
    let left = session.autosaves.as_ref().map_or(&[][..], |autosaves| &autosaves.left);
    let index = number.get() - 1;
    let (_, text) = left.get(index).ok_or_else(|| {
        Failure::File(match left.len() {
            0 => "no earlier game with this pack was left to resume".to_owned(),
            count => format!(
                "there is no game {number} to resume: this pack has {}",
                counted(count, "earlier game")
            ),
        })
    })?;
    let damaged = |problem: String| Failure::File(format!("cannot resume: {problem}"));
    let (seating, save) = text.split_once('\n').unwrap_or((text, ""));
    let Seating { bots, hot_seat } =
        serde_json::from_str(seating).map_err(|_| damaged("the autosave is damaged".to_owned()))?;
    let (game, notes) =
        Game::load(&session.pack, save).map_err(|error| damaged(error.to_string()))?;
    let from = game.trace_length();
    session.start("resume".to_owned(), game, 0, &bots)?;
    (session.regulars, session.hot_seat) =
        (bots, if hot_seat { HotSeat::Empty } else { HotSeat::Off });
    if let Some(autosaves) = &mut session.autosaves {
        autosaves.take_over(index);
    }
    session.write_notes(&notes, screen);
    session.open(from, screen)
}
