//! What goes wrong in the closures that word and draw the table. A view only shows it in their place.

use super::look::{Look, Painter};
use crate::error::{Diagnostic, Error};
use crate::game::Game;
use crate::kernel::rules::{EntityId, Viewer};

impl Game {
    /// Those of the table as it stands, with every card that is in some zone.
    pub(crate) fn mistakes_in_showing(&self) -> Vec<Diagnostic> {
        let (rules, table) = (self.rules(), &self.rules().table);
        let of_game = table.status.iter().map(|status| (status, EntityId::GAME));
        let of_players = table.player_status.iter().chain(&table.private_status);
        let of_players = of_players
            .flat_map(|status| self.state.seats().map(move |player| (status, player.entity())));
        let faces = self
            .all_cards()
            .filter_map(|card| Some((rules[self.state[card].kind].face.as_ref()?, card)));
        let in_words = of_game.chain(of_players).chain(faces).filter_map(|(closure, subject)| {
            Some((self.call_about(closure, subject).err()?, None))
        });
        let in_looks = table.looks.iter().flat_map(|(closure, site)| {
            self.all_cards().filter_map(move |card| {
                let painter = Painter { game: self, viewer: Viewer::Everything, card };
                Some((painter.refine_by(closure, &mut Look::default()).err()?, rules.locate(*site)))
            })
        });
        let diagnostic = |(error, location)| match error {
            Error::Script(diagnostic) => *diagnostic,
            other => Diagnostic::new(other.to_string(), location),
        };
        in_words.chain(in_looks).map(diagnostic).collect()
    }
}
