//! Set-wise move generation: all of a side's legal moves as four bitboards, for playouts and perft.

use std::array::from_fn;

use super::board::Board;
use super::moves::RawMove;
use super::terrain::{DIRECTIONS, LARGE, SMALL, Terrain};
use crate::game::{Bitboard, SquareIndex};

/// Legal moves that can be counted and picked from without a branch to mispredict.
pub(super) struct MoveSet<'a> {
    board: &'a Board,
    /// Where the moves end, by direction. No two moves in one direction end on the same square.
    ends: [Bitboard; DIRECTIONS],
    /// The running total of the moves, up to each direction and with it.
    totals: [usize; DIRECTIONS],
}

impl<'a> MoveSet<'a> {
    /// The moves of the side on turn, whose ranks `board` must hold.
    #[inline]
    pub fn new(board: &'a Board) -> Self {
        // A copy for each board turns the shifts and masks into constants.
        let mut ends = if board.rules.variant.is_small() {
            pseudo_legal(&SMALL, board)
        } else {
            pseudo_legal(&LARGE, board)
        };
        if board.may_repeat(board.turn()) {
            ends = legal(board, ends);
        }
        let mut total = 0;
        let totals = from_fn(|direction| {
            total += ends[direction].len();
            total
        });
        Self { board, ends, totals }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.totals[DIRECTIONS - 1]
    }

    /// The move at `index`, in the order of direction and then of the square reached.
    #[inline]
    pub fn get(&self, index: usize) -> Option<RawMove> {
        let [first, second, third, _] = self.totals;
        let direction = [first, second, third].iter().filter(|&&total| total <= index).count();
        let to = self.ends[direction].nth(index - [0, first, second, third][direction])?;
        Some(ending_on(self.board, to, direction))
    }
}

/// The move in a direction that ends on `to`: that of the nearest piece behind it.
#[inline]
fn ending_on(board: &Board, to: SquareIndex, direction: usize) -> RawMove {
    RawMove { from: board.terrain.first_blocker(to, direction ^ 1, board.occupied()), to }
}

/// The ends of the moves, before the rules against repetition.
#[inline(always)]
fn pseudo_legal(terrain: &Terrain, board: &Board) -> [Bitboard; DIRECTIONS] {
    let (own, movable, empty) =
        (board.side(board.turn()), board.movable(board.turn()), !board.occupied());
    let (scouts, mut ends) = (own & board.scouts(), [Bitboard::EMPTY; _]);
    for (direction, ends) in ends.iter_mut().enumerate() {
        *ends = terrain.step(movable | terrain.occluded_fill(scouts, empty, direction), direction)
            - own;
    }
    ends
}

/// `ends` without the moves that a rule against repetition forbids.
#[cold]
fn legal(board: &Board, ends: [Bitboard; DIRECTIONS]) -> [Bitboard; DIRECTIONS] {
    from_fn(|direction| {
        let rule = |to| board.forbidding_rule(board.turn(), ending_on(board, to, direction));
        ends[direction].into_iter().filter(|&to| rule(to).is_none()).collect()
    })
}
