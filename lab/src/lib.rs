//! Cardwright's balance lab: it has bots play many games, and says what the results show.
//!
//! An [`Experiment`] runs to [`Results`], which are plain counts and can be saved and merged as
//! shards. A [`Report`] works out the rates and their intervals, and words them. A [`Sweep`] is an
//! experiment for each of some values. [`Balance`], [`Optimized`], [`Combos`] and [`train`] choose their
//! own games, within a [`Budget`].
//!
//! ```
//! use cardwright_engine::Source;
//! use cardwright_lab::{Experiment, Options, Progress, Report, Subject};
//!
//! let script = r#"
//!     counter("score").of("player");
//!     action("rest").finishes();
//!     action("score").finishes().run(|| { you.score += 1; if you.score == 3 { win(you); } });
//!     stage("main").moves(["rest", "score"]);
//!     turn(["main"]);
//! "#;
//! let subject = Subject::new(vec![Source::new("race").script("game.rhai", script)], |_| Ok(Vec::new()))?;
//! let mut options = Options::default();
//! options.games = 2_000;
//! let experiment = Experiment::new(subject, None, &options)?;
//! let results = experiment.run(None, 2, &Progress::default())?;
//! assert!(results.wins()[0] > results.wins()[1]);
//! assert!(Report::new(&results).table(false).contains("Going first"));
//! # Ok::<(), cardwright_lab::Error>(())
//! ```

#![warn(missing_docs)]

mod dice;
mod error;
mod output;
mod play;
mod profile;
mod questions;
mod report;
mod results;

pub use error::{Error, Result};
pub use output::Findings;
pub use play::{Axis, Budget, Experiment, Options, Progress, Record, Subject, Sweep};
pub use profile::Profile;
pub use questions::{Balance, Combos, Docket, Optimized, Trained, train};
pub use report::{Report, SweepReport};
pub use results::{FailedGames, Results, Shard};
