//! The two boards: their lakes, and the attack tables of steps and slides.

use super::moves::{Move, RawMove};
use crate::game::{Axis, Bitboard, Grid, Result, Square, SquareIndex};

/// Toward higher columns, lower columns, higher rows and lower rows.
pub(super) const DIRECTIONS: usize = 4;

/// A power of two, so that a mask takes the place of a bounds check.
const NAME_SIDE: usize = Square::SIDE.next_power_of_two();

/// A board without its pieces.
#[derive(Debug)]
pub(super) struct Terrain {
    pub grid: Grid,
    /// Every square but the lakes.
    pub land: Bitboard,
    /// Whether row 0 is printed at the top.
    top_down: bool,
    /// Where a step in each direction can end without wrapping round.
    landings: [Bitboard; DIRECTIONS],
    neighbours: [Bitboard; SquareIndex::LIMIT],
    /// From each square, the land in each direction up to a lake or the edge.
    rays: [[Bitboard; DIRECTIONS]; SquareIndex::LIMIT],
    /// Each square's name, and by letter and number each name's square.
    names: [Square; SquareIndex::LIMIT],
    indices: [[Option<SquareIndex>; NAME_SIDE]; NAME_SIDE],
}

/// 5x5: the letter is the row, and A is at the top.
pub(super) static SMALL: Terrain = Terrain::new(5, Axis::Row, 0);

/// 10x10: the letter is the column, and row 1 is at the bottom.
pub(super) static LARGE: Terrain =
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
            landings: [
                Bitboard(land & !first_column),
                Bitboard(land & !(first_column << (side - 1))),
                Bitboard(land),
                Bitboard(land),
            ],
            neighbours: [Bitboard::EMPTY; _],
            rays: [[Bitboard::EMPTY; _]; _],
            names: [Square::from_indices(0, 0); _],
            indices: [[None; _]; _],
        };
        let mut index = 0;
        while index < grid.area() {
            let (square, mut direction) = (SquareIndex::new(index), 0);
            terrain.names[index] = grid.named(square);
            let (letter, number) = terrain.names[index].indices();
            terrain.indices[letter][number] = Some(square);
            terrain.neighbours[index] = terrain.adjacent(square.bit());
            while direction < DIRECTIONS {
                let mut head = square.bit();
                while !head.is_empty() {
                    head = terrain.step(head, direction);
                    terrain.rays[index][direction].0 |= head.0;
                }
                direction += 1;
            }
            index += 1;
        }
        terrain
    }

    /// Shifts `squares` by `distance` in a direction, wrapping round the edges.
    #[inline(always)]
    const fn shift(&self, squares: Bitboard, direction: usize, distance: usize) -> Bitboard {
        // The mask tells the compiler that a shift by the width never crosses a whole word.
        let by = distance * if direction < 2 { 1 } else { self.grid.columns() & 15 };
        Bitboard(if direction.is_multiple_of(2) { squares.0 << by } else { squares.0 >> by })
    }

    /// The land one step from `squares` in a direction.
    #[inline(always)]
    pub const fn step(&self, squares: Bitboard, direction: usize) -> Bitboard {
        Bitboard(self.shift(squares, direction, 1).0 & self.landings[direction].0)
    }

    /// The land one step from any of `squares`.
    #[inline]
    pub const fn adjacent(&self, squares: Bitboard) -> Bitboard {
        let sideways = self.step(squares, 0).0 | self.step(squares, 1).0;
        Bitboard(sideways | self.step(squares, 2).0 | self.step(squares, 3).0)
    }

    #[inline]
    pub const fn neighbours(&self, square: SquareIndex) -> Bitboard {
        self.neighbours[square.index()]
    }

    /// `start`, and all that can be walked to from it over `open` squares.
    pub fn flood_fill(&self, start: Bitboard, open: Bitboard) -> Bitboard {
        let (mut reached, mut front) = (start, start);
        while !front.is_empty() {
            front = (self.adjacent(front) & open) - reached;
            reached |= front;
        }
        reached
    }

    /// Where a scout on `from` can go: over `empty` squares, and onto the first that is not.
    /// Each ray is cut at its first blocker, as in the classical approach to sliding attacks.
    #[inline]
    pub fn slides(&self, from: SquareIndex, empty: Bitboard) -> Bitboard {
        let rising = |ray: Bitboard| {
            let blockers = (ray - empty).0;
            ray & Bitboard(blockers ^ blockers.wrapping_sub(1))
        };
        let falling = |ray: Bitboard| {
            let nearest = SquareIndex::new(((ray - empty).0 | 1).ilog2() as usize);
            ray & Bitboard(nearest.bit().0.wrapping_neg())
        };
        let [right, left, up, down] = self.rays[from.index()];
        rising(right) | falling(left) | rising(up) | falling(down)
    }

    /// The `empty` squares that `scouts` can cross in a direction, by a Kogge-Stone fill. It need
    /// go only eight squares, since the ninth is at the edge.
    #[inline(always)]
    pub fn occluded_fill(&self, scouts: Bitboard, empty: Bitboard, direction: usize) -> Bitboard {
        let mut open = empty & self.landings[direction];
        let mut crossed = self.shift(scouts, direction, 1) & open;
        if direction == 0 {
            // Toward higher bits, the carry of an addition runs along the empty squares by itself.
            return open - Bitboard(open.0 + crossed.0);
        }
        for distance in [1, 2, 4] {
            crossed |= open & self.shift(crossed, direction, distance);
            open &= self.shift(open, direction, distance);
        }
        crossed
    }

    /// The square from which a step in a direction leads to `to`.
    #[inline]
    pub fn behind(&self, to: SquareIndex, direction: usize) -> SquareIndex {
        let width = self.grid.columns() as isize;
        SquareIndex::new(to.index().wrapping_add_signed([-1, 1, -width, width][direction]))
    }

    pub fn lakes(&self) -> Bitboard {
        self.grid.all() - self.land
    }

    #[inline]
    pub fn named(&self, square: SquareIndex) -> Square {
        self.names[square.index()]
    }

    #[inline]
    pub fn named_move(&self, played: RawMove) -> Move {
        Move::new(self.named(played.from), self.named(played.to))
    }

    /// The move on this board, if both of its squares are on it.
    #[inline]
    pub fn find_move(&self, played: Move) -> Option<RawMove> {
        let find =
            |(letter, number): (usize, usize)| self.indices[letter % NAME_SIDE][number % NAME_SIDE];
        Some(RawMove { from: find(played.from.indices())?, to: find(played.to.indices())? })
    }

    /// The same, or `bad-square`.
    pub fn locate_move(&self, played: Move) -> Result<RawMove> {
        Ok(RawMove { from: self.grid.locate(played.from)?, to: self.grid.locate(played.to)? })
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
        let width = self.grid.columns();
        let row = move |row| Bitboard((1 << width) - 1) << (row * width);
        self.printed_rows().flat_map(move |index| squares & row(index))
    }

    /// The same, by their names.
    pub fn printed_names(&self, squares: Bitboard) -> impl Iterator<Item = Square> {
        self.printed(squares).map(|square| self.named(square))
    }
}
