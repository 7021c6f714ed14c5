//! The position as the search plays on it, by copy-make.

use super::combat::{OwnPiece, Survivor};
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;
use crate::stratego::zobrist;

/// Indices of the two sides.
pub(super) const US: usize = 0;
pub(super) const THEM: usize = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchMove {
    /// Stands for any move far from the fighting.
    Null,
    Quiet(RawMove),
    /// A strike, and the branch of it that is searched further.
    Strike(RawMove, Survivor),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SearchPosition {
    pub sides: [Bitboard; 2],
    /// The pieces of either side that can, or probably can, move.
    pub movable: Bitboard,
    /// An [`OwnPiece`] for our pieces; for theirs, an index into the context's enemies.
    pub kinds: [u8; SquareIndex::LIMIT],
    /// Our pieces whose risk this line has already paid for.
    pub risk_counted: Bitboard,
    /// Each side's last move, and how many times in a row it has gone to and fro.
    pub shuttles: [(RawMove, u8); 2],
    /// The Zobrist hash of the changes since the root.
    pub hash: u64,
}

impl SearchPosition {
    pub fn occupied(&self) -> Bitboard {
        self.sides[US] | self.sides[THEM]
    }

    pub fn kind(&self, square: SquareIndex) -> usize {
        self.kinds[square.index()].into()
    }

    pub fn own(&self, square: SquareIndex) -> OwnPiece {
        OwnPiece(self.kinds[square.index()])
    }

    fn key(&self, side: usize, square: SquareIndex) -> u64 {
        zobrist::key(self.kind(square) << 1 | side, square)
    }

    fn remove(&mut self, side: usize, square: SquareIndex) {
        self.hash ^= self.key(side, square);
        self.sides[side] ^= square.bit();
        self.movable = self.movable - square.bit();
    }

    fn put(&mut self, side: usize, square: SquareIndex, kind: u8, movable: bool) {
        self.kinds[square.index()] = kind;
        self.hash ^= self.key(side, square);
        self.sides[side] |= square.bit();
        self.movable |= Bitboard(u128::from(movable) << square.index());
    }

    pub fn after(&self, side: usize, kind: SearchMove) -> Self {
        match kind {
            SearchMove::Null => self.after_null(side),
            SearchMove::Quiet(played) => self.after_quiet(side, played),
            SearchMove::Strike(played, survivor) => self.after_strike(side, played, survivor),
        }
    }

    /// The position after `side` has moved to an empty square.
    pub fn after_quiet(mut self, side: usize, played: RawMove) -> Self {
        let kind = self.kinds[played.from.index()];
        self.remove(side, played.from);
        self.put(side, played.to, if side == US { OwnPiece(kind).moved().0 } else { kind }, true);
        let (last, count) = self.shuttles[side];
        let count = if played == last.reversed() { count.saturating_add(1) } else { 1 };
        self.shuttles[side] = (played, count);
        self
    }

    /// The position after a null move by `side`.
    fn after_null(mut self, side: usize) -> Self {
        self.shuttles[side] = Default::default();
        self
    }

    /// The position after a strike by `side` that leaves `survivor` on its square.
    pub fn after_strike(mut self, side: usize, played: RawMove, survivor: Survivor) -> Self {
        let own = self.own(if side == US { played.from } else { played.to });
        self.remove(side, played.from);
        self.remove(side ^ 1, played.to);
        match survivor {
            Survivor::Nobody => {}
            Survivor::Own => self.put(US, played.to, own.shown().0, own.rank().is_movable()),
            Survivor::Enemy(rank) => self.put(THEM, played.to, rank as u8, rank != Rank::Bomb),
        }
        self.after_null(side)
    }
}
