//! The cards that players buy or draft.

use crate::kernel::play::{Choice, Move, Ruleset};
use crate::kernel::rules::{Action, DefId, ParamKind, Player};
use crate::kernel::state::State;

/// A move with one of these names drafts a card, even from the player's own hand.
const DRAFTING: [&str; 3] = ["draft", "take", "keep"];

/// A card that a player bought or drafted, or could have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardTake {
    /// Who chose.
    pub player: Player,
    /// Its index in [`Pack::cards`](crate::Pack::cards).
    pub card: u16,
    /// Whether they took it. Those that they passed over are listed only where the choice varies,
    /// which it does not in a game with supply piles.
    pub taken: bool,
    /// The turn, counting each player's.
    pub turn: u32,
}

/// Which of a game's moves take a card.
#[derive(Clone, Copy, Debug)]
pub struct Taking {
    /// As bits.
    moves: u64,
    lists_offers: bool,
}

impl Taking {
    /// `None` if none does.
    pub fn of(rules: &Ruleset) -> Option<Self> {
        let own = [rules.roles.hand, rules.roles.deck, rules.roles.graveyard, rules.roles.stack];
        let own = own.into_iter().flatten().fold(rules.in_play, |zones, zone| zones | zone.bit());
        let takes = |action: &Action| match action.params.first().map(|param| &param.kind) {
            Some(ParamKind::Card(filter)) if !action.native => {
                filter.search_zones & own & !rules.markets & !rules.supplies == 0
                    || DRAFTING.contains(&action.name.as_str())
            }
            _ => false,
        };
        let moves =
            (0..64).zip(&rules.actions).filter(|it| takes(it.1)).fold(0, |all, it| all | 1 << it.0);
        (moves != 0).then_some(Self { moves, lists_offers: rules.supplies == 0 })
    }

    /// Notes a move that a player has picked, and the `others` on offer. Each card is given by its [`DefId`].
    pub fn note(
        self,
        (state, player): (&State, Player),
        chosen: Move,
        others: impl Iterator<Item = Choice>,
        takes: &mut Vec<CardTake>,
    ) {
        let take = |made: Move, taken| {
            let is_taking = self.moves.checked_shr(made.action.0.into()).unwrap_or(0) & 1 == 1;
            let card: DefId = state[made.args[0].entity().filter(|_| is_taking)?].def;
            Some(CardTake { player, card: card.0, taken, turn: state.turn })
        };
        takes.extend(take(chosen, true));
        if self.lists_offers {
            takes.extend(others.filter_map(|other| match other {
                Choice::Move(other) => take(other, false),
                _ => None,
            }));
        }
    }
}
