//! A piece's walk on the board as it stands, by a flood fill from its goals.

use crate::game::{Bitboard, SquareIndex};
use crate::stratego::board::Board;

/// The way to the nearest of some squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    /// `None` if there is no way.
    pub steps: Option<u8>,
    /// The squares that are nearer to a goal than the piece is, and those that are no farther.
    nearer: Bitboard,
    level: Bitboard,
}

impl Walk {
    /// Over empty squares.
    #[inline(always)]
    pub fn new(board: &Board, from: SquareIndex, goals: Bitboard) -> Self {
        let open = (board.terrain.land - board.occupied()) | from.bit();
        let (mut nearer, mut steps) = (goals, 1);
        loop {
            let level = nearer | (board.terrain.adjacent(nearer) & open);
            if level.contains(from) {
                return Self { steps: Some(steps), nearer, level };
            } else if level == nearer {
                return Self::default();
            }
            (nearer, steps) = (level, steps + 1);
        }
    }

    /// 2 if a move to `square` shortens it, 1 if it stays as long, and otherwise 0.
    #[inline(always)]
    pub fn progress(&self, square: SquareIndex) -> usize {
        usize::from(self.nearer.contains(square)) + usize::from(self.level.contains(square))
    }
}
