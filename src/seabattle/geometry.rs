//! Where straight ships can lie on a grid, worked out with shifts of whole bitboards.

use crate::game::{Bitboard, Grid, Square, SquareIndex};

/// Which way a ship runs from its first square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Across,
    Down,
}

impl Heading {
    /// The headings that give different placements: a ship of one square has only one.
    pub fn of(length: usize) -> &'static [Self] {
        if length == 1 { &[Self::Across] } else { &[Self::Across, Self::Down] }
    }
}

/// The squares of one ship, in a form that is quick to walk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Run {
    first: u8,
    step: u8,
    length: u8,
    pub heading: Heading,
}

impl Run {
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

    /// The squares, and all that touch them at a side or a corner.
    pub fn halo(&self, squares: Bitboard) -> Bitboard {
        let wide = squares | self.east(squares) | self.west(squares);
        wide | self.north(wide) | self.south(wide)
    }

    /// The squares that `ships` deny to other ships.
    pub fn blocked_by(&self, ships: Bitboard) -> Bitboard {
        if self.touch { ships } else { self.halo(ships) }
    }

    /// The ship that begins at `first`.
    pub fn run(&self, first: SquareIndex, length: usize, heading: Heading) -> Run {
        let step = if heading == Heading::Across { 1 } else { self.grid.columns() as u8 };
        Run { first: first.index() as u8, step, length: length as u8, heading }
    }

    /// The ship on these squares, unless there are none.
    pub fn run_of(&self, squares: Bitboard) -> Option<Run> {
        let is_level = squares.len() == 1 || squares.intersects(self.east(squares));
        let heading = if is_level { Heading::Across } else { Heading::Down };
        Some(self.run(squares.first()?, squares.len(), heading))
    }

    /// The squares between a ship and the nearer edge: beyond its ends, and beside it.
    pub fn gaps(&self, run: Run) -> [usize; 2] {
        let (grid, first, last) = (self.grid, SquareIndex::new(run.first.into()), run.last());
        let columns = grid.column(first).min(grid.columns() - 1 - grid.column(last));
        let rows = grid.row(first).min(grid.rows() - 1 - grid.row(last));
        if run.heading == Heading::Across { [columns, rows] } else { [rows, columns] }
    }

    /// The first squares of the placements that lie wholly in `free`.
    pub fn starts(&self, free: Bitboard, length: usize, heading: Heading) -> Bitboard {
        (1..length).fold(free, |starts, _| match heading {
            Heading::Across => starts & self.west(starts),
            Heading::Down => starts & self.north(starts),
        })
    }

    /// The squares of the placements that begin at `starts`.
    pub fn extend(&self, starts: Bitboard, length: usize, heading: Heading) -> Bitboard {
        (1..length).fold(starts, |squares, _| match heading {
            Heading::Across => squares | self.east(squares),
            Heading::Down => squares | self.south(squares),
        })
    }

    /// The squares of `free` that a ship lying wholly in it could cover.
    pub fn reach(&self, free: Bitboard, length: usize) -> Bitboard {
        let along = |heading| self.extend(self.starts(free, length, heading), length, heading);
        along(Heading::Across) | along(Heading::Down)
    }

    /// Every placement that lies wholly in `free`. Deals depend on this order.
    pub fn placements(&self, free: Bitboard, length: usize) -> impl Iterator<Item = Bitboard> {
        Heading::of(length).iter().flat_map(move |&heading| {
            let shape = self.extend(SquareIndex::new(0).bit(), length, heading);
            self.starts(free, length, heading).into_iter().map(move |start| shape << start.index())
        })
    }

    /// How much of [`Self::room`] a ship takes.
    pub fn bulk(&self, length: usize) -> usize {
        if self.touch { length } else { 2 * (length + 1) }
    }

    /// A bound on the total bulk of ships in `free`.
    ///
    /// Ships that may not touch still do not overlap when each is grown by a square to the east and
    /// south, so the bound is the area of `free` grown likewise, past the edges too.
    pub fn room(&self, free: Bitboard) -> usize {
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
