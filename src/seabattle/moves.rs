//! A move: one shot, or a salvo.

use std::fmt;
use std::str::FromStr;

use super::one_or_many::OneOrMany;
use crate::game::{Code, Error, Grid, Result, Square, SquareIndex, serde_as_text};

/// The squares that one turn fires at: at least one, all different, in the order that they land.
///
/// ```
/// use fogline::seabattle::{Move, Square};
///
/// let square: Square = "E5".parse()?;
/// assert_eq!(Move::from(square).squares(), [square]);
///
/// let salvo = Move::salvo(square.neighbours())?;
/// assert_eq!(salvo.to_string(), "D5,E4,E6,F5");
/// assert_eq!("d5 e4 e6 f5".parse(), Ok(salvo));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move(OneOrMany<Square>);

impl Move {
    /// A move of these squares. It fails with `illegal-move` if there is none, or one comes twice.
    pub fn salvo(squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        let mut distinct = Vec::new();
        for square in squares {
            if distinct.contains(&square) {
                return Err(repeated(square));
            }
            distinct.push(square);
        }
        if distinct.is_empty() {
            return Err(Code::IllegalMove.because("a move needs at least one square"));
        }
        Ok(Self(distinct.into_iter().collect()))
    }

    /// The square of a single shot, or the first of a salvo.
    pub fn square(&self) -> Square {
        self.0[0]
    }

    /// All its squares.
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// Takes at least one square, and none twice.
    pub(super) fn from_indices(grid: Grid, squares: impl IntoIterator<Item = SquareIndex>) -> Self {
        Self(squares.into_iter().map(|square| grid.named(square)).collect())
    }

    /// Its squares on `grid`. A move that has been checked has no others.
    pub(super) fn indices(&self, grid: Grid) -> impl Iterator<Item = SquareIndex> {
        self.0.iter().filter_map(move |&square| grid.find(square))
    }

    /// What `Display` prints, without the formatting machinery, since most replies have a move.
    pub(super) fn text(&self) -> String {
        let mut text = String::with_capacity("A10".len());
        for square in self.squares() {
            if !text.is_empty() {
                text.push(',');
            }
            square.push_name(&mut text);
        }
        text
    }
}

pub(super) fn repeated(square: Square) -> Error {
    Code::IllegalMove.because(format!("{square} is in the move twice: its squares must differ"))
}

/// The squares of a move as text, which commas or spaces separate.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|word| !word.is_empty())
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self(OneOrMany::One(square))
    }
}

impl From<&Self> for Move {
    fn from(chosen: &Self) -> Self {
        chosen.clone()
    }
}

/// Reads squares that commas or spaces separate.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::salvo(words(text).map(str::parse).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Move);
