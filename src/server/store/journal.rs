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

/// A table that leaves memory takes a longer tail with it. A short one is not worth a checkpoint.
const MAX_IDLE_TAIL: usize = 512;

/// The line of a row that voids the earlier rows of its table.
const TAKE_BACK: &str = "undo";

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

    /// Checkpoints all that is on disk, and empties the journal.
    pub fn recover(connection: &Connection) -> Result<()> {
        let mut journal = Self::new(0);
        let mut pending = connection.prepare(
            "SELECT journal.* FROM journal JOIN tables USING (number)
             WHERE journal.ply > tables.ply OR line = ? ORDER BY position",
        )?;
        let mut rows = pending.query([TAKE_BACK])?;
        while let Some(row) = rows.next()? {
            let (number, line) = (row.get("number")?, row.get("line")?);
            let ply = row.get::<_, u32>("ply")? as usize;
            let entry = JournalEntry { number, ply, line, left: read_clocks(row)? };
            if entry.line == TAKE_BACK {
                journal.tails.remove(&number);
            } else {
                journal.append_to_tail(&entry);
            }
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
        let mut position = end;
        for change in changes {
            let (number, ply, line, left) = match *change {
                Change::Move(JournalEntry { number, ply, ref line, left }) => {
                    (number, ply, &line[..], left)
                }
                Change::TakeBack(number) => (number, 0, TAKE_BACK, None),
                _ => continue,
            };
            let [clock1, clock2] = clock_columns(left);
            insert.execute((position, number, ply as i64, line, clock1, clock2))?;
            position += 1;
        }
        for (number, tail) in self.leaving(changes).filter(|(_, tail)| tail.first >= kept) {
            checkpoint(connection, number, tail)?;
        }
        Ok(kept)
    }

    /// Takes note that what [`Self::write`] did has been committed.
    pub fn committed(&mut self, kept: i64, changes: &[Change]) {
        if std::mem::replace(&mut self.positions.start, kept) != kept {
            self.tails.retain(|_, tail| tail.first >= kept);
        }
        let left: Vec<_> = self.leaving(changes).map(|(number, _)| number).collect();
        left.iter().for_each(|number| _ = self.tails.remove(number));
        for change in changes {
            match change {
                Change::Move(entry) => self.append_to_tail(entry),
                Change::TakeBack(_) => self.positions.end += 1,
                Change::Table(snapshot) => _ = self.tails.remove(&snapshot.metadata.number),
                Change::Delete(number) => _ = self.tails.remove(number),
                Change::Seats(..) | Change::Touch(_) | Change::Unload(_) | Change::Heartbeat => {}
            }
        }
    }

    /// The long tails of the tables that leave memory. A table is read before it can leave again,
    /// so none comes twice.
    fn leaving<'a>(
        &'a self,
        changes: &'a [Change],
    ) -> impl Iterator<Item = (TableNumber, &'a Tail)> {
        let tails = changes.iter().filter_map(|change| match *change {
            Change::Unload(number) => Some((number, self.tail(number)?)),
            _ => None,
        });
        tails.filter(|(_, tail)| tail.lines.len() > MAX_IDLE_TAIL)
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
        for (&number, tail) in self.tails.iter().filter(|(_, tail)| tail.first < position) {
            checkpoint(connection, number, tail)?;
        }
        connection.prepare_cached("DELETE FROM journal WHERE position < ?")?.execute([position])?;
        Ok(())
    }
}

fn checkpoint(connection: &Connection, number: TableNumber, tail: &Tail) -> Result<()> {
    let mut extend = connection.prepare_cached(
        "UPDATE tables SET (record, ply, clock1, clock2, visited) = (record || ?, ?, ?, ?, ?)
         WHERE number = ?",
    )?;
    let [clock1, clock2] = clock_columns(tail.left);
    extend.execute((&tail.lines, tail.ply as i64, clock1, clock2, now(), number)).map(drop)
}
