//! The typed forms of the commands that only a server answers.
//!
//! The types are `pub` because [`Request`](super::Request) holds them, but the crate does not export them.

use crate::game::{Level, TimeControl, keyword_notation, keywords};
use crate::session::NewGame;

/// Where a server listens, and a client looks for it, unless told otherwise.
#[cfg(feature = "cli")]
pub(crate) const DEFAULT_PORT: u16 = 3645;

#[derive(Debug, Clone, PartialEq)]
pub enum TableRequest {
    Host(Box<NewTable>),
    Join {
        table: String,
        name: String,
    },
    Rejoin(String),
    Watch(String),
    Ready,
    /// Offers or accepts a draw, or with `false` declines or withdraws an offer.
    Draw(bool),
    Rematch,
    Claim,
    Cancel,
    Leave,
    List(TableFilter),
    Stats,
}

/// The arguments of `host`.
#[derive(Debug, Clone, PartialEq)]
pub struct NewTable {
    pub name: String,
    pub opponent: Opponent,
    pub level: Option<Level>,
    pub assist: bool,
    pub private: bool,
    pub clock: Option<TimeControl>,
    /// Its `seat` is the one that the host takes.
    pub game: NewGame,
}

/// The arguments of `tables`.
#[derive(Debug, Clone, PartialEq)]
pub struct TableFilter {
    pub stage: Option<Stage>,
    pub limit: usize,
    pub before: Option<String>,
    pub details: bool,
}

keywords! {
    /// Who takes the host's other seat.
    pub enum Opponent {
        Human = "human",
        Engine = "engine",
    }
}

keywords! {
    /// How far a table has come.
    pub enum Stage {
        /// In setup, with a seat still free.
        Open = "open",
        Setup = "setup",
        Playing = "playing",
        Over = "over",
    }
}

keyword_notation!(Opponent, "opponent");
keyword_notation!(Stage, "state");
