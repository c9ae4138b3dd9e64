//! The rules kernel, script binding and bots of Cardwright. It never prints, reads a file or reads
//! a clock.
//!
//! Load a [`Pack`] from script texts, start a [`Game`], and answer its [`Decision`]s.
//!
//! ```
//! use cardwright_engine::{Game, Pack, Setup, Source};
//!
//! let script = r#"
//!     counter("score").of("player");
//!     action("score").finishes().run(|| { you.score += 1; if you.score == 2 { win(you); } });
//!     stage("main").moves(["score"]);
//!     turn(["main"]);
//! "#;
//! let pack = Pack::load(&[Source::new("race").script("game.rhai", script)])?;
//! let mut game = Game::new(&pack, &Setup::default())?;
//! while game.decision().is_some() {
//!     game.choose(0)?;
//! }
//! assert_eq!(game.outcome().map(|outcome| outcome.to_string()), Some("p1".to_owned()));
//! # Ok::<(), cardwright_engine::Error>(())
//! ```

#![warn(missing_docs)]

mod analysis;
mod bots;
mod check;
mod containment;
mod coverage;
mod decks;
mod duel;
mod encoding;
mod error;
mod explain;
mod game;
mod kernel;
mod pack;
mod problem;
mod reference;
mod save;
mod script;
mod sheets;
pub mod text;
mod threads;

pub use bots::{Bot, CardUse, Match, Ranked, Summary};
pub use check::{CheckReport, Finding, Severity};
pub use containment::contain;
pub use decks::Deck;
pub use encoding::{Choosing, Encoding};
pub use error::{Diagnostic, Error, Location, Result};
pub use explain::{Difference, Distribution, Explanation, Mean, Odds, Probability, Probe, Reason};
pub use game::{Argument, Decision, DecisionOption, Game, Line, Output, PendingStage, Setup};
pub use game::{
    Badge, CardView, Change, EffectView, Look, PlayerView, PropertyView, SideView, View,
    ZoneLayout, ZoneView,
};
pub use kernel::play::Topic;
pub use kernel::rules::{Player, Viewer};
pub use kernel::state::{Outcome, Standing, Verdict};
pub use pack::{CardInfo, MoveInfo, Pack, ParameterInfo, ParameterKind, SettingInfo, Source};
pub use reference::{HelpEntry, HelpExample, reference_page};
pub use threads::STACK_BYTES;

// What is hidden, here and elsewhere, is for Cardwright's own crates, and may change in any release.
#[doc(hidden)]
pub use analysis::{Analysis, Mention, Offer, OpenCall, Symbol};
#[doc(hidden)]
pub use bots::{CardTake, Feat, FeatKind, Practice, Profiler, ScriptTime, Trainer};
#[doc(hidden)]
pub use coverage::{Coverage, CoveragePoint, Mutation, Reach};
#[doc(hidden)]
pub use decks::PoolCard;
#[doc(hidden)]
pub use game::{Frame, Tracker};
#[doc(hidden)]
pub use kernel::play::{Breakpoint, Passage};
#[doc(hidden)]
pub use script::checks::NameKind;
#[doc(hidden)]
pub use sheets::{SHEET_BYTES, SHEET_EXTENSIONS};
#[doc(hidden)]
pub use threads::{cores, script_thread, share_out};
