//! What can be written to the store.

use std::time::Duration;

use super::rows::Snapshot;
use super::{Participant, TableNumber};

pub enum Change {
    /// All of a table, which may be new.
    Table(Box<Snapshot>),
    /// What the same two players offer and ask, and since when they are away.
    Seats(TableNumber, Box<[Option<Participant>; 2]>),
    /// One more move of a game that goes on.
    Move(JournalEntry),
    /// The moves of this table in the journal are void. It goes with a snapshot that has fewer.
    TakeBack(TableNumber),
    /// This table was in use until now.
    Touch(TableNumber),
    /// This table has left memory, and so makes no move.
    Unload(TableNumber),
    Delete(TableNumber),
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
