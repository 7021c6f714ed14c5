//! Squares and sets of squares, for boards of up to 128 squares.

use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr, Sub,
};

/// A square's place on a [`Grid`](super::Grid), counted along the rows from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct SquareIndex(u8);

impl SquareIndex {
    /// How many squares a board can have.
    pub const LIMIT: usize = 128;

    pub const fn new(index: usize) -> Self {
        debug_assert!(index < Self::LIMIT);
        Self(index as u8)
    }

    /// The mask lets the compiler drop bounds checks on tables of [`Self::LIMIT`] entries.
    pub const fn index(self) -> usize {
        self.0 as usize % Self::LIMIT
    }

    /// Looked up, because a shift of 128 bits by a variable is slow.
    pub const fn bit(self) -> Bitboard {
        const BITS: &[Bitboard; SquareIndex::LIMIT] = &{
            let (mut bits, mut index) = ([Bitboard::EMPTY; _], 0);
            while index < SquareIndex::LIMIT {
                bits[index] = Bitboard(1 << index);
                index += 1;
            }
            bits
        };
        BITS[self.index()]
    }
}

/// A set of squares. `a - b` is the difference of two sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct Bitboard(pub u128);

impl Bitboard {
    pub const EMPTY: Self = Self(0);

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn contains(self, square: SquareIndex) -> bool {
        self.intersects(square.bit())
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The square with the lowest index.
    pub const fn first(self) -> Option<SquareIndex> {
        if self.is_empty() { None } else { Some(SquareIndex(self.0.trailing_zeros() as u8)) }
    }

    /// The square that has `skipped` others below it.
    #[inline]
    pub fn nth(self, skipped: usize) -> Option<SquareIndex> {
        // A fixed number of steps is faster than a loop whose end is mispredicted.
        const USUAL: usize = 8;
        let mut rest = self.0;
        for step in 0..USUAL {
            rest &= rest.wrapping_sub(u128::from(step < skipped));
        }
        Self(rest).into_iter().nth(skipped.saturating_sub(USUAL))
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl $operator for Bitboard {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        impl $assign for Bitboard {
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    };
}
set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Sub for Bitboard {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Shl<usize> for Bitboard {
    type Output = Self;
    fn shl(self, by: usize) -> Self {
        Self(self.0 << by)
    }
}

impl Shr<usize> for Bitboard {
    type Output = Self;
    fn shr(self, by: usize) -> Self {
        Self(self.0 >> by)
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Debug, Clone)]
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = SquareIndex;

    fn next(&mut self) -> Option<SquareIndex> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl IntoIterator for Bitboard {
    type Item = SquareIndex;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<SquareIndex> for Bitboard {
    fn from_iter<I: IntoIterator<Item = SquareIndex>>(squares: I) -> Self {
        let bits = squares.into_iter().map(SquareIndex::bit);
        bits.fold(Self::EMPTY, BitOr::bitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nth_agrees_with_the_iterator() {
        for squares in [0, 1, 1 << 127, 0b1011 << 62, u128::MAX, u128::MAX / 7].map(Bitboard) {
            for skipped in 0..=SquareIndex::LIMIT {
                assert_eq!(squares.nth(skipped), squares.into_iter().nth(skipped));
            }
        }
    }
}
