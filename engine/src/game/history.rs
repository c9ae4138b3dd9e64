//! What has happened, and what is to happen next.

use serde::Serialize;

use super::Game;
use crate::error::Location;
use crate::kernel::play::{Record, cover_in};
use crate::kernel::rules::{Player, TypeId, Viewer};
use crate::kernel::state::Stage;

/// One line of the trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The name of its event, or a word such as `trigger` or `buff`.
    pub kind: String,
    /// What happened, in plain words.
    pub text: String,
    /// How many causes it has above it: its indentation.
    pub depth: usize,
    /// The names of the cards in `text`.
    pub cards: Vec<String>,
    /// The card or effect whose script did it. Left out of a player's view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The script line that did it. Left out of a player's view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

/// A stage that is running or waiting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PendingStage {
    /// The name that the script gave it.
    pub name: String,
    /// Its arguments in words.
    pub args: Vec<String>,
    /// Whose it is.
    pub player: Player,
    /// The name of the card that queued it, if one did.
    pub source: Option<String>,
}

impl Game {
    /// How many lines the whole trace has; 0 if it is off.
    pub fn trace_length(&self) -> usize {
        self.trace.as_ref().map_or(0, |trace| trace.len())
    }

    /// The trace from line `from` of the whole on. With a `viewer`, only what that player may know.
    pub fn trace(&self, from: usize, viewer: Option<Player>) -> Vec<Line> {
        self.trace_for(from, viewer.into())
    }

    /// [`Game::trace`] for any viewer, a spectator too.
    pub fn trace_for(&self, from: usize, viewer: Viewer) -> Vec<Line> {
        let Some(trace) = self.trace.as_ref().filter(|trace| from < trace.len()) else {
            return Vec::new();
        };
        // A line is indented only for the causes that the viewer knows of, and those may come before `from`.
        let is_root = |&index: &usize| viewer == Viewer::Everything || trace[index].depth == 0;
        let root = (0..=from).rev().find(is_root);
        let (mut lines, mut hidden_causes) = (Vec::new(), Vec::new());
        for index in root.unwrap_or(0)..trace.len() {
            let record = &trace[index];
            while hidden_causes.pop_if(|depth| *depth >= record.depth).is_some() {}
            if !viewer.is_among(record.seen_by) {
                hidden_causes.push(record.depth);
            } else if index >= from {
                let depth = usize::from(record.depth) - hidden_causes.len();
                lines.push(Line { depth, ..self.line(record, viewer) });
            }
        }
        lines
    }

    /// What has happened since a player last decided, as far as they may know it.
    pub fn news(&self, player: Player) -> Vec<Line> {
        self.trace(self.caught_up[player.index()], Some(player))
    }

    fn line(&self, record: &Record, viewer: Viewer) -> Line {
        let (sees, sees_all) =
            (|seen_by: u8| viewer.is_among(seen_by), viewer == Viewer::Everything);
        let cards = record.spans.iter().filter(|span| span.card.is_some() && sees(span.seen_by));
        Line {
            kind: record.kind.clone(),
            text: record
                .spans
                .iter()
                .map(|span| if sees(span.seen_by) { span.text.as_str() } else { &span.cover })
                .collect(),
            depth: record.depth.into(),
            cards: cards.map(|span| span.text.clone()).collect(),
            by: record.by.clone().filter(|_| sees_all),
            location: sees_all.then(|| self.rules().locate(record.site)).flatten(),
        }
    }

    /// The running stage, then the waiting ones in order. With a `viewer`, hidden cards are not
    /// named, and what they have queued for others is left out unless it offers moves.
    pub fn stages(&self, viewer: Option<Player>) -> Vec<PendingStage> {
        let (rules, state) = (self.rules(), &*self.state);
        let describe = |stage: &Stage| PendingStage {
            name: rules[stage.kind].name.clone(),
            args: stage
                .args
                .items()
                .iter()
                .map(|arg| state.describe_for(rules, arg, viewer))
                .collect(),
            player: stage.player,
            source: (state[stage.source].kind.bit() & TypeId::CARDS != 0).then(|| match viewer {
                Some(viewer) if stage.hidden_from & viewer.bit() != 0 => {
                    cover_in(rules, None).to_owned()
                }
                _ => state.name_for(rules, stage.source, viewer),
            }),
        };
        self.known_stages(viewer).map(describe).collect()
    }

    pub(crate) fn known_stages(&self, viewer: Option<Player>) -> impl Iterator<Item = &Stage> {
        let is_known = move |stage: &&Stage| {
            self.rules()[stage.kind].body.offer().is_some()
                || viewer.is_none_or(|viewer| {
                    viewer == stage.player || stage.hidden_from & viewer.bit() == 0
                })
        };
        self.state.running.iter().chain(self.state.stages.iter().rev()).filter(is_known)
    }
}
