//! What a client has stored, and how full the database is.

use rusqlite::{OptionalExtension, Result};

use super::Database;
use crate::server::clients::Address;

pub struct Usage {
    pub unfinished: usize,
    pub bytes: usize,
}

impl Database {
    pub fn usage_of(&self, client: Address) -> Result<Usage> {
        let mut query = self
            .connection
            .prepare_cached("SELECT unfinished, bytes FROM clients WHERE address = ?")?;
        let found = query.query_row([client.to_string()], |row| Ok([row.get(0)?, row.get(1)?]));
        let [unfinished, bytes] = found.optional()?.unwrap_or([0; 2]).map(|it: i64| it as usize);
        Ok(Usage { unfinished, bytes })
    }

    /// The bytes of its pages that are in use. Those that deleted games leave are used again.
    pub fn size(&self) -> Result<usize> {
        let pragma = |text| self.connection.prepare_cached(text)?.query_row([], |row| row.get(0));
        let [pages, free, page_size]: [Result<i64>; 3] =
            ["PRAGMA page_count", "PRAGMA freelist_count", "PRAGMA page_size"].map(pragma);
        Ok(((pages? - free?) * page_size?) as usize)
    }
}
