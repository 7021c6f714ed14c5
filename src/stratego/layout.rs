//! One side's setup: checking and dealing it.

use super::rank::{ByRank, Rank};
use super::variant::{Variant, colour};
use crate::game::{
    Bitboard, Code, Error, Keyword, Numbering, Result, Rng, Seat, Square, SquareIndex,
};

/// A whole army on its setup rows.
///
/// Its text lists the rows as the board prints them, with `/` between rows and `.` for an empty
/// square. So RED's starts with its front row, and BLUE's with its back row. Reading it checks the
/// shape and the army. What depends on the seat is checked when a game is made of it: that there is
/// a first move, and on 5x5 that the flag is on the back row.
///
/// ```
/// use fogline::Seat;
/// use fogline::stratego::{Layout, Position, Rank, Variant};
///
/// let red: Layout = "4B8S6/B1F5B".parse()?;
/// assert!(red.pieces(Seat::One).any(|piece| piece == ("E3".parse().unwrap(), Rank::Flag)));
/// assert!(Position::new(Variant::Mini, [red, red.flipped()]).is_ok());
///
/// let error = "4B8S6/B1F59".parse::<Layout>().unwrap_err();
/// assert_eq!(error.message(), "a mini army has no 9 (Scout)");
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout {
    /// Never `solo`, whose layouts are those of `mini`.
    variant: Variant,
    /// In printed order. Those beyond the variant's zone are empty.
    cells: [Option<Rank>; Self::MOST_CELLS],
}

fn refuse(message: impl Into<String>) -> Error {
    Code::BadLayout.because(message)
}

impl Layout {
    const MOST_CELLS: usize = 40;

    /// The layout with these pieces, which must be a legal setup for `seat`.
    pub fn new(
        variant: Variant,
        seat: Seat,
        pieces: impl IntoIterator<Item = (Square, Rank)>,
    ) -> Result<Self> {
        let mut layout = Self::empty(variant);
        for (square, rank) in pieces {
            if layout.cells[layout.cell(seat, square)?].replace(rank).is_some() {
                return Err(refuse(format!("{square} has two pieces")));
            }
        }
        layout.check(variant, seat).map(|()| layout)
    }

    /// A setup for `seat`, of which each legal one is as likely. What a stream deals never changes.
    pub fn random(variant: Variant, seat: Seat, rng: &mut Rng) -> Self {
        loop {
            let mut ranks = Vec::with_capacity(Self::MOST_CELLS);
            for group in variant.army() {
                let choice = &Rank::ALL[group.first.index()..=group.last.index()];
                ranks.extend((0..group.count).map(|_| choice[rng.below(choice.len())]));
            }
            let mut squares: Vec<SquareIndex> = variant.zone(seat).into_iter().collect();
            rng.shuffle(&mut squares);
            if let Ok(layout) = Self::from_placed(variant, seat, squares.into_iter().zip(ranks)) {
                return layout;
            }
        }
    }

    /// Its pieces when `seat` sets it up, in printed order.
    pub fn pieces(&self, seat: Seat) -> impl Iterator<Item = (Square, Rank)> + use<> {
        let terrain = self.variant.terrain();
        self.placed(seat).map(|(square, rank)| (terrain.named(square), rank))
    }

    /// Its rows as they are printed, with `None` for an empty square.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Option<Rank>]> {
        self.cells.chunks(self.variant.side()).take(self.variant.setup_rows())
    }

    /// Its rows in the opposite order: the same setup for the other seat.
    #[must_use]
    pub fn flipped(&self) -> Self {
        let mut flipped = *self;
        let targets = flipped.cells.chunks_mut(self.variant.side());
        targets.zip(self.rows().rev()).for_each(|(target, row)| target.copy_from_slice(row));
        flipped
    }

    /// The layout with whatever stands on two squares of `seat` exchanged.
    pub fn swapped(&self, seat: Seat, one: Square, other: Square) -> Result<Self> {
        let mut swapped = *self;
        swapped.cells.swap(self.cell(seat, one)?, self.cell(seat, other)?);
        Ok(swapped)
    }

    fn empty(variant: Variant) -> Self {
        let variant = if variant == Variant::Solo { Variant::Mini } else { variant };
        Self { variant, cells: [None; _] }
    }

    fn cell(&self, seat: Seat, square: Square) -> Result<usize> {
        let cell = self.variant.setup_zone(seat).position(|own| own == square);
        cell.ok_or_else(|| refuse(format!("{square} is not on {}'s setup rows", colour(seat))))
    }

    /// Checks pieces that stand on different squares of the seat's zone.
    pub(super) fn from_placed(
        variant: Variant,
        seat: Seat,
        pieces: impl Iterator<Item = (SquareIndex, Rank)>,
    ) -> Result<Self> {
        let (mut layout, mut mailbox) = (Self::empty(variant), [None; SquareIndex::LIMIT]);
        pieces.for_each(|(square, rank)| mailbox[square.index()] = Some(rank));
        let squares = variant.terrain().printed(variant.zone(seat));
        squares.zip(&mut layout.cells).for_each(|(square, cell)| *cell = mailbox[square.index()]);
        layout.check(variant, seat).map(|()| layout)
    }

    /// From the cells of a variant's zone in printed order, unchecked.
    pub(super) fn from_cells(
        variant: Variant,
        cells: impl IntoIterator<Item = Option<Rank>>,
    ) -> Self {
        let mut layout = Self::empty(variant);
        layout.cells.iter_mut().zip(cells).for_each(|(cell, rank)| *cell = rank);
        layout
    }

    pub(super) fn variant(&self) -> Variant {
        self.variant
    }

    /// Fails unless this is a legal setup for `seat`.
    pub(super) fn check(&self, variant: Variant, seat: Seat) -> Result<()> {
        if self.variant != Self::empty(variant).variant {
            return Err(refuse(format!("this is a layout for {}, not {variant}", self.variant)));
        }
        self.check_army(variant, seat, Numbering::Classic)?;
        let [movable @ .., bombs, flag] = self.by_rank(seat);
        if !flag.intersects(variant.flag_zone(seat)) {
            return Err(refuse("on the 5x5 board the flag must stand on the back row"));
        }
        let movable = movable.into_iter().fold(Bitboard::EMPTY, |all, more| all | more);
        if (variant.terrain().adjacent(movable) - movable - bombs - flag).is_empty() {
            let side = colour(seat);
            let message = format!("this leaves {side} no move: take a bomb off the front row");
            return Err(refuse(message));
        }
        Ok(())
    }

    pub(super) fn check_army(
        &self,
        variant: Variant,
        seat: Seat,
        numbering: Numbering,
    ) -> Result<()> {
        let (expected, mut counts) = (variant.expected_counts(), [0; Rank::COUNT]);
        self.cells.iter().flatten().for_each(|rank| counts[rank.index()] += 1);
        let is_stray = |rank: Rank| counts[rank.index()] > 0 && expected[rank.index()] == 0.0;
        if Rank::all().any(is_stray)
            && let Some((_, stray)) = self.placed(seat).filter(|&(_, rank)| is_stray(rank)).min()
        {
            return Err(refuse(format!("a {variant} army has no {}", stray.label_in(numbering))));
        }
        let miscounts: Vec<String> = (variant.army().iter())
            .filter_map(|group| {
                let found: usize = group.ranks().map(|rank| counts[rank.index()]).sum();
                (found != group.count()).then(|| {
                    format!("{} of rank {}, not {found}", group.count, group.label_in(numbering))
                })
            })
            .collect();
        if !miscounts.is_empty() {
            return Err(refuse(format!("a {variant} army has {}", miscounts.join("; "))));
        }
        Ok(())
    }

    pub(super) fn placed(&self, seat: Seat) -> impl Iterator<Item = (SquareIndex, Rank)> + use<> {
        let squares = self.variant.terrain().printed(self.variant.zone(seat));
        squares.zip(self.cells).filter_map(|(square, cell)| Some((square, cell?)))
    }

    pub(super) fn by_rank(&self, seat: Seat) -> ByRank<Bitboard> {
        let mut squares = [Bitboard::EMPTY; _];
        self.placed(seat).for_each(|(square, rank)| squares[rank.index()] |= square.bit());
        squares
    }

    pub(super) fn occupied(&self, seat: Seat) -> Bitboard {
        self.placed(seat).map(|(square, _)| square).collect()
    }
}
