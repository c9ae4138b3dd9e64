//! Probabilities and means, exact or sampled, and how they are written.

use std::fmt;

use crate::game::Output;

/// The answer of [`Game::odds`](crate::Game::odds).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// How likely the condition is.
    pub probability: Probability,
    /// A question that a player is asked halfway through an effect in some outcome, if there is one.
    /// The condition was judged there.
    pub cut_short_by: Option<String>,
}

/// An exact probability, or an estimate of one. It displays as `7/8 = 87.5%`, or as
/// `about 87.4% (95% interval 86.7% to 88.0%)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Probability {
    /// Every outcome was counted.
    Exact {
        /// In lowest terms, as `7/8`. Its numbers may be of any length.
        fraction: String,
        /// The nearest float.
        value: f64,
    },
    /// There were too many outcomes, so some were drawn at random.
    Sampled {
        /// In how many the condition held.
        hits: u32,
        /// How many were drawn.
        samples: u32,
    },
}

/// The answer of [`Game::distribution`](crate::Game::distribution).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// Each value that can come out, lowest first. For a condition they are false and true.
    pub outcomes: Vec<(Output, Probability)>,
    /// `None` for a condition.
    pub mean: Option<Mean>,
    /// As for [`Odds::cut_short_by`].
    pub cut_short_by: Option<String>,
}

/// The expected value of a number. It displays as `7/2 = 3.5`, or as `about 3.5 (95% interval 3.48 to 3.52)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mean {
    /// Every outcome was counted.
    Exact {
        /// In lowest terms; a whole number has no stroke.
        fraction: String,
        /// The nearest float.
        value: f64,
    },
    /// That of the samples.
    Sampled {
        /// The estimate.
        value: f64,
        /// Its standard error.
        error: f64,
    },
}

/// So many standard errors to each side make a 95% interval.
const Z: f64 = 1.959_964;

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| (value * 1000.0).round() / 1000.0 + 0.0;
        match *self {
            Self::Exact { ref fraction, .. } if !fraction.contains('/') => f.write_str(fraction),
            Self::Exact { ref fraction, value } => write!(f, "{fraction} = {}", short(value)),
            Self::Sampled { value, error } => {
                let [value, low, high] = [value, value - Z * error, value + Z * error].map(short);
                write!(f, "about {value} (95% interval {low} to {high})")
            }
        }
    }
}

impl Probability {
    /// From 0 to 1.
    pub fn value(&self) -> f64 {
        match *self {
            Self::Exact { value, .. } => value,
            Self::Sampled { hits, samples } => f64::from(hits) / f64::from(samples),
        }
    }
}

impl Odds {
    /// The most branches of chance that are followed, after merging, before sampling takes over.
    pub const MOST_BRANCHES: usize = 250_000;
    /// The most random outcomes in a row that are followed before sampling takes over.
    pub const MOST_IN_A_ROW: usize = 200;
    /// How many outcomes are drawn then.
    pub const SAMPLES: u32 = 20_000;
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact { ref fraction, value } => write!(f, "{fraction} = {}%", percentage(value)),
            Self::Sampled { samples, .. } => {
                // Wilson's interval, which stays sound near 0 and 1.
                let (n, share) = (f64::from(samples), self.value());
                let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
                let bound = |spread: f64| {
                    ((share + Z * Z / (2.0 * n) + spread) / (1.0 + Z * Z / n)).clamp(0.0, 1.0)
                };
                let (share, low, high) =
                    (100.0 * share, 100.0 * bound(-spread), 100.0 * bound(spread));
                write!(f, "about {share:.2}% (95% interval {low:.2}% to {high:.2}%)")
            }
        }
    }
}

/// To one decimal, or as many as it takes not to pass for impossible or certain.
fn percentage(value: f64) -> String {
    let percent = 100.0 * value;
    let margin = percent.min(100.0 - percent);
    if percent > 0.0 && percent < 1e-6 {
        return format!("{percent:.1e}");
    }
    let decimals =
        if margin > 0.0 && margin < 0.1 { (1.0 - margin.log10().floor()) as usize } else { 1 };
    let scale = 10_f64.powi(decimals as i32);
    format!("{:.decimals$}", (percent * scale).round() / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_never_passes_for_impossible_or_certain() {
        let shown =
            [0.0, 0.875, 0.0625, 1.0 / 3.0, 1.0 / 65536.0, 0.99995, 1.0, 2.5e-18].map(percentage);
        assert_eq!(shown, ["0.0", "87.5", "6.3", "33.3", "0.0015", "99.9950", "100.0", "2.5e-16"]);
    }

    #[test]
    fn an_interval_has_width_even_with_no_hits() {
        let shown = Probability::Sampled { hits: 0, samples: 100 }.to_string();
        assert_eq!(shown, "about 0.00% (95% interval 0.00% to 3.70%)");
    }
}
