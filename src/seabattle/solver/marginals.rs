//! The posterior probability of a ship on each square.

use std::ops::Index;

use super::cover::CoverProblem;
use crate::game::SquareIndex;

/// A chance for each square. It is 0 where a shot has been fired.
#[derive(Debug, Clone)]
pub(in crate::seabattle) struct Marginals(pub [f64; SquareIndex::LIMIT]);

impl Marginals {
    /// From the weight of the solutions with a ship on each square, and that of all.
    pub(super) fn from_weights(
        problem: &CoverProblem,
        weights: &[f64; SquareIndex::LIMIT],
        total: f64,
    ) -> Self {
        let mut chances = [0.0; SquareIndex::LIMIT];
        for square in problem.unfired {
            chances[square.index()] = (weights[square.index()] / total).min(1.0);
        }
        problem.certain().into_iter().for_each(|square| chances[square.index()] = 1.0);
        Self(chances)
    }
}

impl Index<SquareIndex> for Marginals {
    type Output = f64;

    fn index(&self, square: SquareIndex) -> &f64 {
        &self.0[square.index()]
    }
}
