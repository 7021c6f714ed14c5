//! The order in which a sweep decides squares, and its choices at each.

use std::ops::Range;

use super::puzzle::{Placement, Puzzle};
use super::stock::Stocks;
use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::budget::Unsettled;

/// A way to decide a square: the placement that covers it.
pub(super) struct Way {
    pub ship: Placement,
    pub claim: Bitboard,
    /// Whether it counts toward the plan's `limit`.
    pub limited: bool,
}

/// The order of a sweep, and its choices.
pub(super) struct Plan {
    pub order: Vec<SquareIndex>,
    /// The squares that a ship must cover.
    pub needed: Bitboard,
    /// Ordered by the first step that they cover.
    pub ways: Vec<Way>,
    /// By step: where its ways begin.
    first_way: Vec<usize>,
    /// By step: the squares on which it and later steps depend.
    ahead: Vec<Bitboard>,
    pub limit: u8,
    pub stocks: Stocks,
}

impl Plan {
    /// A plan for the layouts that have at most `limit` ships for which `limited` holds.
    pub fn new(
        puzzle: &Puzzle,
        order: Vec<SquareIndex>,
        ships: impl Iterator<Item = Placement>,
        (limited, limit): (impl Fn(&Placement) -> bool, u8),
    ) -> Result<Self, Unsettled> {
        let mut rank = [u8::MAX; SquareIndex::LIMIT];
        order.iter().enumerate().for_each(|(step, square)| rank[square.index()] = step as u8);
        let first_step = |ship: &Placement| ship.run.squares().map(|at| rank[at.index()]).min();
        let mut ships: Vec<_> = ships.map(|ship| (first_step(&ship), ship)).collect();
        ships.sort_by_key(|&(step, _)| step);
        let begin = |step| ships.partition_point(|&(first, _)| first < Some(step as u8));
        let first_way: Vec<_> = (0..=order.len()).map(begin).collect();
        let mut ahead = vec![Bitboard::EMPTY; order.len() + 1];
        for (step, square) in order.iter().enumerate().rev() {
            let own = ships[first_way[step]..first_way[step + 1]].iter();
            ahead[step] = own.fold(ahead[step + 1] | square.bit(), |all, way| all | way.1.squares);
        }
        let way = |(_, ship): (_, Placement)| Way {
            claim: puzzle.geometry.blocked_by(ship.squares),
            limited: limited(&ship),
            ship,
        };
        let (ways, stocks) = (ships.into_iter().map(way).collect(), Stocks::new(&puzzle.kinds)?);
        Ok(Self { order, needed: puzzle.hits, ways, first_way, ahead, limit, stocks })
    }

    /// The indices of the ways to decide a step.
    pub fn ways_at(&self, step: usize) -> Range<usize> {
        self.first_way[step]..self.first_way[step + 1]
    }

    /// The next step that has something to decide, and the claims that matter there.
    #[inline]
    pub fn advance(&self, step: usize, taken: Bitboard) -> (usize, Bitboard) {
        let skipped = self.order[step + 1..].iter().take_while(|&&at| taken.contains(at)).count();
        let next = step + 1 + skipped;
        (next, taken & self.ahead[next])
    }
}
