//! A square by its name, whatever the board.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::branch::alt;
use nom::character::complete::{digit1, satisfy};
use nom::combinator::all_consuming;
use nom::{IResult, Parser};

use super::{Code, Error, Result, serde_as_text, shown};

/// A square, named by a letter from A to Z and a number from 1 to 26.
///
/// The letter names the column, except on Stratego's 5x5 board, where it names the row. Whether a
/// board has the square is for its rules to say. Squares sort by letter, then by number.
///
/// ```
/// use fogline::Square;
///
/// let square: Square = "e5".parse()?;
/// assert_eq!((square.letter(), square.number()), ('E', 5));
/// assert_eq!(square.offset(1, -2), Square::new('F', 3));
/// assert_eq!(square.to_string(), "E5");
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from 0, like `number`.
    letter: u8,
    number: u8,
}

impl Square {
    /// How many letters, and how many numbers, there are.
    pub(crate) const SIDE: usize = 26;

    /// The square with this name, in either case, or `None` if no board can have it.
    pub const fn new(letter: char, number: usize) -> Option<Self> {
        let letter = (letter.to_ascii_uppercase() as usize).wrapping_sub('A' as usize);
        Self::checked(letter, number.wrapping_sub(1))
    }

    /// Its letter, as a capital.
    pub const fn letter(self) -> char {
        (b'A' + self.letter) as char
    }

    /// Its number, from 1.
    pub const fn number(self) -> usize {
        self.number as usize + 1
    }

    /// The square that is so many letters and numbers on, or `None` if no board can have it.
    pub const fn offset(self, letters: isize, numbers: isize) -> Option<Self> {
        let (letter, number) = self.indices();
        Self::checked(letter.wrapping_add_signed(letters), number.wrapping_add_signed(numbers))
    }

    /// The steps along rows and columns to `other`: the Manhattan distance.
    pub const fn distance(self, other: Self) -> usize {
        (self.letter.abs_diff(other.letter) + self.number.abs_diff(other.number)) as usize
    }

    /// The squares that share a side with this one. Some may be off a given board.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        steps.into_iter().filter_map(move |(letters, numbers)| self.offset(letters, numbers))
    }

    pub(crate) const fn is_in_line_with(self, other: Self) -> bool {
        self.letter == other.letter || self.number == other.number
    }

    /// The squares from this one to `last`, which is in line with it and not before it.
    pub(crate) fn up_to(self, last: Self) -> impl Iterator<Item = Self> {
        let line =
            move |number| (self.letter..=last.letter).map(move |letter| Self { letter, number });
        (self.number..=last.number).flat_map(line)
    }

    /// The letter and the number, both counted from 0.
    pub(crate) const fn indices(self) -> (usize, usize) {
        (self.letter as usize, self.number as usize)
    }

    pub(crate) const fn from_indices(letter: usize, number: usize) -> Self {
        debug_assert!(letter < Self::SIDE && number < Self::SIDE);
        Self { letter: letter as u8, number: number as u8 }
    }

    const fn checked(letter: usize, number: usize) -> Option<Self> {
        if letter < Self::SIDE && number < Self::SIDE {
            Some(Self::from_indices(letter, number))
        } else {
            None
        }
    }

    /// Appends the name without the formatting machinery, since most replies have a square.
    pub(crate) fn push_name(self, text: &mut String) {
        let number = self.number + 1;
        text.push(self.letter());
        if number >= 10 {
            text.push(char::from(b'0' + number / 10));
        }
        text.push(char::from(b'0' + number % 10));
    }
}

/// The letter and number of `E5`, `e5`, `E05` or `5E`, counted from 0, or what is wrong with it.
pub(super) fn read_indices(text: &str) -> Result<(usize, usize), &'static str> {
    let Ok((_, (letter, digits))) = all_consuming(letter_and_number).parse(text) else {
        return Err("is not a square, which is a letter and a number");
    };
    if !letter.is_ascii() {
        return Err("has a letter that is not Latin");
    }
    let number = digits.parse().map_or(usize::MAX, |number: usize| number.wrapping_sub(1));
    Ok((usize::from(letter.to_ascii_uppercase() as u8 - b'A'), number))
}

fn letter_and_number(text: &str) -> IResult<&str, (char, &str)> {
    let letter = || satisfy(char::is_alphabetic);
    let reversed = (digit1, letter()).map(|(digits, letter)| (letter, digits));
    alt(((letter(), digit1), reversed)).parse(text)
}

/// Reads `E5`, `e5`, `E05` or `5E`.
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let square = read_indices(text).and_then(|(letter, number)| {
            Self::checked(letter, number).ok_or("is on no board: numbers run 1-26")
        });
        square.map_err(|fault| Code::BadSquare.because(format!("{} {fault}", shown(text))))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::new();
        self.push_name(&mut name);
        f.pad(&name)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())?;
        self.number().fmt(f)
    }
}

serde_as_text!(Square);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_square_lies_outside_the_letters_and_numbers() {
        let [first, last] = ["A1", "Z26"].map(|name| name.parse::<Square>().unwrap());
        assert_eq!([first.offset(-1, 0), first.offset(0, -1), last.offset(1, 0)], [None; 3]);
        assert_eq!([first.offset(isize::MIN, 0), last.offset(0, isize::MAX)], [None; 2]);
        assert_eq!([Square::new('@', 1), Square::new('é', 1), Square::new('A', 0)], [None; 3]);
        assert_eq!((first.distance(last), last.neighbours().count()), (50, 2));
        assert_eq!("A27".parse::<Square>().unwrap_err().code(), Code::BadSquare);
    }

    #[test]
    fn serde_keeps_the_notation_and_the_cause_of_an_error() {
        let square: Square = serde_json::from_str(r#""10j""#).unwrap();
        assert_eq!(serde_json::to_string(&square).unwrap(), r#""J10""#);
        let error = serde_json::from_str::<Square>(r#""55""#).unwrap_err();
        assert!(error.to_string().starts_with("55 is not a square"), "{error}");
    }
}
