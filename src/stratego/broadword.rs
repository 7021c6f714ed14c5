//! Broadword rank and select: counts kept in the bytes of a word, and searched without branches.

/// 1 in every byte. Multiplying by it turns counts into running totals.
pub(super) const ONES: u64 = u64::MAX / 255;

/// The population count of each nibble (SWAR).
#[inline(always)]
pub(super) fn nibble_counts(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & (ONES * 0x55));
    (pairs & (ONES * 0x33)) + (pairs >> 2 & (ONES * 0x33))
}

/// The sum of the two nibbles of each byte.
#[inline(always)]
pub(super) fn byte_counts(nibbles: u64) -> u64 {
    (nibbles & (ONES * 0x0f)) + (nibbles >> 4 & (ONES * 0x0f))
}

/// The population count. A portable build has no instruction for it, and unlike `count_ones` this
/// shares the last steps between the two halves.
#[inline(always)]
pub(super) fn count(bits: u128) -> u8 {
    let nibbles = nibble_counts(bits as u64) + nibble_counts((bits >> 64) as u64);
    (byte_counts(nibbles).wrapping_mul(ONES) >> 56) as u8
}

/// Which of some running `totals` passes `index`, and what is left of it there.
#[inline(always)]
pub(super) fn select<const N: usize>(totals: [u8; N], index: u8) -> (usize, u8) {
    let passed: u8 = totals.iter().map(|&total| u8::from(total <= index)).sum();
    let before = totals[usize::from(passed).wrapping_sub(1) % N] * u8::from(passed > 0);
    (passed.into(), index - before)
}

/// The place of the set bit that has `skipped` others below it. Up to `USUAL` are skipped in a
/// fixed number of steps, which is faster than a loop whose end is mispredicted.
#[inline(always)]
pub(super) fn nth_bit<const USUAL: u8>(mut bits: u64, skipped: u8) -> usize {
    for step in 0..USUAL {
        bits &= bits.wrapping_sub(u64::from(step < skipped));
    }
    for _ in USUAL..skipped {
        bits &= bits.wrapping_sub(1);
    }
    bits.trailing_zeros() as usize
}
