//! The two seats, and how a game between them ends.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Error, Keyword, Result, keyword_notation, keywords, read_keyword};

keywords! {
    /// One of the two players. It prints as `1` or `2`, and serde has it as that number.
    pub enum Seat {
        /// Seat 1: RED in Stratego.
        One = "1",
        /// Seat 2: BLUE in Stratego.
        Two = "2",
    }
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 or 1, for arrays with an entry for each seat.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_keyword("seat", text)
    }
}

impl Serialize for Seat {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u8(*self as u8 + 1)
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match u8::deserialize(input)? {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            other => Err(serde::de::Error::custom(format!("seat must be 1 or 2, not {other}"))),
        }
    }
}

keywords! {
    /// Why a game ended.
    #[non_exhaustive]
    pub enum Reason {
        /// The last ship sank.
        FleetSunk = "fleet-sunk",
        /// The flag was struck.
        Flag = "flag",
        /// A side had no legal move.
        NoMoves = "no-moves",
        /// The game reached a limit of length.
        Limit = "limit",
        /// A side gave up.
        Resign = "resign",
        /// A clock ran out.
        Time = "time",
        /// A side broke the rules of the match.
        Forfeit = "forfeit",
        /// The sides agreed to a draw.
        Agreed = "agreed",
    }
}

keyword_notation!(Reason, "reason");

/// The result of a finished game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub reason: Reason,
}

impl Ending {
    /// The field `winner`: 1, 2, or 0 for a draw.
    pub(crate) fn winner_number(self) -> usize {
        self.winner.map_or(0, |seat| seat.index() + 1)
    }

    /// What a seat scores: 1 for a win, a half for a draw, and 0 for a loss.
    pub fn score(self, seat: Seat) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == seat))
    }

    /// A win for `winner`.
    pub const fn win(winner: Seat, reason: Reason) -> Self {
        let winner = Some(winner);
        Self { winner, reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Self {
        let winner = None;
        Self { winner, reason }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(seat) => write!(f, "a win for seat {seat} ({})", self.reason.word()),
            None => write!(f, "a draw ({})", self.reason.word()),
        }
    }
}
