//! Weaker shooters: two to play against, and one to measure against.

use super::Marks;
use crate::game::{Bitboard, Rng};
use crate::seabattle::solver::{Chances, Evidence, Placement, Puzzle};

/// The chance at which a casual player sees that a square could continue a ship it has hit.
const NOTICED: f64 = 0.15;

/// Finishes a ship that it has hit, though not by the best square, and otherwise fires anywhere
/// that a ship could be.
pub(super) fn easy(chances: &Chances, wounded: &Chances, rng: &mut Rng) -> Marks {
    std::array::from_fn(|at| {
        let urge = u8::from(chances.0[at] > 0.0) + u8::from(wounded.0[at] > NOTICED);
        f64::from(urge) + rng.unit()
    })
}

/// Finishes a ship well. Otherwise it fires at each square about as often as a ship is there, and
/// follows no pattern.
pub(super) fn medium(chances: &Chances, wounded: &Chances, rng: &mut Rng) -> Marks {
    const FINEST: f64 = 1e-6;
    std::array::from_fn(|at| {
        let whim = if wounded.0[at] > NOTICED { FINEST * NOTICED } else { FINEST + rng.unit() };
        chances.0[at] / whim
    })
}

/// The usual method: how many placements cover each square, with each ship on its own, and those
/// through hits on ships afloat counting for far more.
///
/// It needs no layout to fit, so it is also the rule of thumb after a forced answer.
pub(super) fn density(evidence: &Evidence, rng: &mut Rng) -> Marks {
    const PER_HIT: f64 = 20.0;
    let mut puzzle = Puzzle::unsettled(evidence);
    puzzle.settle_sunk();
    let is_sunk = |ship: &&Placement| !ship.squares.intersects(puzzle.unfired);
    let sunk = puzzle.struck.iter().filter(is_sunk);
    let fresh = sunk.fold(puzzle.hits, |fresh, ship| fresh - ship.squares);
    let unstruck = (0..puzzle.kinds.len()).flat_map(|kind| puzzle.unstruck(kind));
    let mut marks: Marks = std::array::from_fn(|_| rng.unit() / 2.0);
    for ship in unstruck.chain(puzzle.struck.iter().copied()) {
        let ships = puzzle.kinds[usize::from(ship.kind)].count as f64;
        let hits: Bitboard = ship.squares & fresh;
        let weight = hits.into_iter().fold(ships, |weight, _| weight * PER_HIT);
        ship.run.squares().for_each(|square| marks[square.index()] += weight);
    }
    marks
}
