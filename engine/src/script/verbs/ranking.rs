//! `total`, `highest` and `lowest`: a number for each card or player, and what is made of them.

use super::{Args, Verb, access};
use crate::kernel::play::{Cx, Flow};
use crate::kernel::rules::{EntityId, Holder, Value};

#[derive(Clone, Copy)]
pub enum Ranking {
    Total,
    Highest,
    Lowest,
}

impl Ranking {
    pub fn of(verb: &Verb) -> Option<Self> {
        Some(match verb.name {
            "total" => Self::Total,
            "highest" => Self::Highest,
            "lowest" => Self::Lowest,
            _ => return None,
        })
    }

    pub(super) fn of_args(self, cx: &mut Cx, args: Args) -> Flow<Value> {
        let cards = args.cards(cx, 0)?;
        cx.spend(cards.len() as i64 / 4)?;
        if !args.raw(1).is_callable() {
            cards.iter().for_each(|&card| cx.read_in_draft(&card.into(), args.raw(1)));
        }
        self.by_key(cx, &cards, args.raw(1))
    }

    /// By a property's name, or a closure.
    pub fn by_key(self, cx: &mut Cx, cards: &[EntityId], key: &Value) -> Flow<Value> {
        let property = cx.rules.meaning(key).property[Holder::Card as usize];
        match property.and_then(|id| cx.rules[id].slot()) {
            Some(slot) if cards.iter().all(|&card| cx.st.is_card(card)) => {
                self.by(cx, cards, |cx, card| Ok(cx.st.number(card, slot).into()))
            }
            _ if key.is_callable() => {
                self.by(cx, cards, |cx, card| cx.compute(key, &[card.into()]))
            }
            _ => self.by(cx, cards, |cx, card| access::get(cx, &card.into(), key)),
        }
    }

    #[inline(always)]
    pub fn by(
        self,
        cx: &mut Cx,
        cards: &[EntityId],
        mut number_of: impl FnMut(&mut Cx, EntityId) -> Flow<Value>,
    ) -> Flow<Value> {
        let (mut total, mut best) = (0_i64, None);
        for &card in cards {
            let number = match number_of(cx, card)? {
                given @ Value::Int(number) => (given.release(), number).1,
                other => return no_number(cx, &other),
            };
            match self {
                Self::Total => total = total.saturating_add(number),
                Self::Highest if best.is_some_and(|(most, _)| number <= most) => {}
                Self::Lowest if best.is_some_and(|(least, _)| number >= least) => {}
                _ => best = Some((number, card)),
            }
        }
        Ok(if let Self::Total = self { total.into() } else { best.map(|(_, card)| card).into() })
    }
}

#[cold]
fn no_number(cx: &mut Cx, given: &Value) -> Flow<Value> {
    cx.fail(format!("cards are compared by whole numbers, but this is {}", given.kind()))
}
