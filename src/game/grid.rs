//! The shape of a board, and the names of its squares.

use super::square::read_indices;
use super::{Bitboard, Code, Error, Result, Square, SquareIndex, shown};

/// One direction of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    Column,
    Row,
}

/// A rectangle of at most 26 squares a side and [`SquareIndex::LIMIT`] in all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grid {
    columns: u8,
    rows: u8,
    /// The axis named by letters; the other has numbers.
    lettered: Axis,
}

impl Grid {
    pub const LONGEST_SIDE: usize = Square::SIDE;

    /// `None` when the size is outside the limits.
    pub const fn new(columns: usize, rows: usize, lettered: Axis) -> Option<Self> {
        let too_long = columns > Self::LONGEST_SIDE || rows > Self::LONGEST_SIDE;
        if too_long || columns * rows == 0 || columns * rows > SquareIndex::LIMIT {
            return None;
        }
        let (columns, rows) = (columns as u8, rows as u8);
        Some(Self { columns, rows, lettered })
    }

    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    pub const fn area(self) -> usize {
        self.columns() * self.rows()
    }

    /// Every square.
    pub const fn all(self) -> Bitboard {
        Bitboard(u128::MAX >> (SquareIndex::LIMIT - self.area()))
    }

    pub const fn square(self, column: usize, row: usize) -> SquareIndex {
        SquareIndex::new(row * self.columns() + column)
    }

    pub const fn column(self, square: SquareIndex) -> usize {
        square.index() % self.columns()
    }

    pub const fn row(self, square: SquareIndex) -> usize {
        square.index() / self.columns()
    }

    const fn length(self, axis: Axis) -> usize {
        match axis {
            Axis::Column => self.columns(),
            Axis::Row => self.rows(),
        }
    }

    /// The label of a column or row, counted from 0.
    pub fn label(self, axis: Axis, index: usize) -> String {
        if axis == self.lettered { letter(index).to_string() } else { (index + 1).to_string() }
    }

    pub fn labels(self, axis: Axis) -> impl DoubleEndedIterator<Item = String> {
        (0..self.length(axis)).map(move |index| self.label(axis, index))
    }

    /// A square as it is printed: `E5`.
    pub fn name(self, square: SquareIndex) -> String {
        let mut name = String::new();
        self.push_name(square, &mut name);
        name
    }

    pub fn push_name(self, square: SquareIndex, text: &mut String) {
        self.named(square).push_name(text);
    }

    /// The public form of a square.
    pub const fn named(self, square: SquareIndex) -> Square {
        let (letter, number) = self.by_notation(self.column(square), self.row(square));
        Square::from_indices(letter, number)
    }

    /// Where a square is on this board, if it is on it.
    #[inline]
    pub const fn find(self, square: Square) -> Option<SquareIndex> {
        let (letter, number) = square.indices();
        let (column, row) = self.by_notation(letter, number);
        if column < self.columns() && row < self.rows() {
            Some(self.square(column, row))
        } else {
            None
        }
    }

    /// Like [`Self::find`], with the error that a request would get.
    #[inline]
    pub fn locate(self, square: Square) -> Result<SquareIndex> {
        self.find(square).map_or_else(|| self.read(&square.to_string()), Ok)
    }

    /// Reads `E5`, `e5`, `E05` or `5E`.
    pub fn read(self, text: &str) -> Result<SquareIndex> {
        let (letter, number) = read_indices(text).map_err(|fault| self.refuse(text, fault))?;
        let (column, row) = self.by_notation(letter, number);
        match (column < self.columns(), row < self.rows()) {
            (true, true) => Ok(self.square(column, row)),
            (false, true) => Err(self.refuse(text, "is off the board, in no column")),
            (true, false) => Err(self.refuse(text, "is off the board, in no row")),
            (false, false) => Err(self.refuse(text, "is off the board")),
        }
    }

    fn refuse(self, text: &str, fault: &str) -> Error {
        Code::BadSquare.because(format!("{} {fault}: {}", shown(text), self.ranges()))
    }

    /// Turns (column, row) into (letter, number), and back.
    const fn by_notation(self, first: usize, second: usize) -> (usize, usize) {
        match self.lettered {
            Axis::Column => (first, second),
            Axis::Row => (second, first),
        }
    }

    fn ranges(self) -> String {
        let range = |axis| {
            let last = self.label(axis, self.length(axis) - 1);
            format!("{}-{last}", self.label(axis, 0))
        };
        format!("columns run {} and rows {}", range(Axis::Column), range(Axis::Row))
    }
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEN: Grid = Grid::new(10, 10, Axis::Column).unwrap();

    #[test]
    fn every_name_reads_back() {
        for lettered in [Axis::Column, Axis::Row] {
            for (columns, rows) in [(10, 10), (26, 4), (4, 26), (16, 8), (1, 1)] {
                let grid = Grid::new(columns, rows, lettered).unwrap();
                assert_eq!(grid.all().len(), columns * rows);
                for square in grid.all() {
                    assert_eq!(grid.read(&grid.name(square)), Ok(square));
                    assert_eq!(grid.locate(grid.named(square)), Ok(square));
                }
            }
        }
    }

    #[test]
    fn a_square_has_several_spellings() {
        for text in ["e5", "E5", "E05", "5E"] {
            assert_eq!(TEN.read(text), Ok(TEN.square(4, 4)), "{text}");
        }
        assert_eq!(TEN.read("A10"), Ok(TEN.square(0, 9)));
    }

    #[test]
    fn a_bad_square_gets_its_cause_and_the_ranges() {
        for (text, cause) in [
            ("K1", "no column"),
            ("A0", "no row"),
            ("A11", "no row"),
            ("A99999999999999999999999", "no row"),
            ("\u{415}5", "not Latin"),
            ("", "not a square"),
        ] {
            let error = TEN.read(text).unwrap_err();
            assert_eq!(error.code(), Code::BadSquare);
            assert!(error.message().contains(cause), "{error}");
            assert!(error.message().ends_with("columns run A-J and rows 1-10"));
        }
    }
}
