//! Counting the enemy's pieces: which ranks are left, and whether all that was seen can be true.

use super::board::Board;
use super::casualty::Casualty;
use super::piece::PieceState;
use super::rank::{ByRank, Rank};
use super::variant::{RankGroup, Variant, colour};
use crate::game::{Bitboard, Seat, SquareIndex};

/// One side's pieces, counted by what is known of them.
#[derive(Debug, Clone, Copy)]
pub(super) struct PieceCounts {
    variant: Variant,
    seat: Seat,
    pub flag_zone: Bitboard,
    /// The ranks that were seen, on the board or off it.
    seen: ByRank<u8>,
    /// The pieces of unknown rank that have moved, and those that have not.
    pub moved: Bitboard,
    pub unmoved: Bitboard,
    /// How many of unknown rank had been captured when the game started from a position.
    pub lost: u8,
}

/// Why no legal setup fits the counts.
#[derive(Debug, Clone, Copy)]
pub(super) enum Inconsistency {
    NotInArmy(Rank),
    TooMany(RankGroup),
    TooManyMoved,
    NoPlaceForFlag,
}

impl PieceCounts {
    /// By the ranks that the board holds.
    pub fn of(board: &Board, seat: Seat) -> Self {
        Self::by(board, seat, |piece| piece.rank)
    }

    /// By those that both sides have seen.
    pub fn public(board: &Board, seat: Seat) -> Self {
        Self::by(board, seat, PieceState::shown_rank)
    }

    fn by(board: &Board, seat: Seat, rank: impl Fn(PieceState) -> Option<Rank>) -> Self {
        let (variant, seen) = (board.rules.variant, *board.captured_counts(seat));
        let (moved, unmoved) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let flag_zone = board.rules.flag_zone(seat);
        let mut counts = Self { variant, seat, flag_zone, seen, moved, unmoved, lost: 0 };
        for (_, casualty) in board.early_casualties().filter(|&(side, _)| side == seat) {
            match casualty {
                Casualty::Rank(_) => {}
                Casualty::Group(group) => counts.seen[group.first.index()] += 1,
                Casualty::Unknown => counts.lost += 1,
            }
        }
        for square in board.side(seat) {
            let piece = board.piece(square);
            match rank(piece) {
                Some(rank) => counts.seen[rank.index()] += 1,
                None if piece.moved => counts.moved |= square.bit(),
                None => counts.unmoved |= square.bit(),
            }
        }
        counts
    }

    /// The counts once the unknown piece on `square` has shown its rank.
    pub fn with_rank(mut self, square: SquareIndex, rank: Rank) -> Self {
        self.seen[rank.index()] += 1;
        self.moved = self.moved - square.bit();
        self.unmoved = self.unmoved - square.bit();
        self
    }

    /// The counts once the unknown piece on `square` has moved.
    pub fn with_move(mut self, square: SquareIndex) -> Self {
        self.moved |= square.bit();
        self.unmoved = self.unmoved - square.bit();
        self
    }

    /// The pieces of unknown rank.
    pub fn hidden(&self) -> Bitboard {
        self.moved | self.unmoved
    }

    fn seen_of(&self, group: &RankGroup) -> u8 {
        group.ranks().map(|rank| self.seen[rank.index()]).sum()
    }

    /// How many pieces of a group have not been seen.
    pub fn unseen(&self, group: &RankGroup) -> u8 {
        group.count.saturating_sub(self.seen_of(group))
    }

    /// How many pieces of each rank are expected among those not seen.
    pub fn expected_unseen(&self) -> ByRank<f64> {
        self.variant.per_rank(|group| self.unseen(group))
    }

    /// How many of the unmoved or lost pieces of unknown rank could move. Negative when too many have.
    pub fn movable_unmoved(&self) -> isize {
        let movable = self.variant.army().iter().filter(|group| group.first.is_movable());
        movable.map(|group| isize::from(self.unseen(group))).sum::<isize>()
            - self.moved.len() as isize
    }

    /// `None` exactly when some legal setup fits.
    ///
    /// The flag's squares lie within the bombs', and those within everyone's, so Hall's condition
    /// for matching the unseen ranks to the unknown pieces comes down to counting.
    pub fn inconsistency(&self) -> Option<Inconsistency> {
        let army = self.variant.army();
        let is_stray = |&rank: &Rank| !army.iter().any(|group| group.contains(rank));
        let flag_is_hidden = self.seen[Rank::Flag.index()] == 0;
        if let Some(rank) = Rank::all().filter(|rank| self.seen[rank.index()] > 0).find(is_stray) {
            Some(Inconsistency::NotInArmy(rank))
        } else if let Some(&group) = army.iter().find(|group| self.seen_of(group) > group.count) {
            Some(Inconsistency::TooMany(group))
        } else if self.movable_unmoved() < 0 {
            Some(Inconsistency::TooManyMoved)
        } else if flag_is_hidden && !self.unmoved.intersects(self.flag_zone) {
            Some(Inconsistency::NoPlaceForFlag)
        } else {
            None
        }
    }

    pub fn explain(&self, inconsistency: Inconsistency) -> String {
        let (side, variant) = (colour(self.seat), self.variant);
        match inconsistency {
            Inconsistency::NotInArmy(rank) => {
                format!("a {variant} army has no {}", rank.long_label())
            }
            Inconsistency::TooMany(group) => format!(
                "{side} has {} of rank {}, and this would be one more",
                group.count,
                group.long_label()
            ),
            Inconsistency::TooManyMoved => {
                format!("that would leave {side} too few unmoved pieces for its bombs and its flag")
            }
            Inconsistency::NoPlaceForFlag => {
                format!("that would leave {side}'s flag no place to be")
            }
        }
    }
}
