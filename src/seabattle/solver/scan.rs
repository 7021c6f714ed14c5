//! The order in which the transfer-matrix method decides squares, and its transitions at each.

use std::ops::Range;

use super::cover::{CoverProblem, Placement};
use super::multiset::Multisets;
use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::budget::Exhausted;

/// One choice for a square: a placement that covers it.
pub(super) struct Transition {
    pub ship: Placement,
    pub blocked: Bitboard,
    /// Whether it counts toward the scan's `limit`.
    pub limited: bool,
}

/// The steps of a pass, one for each square of `order`.
pub(super) struct Scan {
    pub order: Vec<SquareIndex>,
    /// The squares that a ship must cover.
    pub needed: Bitboard,
    /// Ordered by the first step that they cover.
    pub transitions: Vec<Transition>,
    /// By step: where its transitions begin.
    first_transition: Vec<usize>,
    /// By step: the squares on which it and later steps depend.
    ahead: Vec<Bitboard>,
    pub limit: u8,
    pub multisets: Multisets,
}

impl Scan {
    /// A scan of the layouts that have at most `limit` ships for which `limited` holds.
    pub fn new(
        problem: &CoverProblem,
        order: Vec<SquareIndex>,
        ships: impl Iterator<Item = Placement>,
        (limited, limit): (impl Fn(&Placement) -> bool, u8),
    ) -> Result<Self, Exhausted> {
        let mut rank = [u8::MAX; SquareIndex::LIMIT];
        order.iter().enumerate().for_each(|(step, square)| rank[square.index()] = step as u8);
        let first_step = |ship: &Placement| ship.segment.squares().map(|at| rank[at.index()]).min();
        let mut ships: Vec<_> = ships.map(|ship| (first_step(&ship), ship)).collect();
        ships.sort_by_key(|&(step, _)| step);
        let begin = |step| ships.partition_point(|&(first, _)| first < Some(step as u8));
        let first_transition: Vec<_> = (0..=order.len()).map(begin).collect();
        let mut ahead = vec![Bitboard::EMPTY; order.len() + 1];
        for (step, square) in order.iter().enumerate().rev() {
            let own = ships[first_transition[step]..first_transition[step + 1]].iter();
            let later = ahead[step + 1] | square.bit();
            ahead[step] = own.fold(later, |all, (_, ship)| all | ship.squares);
        }
        let transition = |(_, ship): (_, Placement)| Transition {
            blocked: problem.geometry.blocked_by(ship.squares),
            limited: limited(&ship),
            ship,
        };
        let transitions = ships.into_iter().map(transition).collect();
        let (needed, multisets) = (problem.hits, Multisets::new(&problem.kinds)?);
        Ok(Self { order, needed, transitions, first_transition, ahead, limit, multisets })
    }

    /// The indices of the transitions of a step.
    pub fn transitions_at(&self, step: usize) -> Range<usize> {
        self.first_transition[step]..self.first_transition[step + 1]
    }

    /// The next step that has something to decide, and the profile there.
    #[inline]
    pub fn advance(&self, step: usize, taken: Bitboard) -> (usize, Bitboard) {
        let skipped = self.order[step + 1..].iter().take_while(|&&at| taken.contains(at)).count();
        let next = step + 1 + skipped;
        (next, taken & self.ahead[next])
    }
}
