//! Finding and deleting the tables that nobody comes back to.

use std::time::Duration;

use rusqlite::{Connection, Result};

use super::database::UNFINISHED;
use super::rows::{millis, now};
use super::{Database, Number};

/// An unfinished table is stale if its last visit was before the time for its kind.
#[derive(Clone, Copy)]
pub struct Stale {
    started: i64,
    unstarted: i64,
}

const VISITED_BEFORE: &str = "visited < iif(state = 'playing', ?1, ?2)";

impl Stale {
    /// Every table whose game has not started, and no other.
    pub const UNSTARTED: Self = Self { started: i64::MIN, unstarted: i64::MAX };

    /// The tables that by now have gone without a visit for so long.
    pub fn after(started: Duration, unstarted: Duration) -> Self {
        Self { started: now() - millis(started), unstarted: now() - millis(unstarted) }
    }
}

pub(super) fn note_alive(connection: &Connection) -> Result<()> {
    connection.execute("UPDATE server SET alive = ?", [now()]).map(drop)
}

/// Nobody could visit a table while the server was down, so that time does not count.
pub(super) fn excuse_downtime(connection: &Connection) -> Result<()> {
    let excuse = format!(
        "UPDATE tables SET visited = min(?1, visited + ?1 - (SELECT alive FROM server))
         WHERE {UNFINISHED}"
    );
    connection.execute(&excuse, [now()])?;
    note_alive(connection)
}

impl Database {
    pub fn stale_tables(&self, stale: Stale) -> Result<Vec<Number>> {
        let query = format!("SELECT number FROM tables WHERE {UNFINISHED} AND {VISITED_BEFORE}");
        let mut query = self.connection.prepare_cached(&query)?;
        query.query_map([stale.started, stale.unstarted], |row| row.get(0))?.collect()
    }

    /// Of the tables that have not started and are `free`, the one longest without a visit.
    pub fn oldest_unstarted(&self, free: impl Fn(Number) -> bool) -> Result<Option<Number>> {
        let mut query = self.connection.prepare_cached(
            "SELECT number FROM tables INDEXED BY tables_unstarted
             WHERE state IN ('open', 'setup') ORDER BY visited",
        )?;
        let mut numbers = query.query_map([], |row| row.get(0))?;
        numbers.find(|number| number.as_ref().map_or(true, |&number| free(number))).transpose()
    }

    /// Deletes a table if it is still stale, and tells whether it did.
    pub fn delete_if(&mut self, number: Number, stale: Stale) -> Result<bool> {
        let delete =
            format!("DELETE FROM tables WHERE {UNFINISHED} AND {VISITED_BEFORE} AND number = ?3");
        let deleted =
            self.connection.execute(&delete, [stale.started, stale.unstarted, number])? > 0;
        if deleted {
            self.journal.forget(number);
        }
        Ok(deleted)
    }
}
