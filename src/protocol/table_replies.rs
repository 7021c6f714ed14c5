//! The replies and events of the table commands. The server writes these structs with
//! `Fields::of`, and a client reads them with `Fields::read`, one part of a reply at a time.
//!
//! | Reply or event | Its parts, in order |
//! |---|---|
//! | `host`, `join`, `rejoin`, `watch`, `status` | [`Seating`], `Names`, state, [`TableDetails`] |
//! | `ready`, `resign`, `undo`, `claim` | state |
//! | `draw` | [`DrawOffer`], state |
//! | `rematch` | [`Seating`] of the new table, or nothing while the other seat has not asked |
//! | `cancel` | [`Cancellation`] |
//! | `move` | `MoveReply`, the game's answer, state |
//! | `tables`, `stats` | [`TablesReply`], [`StatsReply`] |
//! | `joined`, `left` | [`EventHeader`], `seat`, `name`, state |
//! | `start`, `over` | [`EventHeader`], state |
//! | the events `setup`, `ready`, `draw`, `undo`, `rematch`, `cancel` | [`EventHeader`], `seat`, the request's own part, state |
//! | the event `move` | [`EventHeader`], and the reply to `move` |
//!
//! The state is a [`TableState`] in setup and a `StateReply` after it, and then a [`ClockReply`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Opponent, Stage};
use crate::game::{Level, Reason, Seat};

/// Where a connection sits.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub table: String,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    /// Only in the reply that takes the seat.
    pub token: Option<String>,
}

/// What every state at a table starts with. Its stage is never `Open`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TableState {
    pub ply: usize,
    pub state: Stage,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ClockReply {
    /// The milliseconds left to each seat, at a table with a clock.
    pub clock: Option<[u64; 2]>,
}

/// A table's players and settings.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TableDetails {
    pub name1: Option<String>,
    pub name2: Option<String>,
    pub ready: Vec<Seat>,
    pub present: Vec<Seat>,
    pub opponent: Opponent,
    pub level: Level,
    pub assist: bool,
    pub private: bool,
    /// In milliseconds, as is `increment`.
    pub base: Option<u64>,
    pub increment: Option<u64>,
    /// Every rule key with its value, as `new` takes them.
    pub rules: String,
    /// A server of release 1.0 sends nothing from here on.
    pub first: Option<Seat>,
    /// Before the start: the seat whose `cancel` removes the table.
    pub host: Option<Seat>,
    /// The seat whose offer of a draw stands.
    pub offer: Option<Seat>,
    /// The milliseconds until this seat may `claim`, if the other stays away.
    pub claim: Option<u64>,
    /// The seats that have asked for a rematch, if any has.
    pub rematch: Option<Vec<Seat>>,
    /// Only `true`, while the clock of the seat on turn stands.
    pub paused: Option<bool>,
}

#[cfg(feature = "server")]
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct DrawOffer {
    /// The seat whose offer stands.
    pub offer: Option<Seat>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cancellation {
    /// Whether the table is gone, and not only one player.
    pub removed: bool,
}

/// One page of the public tables.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TablesReply<D = BTreeMap<String, TableSummary>> {
    /// The ids, newest first.
    pub tables: Vec<String>,
    /// The `before` of the next page, if there is one.
    pub next: Option<String>,
    /// With `details=yes`, a [`TableSummary`] by id. Only JSON keeps its structure.
    pub details: Option<D>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TableSummary {
    pub game: String,
    pub variant: String,
    /// Never `Open`: see `open`.
    pub state: Stage,
    /// 1, 2, or 0 for a draw.
    pub winner: Option<usize>,
    pub reason: Option<Reason>,
    pub name1: Option<String>,
    pub name2: Option<String>,
    pub open: bool,
    pub assist: bool,
    /// In milliseconds, as is `increment`.
    pub base: Option<u64>,
    pub increment: Option<u64>,
    /// Whether the game has not ended, and no player has a connection. Not from release 1.0.
    #[serde(default)]
    pub deserted: bool,
    /// The keys of its house rules. Not from release 1.0.
    #[serde(default)]
    pub custom: Vec<String>,
}

#[cfg(feature = "server")]
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct StatsReply {
    /// In seconds.
    pub uptime: u64,
    pub connections: usize,
    pub unfinished: usize,
    pub finished: usize,
    pub loaded: usize,
    pub searches: usize,
    pub requests: usize,
    pub moves_played: usize,
    pub commits: usize,
    pub failures: usize,
    /// The bytes that count against the limit of memory.
    pub memory: usize,
}

/// What every event starts with.
#[cfg(feature = "server")]
#[derive(Debug, Clone, Serialize)]
pub(crate) struct EventHeader<'a> {
    #[serde(rename = "type")]
    pub kind: EventKind,
    pub table: &'a str,
}

#[cfg(feature = "server")]
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EventKind {
    Joined,
    Left,
    Setup,
    Ready,
    Start,
    Move,
    Draw,
    Undo,
    Over,
    Rematch,
    Cancel,
}
