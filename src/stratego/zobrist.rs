//! Zobrist keys, computed rather than looked up.

use crate::game::SquareIndex;

/// The key of `piece`, a number below 256, on `square`: a multiply-xorshift mix.
#[inline]
pub(super) const fn key(piece: usize, square: SquareIndex) -> u64 {
    let mixed = ((piece << 8 | square.index()) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}
