//! Chooses the squares of a salvo together.

use super::analysis::{Analysis, Ranking};
use super::priorities::by_priority;
use crate::game::{Bitboard, Rng, Search, SquareIndex};
use crate::seabattle::budget::Budget;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::solver::Evidence;

/// A shot with a lower chance than this is taken to miss.
const MISS_THRESHOLD: f64 = 0.3;

/// Picks greedily, each square conditioned on a miss at the unlikely ones before it. So a salvo
/// spreads out, where the top squares of one ranking would all cover the same placements.
///
/// It gives all squares but the last, and the ranking for that one.
pub(super) fn spread(
    evidence: &Evidence,
    mut ranking: Ranking,
    (mut among, shots): (Bitboard, usize),
    search: &Search,
    budget: &mut Budget,
    rng: &mut Rng,
) -> (Vec<SquareIndex>, Ranking) {
    let (mut hypothetical, mut salvo) = (evidence.clone(), Vec::new());
    while salvo.len() + 1 < shots
        && let Some(square) = by_priority(&ranking.priorities, among, evidence.unfired()).next()
    {
        salvo.push(square);
        among = among - square.bit();
        if ranking.chances[square] < MISS_THRESHOLD && !search.interrupted() {
            let mut next = hypothetical.clone();
            next.add(square, Outcome::Miss);
            if let Some(analysis) = Analysis::new(&next, search, budget) {
                (ranking, hypothetical) = (analysis.ranking(search, rng), next);
            }
        }
    }
    (salvo, ranking)
}
