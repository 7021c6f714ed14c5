//! Set-wise move generation: all of a side's legal moves as four bitboards, for playouts and perft.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::board::Board;
use super::broadword::{ONES, count, nth_bit, select};
use super::moves::RawMove;
use super::terrain::{DIRECTIONS, LARGE, SMALL, Terrain};
use crate::game::{Bitboard, Rng, SquareIndex};

/// Legal moves that can be counted and picked from without being listed.
pub(super) struct MoveSet<'a> {
    board: &'a Board,
    /// Where the moves end, by direction. No two moves in one direction end on the same square.
    ends: [Bitboard; DIRECTIONS],
    /// The running total of the moves, up to each direction and with it. No army has 256 moves.
    totals: [u8; DIRECTIONS],
}

impl<'a> MoveSet<'a> {
    /// The moves of the side on turn, whose ranks `board` must hold.
    #[inline(always)]
    pub fn new(board: &'a Board) -> Self {
        Self::counted_by(board, count)
    }

    #[inline(always)]
    fn counted_by(board: &'a Board, count: impl Fn(u128) -> u8) -> Self {
        // A copy for each board turns the shifts and masks into constants.
        let mut ends = if board.rules.variant.is_small() {
            pseudo_legal(&SMALL, board)
        } else {
            pseudo_legal(&LARGE, board)
        };
        if board.may_repeat(board.turn()) {
            ends = legal(board, ends);
        }
        let counts = u32::from_le_bytes(from_fn(|direction| count(ends[direction].0)));
        Self { board, ends, totals: counts.wrapping_mul(ONES as u32).to_le_bytes() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.totals[DIRECTIONS - 1].into()
    }

    /// The move at `index`, in the order of direction and then of the square reached.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<RawMove> {
        let (direction, index) = select(self.totals, index.try_into().ok()?);
        let ends = self.ends.get(direction)?.0;
        let (low, high) = (ends as u64, (ends >> 64) as u64);
        let in_low = low.count_ones() as u8;
        let (word, base, index) = select_unpredictable(
            index < in_low,
            (low, 0, index),
            (high, 64, index.wrapping_sub(in_low)),
        );
        Some(ending_on(self.board, SquareIndex::new(base + nth_bit::<6>(word, index)), direction))
    }
}

/// A legal move of the side on turn, each as likely.
#[inline]
pub(super) fn random_move(board: &Board, rng: &mut Rng) -> Option<RawMove> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the one feature that the function is compiled for.
        return unsafe { random_move_with_popcnt(board, rng) };
    }
    let moves = MoveSet::new(board);
    moves.get(rng.below(moves.len()))
}

/// A portable build counts bits in software. This gains 16% in `fogline bench stratego-moves`.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt")]
fn random_move_with_popcnt(board: &Board, rng: &mut Rng) -> Option<RawMove> {
    let moves = MoveSet::counted_by(board, |bits| bits.count_ones() as u8);
    moves.get(rng.below(moves.len()))
}

/// The move in a direction that ends on `to`: that of the nearest piece behind it.
#[inline]
fn ending_on(board: &Board, to: SquareIndex, direction: usize) -> RawMove {
    let mut from = board.terrain.behind(to, direction);
    while !board.side(board.turn()).contains(from) {
        from = board.terrain.behind(from, direction);
    }
    RawMove { from, to }
}

/// The ends of the moves, before the rules against repetition.
#[inline(always)]
fn pseudo_legal(terrain: &Terrain, board: &Board) -> [Bitboard; DIRECTIONS] {
    let (own, movable) = (board.side(board.turn()), board.movable(board.turn()));
    // Not `occupied`, whose vector load would stall on the last move's narrower stores.
    let enemies = board.side(board.turn().other());
    let (scouts, empty, mut heads) = (own & board.scouts(), !(own | enemies), [movable; _]);
    if !scouts.is_empty() {
        for (direction, heads) in heads.iter_mut().enumerate() {
            *heads |= terrain.occluded_fill(scouts, empty, direction);
        }
    }
    for (direction, heads) in heads.iter_mut().enumerate() {
        *heads = terrain.step(*heads, direction) - own;
    }
    heads
}

/// `ends` without the moves that a rule against repetition forbids.
#[cold]
fn legal(board: &Board, ends: [Bitboard; DIRECTIONS]) -> [Bitboard; DIRECTIONS] {
    from_fn(|direction| {
        let rule = |to| board.forbidding_rule(board.turn(), ending_on(board, to, direction));
        ends[direction].into_iter().filter(|&to| rule(to).is_none()).collect()
    })
}
