//! Logistic regression, which turns the features of a position into a chance of winning.

#[cfg(feature = "cli")]
use super::LeastSquares;

fn dot(weights: &[f64], features: &[f64]) -> f64 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The chance that these weights give, to three places: a fit is no finer, and systems round
/// `exp` differently.
pub(crate) fn logistic(weights: &[f64], features: &[f64]) -> f64 {
    (sigmoid(dot(weights, features)) * 1e3).round() / 1e3
}

/// A position of a played game.
#[cfg(feature = "cli")]
pub(crate) struct Example {
    pub features: Vec<f64>,
    /// The `win` that the player gave it.
    pub forecast: f64,
    /// What the mover went on to score: 1, a half or 0.
    pub score: f64,
}

/// The likeliest weights, by iteratively reweighted least squares.
#[cfg(feature = "cli")]
pub(crate) fn fit_logistic(examples: &[Example]) -> Vec<f64> {
    const ROUNDS: usize = 12;
    /// Keeps the weight of a feature that is rare, or that decides its games, from running away.
    const RIDGE: f64 = 1.0;
    let size = examples.first().map_or(0, |example| example.features.len());
    (0..ROUNDS).fold(vec![0.0; size], |weights, _| {
        let mut equations = LeastSquares::new(size);
        for Example { features, score, .. } in examples {
            let log_odds = dot(&weights, features);
            let chance = sigmoid(log_odds);
            let variance = (chance * (1.0 - chance)).max(1e-4);
            let row = features.iter().copied().chain([log_odds + (score - chance) / variance]);
            equations.add(&row.map(|value| value * variance.sqrt()).collect::<Vec<_>>());
        }
        (0..size).for_each(|at| equations.regularize(at, 0.0, RIDGE));
        equations.solve()
    })
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::game::{Rng, Seed};

    #[test]
    fn a_fit_recovers_the_weights_that_made_the_results() {
        let (truth, mut rng) = ([0.5, -2.0, 1.0], Rng::new(Seed(1)));
        let example = |_| {
            let features = vec![1.0, 4.0 * rng.unit() - 2.0, 4.0 * rng.unit() - 2.0];
            let forecast = logistic(&truth, &features);
            Example { features, forecast, score: f64::from(rng.unit() < forecast) }
        };
        let fitted = fit_logistic(&(0..20_000).map(example).collect::<Vec<_>>());
        assert!(fitted.iter().zip(truth).all(|(own, real)| (own - real).abs() < 0.1), "{fitted:?}");
    }
}
