//! Finding and deleting the tables that nobody comes back to.

use std::time::Duration;

use rusqlite::Result;

use super::rows::{UNFINISHED, millis, now};
use super::{Database, TableNumber};

/// An unfinished table has expired if its last use was before the time for its kind.
#[derive(Clone, Copy)]
pub struct Cutoff {
    started: i64,
    unstarted: i64,
}

const VISITED_BEFORE: &str = "visited < iif(state = 'playing', ?1, ?2)";

impl Cutoff {
    /// Every table whose game has not started, and no other.
    pub const UNSTARTED: Self = Self { started: i64::MIN, unstarted: i64::MAX };

    /// The tables that by now have been unused for so long.
    pub fn ages(started: Duration, unstarted: Duration) -> Self {
        Self { started: now() - millis(started), unstarted: now() - millis(unstarted) }
    }
}

impl Database {
    pub fn expired_tables(&self, cutoff: Cutoff) -> Result<Vec<TableNumber>> {
        let query = format!("SELECT number FROM tables WHERE {UNFINISHED} AND {VISITED_BEFORE}");
        let mut query = self.connection.prepare_cached(&query)?;
        query.query_map([cutoff.started, cutoff.unstarted], |row| row.get(0))?.collect()
    }

    /// Of the tables that have not started and are `unused`, the least recently used.
    pub fn oldest_unstarted(
        &self,
        unused: impl Fn(TableNumber) -> bool,
    ) -> Result<Option<TableNumber>> {
        let mut query = self.connection.prepare_cached(
            "SELECT number FROM tables INDEXED BY tables_unstarted
             WHERE state IN ('open', 'setup') ORDER BY visited",
        )?;
        let mut numbers = query.query_map([], |row| row.get(0))?;
        numbers.find(|number| number.as_ref().map_or(true, |&number| unused(number))).transpose()
    }

    /// Deletes a table if it is still expired, and tells whether it did.
    pub fn delete_expired(&mut self, number: TableNumber, cutoff: Cutoff) -> Result<bool> {
        let delete =
            format!("DELETE FROM tables WHERE {UNFINISHED} AND {VISITED_BEFORE} AND number = ?3");
        let deleted =
            self.connection.execute(&delete, [cutoff.started, cutoff.unstarted, number])? > 0;
        if deleted {
            self.journal.remove_tail(number);
        }
        Ok(deleted)
    }
}
