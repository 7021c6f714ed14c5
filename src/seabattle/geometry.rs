//! Where straight ships can lie on a grid, worked out with shifts of whole bitboards.

use crate::game::{Bitboard, Grid, Square, SquareIndex};

/// Which way a ship runs from its first square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Orientation {
    Horizontal,
    Vertical,
}

impl Orientation {
    /// The orientations that give different placements: a ship of one square has only one.
    pub fn of(length: usize) -> &'static [Self] {
        if length == 1 { &[Self::Horizontal] } else { &[Self::Horizontal, Self::Vertical] }
    }
}

/// The squares of one ship, as a start and a stride.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Segment {
    first: u8,
    step: u8,
    length: u8,
    pub orientation: Orientation,
}

impl Segment {
    pub fn length(self) -> usize {
        self.length.into()
    }

    pub fn last(self) -> SquareIndex {
        SquareIndex::new(usize::from(self.first) + (self.length() - 1) * usize::from(self.step))
    }

    /// From the top or left end.
    #[inline]
    pub fn squares(self) -> impl ExactSizeIterator<Item = SquareIndex> + Clone {
        let (first, step) = (usize::from(self.first), usize::from(self.step));
        (0..self.length()).map(move |at| SquareIndex::new(first + at * step))
    }
}

/// A grid, and whether ships on it may touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Geometry {
    pub grid: Grid,
    pub touch: bool,
    first_column: Bitboard,
    last_column: Bitboard,
}

impl Geometry {
    pub fn new(grid: Grid, touch: bool) -> Self {
        let first_column: Bitboard = (0..grid.rows()).map(|row| grid.square(0, row)).collect();
        Self { grid, touch, first_column, last_column: first_column << (grid.columns() - 1) }
    }

    /// The names of some squares, row by row.
    pub fn names(&self, squares: Bitboard) -> impl Iterator<Item = Square> + use<> {
        // Move generation would otherwise spend most of its time dividing.
        let columns = self.grid.columns();
        let reciprocal = (1usize << 16).div_ceil(columns);
        squares.into_iter().map(move |square| {
            let row = (square.index() * reciprocal) >> 16;
            Square::from_indices(square.index() - row * columns, row)
        })
    }

    fn east(&self, squares: Bitboard) -> Bitboard {
        (squares - self.last_column) << 1
    }

    fn west(&self, squares: Bitboard) -> Bitboard {
        (squares - self.first_column) >> 1
    }

    fn south(&self, squares: Bitboard) -> Bitboard {
        (squares << self.grid.columns()) & self.grid.all()
    }

    fn north(&self, squares: Bitboard) -> Bitboard {
        squares >> self.grid.columns()
    }

    /// The squares, and all that touch them at a side or a corner: a morphological dilation.
    pub fn dilate(&self, squares: Bitboard) -> Bitboard {
        let wide = squares | self.east(squares) | self.west(squares);
        wide | self.north(wide) | self.south(wide)
    }

    /// The squares that `ships` deny to other ships.
    pub fn blocked_by(&self, ships: Bitboard) -> Bitboard {
        if self.touch { ships } else { self.dilate(ships) }
    }

    /// The ship that begins at `first`.
    pub fn segment(&self, first: SquareIndex, length: usize, orientation: Orientation) -> Segment {
        let step =
            if orientation == Orientation::Horizontal { 1 } else { self.grid.columns() as u8 };
        Segment { first: first.index() as u8, step, length: length as u8, orientation }
    }

    /// The ship on these squares, unless there are none.
    pub fn segment_of(&self, squares: Bitboard) -> Option<Segment> {
        let is_horizontal = squares.len() == 1 || squares.intersects(self.east(squares));
        let orientation =
            if is_horizontal { Orientation::Horizontal } else { Orientation::Vertical };
        Some(self.segment(squares.first()?, squares.len(), orientation))
    }

    /// The squares between a ship and the nearer edge: beyond its ends, and beside it.
    pub fn edge_distances(&self, segment: Segment) -> [usize; 2] {
        let (grid, first, last) =
            (self.grid, SquareIndex::new(segment.first.into()), segment.last());
        let columns = grid.column(first).min(grid.columns() - 1 - grid.column(last));
        let rows = grid.row(first).min(grid.rows() - 1 - grid.row(last));
        if segment.orientation == Orientation::Horizontal {
            [columns, rows]
        } else {
            [rows, columns]
        }
    }

    /// The first squares of the placements that lie wholly in `free`.
    pub fn starts(&self, free: Bitboard, length: usize, orientation: Orientation) -> Bitboard {
        (1..length).fold(free, |starts, _| match orientation {
            Orientation::Horizontal => starts & self.west(starts),
            Orientation::Vertical => starts & self.north(starts),
        })
    }

    /// The squares of the placements that begin at `starts`.
    pub fn extend(&self, starts: Bitboard, length: usize, orientation: Orientation) -> Bitboard {
        (1..length).fold(starts, |squares, _| match orientation {
            Orientation::Horizontal => squares | self.east(squares),
            Orientation::Vertical => squares | self.south(squares),
        })
    }

    /// The squares of `free` that a ship lying wholly in it could cover.
    pub fn coverable(&self, free: Bitboard, length: usize) -> Bitboard {
        let along =
            |orientation| self.extend(self.starts(free, length, orientation), length, orientation);
        along(Orientation::Horizontal) | along(Orientation::Vertical)
    }

    /// Every placement that lies wholly in `free`. Deals depend on this order.
    pub fn placements(&self, free: Bitboard, length: usize) -> impl Iterator<Item = Bitboard> {
        Orientation::of(length).iter().flat_map(move |&orientation| {
            let shape = self.extend(SquareIndex::new(0).bit(), length, orientation);
            self.starts(free, length, orientation)
                .into_iter()
                .map(move |start| shape << start.index())
        })
    }

    /// How much of [`Self::capacity`] a ship takes.
    pub fn padded_area(&self, length: usize) -> usize {
        if self.touch { length } else { 2 * (length + 1) }
    }

    /// A bound on the total padded area of ships in `free`.
    ///
    /// Ships that may not touch still do not overlap when each is padded by a square to the east
    /// and south, so the bound is the area of `free` padded likewise, past the edges too.
    pub fn capacity(&self, free: Bitboard) -> usize {
        if self.touch {
            return free.len();
        }
        let wide = free | self.east(free);
        let tall = free | self.south(free);
        let last_row = self.grid.all() - self.north(self.grid.all());
        (wide | self.south(wide)).len()
            + (tall & self.last_column).len()
            + (wide & last_row).len()
            + (free & last_row & self.last_column).len()
    }
}

/// All the squares of some ships.
pub(super) fn union<'a>(ships: impl IntoIterator<Item = &'a Bitboard>) -> Bitboard {
    ships.into_iter().fold(Bitboard::EMPTY, |all, &ship| all | ship)
}
