//! The board as the search plays on it: small enough to copy for each move.

use super::duels::{Holder, Own};
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;
use crate::stratego::zobrist;

/// Indices of the two sides.
pub(super) const US: usize = 0;
pub(super) const THEM: usize = 1;

#[derive(Debug, Clone, Copy)]
pub(super) struct Field {
    pub sides: [Bitboard; 2],
    /// The pieces of either side that can, or probably can, move.
    pub movable: Bitboard,
    /// An [`Own`] for our pieces; for theirs, an index into the scene's foes.
    pub kinds: [u8; SquareIndex::LIMIT],
    /// Our pieces whose risk this line has already paid for.
    pub risked: Bitboard,
    /// Each side's last move, and how many times in a row it has gone to and fro.
    pub shuttles: [(RawMove, u8); 2],
    pub hash: u64,
}

impl Field {
    pub fn occupied(&self) -> Bitboard {
        self.sides[US] | self.sides[THEM]
    }

    pub fn kind(&self, square: SquareIndex) -> usize {
        self.kinds[square.index()].into()
    }

    pub fn own(&self, square: SquareIndex) -> Own {
        Own(self.kinds[square.index()])
    }

    fn key(&self, side: usize, square: SquareIndex) -> u64 {
        zobrist::key(self.kind(square) << 1 | side, square)
    }

    fn lift(&mut self, side: usize, square: SquareIndex) {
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

    /// The field after `side` has moved to an empty square.
    pub fn walked(mut self, side: usize, played: RawMove) -> Self {
        let kind = self.kinds[played.from.index()];
        self.lift(side, played.from);
        self.put(side, played.to, if side == US { Own(kind).moved().0 } else { kind }, true);
        let (last, count) = self.shuttles[side];
        let count = if played == last.reversed() { count.saturating_add(1) } else { 1 };
        self.shuttles[side] = (played, count);
        self
    }

    /// The field after `side` has made some move that does not matter here.
    pub fn passed(mut self, side: usize) -> Self {
        self.shuttles[side] = Default::default();
        self
    }

    /// The field after a strike by `side` that leaves `holder` on its square.
    pub fn struck(mut self, side: usize, played: RawMove, holder: Holder) -> Self {
        let own = self.own(if side == US { played.from } else { played.to });
        self.lift(side, played.from);
        self.lift(side ^ 1, played.to);
        match holder {
            Holder::Nobody => {}
            Holder::Own => self.put(US, played.to, own.shown().0, own.rank().is_movable()),
            Holder::Enemy(rank) => self.put(THEM, played.to, rank as u8, rank != Rank::Bomb),
        }
        self.passed(side)
    }
}
