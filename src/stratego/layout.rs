//! One side's setup: reading, checking, writing and dealing it.

use std::fmt;
use std::str::FromStr;

use super::rank::{ByRank, Rank};
use super::variant::{Variant, colour};
use crate::game::{
    Bitboard, Code, Error, Keyword, Result, Rng, Seat, Square, SquareIndex, one_of, serde_as_text,
    shown,
};

/// The symbol of a piece whose rank is not shown.
pub(super) const HIDDEN: &str = "X";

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

    /// Reads a layout that must be a legal setup for `seat`.
    pub(super) fn read(variant: Variant, seat: Seat, text: &str) -> Result<Self> {
        let layout = Self::read_unchecked(variant, text)?;
        layout.check(variant, seat).map(|()| layout)
    }

    fn read_unchecked(variant: Variant, text: &str) -> Result<Self> {
        let mut layout = Self::empty(variant);
        for (cell, symbol) in layout.cells.iter_mut().zip(read_symbols(variant, text)?) {
            *cell = read_rank(symbol);
            if cell.is_none() && symbol != '.' {
                let symbols = one_of(variant.ranks().map(Rank::word));
                let message = format!("{symbol} is not a rank: use {symbols}, and . for no piece");
                return Err(refuse(message));
            }
        }
        Ok(layout)
    }

    /// Fails unless this is a legal setup for `seat`.
    pub(super) fn check(&self, variant: Variant, seat: Seat) -> Result<()> {
        if self.variant != Self::empty(variant).variant {
            return Err(refuse(format!("this is a layout for {}, not {variant}", self.variant)));
        }
        self.check_army(variant, seat)?;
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

    fn check_army(&self, variant: Variant, seat: Seat) -> Result<()> {
        let (expected, mut counts) = (variant.expected_counts(), [0; Rank::COUNT]);
        self.cells.iter().flatten().for_each(|rank| counts[rank.index()] += 1);
        let is_stray = |rank: Rank| counts[rank.index()] > 0 && expected[rank.index()] == 0.0;
        if Rank::all().any(is_stray)
            && let Some((_, stray)) = self.placed(seat).filter(|&(_, rank)| is_stray(rank)).min()
        {
            return Err(refuse(format!("a {variant} army has no {}", stray.long_label())));
        }
        let miscounts: Vec<String> = (variant.army().iter())
            .filter_map(|group| {
                let found: usize = group.ranks().map(|rank| counts[rank.index()]).sum();
                (found != group.count())
                    .then(|| format!("{} of rank {}, not {found}", group.count, group.long_label()))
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

    /// Its text with `X` for each piece.
    pub(super) fn outline(&self, seat: Seat) -> String {
        write_outline(self.variant, seat, self.occupied(seat))
    }
}

/// The setup rows of `seat`, with `X` on `squares`.
pub(super) fn write_outline(variant: Variant, seat: Seat, squares: Bitboard) -> String {
    let zone = variant.terrain().printed(variant.zone(seat));
    write_rows(variant, zone.map(|square| squares.contains(square).then_some(HIDDEN)))
}

fn write_rows(variant: Variant, cells: impl Iterator<Item = Option<&'static str>>) -> String {
    let mut text = String::new();
    for (index, symbol) in cells.enumerate() {
        if index > 0 && index.is_multiple_of(variant.side()) {
            text.push('/');
        }
        text.push_str(symbol.unwrap_or("."));
    }
    text
}

/// Reads where the pieces of `seat` stand, from a layout with `X` for each.
pub(super) fn read_outline(variant: Variant, seat: Seat, text: &str) -> Result<Vec<Square>> {
    if text.chars().any(|symbol| read_rank(symbol).is_some()) {
        let side = colour(seat);
        let message = format!("this seat may not know {side}'s ranks: give X for each piece");
        return Err(Code::Hidden.because(message));
    }
    let cells = variant.setup_zone(seat).zip(read_symbols(variant, text)?);
    let read = |(square, symbol)| match symbol {
        '.' => None,
        'X' | 'x' => Some(Ok(square)),
        _ => Some(Err(refuse(format!(
            "{symbol} means nothing here: give X for a piece, . for none"
        )))),
    };
    cells.filter_map(read).collect()
}

fn read_rank(symbol: char) -> Option<Rank> {
    Rank::find(symbol.encode_utf8(&mut [0; 4]))
}

/// A symbol for each square of a setup zone, in printed order.
fn read_symbols(variant: Variant, text: &str) -> Result<impl Iterator<Item = char>> {
    let (text, rows, columns) = (text.trim(), variant.setup_rows(), variant.side());
    let shape = || format!("a {variant} layout is {rows} rows of {columns} squares, joined by /");
    let found = text.split('/').count();
    if found != rows {
        return Err(refuse(format!("{}, and this has {found}", shape())));
    }
    if let Some(row) = text.split('/').find(|row| row.chars().count() != columns) {
        return Err(refuse(format!("{}, and {} has {}", shape(), shown(row), row.chars().count())));
    }
    Ok(text.chars().filter(|&symbol| symbol != '/'))
}

/// Tells the variant by the number of rows, and `classic` from `barrage` by how full they are.
impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let variant = match text.split('/').count() {
            2 => Variant::Mini,
            3 => Variant::Duel,
            4 if text.matches('.').count() > Self::MOST_CELLS / 2 => Variant::Barrage,
            4 => Variant::Classic,
            rows => {
                let message = format!("a layout is 2 to 4 rows, joined by /, and this has {rows}");
                return Err(refuse(message));
            }
        };
        let layout = Self::read_unchecked(variant, text)?;
        layout.check_army(variant, Seat::One).map(|()| layout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&write_rows(self.variant, self.rows().flatten().map(|cell| cell.map(Rank::word))))
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}

serde_as_text!(Layout);
