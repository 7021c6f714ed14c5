//! Picking one of [`Board::legal_moves`] by its index in that list, without making the list.
//!
//! The moves are counted by groups of eight squares, and then by the squares of one group. A count
//! fits in a byte, since no army has 256 moves.

use super::board::Board;
use super::broadword::{ONES, byte_counts, count, nibble_counts, nth_bit, select};
use super::moves::RawMove;
use super::terrain::{DIRECTIONS, LARGE, SMALL, Terrain};
use crate::game::{Bitboard, Rng, SquareIndex};

/// For each byte, a word with one of its bits in each byte.
const SPREAD: &[u64; 256] = &{
    let (mut words, mut byte) = ([0; 256], 1);
    while byte < 256 {
        words[byte] = words[byte >> 1] << 8 | byte as u64 & 1;
        byte += 1;
    }
    words
};

/// The move that [`Rng::pick`] would take from the list.
#[inline]
pub(super) fn pick(board: &Board, rng: &mut Rng) -> Option<RawMove> {
    if board.may_repeat(board.turn()) {
        return pick_one_by_one(board, rng);
    }
    // A copy for each board turns the shifts and masks into constants.
    if board.rules.variant.is_small() {
        pick_pseudo_legal(&SMALL, board, rng)
    } else {
        pick_pseudo_legal(&LARGE, board, rng)
    }
}

#[cold]
fn pick_one_by_one(board: &Board, rng: &mut Rng) -> Option<RawMove> {
    board.legal_moves().nth(rng.below(board.legal_moves().count()))
}

#[inline(always)]
fn pick_pseudo_legal(terrain: &Terrain, board: &Board, rng: &mut Rng) -> Option<RawMove> {
    let (own, movable) = (board.side(board.turn()), board.movable(board.turn()));
    let (open, empty) = (terrain.land - own, !(own | board.side(board.turn().other())));
    // Those that can step in one direction are the open squares, shifted the opposite way.
    let can_step = |direction| terrain.step(open, direction) & movable;
    let steppers = [can_step(0), can_step(1), can_step(2), can_step(3)];
    let (mut by_group, mut slides) = (count_by_byte(steppers), [0; SquareIndex::LIMIT]);
    for from in movable & board.scouts() & terrain.adjacent(terrain.land & empty) {
        let long = count((terrain.slides(from, empty) - own - terrain.neighbours(from)).0);
        slides[from.index()] = long;
        by_group += u128::from(long) << (from.index() & !7);
    }

    let totals = by_group.wrapping_mul(u128::MAX / 255).to_le_bytes();
    let (group, index) = select(totals, rng.below(totals[15].into()) as u8);
    let steps = |pieces: &Bitboard| SPREAD[usize::from(pieces.0.to_le_bytes()[group % 16])];
    let by_square = u64::from_le_bytes(*slides.as_chunks().0.get(group)?)
        + steppers.iter().map(steps).sum::<u64>();
    let (square, index) = select(by_square.wrapping_mul(ONES).to_le_bytes(), index);

    let from = SquareIndex::new(8 * group + square);
    if slides[from.index()] > 0 {
        let to = (terrain.slides(from, empty) - own).into_iter().nth(index.into())?;
        return Some(RawMove { from, to });
    }
    // A piece's steps all lie within one word, which starts a row below it.
    let below = from.index().saturating_sub(terrain.grid.columns());
    let steps = ((terrain.neighbours(from) - own) >> below).0 as u64;
    Some(RawMove { from, to: SquareIndex::new(below + nth_bit::<3>(steps, index)) })
}

/// The population count of each byte, summed over four bitboards (SWAR).
#[inline(always)]
fn count_by_byte(boards: [Bitboard; DIRECTIONS]) -> u128 {
    let half = |shift: u32| {
        let nibbles = |board: Bitboard| nibble_counts((board.0 >> shift) as u64);
        // No nibble overflows: that would take four pieces side by side with four steps each.
        let sum = nibbles(boards[0]) + nibbles(boards[1]) + nibbles(boards[2]) + nibbles(boards[3]);
        u128::from(byte_counts(sum)) << shift
    };
    half(0) | half(64)
}
