//! Every limit of the server. The manual's page on the table lists them.

use std::time::Duration;

pub const TABLES: usize = 256;
/// Commands in one game.
pub const MOVES: usize = 20_000;
pub const CONNECTIONS: usize = 2_048;
pub const BROWSERS_A_SEAT: usize = 8;
pub const SPECTATORS: usize = 64;

pub const GUEST_MESSAGE_BYTES: usize = 16 << 10;
pub const HOST_MESSAGE_BYTES: usize = 16 << 20;
pub const ART_BYTES: u64 = 16 << 20;
/// A guest's link may send one message in each of these, and this many at once after a rest.
pub const MESSAGE_INTERVAL: Duration = Duration::from_millis(20);
pub const MESSAGE_BURST: u32 = 100;
/// A browser's messages are not read while so many await a reply.
pub const OPEN_REQUESTS: usize = 8;

pub const NAME_LETTERS: usize = 40;
pub const NOTE_LETTERS: usize = 2_000;
pub const NOTES_A_LINK: usize = 50;
pub const LONGEST_PACE: Duration = Duration::from_secs(5);

/// How long a browser may take to send a request's head, or to take a message.
pub const PATIENCE: Duration = Duration::from_secs(20);
pub const HEARTBEAT: Duration = Duration::from_secs(15);
