//! A move: by the names of its squares for users, and by their indices for the board.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{all_consuming, recognize};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use serde::{Deserialize, Serialize};

use super::outcome::Outcome;
use crate::game::{Code, Error, Result, Seat, Square, SquareIndex, serde_as_text, shown};

/// A piece's way from one square to another. Whether it is legal is for a game to say.
///
/// ```
/// use fogline::stratego::Move;
///
/// let step: Move = "a4a5".parse()?;
/// assert_eq!(step, Move::new("A4".parse()?, "A5".parse()?));
/// assert_eq!(step.to_string(), "A4-A5");
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it goes, or the square that it strikes.
    pub to: Square,
}

impl Move {
    /// The move between two squares.
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }

    /// The notation without the formatting machinery, since most replies have a move.
    pub(super) fn name(self) -> String {
        let mut text = String::with_capacity(8);
        self.from.push_name(&mut text);
        text.push('-');
        self.to.push_name(&mut text);
        text
    }

    /// The names of the two squares in `text`. An error suggests `example`.
    pub(super) fn split<'a>(text: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
        two_squares(text.trim()).map(|(_, squares)| squares).map_err(|_| {
            Code::BadSquare.because(format!(
                "{} is not a move: give the piece's square and then its new one, such as {example}",
                shown(text),
            ))
        })
    }
}

fn square(text: &str) -> IResult<&str, &str> {
    let letter = || satisfy(char::is_alphabetic);
    alt((recognize((letter(), digit1)), recognize((digit1, letter())))).parse(text)
}

fn two_squares(text: &str) -> IResult<&str, (&str, &str)> {
    let gap = || take_while(|c: char| matches!(c, '-' | ',' | '–') || c.is_whitespace());
    let plain = separated_pair(square, gap(), square);
    let striking = separated_pair(square, (gap(), one_of("xX×"), gap()), square);
    alt((all_consuming(plain), all_consuming(striking))).parse(text)
}

/// Reads `D2-C2`, `d2c2`, `D2 C2` or `D2xC2`.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (from, to) = Self::split(text, "A4-A5")?;
        Ok(Self::new(from.parse()?, to.parse()?))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!(Move);

/// One entry of a game's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ply {
    /// Who moved.
    pub seat: Seat,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// What came of it.
    pub outcome: Outcome,
}

/// A move on one particular board, by the indices of its squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct RawMove {
    pub from: SquareIndex,
    pub to: SquareIndex,
}

impl RawMove {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}
