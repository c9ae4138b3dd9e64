//! What each browser is shown. All that it holds of the game comes from that viewer's own view and trace.

use std::collections::HashMap;
use std::sync::Arc;

use cardwright_engine::{Bot, Game, View, Viewer};
use serde::Serialize;
use serde_json::{Value, json};

use super::Room;
use crate::wire::{Picture, Role};

/// A view is large, so it is written straight to text.
#[derive(Serialize)]
struct State {
    view: Option<View>,
    #[serde(flatten)]
    rest: Value,
}

impl Room {
    pub(super) fn show_pictures(&self) {
        let mut made = HashMap::new();
        for visitor in &self.visitors {
            let (viewer, is_host) = (visitor.viewer, visitor.browser.role == Role::Host);
            let picture = made
                .entry((viewer, is_host))
                .or_insert_with(|| Arc::new(self.picture(viewer, is_host)));
            visitor.browser.show(picture);
        }
    }

    fn picture(&self, viewer: Viewer, is_host: bool) -> Picture {
        let mut rest = json!({
            "page": "table",
            "pack": self.record.pack,
            "edition": self.shelf.number(),
            "viewer": match viewer {
                Viewer::Player(seat) => seat.to_string(),
                Viewer::Everything => "everything".to_owned(),
                _ => "spectator".to_owned(),
            },
            "host": is_host.then(|| self.for_host()),
        });
        let Ok(game) = self.game() else {
            return Picture {
                state: json!(State { view: None, rest }).to_string(),
                log: Vec::new(),
            };
        };
        // The host may have started a game with fewer seats.
        let is_seated = viewer.player().is_none_or(|seat| game.players().contains(&seat));
        let viewer = if is_seated { viewer } else { Viewer::Spectator };
        let (mut view, seat) = (game.picture(viewer), self.seat_of(viewer).ok());
        if viewer == Viewer::Everything || seat.is_none() {
            view.decision = seat.and_then(|seat| game.decision_for(Some(seat)));
        }
        if let Some(seat) = seat.filter(|_| view.decision.is_some()) {
            let moves = game.moves_in_stage().into_iter();
            rest["moves"] = moves
                .map(|it| json!({ "name": it.name, "help": it.help, "parameters": it.parameters }))
                .collect();
            rest["stamp"] = self.stamp(seat).into();
        }
        rest["seats"] = self.seats(game);
        rest["art"] = self.art_in(&view);
        rest["ending"] =
            json!(game.verdict().map(|it| json!({ "verdict": it, "reason": game.ending() })));
        let state = serde_json::to_string(&State { view: Some(view), rest }).unwrap_or_default();
        // Where a line comes from is for `why`; with it, a long log would be three times the size.
        let mut log = game.trace_for(0, viewer);
        log.iter_mut().for_each(|line| (line.by, line.location) = (None, None));
        Picture { state, log }
    }

    pub(super) fn art_in(&self, view: &View) -> Value {
        let cards = view.zones().flat_map(|zone| &zone.cards);
        self.shelf.edition().map_or_else(|_| json!({}), |edition| edition.art_of(cards))
    }

    fn seats(&self, game: &Game) -> Value {
        let seat = |player: cardwright_engine::Player| {
            let seat = &self.record.seats[player.index()];
            json!({
                "name": seat.name,
                // What follows a colon may be one of the host's files.
                "bot": seat.bot.as_ref().and_then(|bot| bot.split(':').next()),
                "here": self.visitors.iter().any(|it| [Viewer::Player(player), Viewer::Everything].contains(&it.viewer)),
                "rematch": seat.wants_rematch,
            })
        };
        game.players().into_iter().map(seat).collect()
    }

    fn for_host(&self) -> Value {
        let link = |key: &str| self.house.doors.link(key);
        let notes = self
            .notes
            .iter()
            .map(|it| json!({ "author": it.author, "text": it.text, "turn": it.turn }));
        json!({
            "lobby": self.house.lobby_key,
            "links": self.record.seats.iter().map(|seat| link(&seat.key)).collect::<Vec<_>>(),
            "spectators": link(&self.record.spectator_key),
            "bots": self.game().map(|game| Bot::names_for(game.pack())).unwrap_or_default(),
            "pace": self.record.pace,
            "moments": self.moments(),
            "notes": notes.collect::<Vec<_>>(),
            "problem": self.shelf.problem().or_else(|| self.misfit.clone()),
            "notice": { "number": self.notice.0, "text": self.notice.1 },
        })
    }
}
