//! The two seats, and how a game between them ends.

use std::fmt;

use super::{Keyword, keywords};

keywords! {
    /// One of the two players.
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
    }
}

/// The result of a finished game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
