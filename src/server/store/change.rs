//! What can be written to the store.

use std::time::Duration;

use super::TableNumber;
use super::rows::Snapshot;

pub enum Change {
    /// All of a table, which may be new.
    Table(Box<Snapshot>),
    /// One more move of a game that goes on.
    Move(JournalEntry),
    /// This table was in use until now.
    Touch(TableNumber),
    /// The server has run until now.
    Heartbeat,
}

/// One move.
pub struct JournalEntry {
    pub number: TableNumber,
    pub ply: usize,
    /// The line of the record.
    pub line: String,
    /// The time left on the clocks after it.
    pub left: Option<[Duration; 2]>,
}
