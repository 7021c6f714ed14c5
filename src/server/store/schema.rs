//! The layout of the database, and the way from each version to the next.

use std::error::Error;

use rusqlite::Connection;

/// Marks the file as Fogline's: "Fogl".
const APPLICATION_ID: i64 = 0x466f_676c;

/// Step N leads from version N to N + 1. A step that has been released never changes.
pub(super) const MIGRATIONS: &[&str] =
    &[include_str!("version-1.sql"), include_str!("version-2.sql")];

/// The version of a database that `steps` can bring up to date. It writes nothing.
pub(super) fn check(connection: &Connection, steps: &[&str]) -> Result<usize, Box<dyn Error>> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    let version = usize::try_from(number("PRAGMA user_version")?)?;
    let is_empty = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_empty && number("PRAGMA application_id")? != APPLICATION_ID {
        return Err("its database belongs to another program".into());
    }
    if version > steps.len() {
        return Err(format!(
            "its database has version {version}, from a newer fogline; this one reads up to {}",
            steps.len()
        )
        .into());
    }
    Ok(version)
}

/// Takes all the steps after `version`, or none.
pub(super) fn migrate(
    connection: &mut Connection,
    version: usize,
    steps: &[&str],
) -> rusqlite::Result<()> {
    if version == steps.len() {
        return Ok(());
    }
    let transaction = connection.transaction()?;
    steps[version..].iter().try_for_each(|step| transaction.execute_batch(step))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", steps.len() as i64)?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn update(connection: &mut Connection, steps: &[&str]) -> Result<(), Box<dyn Error>> {
        let version = check(connection, steps)?;
        Ok(migrate(connection, version, steps)?)
    }

    #[test]
    fn a_migration_happens_once_and_whole_or_not_at_all() {
        let (first, second) = (MIGRATIONS[0], "ALTER TABLE seats ADD COLUMN rating INTEGER");
        let connection = &mut Connection::open_in_memory().unwrap();
        update(connection, &[first]).unwrap();
        update(connection, &[first, second, "NONSENSE"]).unwrap_err();
        assert_eq!(check(connection, &[first]).unwrap(), 1);
        update(connection, &[first, second]).unwrap();
        update(connection, &[first, second]).unwrap();
        connection.prepare("SELECT rating FROM seats").unwrap();
        assert!(update(connection, &[first]).unwrap_err().to_string().contains("newer"));
    }

    #[test]
    fn another_programs_database_is_refused() {
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE notes (text)").unwrap();
        assert!(
            check(&connection, MIGRATIONS).unwrap_err().to_string().contains("another program")
        );
    }
}
