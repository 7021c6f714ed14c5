//! The chance of winning and the score in points, which are one judgement on two scales.

use crate::game::logistic;
use crate::stratego::variant::Variant;
#[cfg(feature = "cli")]
use {
    crate::game::Choice,
    crate::stratego::{moves::Move, view::View},
};

/// The points for odds of e to 1, which is about what a Marshal gives at the start of `classic`.
pub(super) const POINTS: f64 = 100.0;

/// The score of taking the flag.
const WON: f64 = 2_000.0;

// `fogline bench tune-win` prints these.
const SOLO: [f64; 3] = [-0.485, 1.046, 0.693];
const MINI: [f64; 3] = [-0.159, 0.630, 0.088];
const CLASSIC: [f64; 2] = [-0.224, 1.540];
const BARRAGE: [f64; 2] = [-0.152, 0.889];
const DUEL: [f64; 2] = [-0.120, 0.899];

/// To a hundredth.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// The score for a chance of winning by the value network: its log odds.
pub(super) fn score_of(value: f64) -> f64 {
    let value = if value >= 1.0 { return WON } else { value.clamp(1e-3, 1.0 - 1e-3) };
    rounded(POINTS * (value / (1.0 - value)).ln())
}

/// The reverse.
pub(super) fn value_of(score: f64) -> f64 {
    logistic(&[1.0], &[score / POINTS])
}

/// The chance of winning at `level=hard`, by Platt scaling: the network learned from the games of
/// the bare policy, and the best of several noisy means is too high.
pub(super) fn chance(variant: Variant, score: f64) -> f64 {
    let weights: &[f64] = match variant {
        Variant::Solo | Variant::Mini => &MINI,
        Variant::Classic => &CLASSIC,
        Variant::Barrage => &BARRAGE,
        Variant::Duel => &DUEL,
    };
    features(variant, score).map_or(1.0, |features| logistic(weights, &features))
}

/// `None` when the game is won.
fn features(variant: Variant, score: f64) -> Option<Vec<f64>> {
    let log_odds = Some(score / POINTS).filter(|_| score < WON)?;
    // Many games of `mini` are drawn, which flattens the middle of the curve.
    let bend = (variant == Variant::Mini).then(|| log_odds * log_odds.abs());
    Some([1.0, log_odds].into_iter().chain(bend).collect())
}

/// The inputs of `solo`, or `None` when it is decided. Its solver searches within a beam, so what
/// it finds is too low while many pieces are hidden.
fn solo_features(solved: f64, hidden: usize) -> Option<[f64; 3]> {
    let log_odds = (solved / (1.0 - solved)).ln();
    (1e-6..1.0 - 1e-6).contains(&solved).then(|| [1.0, log_odds, hidden as f64 / 10.0])
}

/// From the chance that the solver of `solo` found.
pub(super) fn solo_chance(solved: f64, hidden: usize) -> f64 {
    solo_features(solved, hidden).map_or(solved.round(), |features| logistic(&SOLO, &features))
}

/// The inputs behind the `win` of a choice at `level=hard`, unless the game is decided.
#[cfg(feature = "cli")]
pub(crate) fn features_of(view: &View, choice: &Choice<Move>) -> Option<Vec<f64>> {
    if view.rules().is_solo() {
        return solo_features(choice.score?, view.enemy_counts().hidden().len()).map(Vec::from);
    }
    features(view.rules().variant, choice.score?)
}
