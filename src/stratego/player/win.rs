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
const SOLO: [f64; 3] = [0.0; 3];
#[rustfmt::skip]
const MINI: [f64; FEATURES] = [0.0; FEATURES];
#[rustfmt::skip]
const CLASSIC: [f64; FEATURES] = [0.0; FEATURES];
#[rustfmt::skip]
const BARRAGE: [f64; FEATURES] = [0.0; FEATURES];
#[rustfmt::skip]
const DUEL: [f64; FEATURES] = [0.0; FEATURES];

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
