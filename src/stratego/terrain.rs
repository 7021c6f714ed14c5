//! The two boards: their lakes, and which squares touch.

use crate::game::{Axis, Bitboard, Grid, SquareIndex};

/// A board without its pieces.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub grid: Grid,
    /// Every square but the lakes.
    pub land: Bitboard,
    /// Whether row 0 is printed at the top.
    top_down: bool,
    /// Where a step to the right, and one to the left, can end without wrapping round.
    sideways: [Bitboard; 2],
    neighbours: [Bitboard; SquareIndex::LIMIT],
}

/// 5x5: the letter is the row, and A is at the top.
pub(crate) static SMALL: Terrain = Terrain::new(5, Axis::Row, 0);

/// 10x10: the letter is the column, and row 1 is at the bottom.
pub(crate) static LARGE: Terrain =
    Terrain::new(10, Axis::Column, 0b00_1100_1100 << 40 | 0b00_1100_1100 << 50);

impl Terrain {
    const fn new(side: usize, lettered: Axis, lakes: u128) -> Self {
        let grid = Grid::new(side, side, lettered).unwrap();
        let land = grid.all().0 & !lakes;
        let (mut first_column, mut row) = (0, 0);
        while row < side {
            first_column |= 1 << (row * side);
            row += 1;
        }
        let mut terrain = Self {
            grid,
            land: Bitboard(land),
            top_down: matches!(lettered, Axis::Row),
            sideways: [
                Bitboard(land & !first_column),
                Bitboard(land & !(first_column << (side - 1))),
            ],
            neighbours: [Bitboard::EMPTY; SquareIndex::LIMIT],
        };
        let mut index = 0;
        while index < grid.area() {
            terrain.neighbours[index] = terrain.around(SquareIndex::new(index).bit());
            index += 1;
        }
        terrain
    }

    /// The mask tells the compiler that a shift by the width never crosses a whole word.
    const fn width(&self) -> usize {
        self.grid.columns() & 15
    }

    /// What a step in each direction adds to a square's index.
    pub const fn strides(&self) -> [isize; 4] {
        [1, -1, self.width() as isize, -(self.width() as isize)]
    }

    /// The land one step from `squares`, in each direction of [`Self::strides`].
    #[inline]
    pub const fn steps(&self, squares: Bitboard) -> [Bitboard; 4] {
        [
            Bitboard(squares.0 << 1 & self.sideways[0].0),
            Bitboard(squares.0 >> 1 & self.sideways[1].0),
            Bitboard(squares.0 << self.width() & self.land.0),
            Bitboard(squares.0 >> self.width() & self.land.0),
        ]
    }

    /// The land one step from any of `squares`.
    #[inline]
    pub const fn around(&self, squares: Bitboard) -> Bitboard {
        let [right, left, up, down] = self.steps(squares);
        Bitboard(right.0 | left.0 | up.0 | down.0)
    }

    #[inline]
    pub const fn neighbours(&self, square: SquareIndex) -> Bitboard {
        self.neighbours[square.index()]
    }

    /// `start`, and all that can be walked to from it over `open` squares.
    pub fn flood(&self, start: Bitboard, open: Bitboard) -> Bitboard {
        let (mut reached, mut front) = (start, start);
        while !front.is_empty() {
            front = (self.around(front) & open) - reached;
            reached |= front;
        }
        reached
    }

    /// Where a scout on `from` can slide: over `empty` squares, and onto the first that is not.
    #[inline]
    pub fn slides(&self, from: SquareIndex, empty: Bitboard) -> Bitboard {
        let mut reach = Bitboard::EMPTY;
        for direction in 0..4 {
            let mut head = self.steps(from.bit())[direction];
            reach |= head;
            while head.intersects(empty) {
                head = self.steps(head)[direction];
                reach |= head;
            }
        }
        reach
    }

    pub fn lakes(&self) -> Bitboard {
        self.grid.all() - self.land
    }

    /// The rows in the order in which they are printed.
    pub fn printed_rows(&self) -> impl Iterator<Item = usize> + use<> {
        let (rows, top_down) = (self.grid.rows(), self.top_down);
        (0..rows).map(move |line| if top_down { line } else { rows - 1 - line })
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = SquareIndex> + use<> {
        let grid = self.grid;
        (0..grid.columns()).map(move |column| grid.square(column, row))
    }

    /// `squares` in the order in which they are printed.
    pub fn printed(&self, squares: Bitboard) -> impl Iterator<Item = SquareIndex> {
        let all = self.printed_rows().flat_map(|row| self.row(row));
        all.filter(move |&square| squares.contains(square))
    }
}
