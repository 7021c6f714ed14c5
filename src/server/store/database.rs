//! The SQLite database in the data folder. Everything here blocks.

use std::error::Error;
use std::fs::{DirBuilder, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior};

use super::downtime::{discount_downtime, write_heartbeat};
use super::journal::Journal;
use super::rows::{TableRow, UNFINISHED, now, read_seat, update_seats};
use super::schema::{self, MIGRATIONS};
use super::{Change, Metadata, TableNumber};
use crate::game::{Clock, Seat};
use crate::server::secrets::TokenHash;

/// The moves that the journal keeps: twenty for each of five thousand busy tables.
const JOURNAL_ROWS: i64 = 100_000;

/// How long a write waits for another program, such as `sqlite3`, to finish its own.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

/// More than the different statements that are run.
const STATEMENTS: usize = 64;

pub struct Database {
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
    journal: Journal,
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
        let mut connection = Connection::open(&path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_prepared_statement_cache_capacity(STATEMENTS);
        let version = schema::check(&connection, MIGRATIONS)?;
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;",
        )?;
        schema::migrate(&mut connection, version, MIGRATIONS)?;
        let mut database =
            Self { connection, path, journal: Journal::new(JOURNAL_ROWS), _lock: lock };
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
                Change::Seats(number, players) => update_seats(&transaction, *number, players)?,
                Change::Delete(number) => {
                    let delete = "DELETE FROM tables WHERE number = ?";
                    transaction.prepare_cached(delete)?.execute([number])?;
                }
                Change::Touch(number) => {
                    let touch = "UPDATE tables SET visited = ? WHERE number = ?";
                    transaction.prepare_cached(touch)?.execute([now(), *number])?;
                }
                Change::Heartbeat => write_heartbeat(&transaction)?,
                Change::Move(_) | Change::TakeBack(_) | Change::Unload(_) => {}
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

    /// The id of the table at which `token` has a seat.
    pub fn id_for(&self, token: TokenHash) -> Result<Option<String>> {
        let query = "SELECT id FROM tables JOIN seats USING (number) WHERE token = ?";
        self.connection.prepare_cached(query)?.query_row([token.0], |row| row.get(0)).optional()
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
}

/// Opens or creates a file that other users cannot read. SQLite gives its own files the same mode.
fn private_file(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create(true).truncate(false).open(path)?;
    // A backup that was copied in may be open to all. Some file systems have no modes to change.
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Level, Purpose, Seed};
    use crate::protocol::Stage;
    use crate::server::clients::Address;
    use crate::server::store::{Cutoff, JournalEntry, Reader, Snapshot};
    use crate::session::{Names, State};

    fn snapshot(number: TableNumber, record: &str) -> Change {
        let (id, level, players) = (format!("t{number}"), Level::Easy, [None, None]);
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
            has_begun: true,
            client: Address::SERVER,
        }))
    }

    /// For some of the tables: mostly a move, and now and then the whole record, a take-back, or
    /// leaving memory.
    fn batch(records: &mut [String], below: &mut impl FnMut(usize) -> usize) -> Vec<Change> {
        let mut changes = Vec::new();
        for (number, record) in (0..).zip(records) {
            // The higher its number, the more seldom a table plays.
            match (below(1 + number as usize), below(50)) {
                (1.., _) => {}
                (0, 0) => changes.push(snapshot(number, record)),
                (0, 1..=3) => {
                    let kept = record.lines().count().saturating_sub(1 + below(3));
                    *record = record.split_inclusive('\n').take(kept).collect();
                    changes.extend([Change::TakeBack(number), snapshot(number, record)]);
                }
                (0, 4..=9) => changes.push(Change::Unload(number)),
                _ => {
                    let line = format!("move {:0100}", below(1000));
                    record.extend([&line, "\n"]);
                    let ply = record.lines().count();
                    changes.push(Change::Move(JournalEntry { number, ply, line, left: None }));
                }
            }
        }
        changes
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
                Reader::open(&database.path)
                    .unwrap()
                    .expired_tables(Cutoff::ages(age, age))
                    .unwrap()
                    .len()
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
        for _restart in 0..6 {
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
            let stored = "SELECT sum(512 + length(record)) FROM tables";
            let stored: i64 = database.connection.query_row(stored, [], |row| row.get(0)).unwrap();
            let usage = database.usage_of(Address::SERVER).unwrap();
            assert_eq!((usage.unfinished, usage.bytes), (100, stored as usize));
            let count = "SELECT count(*) FROM journal";
            let rows: i64 = database.connection.query_row(count, [], |row| row.get(0)).unwrap();
            assert!((20..300).contains(&rows), "{rows} rows of about a thousand moves");
        }
    }
}
