//! Finding and deleting the tables that nobody comes back to.

use std::time::Duration;

use rusqlite::{Result, ToSql};

use super::rows::{UNFINISHED, millis, now};
use super::{Database, Reader, TableNumber};
use crate::server::clients::Address;

/// An unfinished table has expired if its last use was before the time for its kind.
#[derive(Clone, Copy)]
pub struct Cutoff {
    begun: i64,
    not_begun: i64,
}

const VISITED_BEFORE: &str = "visited < iif(begun, ?1, ?2)";

impl Cutoff {
    /// Every table whose game never began, and no other.
    pub const NOT_BEGUN: Self = Self { begun: i64::MIN, not_begun: i64::MAX };

    /// The tables that by now have been unused for so long.
    pub fn ages(begun: Duration, not_begun: Duration) -> Self {
        Self { begun: now() - millis(begun), not_begun: now() - millis(not_begun) }
    }
}

impl Reader {
    pub fn expired_tables(&self, cutoff: Cutoff) -> Result<Vec<TableNumber>> {
        let mut query = self.connection.prepare_cached(
            "SELECT number FROM tables WHERE state != 'over' AND begun = 1 AND visited < ?1
             UNION ALL
             SELECT number FROM tables WHERE state != 'over' AND begun = 0 AND visited < ?2",
        )?;
        query.query_map([cutoff.begun, cutoff.not_begun], |row| row.get(0))?.collect()
    }

    /// The least recently used of the tables that never began and are `unused`: of one host, or all.
    pub fn oldest_not_begun(
        &self,
        host: Option<Address>,
        unused: impl Fn(TableNumber) -> bool,
    ) -> Result<Option<TableNumber>> {
        let host = host.map(|host| host.to_string());
        let (filter, values): (_, &[&dyn ToSql]) = match &host {
            Some(host) => ("INDEXED BY tables_not_begun WHERE client = ?", &[host]),
            None => ("INDEXED BY tables_unfinished WHERE state != 'over'", &[]),
        };
        let query = format!("SELECT number FROM tables {filter} AND begun = 0 ORDER BY visited");
        let mut query = self.connection.prepare_cached(&query)?;
        let mut numbers = query.query_map(values, |row| row.get(0))?;
        numbers.find(|number| number.as_ref().map_or(true, |&number| unused(number))).transpose()
    }
}

impl Database {
    pub fn is_expired(&self, number: TableNumber, cutoff: Cutoff) -> Result<bool> {
        let query =
            format!("SELECT 1 FROM tables WHERE {UNFINISHED} AND {VISITED_BEFORE} AND number = ?3");
        self.connection.prepare_cached(&query)?.exists([cutoff.begun, cutoff.not_begun, number])
    }
}
