//! Queries that read many rows. Each has a connection of its own, so that no commit waits for it.

use std::cmp::Reverse;
use std::path::Path;

use rusqlite::{Connection, OpenFlags, Result};

use super::TableNumber;
use super::rows::{ROW_COLUMNS, TableRow};
use crate::game::Keyword;
use crate::protocol::Stage;

/// It sees all that has been acknowledged.
pub struct Reader {
    pub(super) connection: Connection,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        // One snapshot for all its queries.
        connection.execute_batch("BEGIN").map(|()| Self { connection })
    }

    /// The line `new` of a table's record. It has the seed, so it must stay in the server.
    pub fn opening_line(&self, number: TableNumber) -> Result<Option<String>> {
        // Far more than the longest fleet takes.
        let head = "SELECT substr(record, 1, 2048) FROM tables WHERE number = ?";
        let head: String =
            self.connection.prepare_cached(head)?.query_row([number], |row| row.get(0))?;
        Ok(head.lines().find(|line| line.starts_with("new ")).map(str::to_owned))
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
