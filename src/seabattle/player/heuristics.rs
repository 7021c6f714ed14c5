//! Weaker policies: two levels of hunt and target, and plain placement density.

use super::priorities::Priorities;
use crate::game::{Bitboard, Rng};
use crate::seabattle::solver::{CoverProblem, Evidence, Marginals, Placement};

/// The chance of a damaged ship at which a square is targeted.
const TARGET_THRESHOLD: f64 = 0.15;

/// Targets a damaged ship, though not by the best square, and otherwise hunts anywhere that a ship
/// could be.
pub(super) fn easy(chances: &Marginals, damaged: &Marginals, rng: &mut Rng) -> Priorities {
    std::array::from_fn(|at| {
        let rank = u8::from(chances.0[at] > 0.0) + u8::from(damaged.0[at] > TARGET_THRESHOLD);
        f64::from(rank) + rng.unit()
    })
}

/// Targets a damaged ship by the likeliest square. Otherwise it hunts at random, leaning toward
/// likely squares, without parity.
pub(super) fn medium(chances: &Marginals, damaged: &Marginals, rng: &mut Rng) -> Priorities {
    const MIN_NOISE: f64 = 1e-6;
    std::array::from_fn(|at| {
        let noise = if damaged.0[at] > TARGET_THRESHOLD {
            MIN_NOISE * TARGET_THRESHOLD
        } else {
            MIN_NOISE + rng.unit()
        };
        chances.0[at] / noise
    })
}

/// Placement density, the usual method: how many placements cover each square, with each ship on
/// its own, and those through hits on ships afloat counting for far more.
///
/// It needs no layout to fit, so it is also the fallback after a forced answer.
pub(super) fn density(evidence: &Evidence, rng: &mut Rng) -> Priorities {
    const PER_HIT: f64 = 20.0;
    let mut problem = CoverProblem::unpropagated(evidence);
    problem.propagate_sinks();
    let is_sunk = |ship: &&Placement| !ship.squares.intersects(problem.unfired);
    let sunk = problem.covering_hits.iter().filter(is_sunk);
    let fresh = sunk.fold(problem.hits, |fresh, ship| fresh - ship.squares);
    let avoiding_hits = (0..problem.kinds.len()).flat_map(|kind| problem.avoiding_hits(kind));
    let mut priorities: Priorities = std::array::from_fn(|_| rng.unit() / 2.0);
    for ship in avoiding_hits.chain(problem.covering_hits.iter().copied()) {
        let ships = problem.kinds[usize::from(ship.kind)].count as f64;
        let hits: Bitboard = ship.squares & fresh;
        let weight = hits.into_iter().fold(ships, |weight, _| weight * PER_HIT);
        ship.segment.squares().for_each(|square| priorities[square.index()] += weight);
    }
    priorities
}
