//! Figures to watch a run by.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

/// A weighted mean.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    pub fn push(&mut self, value: f32, weight: f32) {
        *self = *self + Self { sum: f64::from(value * weight), weight: weight.into() };
    }

    pub fn get(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

impl Add for Mean {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, weight: self.weight + other.weight }
    }
}

/// Sums over some games.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(super) games: u64,
    pub(super) plies: u64,
    pub(super) draws: Mean,
    /// The policy's, in nats. When it collapses, learning stops.
    pub(super) entropy: Mean,
    /// In bits, at the true rank of a hidden piece: by the beliefs, and by counting alone.
    pub(super) surprise: Mean,
    pub(super) counting: Mean,
    /// The bare policy's score against the alpha-beta player at `hard`.
    pub(super) sparring: Mean,
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |one, other| Self {
            games: one.games + other.games,
            plies: one.plies + other.plies,
            draws: one.draws + other.draws,
            entropy: one.entropy + other.entropy,
            surprise: one.surprise + other.surprise,
            counting: one.counting + other.counting,
            sparring: one.sparring + other.sparring,
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, plies, draws, entropy, surprise, counting, sparring } = self;
        write!(f, "games={games} plies={plies}")?;
        let names = ["draws", "entropy", "surprise", "counting", "sparring"];
        let means = names.into_iter().zip([draws, entropy, surprise, counting, sparring]);
        let mut known = means.filter_map(|(name, mean)| Some((name, mean.get()?)));
        known.try_for_each(|(name, mean)| write!(f, " {name}={mean:.3}"))
    }
}
