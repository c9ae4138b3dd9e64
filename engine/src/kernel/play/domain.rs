//! The values that an argument or an answer may have. There may be billions, so they are counted,
//! sampled and walked step by step, and never listed.

use smallvec::SmallVec;

use super::Dice;
use crate::kernel::rules::{EntityId, Value};
use crate::kernel::state::Cards;

/// A range of more numbers than this is narrowed before its numbers are offered.
const MOST_NUMBERS: i64 = 101;

#[derive(Clone, Debug)]
pub enum Domain {
    OneOf(Vec<Value>),
    /// The sets of `min` to `max` cards that have all of `picked`, and otherwise only `rest`.
    Cards {
        picked: Cards,
        rest: Cards,
        min: usize,
        max: usize,
    },
    /// Both ends included.
    Numbers(i32, i32),
}

/// A step of building a value: a card to add, `()` for no more, a number, or a range as `[from, to]`.
pub type Steps = SmallVec<[Value; 16]>;

impl Domain {
    pub fn cards(rest: Cards, min: usize, max: usize) -> Self {
        Self::Cards { picked: Cards::new(), max: max.min(rest.len()), rest, min }
    }

    /// Whether its numbers are few enough to be offered one by one.
    pub fn is_narrow(from: i32, to: i32) -> bool {
        i64::from(to) - i64::from(from) < MOST_NUMBERS
    }

    /// How many more cards a set may take.
    fn room(picked: &Cards, rest: &Cards, min: usize, max: usize) -> std::ops::Range<usize> {
        min.saturating_sub(picked.len())..(max + 1).saturating_sub(picked.len()).min(rest.len() + 1)
    }

    /// How many values it has, or roughly if they are very many.
    pub fn size(&self) -> f64 {
        match self {
            Self::OneOf(values) => values.len() as f64,
            Self::Numbers(from, to) => (f64::from(*to) - f64::from(*from) + 1.0).max(0.0),
            Self::Cards { picked, rest, min, max } => {
                let (room, mut ways, mut all) = (Self::room(picked, rest, *min, *max), 1.0, 0.0);
                for taken in 0..room.end {
                    all += if room.contains(&taken) { ways } else { 0.0 };
                    ways = ways * (rest.len() - taken) as f64 / (taken + 1) as f64;
                }
                all
            }
        }
    }

    /// Its values, the smallest sets first.
    pub fn members(&self) -> Box<dyn Iterator<Item = Value> + '_> {
        match self {
            Self::OneOf(values) => Box::new(values.iter().cloned()),
            Self::Numbers(from, to) => Box::new((*from..=*to).map(Value::from)),
            Self::Cards { picked, rest, min, max } => {
                let sets = Self::room(picked, rest, *min, *max).flat_map(|taken| {
                    let first: SmallVec<[u16; 8]> = (0..taken as u16).collect();
                    std::iter::successors(Some(first), |last| next_set(last, rest.len()))
                });
                Box::new(sets.map(|set| {
                    let more = set.iter().map(|&index| rest[usize::from(index)]);
                    Value::cards(&picked.iter().copied().chain(more).collect::<Cards>(), None)
                }))
            }
        }
    }

    /// One of its values, which must be some. Each size of set is as likely as the next.
    pub fn sample(&self, dice: &mut Dice) -> Value {
        match self {
            Self::OneOf(values) => values[dice.below(values.len())].clone(),
            Self::Numbers(from, _) => {
                (i64::from(*from) + dice.below(self.size() as usize) as i64).into()
            }
            Self::Cards { picked, rest, min, max } => {
                let (room, mut set, mut rest) =
                    (Self::room(picked, rest, *min, *max), picked.clone(), rest.clone());
                for _ in 0..room.start + dice.below(room.len()) {
                    set.push(rest.swap_remove(dice.below(rest.len())));
                }
                Value::cards(&set, None)
            }
        }
    }

    pub fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::OneOf(values), _) => values.contains(value),
            (Self::Numbers(from, to), Value::Int(number)) => {
                (i64::from(*from)..=i64::from(*to)).contains(number)
            }
            (Self::Cards { picked, rest, min, max }, Value::List(set)) => {
                let (set, offered) = (&set.items, picked.iter().chain(rest));
                let has = |card: &&EntityId| set.contains(&(**card).into());
                (*min..=*max).contains(&set.len())
                    && picked.iter().all(|card| has(&card))
                    && offered.filter(has).count() == set.len()
            }
            _ => false,
        }
    }

    /// The ways to go on from here.
    pub fn steps(&self) -> Steps {
        match *self {
            Self::OneOf(ref values) => values.iter().cloned().collect(),
            Self::Cards { ref picked, ref rest, min, .. } => {
                let mut steps: Steps = rest.iter().map(|&card| card.into()).collect();
                steps.extend((picked.len() >= min).then_some(Value::Unit));
                steps
            }
            Self::Numbers(from, to) if Self::is_narrow(from, to) => {
                (from..=to).map(Value::from).collect()
            }
            Self::Numbers(from, to) => {
                let (from, to) = (i64::from(from), i64::from(to));
                let width = 10_i64.pow(((to - from - 1) / 2).ilog10()).max(100);
                let blocks = from.div_euclid(width)..=to.div_euclid(width);
                let block = |at: i64| [(at * width).max(from), (at * width + width - 1).min(to)];
                blocks.map(|at| Value::list(block(at))).collect()
            }
        }
    }

    /// Takes one of its [`steps`](Self::steps).
    pub fn narrow(&mut self, step: &Value) {
        match (&mut *self, step, step.items()) {
            (Self::Cards { picked, rest, .. }, Value::Entity(card), _) => {
                rest.retain(|other| other != card);
                picked.push(*card);
            }
            (Self::Cards { picked, max, .. }, ..) => *max = picked.len(),
            (Self::Numbers(..), _, &[Value::Int(from), Value::Int(to)]) => {
                *self = Self::Numbers(from as i32, to as i32)
            }
            _ => *self = Self::OneOf(vec![step.clone()]),
        }
    }

    /// Its value, if there is nothing left to choose.
    pub fn settled(&self) -> Option<Value> {
        match self {
            Self::OneOf(values) if values.len() == 1 => values.first().cloned(),
            Self::Numbers(from, to) if from == to => Some((*from).into()),
            Self::Cards { picked, max, .. } if picked.len() >= *max => {
                Some(Value::cards(picked, None))
            }
            Self::Cards { picked, rest, min, .. } if picked.len() + rest.len() <= *min => {
                Some(Value::list(picked.iter().chain(rest).copied()))
            }
            _ => None,
        }
    }

    /// How many cards, or which numbers, in words.
    pub fn bounds(&self) -> String {
        let cards = |count: &usize| crate::text::counted(*count, "card");
        match self {
            Self::OneOf(_) => String::new(),
            Self::Numbers(from, to) => format!("a number from {from} to {to}"),
            Self::Cards { min, max, .. } if min >= max => cards(min),
            Self::Cards { min: 0, max, .. } => format!("up to {}", cards(max)),
            Self::Cards { min, max, .. } => format!("{min} to {}", cards(max)),
        }
    }
}

/// The next way to take as many indexes below `count`, in rising order.
fn next_set(last: &SmallVec<[u16; 8]>, count: usize) -> Option<SmallVec<[u16; 8]>> {
    let has_room = |&place: &usize| usize::from(last[place]) + last.len() - place < count;
    let (place, mut next) = ((0..last.len()).rfind(has_room)?, last.clone());
    next[place..].iter_mut().zip(last[place] + 1..).for_each(|(index, value)| *index = value);
    Some(next)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_is_met_once_and_counted() {
        let domain = Domain::cards((1..=6).map(EntityId).collect(), 0, 3);
        let all: Vec<Value> = domain.members().collect();
        assert_eq!((all.len(), domain.size()), (1 + 6 + 15 + 20, 42.0));
        assert!(all.iter().enumerate().all(|(at, set)| !all[..at].contains(set)));
        assert!(all.iter().all(|set| domain.contains(set)));
        assert!(!domain.contains(&Value::list([EntityId(1), EntityId(1)])));
    }

    #[test]
    fn a_wide_range_is_covered_by_few_steps() {
        for (from, to) in [(0, 101), (-1_000_000_000, 1_000_000_000), (7, 12_345), (-250, -3)] {
            let domain = Domain::Numbers(from, to);
            let size = |step: &Value| {
                let mut part = domain.clone();
                part.narrow(step);
                part.size()
            };
            assert!((2..=22).contains(&domain.steps().len()));
            assert_eq!(domain.steps().iter().map(size).sum::<f64>(), domain.size());
        }
    }
}
