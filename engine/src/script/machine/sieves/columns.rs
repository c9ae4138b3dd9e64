//! The commonest tests, each as one loop over a batch. Where a loop meets what it was not made for, the
//! test runs as ordinary code.

use super::{Sifter, sift};
use crate::kernel::play::{Batch, Cx, Flow, Halt, Lot, Sift};
use crate::kernel::rules::{
    Anchor, Cell, EntityId, Holder, Timing, TypeId, Value, WordId, ZoneId, bits,
};
use crate::script::language::{Bound, Kind, Node};
use crate::script::machine::compiler::{Known, Operand};
use crate::script::machine::conditions::Comparison;
use crate::script::machine::fields::{Access, Field};

/// The values that pass. It is quicker to try all than to pick out some.
#[inline(always)]
fn passing<T: Copy>(all: &[T], passes: impl Fn(T) -> bool) -> u64 {
    all.iter().rev().fold(0, |bits, &one| bits << 1 | u64::from(passes(one)))
}

/// Numbers of the card being judged and others that are the same for all, each added or taken away.
#[derive(Default)]
struct Sum {
    slots: Vec<(usize, i64)>,
    fixed: Vec<(Operand, i64)>,
    constant: i64,
}

impl Sum {
    fn add_fixed(&mut self, operand: Operand, sign: i64) {
        match operand {
            Operand::Const(Value::Int(number)) if i32::try_from(number).is_ok() => {
                self.constant += number * sign
            }
            operand => self.fixed.push((operand, sign)),
        }
    }

    /// `None` unless they are all whole numbers that cannot overflow.
    #[inline(always)]
    fn fixed_part(&self, cx: &mut Cx, frame: &mut [Value]) -> Flow<Option<i64>> {
        let mut total = self.constant;
        for (operand, sign) in &self.fixed {
            let number = operand.with(cx, frame, |_, value| {
                Ok(if let Value::Int(number) = *value { i32::try_from(number).ok() } else { None })
            })?;
            let Some(number) = number else { return Ok(None) };
            total += i64::from(number) * sign;
        }
        Ok(Some(total))
    }
}

/// Tells the numbers whose sum with `offset` compares as wanted with 0.
#[derive(Clone, Copy)]
struct Band {
    lowest: i64,
    width: u64,
    flip: u64,
}

impl Band {
    fn new(comparison: Comparison) -> Self {
        use std::cmp::Ordering::{Equal, Greater, Less};
        const FAR: i64 = 1 << 50;
        let (lowest, highest, flip) = match [Less, Equal, Greater].map(|it| comparison.allows(it)) {
            [true, false, true] => (0, 0, !0),
            [less, equal, greater] => {
                let edge = i64::from(!equal);
                (if less { -FAR } else { edge }, if greater { FAR } else { -edge }, 0)
            }
        };
        Self { lowest, width: (highest - lowest) as u64, flip }
    }

    #[inline(always)]
    fn highest(self) -> i64 {
        self.lowest + self.width as i64
    }

    #[inline(always)]
    fn has(self, number: i64) -> bool {
        ((number - self.lowest) as u64 <= self.width) == (self.flip == 0)
    }

    #[inline(always)]
    fn passing<T: Copy>(self, all: &[T], offset: i64, number: impl Fn(T) -> i64) -> u64 {
        let offset = offset - self.lowest;
        passing(all, |one| (number(one) + offset) as u64 <= self.width) ^ self.flip
    }
}

impl Sifter<'_, '_> {
    /// The field, if the node is a property of the value being judged.
    pub(super) fn card_property(&self, node: &Node) -> Option<Field> {
        let (Kind::Property(name), [of]) = (&node.kind, &node.children[..]) else { return None };
        self.is_judged(of).then(|| self.compiler.field(node, name))
    }

    /// `judge` is right for cards, and gives `None` if it cannot tell.
    fn on_cards(
        &mut self,
        node: &Node,
        judge: impl Fn(&mut Cx, &mut [Value], &[EntityId]) -> Flow<Option<u64>> + Send + Sync + 'static,
    ) -> Sift {
        let otherwise = self.fallback(node);
        sift(move |cx, frame, batch, these| {
            let Lot::Entities(all) = batch.lot else { return otherwise(cx, frame, batch, these) };
            match (judge(cx, frame, all)?, these & !batch.cards) {
                (Some(holding), 0) => Ok(holding & these),
                (Some(holding), rest) => {
                    Ok(holding & these & !rest | otherwise(cx, frame, batch, rest)?)
                }
                (None, _) => otherwise(cx, frame, batch, these),
            }
        })
    }

    /// `judge` is right for all that it gives an answer for.
    fn on_all(
        &mut self,
        node: &Node,
        judge: impl Fn(&mut Cx, &mut [Value], &mut Batch, u64) -> Flow<Option<u64>>
        + Send
        + Sync
        + 'static,
    ) -> Sift {
        let otherwise = self.fallback(node);
        sift(move |cx, frame, batch, these| match judge(cx, frame, batch, these)? {
            Some(holding) => Ok(holding & these),
            None => otherwise(cx, frame, batch, these),
        })
    }

    /// One that cards and players both have, and the game too.
    pub(super) fn keyword(&mut self, node: &Node) -> Option<Sift> {
        let field = self.card_property(node)?;
        let [&Access::Keyword(bit), Access::Keyword(_), Access::Keyword(_)] =
            Holder::ALL.map(|holder| field.on(holder))
        else {
            return None;
        };
        let each = self.fallback(node);
        Some(sift(move |cx, frame, batch, these| match batch.lot {
            Lot::Entities(_) if cx.st.cache.keywords_seen & bit == 0 => Ok(0),
            Lot::Entities(all) => Ok(these & passing(all, |card| cx.st[card].keywords & bit != 0)),
            _ => {
                let holding = each(cx, frame, batch, these)?;
                if batch.verdicts.any() & these == 0 { Ok(holding) } else { Err(Halt) }
            }
        }))
    }

    /// Nothing forbids an event that no trigger answers. If that is so for all, one is enough to try the call on.
    pub(super) fn forbidden(&mut self, node: &Node) -> Option<Sift> {
        let (Kind::Call(_), Bound::Verb(verb), [event, card, rest @ ..]) =
            (&node.kind, &node.bound, &node.children[..])
        else {
            return None;
        };
        let varies = rest.iter().chain([event]).any(|other| self.varies(other));
        if verb.name != "forbidden" || !self.is_judged(card) || varies {
            return None;
        }
        let (event, each) = (self.compiler.operand(event), self.leaf(node));
        Some(sift(move |cx, frame, batch, these| {
            let event = event.with(cx, frame, |cx, name| Ok(cx.rules.meaning(name).event))?;
            let (Some(event), Lot::Entities(all)) = (event, batch.lot) else {
                return each(cx, frame, batch, these);
            };
            let is_heard = cx.st.is_heard(event, Timing::Before);
            let open = if is_heard { these & cx.might_answer(event, all) } else { 0 };
            each(cx, frame, batch, if open == 0 { these & these.wrapping_neg() } else { open })?;
            batch.verdicts.unit |= these & !open;
            Ok(0)
        }))
    }

    pub(super) fn compared_column(&mut self, node: &Node, comparison: Comparison) -> Option<Sift> {
        let [a, b] = &node.children[..] else { return None };
        if self.is_sum(a) && self.is_sum(b) {
            let mut sum = Sum::default();
            self.add_up(a, 1, &mut sum);
            self.add_up(b, -1, &mut sum);
            return Some(self.compared_sum(node, sum, Band::new(comparison)));
        }
        let (column, fixed, sign) = if self.varies(a) { (a, b, 1) } else { (b, a, -1) };
        if self.varies(fixed) {
            return None;
        }
        match (&column.bound, &column.children[..], comparison.equality()) {
            (Bound::Verb(verb), [x, y], _) if verb.name == "distance" => {
                let from = if self.is_judged(x) { y } else { x };
                let is_fit = (self.is_judged(x) || self.is_judged(y)) && !self.varies(from);
                is_fit.then(|| self.distance(node, from, fixed, sign, Band::new(comparison)))
            }
            (.., Some(same)) => self.equality(node, column, fixed, if same { 0 } else { !0 }),
            _ => None,
        }
    }

    fn is_sum(&self, node: &Node) -> bool {
        match (&node.kind, &node.children[..], self.card_property(node)) {
            (.., Some(field)) => matches!(field.on(Holder::Card), Access::Number(_)),
            _ if !self.varies(node) => true,
            (Kind::Call(sign), [a, b], _) => {
                (sign == "+" || sign == "-") && self.is_sum(a) && self.is_sum(b)
            }
            _ => false,
        }
    }

    fn add_up(&mut self, node: &Node, sign: i64, sum: &mut Sum) {
        match (&node.kind, self.card_property(node).as_ref().map(|field| field.on(Holder::Card))) {
            (_, Some(&Access::Number(slot))) => sum.slots.push((slot, sign)),
            (Kind::Call(operator), _) if self.varies(node) => {
                self.add_up(&node.children[0], sign, sum);
                self.add_up(&node.children[1], if operator == "+" { sign } else { -sign }, sum);
            }
            _ => sum.add_fixed(self.compiler.operand(node), sign),
        }
    }

    fn compared_sum(&mut self, node: &Node, sum: Sum, band: Band) -> Sift {
        self.on_cards(node, move |cx, frame, all| {
            let Some(offset) = sum.fixed_part(cx, frame)? else { return Ok(None) };
            let (numbers, stride) = (&cx.st.numbers[..], cx.st.stride);
            let number = |card: EntityId, slot| i64::from(numbers[card.index() * stride + slot]);
            Ok(Some(match sum.slots[..] {
                [(slot, 1)] => band.passing(all, offset, |card| number(card, slot)),
                ref slots => band.passing(all, offset, |card| {
                    slots.iter().map(|&(slot, sign)| number(card, slot) * sign).sum()
                }),
            }))
        })
    }

    /// `distance(from, value)` against a limit. `sign` is -1 if the limit is written first.
    fn distance(&mut self, node: &Node, from: &Node, limit: &Node, sign: i64, band: Band) -> Sift {
        let from = self.compiler.operand(from);
        let (written, mut limit) = (limit, Sum::default());
        limit.add_fixed(self.compiler.operand(written), -sign);
        self.on_all(node, move |cx, frame, batch, these| {
            let from = from.with(cx, frame, |cx, from| {
                Ok(match *from {
                    Value::Cell(cell) => Some(cell),
                    Value::Entity(card) => cx.cell_of(Anchor::Card(card)),
                    _ => None,
                })
            })?;
            let Some((from, offset)) = from.zip(limit.fixed_part(cx, frame)?) else {
                return Ok(None);
            };
            let distance = |cell: Cell| i64::from(from.distance(cell)) * sign;
            Ok(match batch.lot {
                Lot::Cells(_) => {
                    let (low, high) = (band.lowest - offset, band.highest() - offset);
                    let (least, most) = if sign == 1 { (low, high) } else { (-high, -low) };
                    cx.rules.grid.ring(from, least, most).map(|cells| cells ^ band.flip)
                }
                Lot::Entities(all) => bits(these).try_fold(0, |holding, index| {
                    let cell = cx.st[all[usize::from(index)]].position.cell()?;
                    Some(holding | u64::from(band.has(distance(cell) + offset)) << index)
                }),
                Lot::Values(_) => None,
            })
        })
    }

    /// `flip` has all its bits set for `!=`.
    fn equality(&mut self, node: &Node, column: &Node, fixed: &Node, flip: u64) -> Option<Sift> {
        let rules = self.compiler.rules;
        let is_property =
            |wanted: &str| matches!(&column.kind, Kind::Property(name) if name == wanted);
        let printed = match self.card_property(column) {
            None if self.is_judged(column) => None,
            Some(_) if is_property("type") && matches!(fixed.kind, Kind::Str(_)) => {
                let Some(Known::Const(name)) = self.compiler.known(fixed) else { return None };
                let kind = TypeId(rules.type_names.iter().position(|known| *known == name)? as u8);
                return Some(self.on_all(node, move |cx, _, batch, _| {
                    let Lot::Entities(all) = batch.lot else { return Ok(None) };
                    let holding = passing(all, |card| cx.st[card].kind == kind) ^ flip;
                    Ok((batch.cards == batch.all || !all.contains(&EntityId::GAME))
                        .then_some(holding))
                }));
            }
            Some(_) if is_property("zone") => return self.in_zone(node, fixed, flip),
            Some(_) if is_property("card") && matches!(fixed.kind, Kind::Unit) => {
                return Some(self.on_all(node, move |cx, _, batch, _| {
                    let is_grid = matches!(batch.lot, Lot::Cells(_)) && cx.rules.grid.is_small();
                    Ok(is_grid.then(|| !cx.taken_cells() ^ flip))
                }));
            }
            Some(field) => match field.on(Holder::Card) {
                Access::Printed(values) => Some(values.clone()),
                _ => return None,
            },
            None => return None,
        };
        let (fixed, is_itself) = (self.compiler.operand(fixed), printed.is_none());
        let printed = printed.unwrap_or_else(|| rules.def_names.clone());
        let word = |value: &Value| if let Value::Word(word) = *value { Some(word) } else { None };
        let words: Box<[Option<WordId>]> = printed.iter().map(word).collect();
        let are_words = printed.iter().all(|value| matches!(value, Value::Word(_) | Value::Unit));
        let judge = move |cx: &mut Cx, frame: &mut [Value], all: &[EntityId]| {
            fixed.with(cx, frame, |cx, fixed| {
                let state = &*cx.st;
                let printed = |card: EntityId| &printed[state[card].def.index()];
                let holding = match *fixed {
                    Value::Word(word) => {
                        let (words, entities) = (&words[..], &state.entities[..]);
                        passing(all, |card| words[entities[card.index()].def.index()] == Some(word))
                    }
                    Value::Int(_) if are_words => 0,
                    Value::Entity(entity) if is_itself => passing(all, |card| card == entity),
                    Value::Unit if is_itself => 0,
                    Value::Entity(entity) => {
                        passing(all, |card| state.is_called(cx.rules, entity, printed(card)))
                    }
                    _ => return Ok(None),
                };
                Ok(Some(holding ^ flip))
            })
        };
        Some(self.on_cards(node, judge))
    }

    fn in_zone(&mut self, node: &Node, name: &Node, flip: u64) -> Option<Sift> {
        let Some(Known::Const(name)) = self.compiler.known(name) else { return None };
        let zone =
            ZoneId(self.compiler.rules.zone_names.iter().position(|known| *known == name)? as u8);
        Some(self.on_cards(node, move |cx, _, all| {
            Ok(Some(passing(all, |card| cx.st[card].is_in(zone)) ^ flip))
        }))
    }
}
