//! The server's heartbeat, by which a restart tells how long it was down.

use rusqlite::{Connection, Result};

use super::rows::{UNFINISHED, now};

pub(super) fn write_heartbeat(connection: &Connection) -> Result<()> {
    connection.execute("UPDATE server SET alive = ?", [now()]).map(drop)
}

/// Nobody could use a table while the server was down, so that time does not count towards expiry.
pub(super) fn discount_downtime(connection: &Connection) -> Result<()> {
    let discount = format!(
        "UPDATE tables SET visited = min(?1, visited + ?1 - (SELECT alive FROM server))
         WHERE {UNFINISHED}"
    );
    connection.execute(&discount, [now()])?;
    write_heartbeat(connection)
}
