//! The journal: a write-ahead log of the moves of all tables.
//!
//! Rewriting a record for each move would dirty a page for each table. Appended to one journal,
//! the moves of a whole transaction share a page. A checkpoint adds many at a time to their
//! records. Until then they are also kept in memory, so that the journal needs no index.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use rusqlite::{Connection, Result};

use super::rows::{clock_columns, now, read_clocks};
use super::{Change, JournalEntry, TableNumber};

/// How many rows are dropped together, so that most transactions drop none.
const CHUNK: i64 = 256;

/// The moves of one table that its record lacks.
#[derive(Default)]
pub(super) struct Tail {
    /// The position of the first in the journal.
    first: i64,
    ply: usize,
    pub lines: String,
    pub left: Option<[Duration; 2]>,
}

/// What the journal on disk holds. It changes only after a transaction has been committed.
pub(super) struct Journal {
    positions: Range<i64>,
    tails: HashMap<TableNumber, Tail>,
    /// How many rows are kept. The more, the more moves of one table a checkpoint adds at once.
    capacity: i64,
}

impl Journal {
    pub fn new(capacity: i64) -> Self {
        Self { positions: 0..0, tails: HashMap::new(), capacity }
    }

    pub fn tail(&self, number: TableNumber) -> Option<&Tail> {
        self.tails.get(&number)
    }

    pub fn remove_tail(&mut self, number: TableNumber) {
        self.tails.remove(&number);
    }

    /// Checkpoints all that is on disk, and empties the journal.
    pub fn recover(connection: &Connection) -> Result<()> {
        let mut journal = Self::new(0);
        let mut pending = connection.prepare(
            "SELECT journal.* FROM journal JOIN tables USING (number)
             WHERE journal.ply > tables.ply ORDER BY position",
        )?;
        let mut rows = pending.query([])?;
        while let Some(row) = rows.next()? {
            let (number, line) = (row.get("number")?, row.get("line")?);
            let ply = row.get::<_, u32>("ply")? as usize;
            journal.append_to_tail(&JournalEntry { number, ply, line, left: read_clocks(row)? });
        }
        journal.checkpoint_before(connection, i64::MAX)
    }

    /// Writes the moves among `changes`, and makes room for them. Gives the oldest position kept.
    pub fn write(&self, connection: &Connection, changes: &[Change]) -> Result<i64> {
        let Range { start, end } = self.positions;
        let mut kept = start;
        if end - start >= self.capacity + CHUNK {
            kept = end - self.capacity;
            self.checkpoint_before(connection, kept)?;
        }
        let mut insert =
            connection.prepare_cached("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)")?;
        let entries = changes.iter().filter_map(|change| match change {
            Change::Move(entry) => Some(entry),
            _ => None,
        });
        for (position, JournalEntry { number, ply, line, left }) in (end..).zip(entries) {
            let [clock1, clock2] = clock_columns(*left);
            insert.execute((position, number, *ply as i64, line, clock1, clock2))?;
        }
        Ok(kept)
    }

    /// Takes note that what [`Self::write`] did has been committed.
    pub fn committed(&mut self, kept: i64, changes: &[Change]) {
        if std::mem::replace(&mut self.positions.start, kept) != kept {
            self.tails.retain(|_, tail| tail.first >= kept);
        }
        for change in changes {
            match change {
                Change::Move(entry) => self.append_to_tail(entry),
                Change::Table(snapshot) => self.remove_tail(snapshot.metadata.number),
                Change::Touch(_) | Change::Heartbeat => {}
            }
        }
    }

    fn append_to_tail(&mut self, entry: &JournalEntry) {
        let first = self.positions.end;
        let tail =
            self.tails.entry(entry.number).or_insert_with(|| Tail { first, ..Tail::default() });
        tail.lines.extend([&entry.line, "\n"]);
        (tail.ply, tail.left) = (entry.ply, entry.left);
        self.positions.end += 1;
    }

    fn checkpoint_before(&self, connection: &Connection, position: i64) -> Result<()> {
        let mut extend = connection.prepare_cached(
            "UPDATE tables SET (record, ply, clock1, clock2, visited) = (record || ?, ?, ?, ?, ?)
             WHERE number = ?",
        )?;
        for (number, tail) in self.tails.iter().filter(|(_, tail)| tail.first < position) {
            let [clock1, clock2] = clock_columns(tail.left);
            extend.execute((&tail.lines, tail.ply as i64, clock1, clock2, now(), number))?;
        }
        connection.prepare_cached("DELETE FROM journal WHERE position < ?")?.execute([position])?;
        Ok(())
    }
}
