//! The boards that cards are tried on, made from whatever zones and cards a pack has.

use std::rc::Rc;

use super::table::{Observer, Start, Step, Table, Tried};
use crate::kernel::play::Dice;
use crate::kernel::play::Ruleset;
use crate::kernel::rules::{Def, DefId, Holder, Layout, Player, Storage, ZoneId, slot};
use crate::pack::Pack;

/// What fills a zone that has no limit, and the most that any is given.
const UNLIMITED: usize = 8;
const MOST_CARDS: usize = 30;
const DECK: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    Empty,
    /// Nothing in any deck, with all that follows from drawing there.
    EmptyDeck,
    /// Room for one more card.
    Crowded,
    Full,
    FullHand,
    /// Any cards, hurt and counted at random, from this seed.
    Random(u64),
}

pub const PLAIN_BOARDS: [Board; 5] =
    [Board::Empty, Board::EmptyDeck, Board::Crowded, Board::Full, Board::FullHand];

pub fn is_scripted(def: &Def) -> bool {
    def.has_abilities() || !def.requirements.is_empty()
}

/// Whether a card of this type is ever in a hand or a deck.
pub fn can_be_held(rules: &Ruleset, card: DefId) -> bool {
    let kind = &rules[rules[card].kind];
    kind.starts_in.is_none()
        && !kind.vital
        && rules.roles.hand.is_some_and(|hand| fits(rules, card, hand))
}

fn fits(rules: &Ruleset, card: DefId, zone: ZoneId) -> bool {
    rules.module.as_ref().is_none_or(|module| module.misplaced(rules, card, zone).is_none())
}

/// For each zone, the cards that may be found there.
pub struct Stock(Vec<Vec<DefId>>);

impl Stock {
    pub fn of(rules: &Ruleset, is_wanted: impl Fn(DefId) -> bool) -> Self {
        let held = |card: &DefId| can_be_held(rules, *card) && is_wanted(*card);
        let cards: Vec<DefId> = rules.cards().map(|(id, _)| id).filter(held).collect();
        let for_zone = |zone: ZoneId| {
            let belongs = |card: &DefId| match rules[zone].in_play {
                true => rules[rules[*card].kind]
                    .home
                    .map_or(rules.has_module && fits(rules, *card, zone), |home| home == zone),
                false => [rules.roles.hand, rules.roles.deck].contains(&Some(zone)),
            };
            prefer(cards.iter().copied().filter(belongs).collect(), |card| rules[card].collectible)
        };
        Self((0..rules.zones.len()).map(|zone| for_zone(ZoneId(zone as u8))).collect())
    }

    /// Cards with no script, so that a crash among them is the fault of the card on trial.
    pub fn plain(self, rules: &Ruleset) -> Self {
        let is_plain = |card: DefId| !is_scripted(&rules[card]);
        let for_zone = |(cards, zone): (Vec<DefId>, &crate::kernel::rules::Zone)| match zone.in_play
        {
            true if !cards.iter().any(|&card| rules[rules[card].kind].character) => Vec::new(),
            _ => prefer(cards, is_plain),
        };
        Self(self.0.into_iter().zip(&rules.zones).map(for_zone).collect())
    }
}

/// One card for each attribute value and keyword, since a script may look for just such a card.
pub fn specimens(rules: &Ruleset, is_wanted: impl Fn(DefId) -> bool) -> Vec<DefId> {
    let (mut traits, mut keywords) = (crate::kernel::rules::Traits::NONE, 0);
    let mut is_new = |def: &Def| {
        let adds = !traits.includes(def.traits) || def.keywords & !keywords != 0;
        (traits, keywords) = (traits.or(def.traits), keywords | def.keywords);
        adds
    };
    let placeable = rules.cards().filter(|&(card, def)| {
        can_be_held(rules, card) && rules[def.kind].home.is_some() && is_wanted(card)
    });
    placeable.filter(|(_, def)| is_new(def)).map(|(card, _)| card).collect()
}

/// Gives every player one of this card in play and one in their deck, where there is room.
pub fn add_specimen(table: &mut Table, card: DefId) -> Tried {
    let rules = table.game.rules();
    for zone in [rules[rules[card].kind].home, rules.roles.deck].into_iter().flatten() {
        for player in table.game.players() {
            table.take(Step::Add { player, zone, card, is_tried: false })?;
        }
    }
    Ok(())
}

fn prefer(cards: Vec<DefId>, is_better: impl Fn(DefId) -> bool) -> Vec<DefId> {
    let better: Vec<DefId> = cards.iter().copied().filter(|&card| is_better(card)).collect();
    if better.is_empty() { cards } else { better }
}

impl Board {
    pub fn lay_out(
        self,
        pack: &Pack,
        stock: &Stock,
        observer: &Rc<Observer>,
    ) -> Tried<Option<Table>> {
        let (rules, seed) = (pack.rules(), if let Self::Random(seed) = self { seed } else { 0 });
        let (mut dice, factions) = (Dice::new(seed), pack.factions());
        let faction = factions
            .get(dice.below(factions.len()))
            .filter(|_| seed > 0)
            .map(|&name| name.to_owned());
        let start = Start::Sandbox { fatigue: self == Self::EmptyDeck || seed > 0, seed, faction };
        let Some(mut table) = Table::open(pack, start, observer)? else { return Ok(None) };
        for (zone, cards) in (0..).map(ZoneId).zip(&stock.0).filter(|(_, cards)| !cards.is_empty())
        {
            let mut next = dice.below(cards.len());
            for player in table.game.players() {
                for _ in 0..self.amount(rules, zone, player, &mut dice) {
                    next =
                        if seed > 0 { dice.below(cards.len()) } else { (next + 1) % cards.len() };
                    if !table.take(Step::Add {
                        player,
                        zone,
                        card: cards[next],
                        is_tried: false,
                    })? {
                        break;
                    }
                }
            }
        }
        if self == Self::Crowded || seed % 2 == 1 {
            // For whatever depends on another card having been played first.
            table.take(Step::set("p1.cards_played", 1))?;
        }
        if seed > 0 {
            wear_in(&mut table, &mut dice)?;
        }
        Ok(Some(table))
    }

    fn amount(self, rules: &Ruleset, id: ZoneId, player: Player, dice: &mut Dice) -> usize {
        let zone = &rules[id];
        let limit = match zone.layout {
            Layout::Grid { .. } => zone.cells().count() / 2,
            _ if zone.single => 1,
            _ => zone.limit.unwrap_or(UNLIMITED).min(MOST_CARDS),
        };
        // The first player needs a place for the card on trial.
        let all_but_one = limit.saturating_sub(usize::from(player.index() == 0));
        let (is_hand, is_deck) = (Some(id) == rules.roles.hand, Some(id) == rules.roles.deck);
        match self {
            Self::Random(_) if is_hand => dice.below(all_but_one + 1),
            Self::Random(_) if is_deck => dice.below(2 * DECK),
            Self::Random(_) if zone.single => dice.below(2),
            Self::Random(_) => dice.below(all_but_one + 1).min(dice.below(2 * limit + 1)),
            Self::EmptyDeck if is_deck => 0,
            _ if is_deck => DECK.min(limit),
            Self::Empty => 0,
            Self::FullHand if is_hand => all_but_one,
            _ if is_hand => 2.min(all_but_one),
            Self::Crowded => all_but_one,
            Self::Full => limit,
            _ => 2.min(all_but_one),
        }
    }
}

/// Hurts some cards and players, and moves the counters that the table shows.
fn wear_in(table: &mut Table, dice: &mut Dice) -> Tried {
    let game = table.game.clone();
    let (rules, state) = (game.rules(), &*game.state);
    let in_play = game.cards_in_play().into_iter();
    for entity in in_play.chain(state.seats().map(Player::entity)) {
        let (health, is_fixture) =
            (state.number(entity, slot::HEALTH), rules[state[entity].def].fixture.is_some());
        if health > 1 && dice.below(2) == 0 {
            let lower = 1 + dice.below(health as usize).min(dice.below(2 * health as usize)) as i32;
            table.take(Step::set(format!("{}.health", game.path(entity)), lower))?;
        }
        let is_stocked = |property: &&crate::kernel::rules::Property| {
            let held = property.holder == Holder::Player
                && state.as_player(entity).is_some()
                && matches!(property.storage, Storage::Counter(slot) if slot > slot::CARDS_PLAYED && state.number(entity, slot) > 1);
            held && !property.silent
        };
        for counter in rules.properties.iter().filter(is_stocked) {
            if let Some(slot) = counter.slot().filter(|_| dice.below(3) == 0) {
                let lower = 1 + dice.below(state.number(entity, slot) as usize) as i32;
                table.take(Step::set(
                    format!("{}.{}", game.path(entity), counter.name.replace(' ', "_")),
                    lower,
                ))?;
            }
        }
        // What a card that is always there has on it is all that tells one board from another.
        let counters = rules.properties.iter().filter(|property| {
            is_fixture
                && property.holder == Holder::Card
                && !property.silent
                && matches!(property.storage, Storage::Counter(slot) if slot > slot::COST)
        });
        for counter in counters {
            if dice.below(3) == 0 {
                let amount = (1 + dice.below(4) as i32).clamp(counter.min, counter.max);
                table.take(Step::set(
                    format!("{}.{}", game.path(entity), counter.name.replace(' ', "_")),
                    amount,
                ))?;
            }
        }
    }
    Ok(())
}
