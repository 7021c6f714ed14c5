//! The SQLite database in the data folder. Everything here blocks.

use std::cmp::Reverse;
use std::error::Error;
use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior};

use super::downtime::{discount_downtime, write_heartbeat};
use super::journal::Journal;
use super::rows::{ROW_COLUMNS, TableRow, UNFINISHED, now, read_seat};
use super::schema::{self, MIGRATIONS};
use super::{Change, Metadata, TableNumber};
use crate::game::{Clock, Keyword, Seat};
use crate::protocol::Stage;
use crate::server::secrets::TokenHash;

/// The moves that the journal keeps: twenty for each of five thousand busy tables.
const JOURNAL_ROWS: i64 = 100_000;

/// How long a write waits for another program, such as `sqlite3`, to finish its own.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Database {
    pub(super) connection: Connection,
    pub(super) journal: Journal,
    /// The system lets go of its lock when the process ends, however it ends.
    _lock: File,
}

/// What the database held when it was opened.
pub struct Totals {
    pub unfinished: usize,
    pub finished: usize,
    pub last_number: TableNumber,
}

impl Database {
    /// Opens the database in `folder`, creating both if need be, for this process alone.
    pub fn open(folder: &Path) -> io::Result<(Self, Totals)> {
        Self::try_open(folder).map_err(|cause| {
            io::Error::other(format!("cannot use the data folder {}: {cause}", folder.display()))
        })
    }

    fn try_open(folder: &Path) -> Result<(Self, Totals), Box<dyn Error>> {
        DirBuilder::new().recursive(true).create(folder)?;
        let lock = private_file(&folder.join("fogline.lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another fogline server is using it"),
            TryLockError::Error(error) => error,
        })?;
        // Absolute, because SQLite would take a path that starts with `file:` for a URI.
        let path = std::path::absolute(folder.join("fogline.db"))?;
        private_file(&path)?;
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        let version = schema::check(&connection, MIGRATIONS)?;
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;",
        )?;
        schema::migrate(&mut connection, version, MIGRATIONS)?;
        let mut database = Self { connection, journal: Journal::new(JOURNAL_ROWS), _lock: lock };
        database.recover()?;
        let totals = database.totals()?;
        Ok((database, totals))
    }

    fn recover(&mut self) -> Result<()> {
        let transaction = self.connection.transaction()?;
        discount_downtime(&transaction)?;
        Journal::recover(&transaction)?;
        transaction.commit()
    }

    fn totals(&self) -> Result<Totals> {
        let number = |query: &str| self.connection.query_row(query, [], |row| row.get::<_, i64>(0));
        Ok(Totals {
            unfinished: number(&format!("SELECT count(*) FROM tables WHERE {UNFINISHED}"))?
                as usize,
            finished: number("SELECT count(*) FROM tables WHERE state = 'over'")? as usize,
            last_number: number(
                "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'tables'",
            )?,
        })
    }

    /// Leaves one file, with every record whole. If that fails, the next start does it.
    pub(super) fn close(mut self) {
        _ = self.connection.transaction().and_then(|transaction| {
            Journal::recover(&transaction)?;
            write_heartbeat(&transaction)?;
            transaction.commit()
        });
    }

    /// Writes all of `changes` to disk, or none.
    pub(super) fn commit(&mut self, changes: &[Change]) -> Result<()> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // First, since a checkpoint adds to a record that a snapshot would already have made whole.
        let kept = self.journal.write(&transaction, changes)?;
        for change in changes {
            match change {
                Change::Table(snapshot) => snapshot.write(&transaction)?,
                Change::Touch(number) => {
                    let touch = "UPDATE tables SET visited = ? WHERE number = ?";
                    transaction.prepare_cached(touch)?.execute([now(), *number])?;
                }
                Change::Heartbeat => write_heartbeat(&transaction)?,
                Change::Move(_) => {}
            }
        }
        transaction.commit()?;
        self.journal.committed(kept, changes);
        Ok(())
    }

    pub fn number_of(&self, id: &str) -> Result<Option<TableNumber>> {
        let mut query = self.connection.prepare_cached("SELECT number FROM tables WHERE id = ?")?;
        query.query_row([id], |row| row.get(0)).optional()
    }

    pub fn seat_of(&self, token: TokenHash) -> Result<Option<(TableNumber, Seat)>> {
        let mut query =
            self.connection.prepare_cached("SELECT number, seat FROM seats WHERE token = ?")?;
        query.query_row([token.0], |row| Ok((row.get("number")?, read_seat(row)?))).optional()
    }

    /// A table's metadata, and its record up to the last move.
    pub fn load(&self, number: TableNumber) -> Result<Option<(Metadata, String)>> {
        let mut query = self.connection.prepare_cached("SELECT * FROM tables WHERE number = ?")?;
        let found = query.query_row([number], |row| {
            let mut metadata = TableRow::read(&self.connection, row)?.metadata;
            let mut record: String = row.get("record")?;
            if let Some(tail) = self.journal.tail(number) {
                record += &tail.lines;
                if let Some((control, left)) = metadata.time_control().zip(tail.left) {
                    metadata.clocks = Some(left.map(|left| Clock::resume(control, left)));
                }
            }
            Ok((metadata, record))
        });
        found.optional()
    }

    /// The newest public tables that are older than `before`.
    pub fn list(
        &self,
        stage: Option<Stage>,
        before: TableNumber,
        limit: usize,
    ) -> Result<Vec<TableRow>> {
        let condition =
            stage.map_or_else(String::new, |stage| format!("state = '{}' AND", stage.word()));
        let mut query = self.connection.prepare_cached(&format!(
            "SELECT {ROW_COLUMNS} FROM tables WHERE {condition} private = 0 AND number < ?
             ORDER BY number DESC LIMIT ?"
        ))?;
        let rows =
            query.query_map([before, limit as i64], |row| TableRow::read(&self.connection, row))?;
        let mut page = rows.collect::<Result<Vec<_>>>()?;
        // An open table is in setup too. Asked for apart, each kind comes in order from the index.
        if stage == Some(Stage::Setup) {
            page.extend(self.list(Some(Stage::Open), before, limit)?);
            page.sort_by_key(|row| Reverse(row.metadata.number));
            page.truncate(limit);
        }
        Ok(page)
    }
}

/// Opens or creates a file that other users cannot read. SQLite gives its own files the same mode.
fn private_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Level, Purpose, Seed};
    use crate::server::store::{Cutoff, JournalEntry, Snapshot};
    use crate::session::{Names, State};

    fn snapshot(number: TableNumber, record: &str) -> Change {
        let (id, level, players) = (Metadata::public_id(number), Level::Easy, [None, None]);
        Change::Table(Box::new(Snapshot {
            metadata: Metadata {
                number,
                id,
                private: false,
                assist: false,
                level,
                clocks: None,
                players,
            },
            names: Names { game: "g".into(), variant: "v".into() },
            stage: Stage::Playing,
            state: State::Playing { ply: record.lines().count(), turn: Seat::One },
            record: record.to_owned(),
        }))
    }

    /// One change for some of the tables: mostly a move, and now and then the whole record.
    fn batch(records: &mut [String], below: &mut impl FnMut(usize) -> usize) -> Vec<Change> {
        let changes = (0..).zip(records).filter_map(|(number, record): (TableNumber, _)| {
            // The higher its number, the more seldom a table plays.
            (below(1 + number as usize) == 0).then(|| {
                let (ply, line) = (record.lines().count() + 1, format!("move {}", below(1000)));
                record.extend([&line, "\n"]);
                match below(50) {
                    0 => snapshot(number, record),
                    _ => Change::Move(JournalEntry { number, ply, line, left: None }),
                }
            })
        });
        changes.collect()
    }

    #[test]
    fn downtime_is_discounted_but_quiet_uptime_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let (mut database, _) = Database::open(folder.path()).unwrap();
        database.commit(&[snapshot(1, "")]).unwrap();
        // Last used ten hours ago, at a server that has been down for the last six.
        let age = "UPDATE tables SET visited = visited - 36000000;
                   UPDATE server SET alive = alive - 21600000";
        database.connection.execute_batch(age).unwrap();
        drop(database);
        for _restart in 0..2 {
            let (database, _) = Database::open(folder.path()).unwrap();
            let expired_after = |hours| {
                let age = Duration::from_hours(hours);
                database.expired_tables(Cutoff::ages(age, age)).unwrap().len()
            };
            assert_eq!([3, 5].map(expired_after), [1, 0]);
        }
    }

    #[test]
    fn records_stay_whole_through_checkpoints_failures_and_crashes() {
        let folder = tempfile::tempdir().unwrap();
        let mut rng = Seed(1).stream(Purpose::Part, 0, 0);
        let mut records = vec![String::new(); 100];
        let check = |database: &Database, records: &[String]| {
            for (number, record) in (0..).zip(records) {
                assert_eq!(&database.load(number).unwrap().unwrap().1, record, "table {number}");
            }
        };
        for _restart in 0..3 {
            let (mut database, _) = Database::open(folder.path()).unwrap();
            database.connection.execute_batch("PRAGMA synchronous = OFF").unwrap();
            database.journal = Journal::new(20);
            if database.load(0).unwrap().is_none() {
                database
                    .commit(&(0..100).map(|number| snapshot(number, "")).collect::<Vec<_>>())
                    .unwrap();
            }
            check(&database, &records);
            for _ in 0..200 {
                let mut changes = batch(&mut records, &mut |bound| rng.below(bound));
                // A second table with the id t0 fails the transaction at its very end.
                let Change::Table(mut clash) = snapshot(0, "") else { unreachable!() };
                clash.metadata.number = 1000;
                changes.push(Change::Table(clash));
                database.commit(&changes).unwrap_err();
                database.commit(&changes[..changes.len() - 1]).unwrap();
            }
            check(&database, &records);
            let count = "SELECT count(*) FROM journal";
            let rows: i64 = database.connection.query_row(count, [], |row| row.get(0)).unwrap();
            assert!((20..300).contains(&rows), "{rows} rows of about a thousand moves");
        }
    }
}
