//! The server's heartbeat, by which a restart tells how long it was down.

use rusqlite::{Connection, Result};

use super::rows::{UNFINISHED, now};

pub(super) fn write_heartbeat(connection: &Connection) -> Result<()> {
    connection.execute("UPDATE server SET alive = ?", [now()]).map(drop)
}

/// Nobody could use a table while the server was down, so that time counts neither towards its
/// expiry nor towards a player's absence. Whoever was there to the last is away from now on.
pub(super) fn discount_downtime(connection: &Connection) -> Result<()> {
    let moved_on = |column| format!("min(?1, {column} + ?1 - (SELECT alive FROM server))");
    let (visited, away) = (moved_on("visited"), moved_on("away"));
    for discount in [
        format!("UPDATE tables SET visited = {visited} WHERE {UNFINISHED}"),
        format!(
            "UPDATE seats SET away = coalesce({away}, ?1)
             WHERE token IS NOT NULL AND number IN (SELECT number FROM tables WHERE {UNFINISHED})"
        ),
    ] {
        connection.execute(&discount, [now()])?;
    }
    write_heartbeat(connection)
}
