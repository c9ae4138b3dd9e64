//! The links: which key leads where, and how much may pass.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Instant;

use tokio::sync::Semaphore;

use crate::limits;
use crate::wire::{Inbox, Role};

/// 128 bits from a generator that is fit for secrets.
pub fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub struct Door {
    pub inbox: Inbox,
    pub role: Role,
    /// One permit for each browser that may still come in.
    pub permits: Arc<Semaphore>,
    /// When the messages so far would be through, at one for each interval.
    busy_until: Mutex<Instant>,
}

impl Door {
    /// Counts a message, and gives the time at which it may be dealt with.
    pub fn turn_for_message(&self) -> Instant {
        let now = Instant::now();
        if self.role == Role::Host {
            return now;
        }
        let mut until = self.busy_until.lock().unwrap_or_else(PoisonError::into_inner);
        *until = (*until).max(now) + limits::MESSAGE_INTERVAL;
        until.checked_sub(limits::MESSAGE_INTERVAL * limits::MESSAGE_BURST).unwrap_or(now)
    }
}

pub struct Doors {
    /// What the links for friends begin with.
    base: String,
    by_key: RwLock<HashMap<String, Arc<Door>>>,
}

impl Doors {
    pub fn new(base: String) -> Self {
        Self { base, by_key: RwLock::default() }
    }

    pub fn link(&self, key: &str) -> String {
        format!("{}/t/{key}", self.base)
    }

    pub fn open(&self, key: &str, role: Role, inbox: &Inbox) {
        let most =
            if let Role::Seat(_) = role { limits::BROWSERS_A_SEAT } else { limits::SPECTATORS };
        let (permits, busy_until) = (Arc::new(Semaphore::new(most)), Mutex::new(Instant::now()));
        let door = Arc::new(Door { inbox: inbox.clone(), role, permits, busy_until });
        self.by_key.write().unwrap_or_else(PoisonError::into_inner).insert(key.to_owned(), door);
    }

    pub fn close(&self, key: &str) {
        self.by_key.write().unwrap_or_else(PoisonError::into_inner).remove(key);
    }

    pub fn find(&self, key: &str) -> Option<Arc<Door>> {
        self.by_key.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_has_a_burst_of_messages_and_then_one_for_each_interval() {
        let (doors, (inbox, _messages)) = (Doors::new(String::new()), std::sync::mpsc::channel());
        doors.open("key", Role::Spectator, &inbox);
        let (door, start) = (doors.find("key").unwrap(), Instant::now());
        let turns: Vec<Instant> =
            (0..limits::MESSAGE_BURST + 500).map(|_| door.turn_for_message()).collect();
        assert!(turns[limits::MESSAGE_BURST as usize - 1] <= Instant::now());
        assert!(turns[turns.len() - 1] >= start + limits::MESSAGE_INTERVAL * 500);
    }
}
