//! Chance: asked like any other question, and usually answered by seeded dice.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::{Agent, Ask, Asking, Choice, Cx, Flow, Topic};
use crate::kernel::rules::{Player, Value};
use crate::kernel::state::State;

/// A generator whose output is fixed across versions and platforms. It keeps its seed and a count
/// of its draws, which is all that a save needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    generator: Pcg64Mcg,
    seed: u64,
    draws: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self::resumed(seed, 0)
    }

    pub fn resumed(seed: u64, draws: u64) -> Self {
        let state = u128::from(Self::mix(seed, 1)) << 64 | u128::from(Self::mix(seed, 2));
        let mut generator = Pcg64Mcg::new(state);
        generator.advance(draws.into());
        Self { generator, seed, draws }
    }

    /// The arguments of [`Dice::resumed`].
    pub fn position(&self) -> (u64, u64) {
        (self.seed, self.draws)
    }

    /// An unrelated seed for each `stream`: the SplitMix64 finaliser.
    pub fn mix(seed: u64, stream: u64) -> u64 {
        let mut z = seed.wrapping_add(stream.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// A number below `bound`. Scaled here, because `rand`'s ranges may change between versions.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.draws = self.draws.wrapping_add(1);
        ((u128::from(self.generator.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A seed for other dice.
    pub fn seed(&mut self) -> u64 {
        self.draws = self.draws.wrapping_add(1);
        self.generator.next_u64()
    }

    pub fn weighted(&mut self, weights: &[u32]) -> usize {
        let mut left = self.below(weights.iter().map(|&weight| weight as usize).sum());
        let found = weights.iter().position(|&weight| {
            let inside = left < weight as usize;
            left = left.saturating_sub(weight as usize);
            inside
        });
        found.unwrap_or(0)
    }
}

/// An agent that picks at random for everyone.
pub struct Picker(pub Dice);

impl Agent for Picker {
    fn choose(
        &mut self,
        _: &State,
        _: Asking,
        count: usize,
        _: &dyn Fn(usize) -> Choice,
    ) -> Option<usize> {
        Some(if count == 1 { 0 } else { self.0.below(count) })
    }

    fn dice(&mut self, _: Player) -> Option<&mut Dice> {
        Some(&mut self.0)
    }
}

impl Cx<'_> {
    /// The index of one of `count` equally likely outcomes, where it needs no record.
    #[inline(always)]
    pub(super) fn roll_on_the_spot(&mut self, count: usize) -> Option<usize> {
        let input = &mut self.run.input;
        let dice = input.dice.as_mut().filter(|_| {
            (input.agent.is_some() || input.forgets_rolls) && input.consumed == input.entries.len()
        })?;
        if count == 1 {
            return Some(0);
        }
        let index = dice.below(count);
        self.count_answer(None);
        Some(index)
    }

    /// The index of a random one of these; `None` after an edit.
    pub fn try_chance<T: Clone + Into<Value>>(
        &mut self,
        prompt: &str,
        outcomes: &[T],
        weights: &[u32],
    ) -> Flow<Option<usize>> {
        let option = |index: usize| Choice::Value(outcomes[index].clone().into());
        self.try_ask(&Ask {
            player: None,
            topic: Topic::Chance,
            prompt,
            count: outcomes.len(),
            option: &option,
            weights,
        })
    }

    pub fn chance<T: Clone + Into<Value>>(
        &mut self,
        prompt: &str,
        outcomes: &[T],
        weights: &[u32],
    ) -> Flow<usize> {
        loop {
            if let Some(index) = self.try_chance(prompt, outcomes, weights)? {
                return Ok(index);
            }
        }
    }

    /// Puts `items` in a random order, one place at a time.
    pub fn shuffle_order<T: Clone + Into<Value>>(&mut self, items: &mut [T]) -> Flow {
        for first in 0..items.len().saturating_sub(1) {
            self.spend((items.len() - first) as i64 / 16 + 1)?;
            let next = match self.roll_on_the_spot(items.len() - first) {
                Some(next) => next,
                None => self.chance("which comes next in the shuffle", &items[first..], &[])?,
            };
            items.swap(first, first + next);
        }
        Ok(())
    }
}
