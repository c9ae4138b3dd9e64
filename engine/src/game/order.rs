//! Which of a question's options are shown, and in what order. It takes no words to tell.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Game;
use super::haste::Haste;
use crate::kernel::play::{Arg, Choice, Move, Question, Table};
use crate::kernel::rules::{EntityId, Layout, Value};
use crate::kernel::state::{Cards, Position, State};

impl Game {
    /// For each option of the decision, its index in the question.
    pub(crate) fn shown(&self, question: &Question) -> Vec<usize> {
        // The cards that chance may draw go by their names.
        if self.is_draw(question) {
            return self.listed(question).into_iter().map(|(index, _)| index).collect();
        }
        let order = self.order_shown(question);
        if self.may_have_twins(question) { self.without_twins(question, order) } else { order }
    }

    /// How many options the pending decision has; 0 if there is none. Unlike [`Game::decision`], it
    /// words none of them.
    pub fn option_count(&self) -> usize {
        match self.question.as_deref() {
            Some(it) if self.is_draw(it) || self.may_have_twins(it) => self.shown(it).len(),
            question => question.map_or(0, |question| question.options.len()),
        }
    }

    /// Whether chance is to pick a card of a pile.
    pub(super) fn is_draw(&self, question: &Question) -> bool {
        question.asking.player.is_none() && {
            let cards = offered_cards(question);
            !cards.is_empty() && cards.iter().all(|&card| self.is_in_pile(card))
        }
    }

    /// False if no two of its moves can be twins.
    pub(super) fn may_have_twins(&self, question: &Question) -> bool {
        if let Haste::Begun(trail) = &self.haste {
            return trail.may_have_twins;
        }
        let (state, mut shapes) = (&*self.state, SmallVec::<[u64; 32]>::new());
        // Each shape sets one bit, so most need not be compared with any other.
        let mut met = [0_u64; 8];
        moves_of(question).any(|chosen| {
            let shape = shape(state, &chosen);
            let (word, bit) = (&mut met[(shape >> 61) as usize], 1 << (shape >> 55 & 63));
            let is_twin = *word & bit != 0 && (shapes.spilled() || shapes.contains(&shape));
            *word |= bit;
            shapes.push(shape);
            is_twin
        })
    }

    /// Leaves out each move that is alike to an earlier one, and has the same command.
    fn without_twins(&self, question: &Question, mut order: Vec<usize>) -> Vec<usize> {
        let rivals = self.rivals(&moves_of(question).collect::<Vec<_>>());
        let is_placeless = |action, (place, card): (usize, EntityId)| {
            self.state[card].position == Position::Nowhere
                || self.goes_by_name_in_move(card, &rivals[&(action, place)])
        };
        let are_twins = |a: &Move, b: &Move| {
            (a.action, a.aim.choice) == (b.action, b.aim.choice)
                && self.are_alike(a, b)
                && a.cards().zip(b.cards()).all(|(own, other)| {
                    own == other || is_placeless(a.action, own) && is_placeless(a.action, other)
                })
        };
        let mut kept: FxHashMap<u64, SmallVec<[Move; 1]>> = FxHashMap::default();
        order.retain(|&index| {
            let Choice::Move(chosen) = question.options[index] else { return true };
            let earlier = kept.entry(shape(&self.state, &chosen)).or_default();
            let is_new = !earlier.iter().any(|other| are_twins(other, &chosen));
            earlier.extend(is_new.then_some(chosen));
            is_new
        });
        order
    }

    /// The options' indexes, with the cards of a sorted zone in its order.
    pub(super) fn order_shown(&self, question: &Question) -> Vec<usize> {
        let (rules, state, speaker) = (self.rules(), &*self.state, self.speaker());
        let mut order = self.order_believed(question);
        // An option's first card, if that is seen in a sorted zone, and what it shares with those that it is sorted among.
        let lead = |index: usize| {
            let (action, card) = match question.options[index] {
                Choice::Move(Move { action, args: [Arg::Entity(card), ..], .. }) => {
                    (Some(action), card)
                }
                Choice::Move(ref chosen) => (Some(chosen.action), chosen.cards().next()?.1),
                Choice::Value(Value::Entity(card)) => (None, card),
                _ => return None,
            };
            let zone = state[card].zone_ref().filter(|it| !rules[it.zone].sorted_by.is_empty())?;
            state.is_visible(rules, card, speaker).then_some((card, (action, zone)))
        };
        let mut rest = &mut order[..];
        while let [first, _, ..] = *rest {
            let mut length = 1;
            if let Some((card, kind)) = lead(first) {
                let mut cards = Cards::from_buf_and_len([card; _], 1);
                while let Some((card, _)) =
                    rest.get(length).and_then(|&it| lead(it)).filter(|it| it.1 == kind)
                {
                    cards.push(card);
                    length += 1;
                }
                Table { rules, st: state }.sort_beside(&cards, &mut rest[..length]);
            }
            rest = &mut rest[length..];
        }
        order
    }

    /// The options' indexes, with the cards of each row in the order that the speaker believes.
    fn order_believed(&self, question: &Question) -> Vec<usize> {
        let (rules, state, options) = (self.rules(), &*self.state, &question.options);
        if state.outlooks.is_empty() {
            return (0..options.len()).collect();
        }
        let mut stand_ins: IndexMap<EntityId, EntityId> = IndexMap::new();
        for outlook in
            state.outlooks.iter().filter(|outlook| Some(outlook.viewer) == self.speaker())
        {
            let offered: Cards = options.iter().flat_map(cards_in).collect();
            let [real, believed] = [None, Some(outlook.viewer)].map(|viewer| {
                let row = state.listing_seen_by(rules, outlook.zone, viewer);
                row.into_iter().filter(|card| offered.contains(card))
            });
            stand_ins.extend(real.zip(believed).filter(|(real, believed)| real != believed));
        }
        if stand_ins.is_empty() {
            return (0..options.len()).collect();
        }
        let swap = |card: EntityId| stand_ins.get(&card).copied().unwrap_or(card);
        let mut unused: Vec<usize> = (0..options.len()).collect();
        let mut order = Vec::new();
        for option in options {
            let swapped = match option.clone() {
                Choice::Value(Value::Entity(card)) => Choice::Value(swap(card).into()),
                Choice::Move(mut chosen) => {
                    chosen.args =
                        chosen.args.map(|arg| arg.entity().map(swap).map_or(arg, Arg::Entity));
                    chosen.aim.target = chosen.aim.target.map(swap);
                    Choice::Move(chosen)
                }
                other => other,
            };
            let found = unused.iter().position(|&index| options[index] == swapped);
            order.extend(found.map(|place| unused.remove(place)));
        }
        order.extend(unused);
        order
    }

    /// Whether two moves with the same words differ only in which of some twins they take.
    pub(super) fn are_alike(&self, a: &Move, b: &Move) -> bool {
        let without_cards =
            |chosen: &Move| chosen.args.map(|arg| arg.entity().map_or(Some(arg), |_| None));
        let [own, other] = [a, b].map(|chosen| cards_in(&Choice::Move(*chosen)));
        let pairs = || own.iter().zip(&other);
        without_cards(a) == without_cards(b)
            && own.len() == other.len()
            && pairs().all(|(a, b)| {
                self.interchangeable(*a, *b) && pairs().all(|(c, d)| (a == c) == (b == d))
            })
    }

    pub(super) fn is_in_pile(&self, card: EntityId) -> bool {
        self.state[card]
            .position
            .zone()
            .is_some_and(|zone| self.rules()[zone].layout == Layout::Pile)
    }
}

/// A number that twin moves share.
#[inline(always)]
fn shape(state: &State, chosen: &Move) -> u64 {
    let part = |arg: Arg| match arg {
        Arg::None => 0,
        Arg::Entity(card) => state[card].def.0.into(),
        Arg::Number(number) => number as u64,
        Arg::Cell(cell) => (cell.x as u64) << 8 ^ cell.y as u64,
        Arg::Word(word) => word.0.into(),
    };
    let mix = |shape: u64, part: u64| (shape ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let kind = u64::from(chosen.action.0) << 48 | u64::from(chosen.aim.choice.unwrap_or(0)) << 40;
    let target = part(chosen.aim.target.map_or(Arg::None, Arg::Entity)) << 24;
    chosen.args.iter().fold(kind | target, |shape, &arg| mix(shape, part(arg)))
}

pub(super) fn moves_of(question: &Question) -> impl Iterator<Item = Move> {
    let as_move =
        |choice: &Choice| if let Choice::Move(legal) = *choice { Some(legal) } else { None };
    question.options.iter().filter_map(as_move)
}

fn cards_in(choice: &Choice) -> SmallVec<[EntityId; 4]> {
    match choice {
        Choice::Value(Value::Entity(card)) => [*card].into_iter().collect(),
        Choice::Move(chosen) => chosen.cards().map(|(_, card)| card).collect(),
        _ => SmallVec::new(),
    }
}

pub(super) fn offered_cards(question: &Question) -> Cards {
    question.options.iter().filter_map(Choice::card).collect()
}
