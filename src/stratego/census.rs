//! What is left of the enemy's army, and whether all that was seen can be true.

use super::board::{Board, Piece};
use super::rank::{ByRank, Rank};
use super::rules::{Corps, Variant, colour};
use crate::game::{Bitboard, Seat, SquareIndex};

/// A count of one side's pieces by what is known of them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Census {
    variant: Variant,
    seat: Seat,
    /// The ranks that were seen, on the board or off it.
    seen: ByRank<u8>,
    /// The pieces of unknown rank that have moved, and those that have not.
    pub moved: Bitboard,
    pub unmoved: Bitboard,
}

/// Why no legal setup fits a census.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Misfit {
    NotInArmy(Rank),
    TooMany(&'static Corps),
    TooManyMoved,
    NoPlaceForFlag,
}

impl Census {
    pub fn of(board: &Board, seat: Seat) -> Self {
        let (variant, seen) = (board.rules.variant, *board.lost(seat));
        let (moved, unmoved) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let mut census = Self { variant, seat, seen, moved, unmoved };
        for square in board.side(seat) {
            match board.piece(square) {
                Piece { rank: Some(rank), .. } => census.seen[rank.index()] += 1,
                Piece { moved: true, .. } => census.moved |= square.bit(),
                Piece { moved: false, .. } => census.unmoved |= square.bit(),
            }
        }
        census
    }

    /// The census once the unknown piece on `square` has shown its rank.
    pub fn with_rank(mut self, square: SquareIndex, rank: Rank) -> Self {
        self.seen[rank.index()] += 1;
        self.moved = self.moved - square.bit();
        self.unmoved = self.unmoved - square.bit();
        self
    }

    /// The census once the unknown piece on `square` has moved.
    pub fn with_move(mut self, square: SquareIndex) -> Self {
        self.moved |= square.bit();
        self.unmoved = self.unmoved - square.bit();
        self
    }

    fn seen_of(&self, corps: &Corps) -> u8 {
        corps.ranks().map(|rank| self.seen[rank.index()]).sum()
    }

    /// How many pieces of a corps have not been seen.
    pub fn unseen(&self, corps: &Corps) -> u8 {
        corps.count.saturating_sub(self.seen_of(corps))
    }

    /// How many pieces of each rank are expected among those not seen.
    pub fn pool(&self) -> ByRank<f64> {
        self.variant.spread(|corps| self.unseen(corps))
    }

    /// How many of the unmoved pieces of unknown rank could move. Negative when too many have.
    pub fn sleepers(&self) -> isize {
        let mobile = self.variant.army().iter().filter(|corps| corps.ranks.start().moves());
        mobile.map(|corps| isize::from(self.unseen(corps))).sum::<isize>()
            - self.moved.len() as isize
    }

    /// `None` exactly when some legal setup fits.
    ///
    /// The flag's squares lie within the bombs', and those within everyone's, so counting is
    /// enough to tell whether the unseen ranks can be matched to the unknown pieces.
    pub fn misfit(&self) -> Option<Misfit> {
        let army = self.variant.army();
        let is_stray = |rank: &Rank| !army.iter().any(|corps| corps.ranks.contains(rank));
        let flag_is_hidden = self.seen[Rank::Flag.index()] == 0;
        if let Some(rank) = Rank::all().filter(|rank| self.seen[rank.index()] > 0).find(is_stray) {
            Some(Misfit::NotInArmy(rank))
        } else if let Some(corps) = army.iter().find(|corps| self.seen_of(corps) > corps.count) {
            Some(Misfit::TooMany(corps))
        } else if self.sleepers() < 0 {
            Some(Misfit::TooManyMoved)
        } else if flag_is_hidden && !self.unmoved.intersects(self.variant.flag_zone(self.seat)) {
            Some(Misfit::NoPlaceForFlag)
        } else {
            None
        }
    }

    pub fn explain(&self, misfit: Misfit) -> String {
        let (side, variant) = (colour(self.seat), self.variant);
        match misfit {
            Misfit::NotInArmy(rank) => format!("a {variant} army has no {}", rank.legend()),
            Misfit::TooMany(corps) => {
                format!(
                    "{side} has {} of rank {}, and this would be one more",
                    corps.count,
                    corps.legend()
                )
            }
            Misfit::TooManyMoved => {
                format!("that would leave {side} too few unmoved pieces for its bombs and its flag")
            }
            Misfit::NoPlaceForFlag => format!("that would leave {side}'s flag no place to be"),
        }
    }
}
