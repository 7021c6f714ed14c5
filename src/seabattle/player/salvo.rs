//! Chooses the squares of a salvo together.

use super::{Hunch, Reading, highest};
use crate::game::{Bitboard, Rng, Search, SquareIndex};
use crate::seabattle::budget::Budget;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::solver::Evidence;

/// A shot with a lower chance than this is taken to miss.
const LIKELY: f64 = 0.3;

/// Picks one square after another, each as if the unlikely ones before it had missed. So a salvo
/// spreads out, where the highest marks of one map would all chase the same placements.
pub(super) fn spread(
    evidence: &Evidence,
    mut hunch: Hunch,
    (mut among, shots): (Bitboard, usize),
    search: &Search,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Vec<SquareIndex> {
    let (mut supposed, mut salvo) = (evidence.clone(), Vec::new());
    while let Some(square) = highest(&hunch.marks, among, evidence.unfired()).next() {
        salvo.push(square);
        among = among - square.bit();
        if salvo.len() == shots {
            break;
        }
        if hunch.chances[square] < LIKELY && !search.interrupted() {
            let mut next = supposed.clone();
            next.add(square, Outcome::Miss);
            if let Some(reading) = Reading::new(&next, search, budget) {
                (hunch, supposed) = (reading.hunch(search, rng), next);
            }
        }
    }
    salvo
}
