//! The sequential probability ratio test, in its generalised form (GSPRT).

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::sample::{Sample, score_of};
use crate::arena::arguments::{read_pairs, unknown_key};
use crate::game::{Code, Error, Result, keywords, shown};

/// Stands in for a count of zero, so that every score from 0 to 1 can be fitted.
const PSEUDOCOUNT: f64 = 1e-3;

keywords! {
    /// The hypothesis that a test accepts.
    pub(crate) enum Hypothesis {
        Null = "H0",
        Alternative = "H1",
    }
}

/// A test of whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub(crate) struct Sprt {
    pub(in crate::arena) elo0: f64,
    pub(in crate::arena) elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    beta: f64,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(in crate::arena) fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn llr(&self, sample: &Sample) -> f64 {
        let classes = sample.classes().map(|(score, count)| (score, count.max(PSEUDOCOUNT)));
        let likelihood = |elo| max_log_likelihood(classes.clone(), score_of(elo));
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    pub fn verdict(&self, sample: &Sample) -> Option<Hypothesis> {
        let ((lower, upper), llr) = (self.bounds(), self.llr(sample));
        let accepted = [(llr <= lower, Hypothesis::Null), (llr >= upper, Hypothesis::Alternative)];
        accepted.into_iter().find_map(|(reached, hypothesis)| reached.then_some(hypothesis))
    }
}

/// The log-likelihood of the counts under the likeliest distribution with this `mean`, less a
/// term that depends on the counts alone.
///
/// That distribution divides each observed share by `1 + lambda * (score - mean)`. The Lagrange
/// multiplier `lambda` is the root of a decreasing function, and is found by bisection.
fn max_log_likelihood(classes: impl Iterator<Item = (f64, f64)> + Clone, mean: f64) -> f64 {
    let offsets = classes.map(move |(score, count)| (score - mean, count));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let lambda = f64::midpoint(low, high);
        let slope = offsets.clone().map(|(offset, count)| count * offset / (1.0 + lambda * offset));
        *(if slope.sum::<f64>() > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    let lambda = f64::midpoint(low, high);
    -offsets.map(|(offset, count)| count * (lambda * offset).ln_1p()).sum::<f64>()
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta } = self;
        write!(f, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta}")
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut elos, mut alpha, mut beta) = ([None; 2], 0.05, 0.05);
        for (key, value) in read_pairs(text)? {
            match key.as_str() {
                "elo0" => elos[0] = Some(read_real(&key, &value, -1000.0..=1000.0)?),
                "elo1" => elos[1] = Some(read_real(&key, &value, -1000.0..=1000.0)?),
                "alpha" => alpha = read_real(&key, &value, 1e-6..=0.49)?,
                "beta" => beta = read_real(&key, &value, 1e-6..=0.49)?,
                _ => return unknown_key(&key, &["elo0", "elo1", "alpha", "beta"]),
            }
        }
        match elos {
            [Some(elo0), Some(elo1)] if elo0 < elo1 => Ok(Self { elo0, elo1, alpha, beta }),
            _ => Err(Code::BadArgument.because("give elo0 and a greater elo1: \"elo0=0 elo1=10\"")),
        }
    }
}

fn read_real(key: &str, text: &str, range: RangeInclusive<f64>) -> Result<f64> {
    text.parse().ok().filter(|real| range.contains(real)).ok_or_else(|| {
        let (least, most, text) = (range.start(), range.end(), shown(text));
        Code::BadArgument.because(format!("{key} must be from {least} to {most}, not {text}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Purpose, Seed};

    /// The expected values are those in the tests of fastchess.
    #[test]
    fn the_ratio_agrees_with_the_reference() {
        let sprt: Sprt = "elo0=0.5 elo1=2.5".parse().unwrap();
        let games = Sample::Games([21184, 40708, 21404]);
        let pairs = Sample::Pairs([223, 9863, 21279, 10037, 246]);
        assert_eq!(format!("{:.2} {:.2}", sprt.llr(&games), sprt.llr(&pairs)), "-1.57 -3.07");
        assert_eq!(format!("{:.3?}", sprt.bounds()), "(-2.944, 2.944)");
        assert_eq!((sprt.verdict(&games), sprt.verdict(&pairs)), (None, Some(Hypothesis::Null)));
    }

    /// Without draws the ratio is the binomial one, which the short closed form misses by far.
    #[test]
    fn a_lopsided_score_has_the_binomial_ratio() {
        let sprt: Sprt = "elo0=0 elo1=10".parse().unwrap();
        let chance = score_of(10.0);
        let binomial = 99.0 * (2.0 * chance).ln() + (2.0 * (1.0 - chance)).ln();
        assert!((sprt.llr(&Sample::Games([1, 0, 99])) - binomial).abs() < 1e-3);
    }

    #[test]
    fn equal_engines_pass_about_as_often_as_alpha_says() {
        let sprt: Sprt = "elo0=0 elo1=120 alpha=0.1".parse().unwrap();
        let mut rng = Seed(1).stream(Purpose::Part, 0, 0);
        let mut trial = || {
            let mut counts = [0; 3];
            std::iter::repeat_with(|| {
                counts[rng.below(3)] += 1;
                sprt.verdict(&Sample::Games(counts))
            })
            .find_map(|verdict| verdict)
        };
        let passed = (0..400).filter(|_| trial() == Some(Hypothesis::Alternative)).count();
        assert!((15..=55).contains(&passed), "{passed} of 400");
    }

    #[test]
    fn senseless_bounds_are_refused() {
        for text in ["", "elo0=5 elo1=5", "elo0=0 elo1=nan", "elo0=0 elo1=5 alpha=0", "elo=1"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
