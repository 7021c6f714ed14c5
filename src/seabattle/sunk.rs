//! What a position says of one ship that has sunk.

use std::fmt;
use std::str::FromStr;

use super::fleet::ShipCode;
use crate::game::{Code, Error, Result, Square, serde_as_text, shown};

/// An enemy ship that has sunk, with as much as is known of it.
///
/// ```
/// use fogline::seabattle::Sunk;
///
/// let sunk: Sunk = "p:h9-h8".parse()?;
/// assert_eq!(sunk.to_string(), "P:H8-H9");
/// assert_eq!("H8".parse(), Ok(Sunk::On(None, "H8".parse()?)));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sunk {
    /// `B2-D2` or `C:B2-D2`: the ship with these two ends.
    Between(Option<ShipCode>, [Square; 2]),
    /// `B2` or `C:B2`: the ship that lay on this square.
    On(Option<ShipCode>, Square),
    /// `C`: a ship of this code, in a place that is not known.
    Somewhere(ShipCode),
}

impl Sunk {
    /// Its code, if that is known.
    pub fn code(self) -> Option<ShipCode> {
        match self {
            Self::Between(code, _) | Self::On(code, _) => code,
            Self::Somewhere(code) => Some(code),
        }
    }

    /// The squares that it is known to have lain on.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let ends = match self {
            Self::Between(_, [one, other]) => Some([one.min(other), one.max(other)]),
            Self::On(_, square) => Some([square; 2]),
            Self::Somewhere(_) => None,
        };
        ends.into_iter().flat_map(|[first, last]| first.up_to(last))
    }

    /// Fails unless its ends share a row or a column.
    pub(super) fn check_straight(self) -> Result<Self> {
        match self {
            Self::Between(_, [one, other]) if !one.is_in_line_with(other) => Err(Code::BadArgument
                .because(format!("{self} is bent: its ends must share a row or a column"))),
            _ => Ok(self),
        }
    }
}

impl FromStr for Sunk {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (code, place) = match text.split_once(':') {
            Some((code, place)) => (Some(code.parse()?), place),
            None if text.chars().count() == 1 => return text.parse().map(Self::Somewhere),
            None => (None, text),
        };
        let square = |name: &str| {
            name.parse::<Square>().map_err(|error| {
                let forms = "a ship is given as B2-D2, B2 or a code";
                Code::BadArgument.because(format!("{}: {error}; {forms}", shown(text)))
            })
        };
        let Some((one, other)) = place.split_once(['-', '–']) else {
            return Ok(Self::On(code, square(place)?));
        };
        let (one, other) = (square(one)?, square(other)?);
        Self::Between(code, [one.min(other), one.max(other)]).check_straight()
    }
}

impl fmt::Display for Sunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = self.code().map(|code| format!("{code}:")).unwrap_or_default();
        match self {
            Self::Between(_, [first, last]) => write!(f, "{prefix}{first}-{last}"),
            Self::On(_, square) => write!(f, "{prefix}{square}"),
            Self::Somewhere(code) => code.fmt(f),
        }
    }
}

serde_as_text!(Sunk);
