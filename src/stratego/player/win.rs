//! The chance of winning: a logistic model over the search's score and the evaluation's terms.

use super::evaluation::Evaluator;
use super::material::{self, Army};
use crate::game::logistic;
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;
use crate::stratego::variant::Variant;
#[cfg(feature = "cli")]
use {
    super::{context::SearchContext, weights::Weights},
    crate::game::Choice,
    crate::stratego::{belief::BeliefModel, moves::Move, view::View},
};

const FEATURES: usize = 20;

// `fogline bench tune-win` prints these.
#[rustfmt::skip]
const SOLO: [f64; 3] = [-0.485, 1.046, 0.693];
#[rustfmt::skip]
const MINI: [f64; FEATURES] = [
    -0.265, 0.251, 0.291, 2.386, -0.309, -0.772, 0.437, 1.921, -2.820, 0.562,
    -0.195, 0.295, 0.070, -1.057, 0.777, 1.771, 0.214, -0.113, -0.235, 0.481,
];
#[rustfmt::skip]
const CLASSIC: [f64; FEATURES] = [
    0.111, -0.146, 7.123, 4.469, -0.127, -0.683, 0.371, -1.190, -1.302, 0.618,
    -1.050, 0.207, -0.595, -0.493, 0.629, 3.192, -0.367, 0.278, -0.103, 0.172,
];
#[rustfmt::skip]
const BARRAGE: [f64; FEATURES] = [
    0.143, 0.072, 0.444, 0.345, -1.516, -0.378, 3.596, 0.228, -1.667, 0.356,
    -0.141, 0.848, -0.525, -0.011, 0.236, 2.711, -0.093, 0.013, -0.029, -0.083,
];
#[rustfmt::skip]
const DUEL: [f64; FEATURES] = [
    -0.009, 0.080, -0.981, 0.830, -1.055, -1.178, 3.183, 1.747, -1.688, 0.648,
    -0.752, 0.516, -0.233, -0.173, 0.108, 2.925, 0.410, -0.510, -0.159, 0.348,
];

/// The inputs for a position whose best move has this score.
fn features(evaluator: &Evaluator, best: RawMove, score: f32) -> [f64; FEATURES] {
    let (context, position) = (evaluator.context, &evaluator.context.position);
    let (board, material) = (context.board, &context.material);
    let (own, enemy) = (&material.own, &material.enemy);
    let movers = |army: &Army| army.sum(|_| 1.0);
    let log_ratio = |one: f32, other: f32| ((one + 0.2) / (other + 0.2)).ln();
    // How surely a side has a piece that none of the other's can beat or trade with.
    let dominance = |army: &Army, other: &Army| {
        let unmatched = |rank: Rank| {
            army.of(rank).min(1.0) * (1.0 - other.sum(|it| f32::from(it <= rank)).min(1.0))
        };
        Rank::all().filter(|rank| rank.is_movable()).map(unmatched).sum::<f32>().min(2.0)
    };
    let unable_to_dig = |army: &Army, other: &Army| {
        (1.0 - army.of(Rank::Miner).min(1.0)) * other.of(Rank::Bomb).min(3.0) / 3.0
    };
    let size = board.rules.variant.army_size() as f32;
    let left = board.occupied().len() as f32 / (2.0 * size);
    let (numbers, lateness) = (log_ratio(movers(own), movers(enemy)), material::lateness(board));
    let flag = context.flag_chance(position, best.to).min(0.999);
    [
        1.0,
        left,
        material.lead,
        material.lead * left,
        material.lead * material.lead.abs(),
        material.lead * lateness,
        numbers,
        numbers * left,
        numbers * lateness,
        (score / 30.0).asinh(),
        (score.min(0.0) / 100.0).asinh(),
        -(1.0 - flag).ln(),
        (evaluator.safety.flag_danger(position) / 30.0).asinh(),
        (evaluator.safety.piece_danger(position) / 3.0).asinh(),
        (evaluator.targeting.score(position) / 30.0).asinh(),
        (own.hidden - enemy.hidden) / size,
        dominance(own, enemy),
        dominance(enemy, own),
        unable_to_dig(own, enemy),
        unable_to_dig(enemy, own),
    ]
    .map(f64::from)
}

/// For the seat on turn, whose best move has this score.
pub(super) fn chance(evaluator: &Evaluator, best: RawMove, score: f32) -> f64 {
    let weights = match evaluator.context.board.rules.variant {
        _ if evaluator.wins(best) => return 1.0,
        Variant::Solo | Variant::Mini => &MINI,
        Variant::Classic => &CLASSIC,
        Variant::Barrage => &BARRAGE,
        Variant::Duel => &DUEL,
    };
    logistic(weights, &features(evaluator, best, score))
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
    let weights = Weights::of(view.rules().variant);
    let context = SearchContext::new(view, BeliefModel::Bayesian, &weights);
    let (evaluator, best) = (Evaluator::new(&context), view.board.terrain.find_move(choice.best)?);
    let score = choice.score? as f32 - context.material.balance;
    (!evaluator.wins(best)).then(|| features(&evaluator, best, score).into())
}
