//! Cardwright's playtest table: any pack in a browser, with a link for each seat.
//!
//! A [`Server`] serves a lobby, in which the host opens tables. It decides no rule: each table
//! drives a game, and sends each browser what its seat may know.

#![warn(missing_docs)]

mod doors;
mod limits;
mod lobby;
mod room;
mod server;
mod shelf;
mod store;
mod threads;
mod web;
mod wire;

pub use server::{Options, Server};
