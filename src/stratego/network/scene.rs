//! What the three networks' features have in common: the board as the mover's side faces it, the
//! census of both armies, and the clocks.

use super::input::{Input, Table, bucket, tables};
use crate::game::{Bitboard, Seat, SquareIndex};
use crate::stratego::board::Board;
use crate::stratego::distance::DistanceTable;
use crate::stratego::piece::PieceState;
use crate::stratego::piece_counts::PieceCounts;
use crate::stratego::rank::{ByRank, Rank};
use crate::stratego::variant::Variant;

pub(super) const RANKS: usize = Rank::COUNT;

/// The values of [`Scene::place`], [`secrecy`], [`range`] and [`rank_or_none`].
pub(super) const PLACES: usize = 50;
pub(super) const SECRECIES: usize = 3;
pub(super) const RANGES: usize = 9;
pub(super) const RANKS_OR_NONE: usize = 11;

tables! {
    /// Whether the army is that of `duel`. Every input has one of these, so they are the biases.
    VARIANT [2],
    /// By side and rank: how many pieces are shown, and how many hidden.
    ARMY [2, RANKS, 3, 4],
    /// By side: the hidden pieces that have not moved, and those that have.
    UNMOVED [2, 10],
    MOVED [2, 6],
    /// The plies until a limit draws the game, and those since the last strike.
    TIME_LEFT [7],
    QUIET [6],
}

/// Shown, hidden but moved, or hidden and never moved.
pub(super) fn secrecy(piece: PieceState) -> usize {
    if piece.shown { 0 } else { 2 - usize::from(piece.moved) }
}

/// A distance, ever more coarsely.
pub(super) fn range(distance: usize) -> usize {
    const RANGES: [u8; 16] = [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8];
    RANGES[distance.min(15)].into()
}

/// Miners, scouts and the others have different work.
pub(super) fn role(rank: Rank) -> usize {
    usize::from(rank == Rank::Miner) + 2 * usize::from(rank == Rank::Scout)
}

/// For a rank that can move.
pub(super) fn rank_or_none(rank: Option<Rank>) -> usize {
    rank.map_or(RANKS_OR_NONE - 1, Rank::index)
}

/// One side's pieces, counted.
pub(super) struct Census {
    pub shown: ByRank<f32>,
    /// For a side whose ranks are not known, the numbers to expect.
    pub hidden: ByRank<f32>,
    pub moved: Bitboard,
    pub unmoved: Bitboard,
}

impl Census {
    /// Of a side whose ranks are all known.
    pub fn exact(board: &Board, seat: Seat) -> Self {
        let (moved, unmoved) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let mut census = Self { shown: [0.0; _], hidden: [0.0; _], moved, unmoved };
        for square in board.side(seat) {
            let (piece, rank) = (board.piece(square), board.own_rank(square).index());
            *(if piece.shown { &mut census.shown[rank] } else { &mut census.hidden[rank] }) += 1.0;
            match secrecy(piece) {
                1 => census.moved |= square.bit(),
                2 => census.unmoved |= square.bit(),
                _ => {}
            }
        }
        census
    }

    /// As the other side sees it, whatever else the board holds.
    pub fn public(board: &Board, seat: Seat) -> Self {
        let (counts, mut shown) = (PieceCounts::public(board, seat), [0.0; RANKS]);
        for square in board.side(seat) - counts.hidden() {
            shown[board.own_rank(square).index()] += 1.0;
        }
        let hidden = counts.expected_unseen().map(|count| count as f32);
        Self { shown, hidden, moved: counts.moved, unmoved: counts.unmoved }
    }

    pub fn count(&self, rank: Rank) -> f32 {
        self.shown[rank.index()] + self.hidden[rank.index()]
    }

    /// How many of its pieces that can move outrank `rank`.
    pub fn above(&self, rank: Rank) -> f32 {
        Rank::all().take(rank.index()).map(|above| self.count(above)).sum()
    }
}

/// A position, seen from one side.
pub(super) struct Scene<'a> {
    pub board: &'a Board,
    pub seat: Seat,
    pub variant: Variant,
    pub distances: &'static DistanceTable,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, seat: Seat) -> Self {
        let variant = board.rules.variant;
        Self { board, seat, variant, distances: DistanceTable::of(variant) }
    }

    pub fn distance(&self, from: SquareIndex, to: SquareIndex) -> usize {
        self.distances.distance(from, to)
    }

    /// How far `other` is before a move and after it.
    #[inline(always)]
    pub fn distances_of(
        &self,
        from: SquareIndex,
        to: SquareIndex,
        other: SquareIndex,
    ) -> [usize; 2] {
        [self.distance(from, other), self.distance(to, other)]
    }

    /// A square's row from the back of `seat`, and its column from the nearer edge.
    #[inline(always)]
    pub fn coordinates(&self, seat: Seat, square: SquareIndex) -> (usize, usize) {
        let (small, index) = (self.variant.is_small(), square.index());
        let (last, row, column) =
            if small { (4, index / 5, index % 5) } else { (9, index / 10, index % 10) };
        (if (seat == Seat::Two) == small { row } else { last - row }, column.min(last - column))
    }

    /// The same as one number.
    #[inline(always)]
    pub fn place(&self, seat: Seat, square: SquareIndex) -> usize {
        let (row, column) = self.coordinates(seat, square);
        5 * row + column
    }

    /// The pieces of `seat` that an enemy need think of. In a large army most are shut in by their
    /// own side, and leaving those out saves most of the work.
    #[inline(always)]
    pub fn exposed(&self, seat: Seat) -> Bitboard {
        let (side, terrain) = (self.board.side(seat), self.board.terrain);
        if side.len() <= 10 { side } else { side & terrain.adjacent(terrain.land - side) }
    }

    /// Where the flag of a side whose ranks are known stands.
    pub fn flag(&self, seat: Seat) -> Option<SquareIndex> {
        let mut fixed = (self.board.side(seat) - self.board.movable(seat)).into_iter();
        fixed.find(|&square| self.board.piece(square).rank == Some(Rank::Flag))
    }

    /// The squares from which a scout could strike `square`.
    pub fn sight(&self, square: SquareIndex, occupied: Bitboard) -> Bitboard {
        self.board.terrain.slides(square, !occupied)
    }

    /// Starts an input with the features that its items share. This side's census is first.
    #[inline(always)]
    pub fn begin(&self, armies: [&Census; 2], input: &mut Input) {
        input.clear();
        input.add(VARIANT, [usize::from(self.variant == Variant::Duel)]);
        for (side, army) in armies.into_iter().enumerate() {
            for rank in Rank::all().filter(|&rank| army.count(rank) > 0.0) {
                let (shown, hidden) = (army.shown[rank.index()], army.hidden[rank.index()]);
                input.add(
                    ARMY,
                    [side, rank.index(), shown as usize, bucket(hidden, [0.1, 1.1, 2.1])],
                );
            }
            input.add(UNMOVED, [side, bucket(army.unmoved.len(), [2, 3, 4, 5, 6, 8, 11, 16, 24])]);
            input.add(MOVED, [side, army.moved.len()]);
        }
        let quiet = self.board.repetition().quiet_plies;
        input.add(TIME_LEFT, [bucket(self.board.plies_left(), [4, 10, 24, 50, 90, 140])]);
        input.add(QUIET, [bucket(quiet, [1, 2, 8, 24, 60])]);
    }
}
