//! What a game does with the numbers of copies in its sheets.

use crate::kernel::limits;
use crate::kernel::rules::DefId;
use crate::script::declare::Linker;
use crate::script::language::{Kind, Node};
use crate::text::fold;

impl Linker<'_> {
    /// Stocks the zones that sheets are meant for. The other sheets with copies are the deck of a
    /// game that has no other way to get one.
    pub(in crate::script::declare) fn link_copies(&mut self) {
        let (mut deck, mut first) = (Vec::new(), None);
        for (key, (_, origin)) in &self.sheets.rows {
            let Some(card) = self.rules.named(key).card else { continue };
            let (request, copies) =
                (&self.sheets.requests[*origin], self.rules.printed_copies(card));
            match (request.stocks, request.counts) {
                (Some(zone), _) => {
                    stock(&mut self.rules.zones[zone.index()].stock, card, copies.unwrap_or(1))
                }
                (None, Some(site)) if self.rules[card].collectible => {
                    first.get_or_insert(site);
                    deck.push((card, copies.unwrap_or(1)));
                }
                _ => {}
            }
        }
        let Some((site, zone)) = first.zip(self.rules.roles.deck) else { return };
        let name = crate::text::stem(&self.rules.files[usize::from(site.file)].path);
        let is_named = self.rules.decks.defaults.iter().any(|deck| fold(deck) == fold(name));
        let counts = |node: &Node| matches!(&node.kind, Kind::Property(name) if name == "copies");
        let has_its_own_way = self.program.has_decks
            || !self.rules[zone].stock.is_empty()
            || self.program.trees().any(|tree| tree.any(&counts));
        deck.retain(|(_, copies)| *copies > 0);
        if is_named || !has_its_own_way && !self.rules[zone].shared {
            self.rules.decks.of_sheets = Some((site, deck));
        } else if !has_its_own_way {
            for (card, copies) in deck {
                stock(&mut self.rules.zones[zone.index()].stock, card, copies);
            }
        }
    }
}

/// Past the limit on cards, starting a game says so.
fn stock(cards: &mut Vec<DefId>, card: DefId, copies: usize) {
    let room = (limits::ENTITIES + 1).saturating_sub(cards.len());
    cards.extend(std::iter::repeat_n(card, copies.min(room)));
}
