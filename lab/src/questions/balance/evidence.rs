//! What the pairs of games say of one card at one cost.

use crate::report::Estimate;

/// In each pair a deck has the card in one game and a filler in the other. The difference in result is
/// regressed on how many copies of the two were drawn, since a card that stays in the deck does nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    pub pairs: u64,
    /// Sums over the pairs, where `x` is the exposure and `y` the difference.
    x_by_copy: f64,
    xx: f64,
    xy: f64,
    xxyy: f64,
    xxxy: f64,
    xxxx: f64,
    pub drawn: u64,
    pub played: u64,
}

/// What one pair says.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reading {
    /// The result with the card less that with the filler.
    #[serde(with = "super::exact")]
    pub difference: f64,
    pub copies: usize,
    /// The copies of the card that were drawn and played, and those of the filler that were drawn.
    pub drawn: u64,
    pub played: u64,
    pub fillers_drawn: u64,
}

impl Evidence {
    pub fn add(&mut self, reading: Reading) {
        // A little for every pair, since a card may act without being drawn. More draws than copies tell no more.
        let seen = |drawn: u64| drawn.min(reading.copies as u64) as f64;
        let (x, y) = (0.5 + seen(reading.drawn) + seen(reading.fillers_drawn), reading.difference);
        self.pairs += 1;
        self.x_by_copy += x / reading.copies as f64;
        (self.xx, self.xy) = (self.xx + x * x, self.xy + x * y);
        self.xxyy += x * x * y * y;
        self.xxxy += x * x * x * y;
        self.xxxx += x * x * x * x;
        (self.drawn, self.played) =
            (self.drawn + reading.drawn, self.played + reading.played.min(reading.drawn));
    }

    /// The win rate that one copy gains, and its standard error (White's).
    pub fn effect(&self) -> Option<(f64, f64)> {
        let pairs = (self.pairs > 0).then_some(self.pairs as f64)?;
        let (slope, exposure) = (self.xy / self.xx, self.x_by_copy / pairs);
        let scatter = (self.xxyy - 2.0 * slope * self.xxxy + slope * slope * self.xxxx).max(0.0);
        // As if two more pairs had gone opposite ways, so that a few that agree do not pass for certainty.
        let error = (scatter + 2.0 * self.xx / pairs).sqrt() / self.xx;
        Some((slope * exposure, error * exposure))
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.effect().map(|(value, error)| Estimate::normal(value, error, 2 * self.pairs))
    }

    /// It has often been held, and hardly ever played.
    pub fn is_unplayed(&self) -> bool {
        self.drawn >= 60 && self.played * 20 < self.drawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    /// Pairs in which each drawn copy, of four, adds `gain` to the chance of winning.
    fn simulated(pairs: usize, gain: f64, dice: &mut Dice) -> Evidence {
        let mut evidence = Evidence::default();
        for _ in 0..pairs {
            let drawn = (0..4).filter(|_| dice.below(2) == 0).count() as u64;
            let [with, without] = [0.5 + gain * drawn as f64, 0.5]
                .map(|chance| f64::from(u8::from(dice.share() < chance)));
            evidence.add(Reading {
                difference: with - without,
                copies: 4,
                drawn,
                played: drawn,
                fillers_drawn: drawn,
            });
        }
        evidence
    }

    #[test]
    fn its_intervals_hold_the_truth_95_times_in_100() {
        let dice = &mut Dice::new(1, 1);
        for (pairs, gain) in [(20, 0.0), (400, 0.0), (400, 0.04), (400, -0.08)] {
            let holds = |it: Estimate| (it.low..=it.high).contains(&(gain / 2.0));
            let held = (0..2_000)
                .filter(|_| holds(simulated(pairs, gain, dice).estimate().unwrap()))
                .count();
            assert!(
                (1_860..1_960).contains(&held),
                "{held} of 2,000, with {pairs} pairs and {gain}"
            );
        }
    }
}
