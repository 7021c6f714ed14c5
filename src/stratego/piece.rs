//! What is known of one piece.

use serde::{Deserialize, Serialize};

use super::rank::Rank;
use crate::game::{Seat, Square, SquareIndex};

/// A piece on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub seat: Seat,
    /// Where it stands.
    pub square: Square,
    /// Where it stood at ply 0, which tells it from every other piece.
    pub home: Square,
    /// Its rank. `None` only in a [`View`](super::View), for an enemy that has not shown it.
    pub rank: Option<Rank>,
    /// Whether it has moved.
    pub moved: bool,
    /// Whether a strike or a slide has shown its rank to both sides.
    pub shown: bool,
}

impl Piece {
    /// A piece for a [`Diagram`](super::Diagram). It has neither moved nor been shown.
    pub const fn new(seat: Seat, square: Square, rank: Option<Rank>) -> Self {
        Self { seat, square, home: square, rank, moved: false, shown: false }
    }
}

/// A [`Piece`] as the board's mailbox holds it, in one word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[repr(align(4))]
pub(super) struct PieceState {
    pub home: SquareIndex,
    pub rank: Option<Rank>,
    pub moved: bool,
    pub shown: bool,
}

impl PieceState {
    pub fn showing(self, rank: Rank) -> Self {
        Self { rank: Some(rank), shown: true, ..self }
    }

    /// Its rank, if both sides know it.
    pub fn shown_rank(self) -> Option<Rank> {
        self.rank.filter(|_| self.shown)
    }

    /// Whether it is known to be a scout.
    pub fn is_scout(self) -> bool {
        matches!(self.rank, Some(Rank::Scout))
    }

    /// Whether it is known to be neither a bomb nor the flag.
    pub fn is_movable(self) -> bool {
        self.rank.map_or(self.moved, Rank::is_movable)
    }
}
