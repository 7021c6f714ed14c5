//! One side's grid, square by square, and its drawing.

use std::fmt;

use super::findings::Damage;
use super::fleet::ShipCode;
use super::occupancy::Occupancy;
use super::rules::Rules;
use crate::game::{Axis, Grid, Picture, Square, SquareIndex, Tint};

/// What a seat knows of one square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// A square of the enemy's that has not been fired at.
    Unknown,
    /// An empty square of one's own that has not been fired at.
    Water,
    /// A square of one's own ship that has not been hit.
    Ship(ShipCode),
    /// A shot found no ship here.
    Miss,
    /// A shot struck a ship here. [`View::shots`](super::View::shots) tells which shots sank one.
    Hit,
}

impl Cell {
    /// Its character in the rows of `view`.
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Unknown | Self::Water => '-',
            Self::Ship(code) => code.letter(),
            Self::Miss => '/',
            Self::Hit => 'X',
        }
    }

    /// Three characters wide.
    pub(super) fn drawn(self) -> (String, Tint) {
        let symbol = self.symbol();
        match self {
            Self::Unknown | Self::Water => (format!(" {symbol} "), Tint::Plain),
            Self::Ship(_) => (format!("[{symbol}]"), Tint::Plain),
            Self::Miss => (format!(" {symbol} "), Tint::Water),
            Self::Hit => (format!(" {symbol} "), Tint::Red),
        }
    }
}

/// One side's grid, as a seat knew it at one moment. It prints as a drawing.
///
/// ```
/// use fogline::seabattle::{Cell, Position, Square, Variant};
/// use fogline::{Seat, Seed};
///
/// let mut position = Position::deal(Variant::Classic, Seed(7));
/// let square: Square = "E5".parse()?;
/// position.play(square)?;
///
/// let enemy = position.view(Seat::One).tracking();
/// assert!(matches!(enemy.get(square), Some(Cell::Miss | Cell::Hit)));
/// assert_eq!(enemy.iter().filter(|&(_, cell)| cell == Cell::Unknown).count(), 99);
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    cells: Box<[Cell]>,
}

impl Board {
    /// A grid after these shots, with its ships if they may be seen.
    pub(super) fn new(rules: &Rules, damage: &Damage, ships: Option<&Occupancy>) -> Self {
        let cell = |square| match ships.map(|ships| ships.ship_on(square)) {
            _ if damage.hits.contains(square) => Cell::Hit,
            _ if damage.fired.contains(square) => Cell::Miss,
            Some(Some(ship)) => Cell::Ship(rules.fleet().ships()[ship].code),
            Some(None) => Cell::Water,
            None => Cell::Unknown,
        };
        Self { grid: rules.grid(), cells: rules.grid().all().into_iter().map(cell).collect() }
    }

    /// A grid with some ships of the fleet on it, or why they cannot lie so.
    #[cfg(feature = "cli")]
    pub(crate) fn with_ships(
        rules: &Rules,
        ships: &[super::Placement],
    ) -> crate::game::Result<Self> {
        let ships = Occupancy::partial(rules, &mut ships.iter().copied().map(Ok))?;
        Ok(Self::new(rules, &Damage::default(), Some(&ships)))
    }

    /// What is on a square, or `None` if it is off the board.
    pub fn get(&self, square: Square) -> Option<Cell> {
        self.grid.find(square).map(|square| self.cells[square.index()])
    }

    /// Every square with its cell, row by row from A1.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Cell)> {
        let squares = self.grid.all().into_iter().map(|square| self.grid.named(square));
        squares.zip(self.cells.iter().copied())
    }

    /// The cells of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.grid.columns())
    }

    /// The grid with its labels, and no title.
    pub(crate) fn picture(&self) -> Picture {
        draw_grid(self.grid, 3, |square| self.cells[square.index()].drawn())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.picture().render(false).join("\n"))
    }
}

/// Draws the labels, and for each square a cell that is `width` wide.
pub(crate) fn draw_grid(
    grid: Grid,
    width: usize,
    cell: impl Fn(SquareIndex) -> (String, Tint),
) -> Picture {
    let mut picture = Picture::new();
    picture.line("   ");
    for label in grid.labels(Axis::Column) {
        picture.push(format!("{label:>0$} ", width - 1), Tint::Plain);
    }
    for (row, label) in grid.labels(Axis::Row).enumerate() {
        picture.line(format!("{label:>2} "));
        for column in 0..grid.columns() {
            let (text, tint) = cell(grid.square(column, row));
            picture.push(text, tint);
        }
    }
    picture
}
