//! A table as rows of the database, both ways.

use std::time::{Duration, SystemTime};

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::{Metadata, Participant, TableNumber};
use crate::game::{Clock, Ending, Keyword, Seat, TimeControl, read_keyword};
use crate::protocol::Stage;
use crate::server::clients::Address;
use crate::server::secrets::TokenHash;
use crate::session::{Names, State};

/// All that is stored of a table.
pub struct Snapshot {
    pub metadata: Metadata,
    /// The fields `game` and `variant`.
    pub names: Names,
    pub stage: Stage,
    pub state: State,
    pub record: String,
    /// Whether it is more than a table that was opened and left.
    pub has_begun: bool,
    /// Whose share a new table counts against.
    pub client: Address,
}

/// A table without its record.
pub struct TableRow {
    pub metadata: Metadata,
    pub game: String,
    pub variant: String,
    pub stage: Stage,
    pub ending: Option<Ending>,
}

pub(super) const UNFINISHED: &str = "state IN ('open', 'setup', 'playing')";

/// The columns that [`TableRow::read`] needs.
pub(super) const ROW_COLUMNS: &str = "number, id, private, assist, level, base, increment, \
    clock1, clock2, game, variant, state, winner, reason";

impl Snapshot {
    pub(super) fn write(&self, connection: &Connection) -> Result<()> {
        let Self { metadata, names, stage, state, record, has_begun, client } = self;
        let ending = match (stage, state) {
            (Stage::Over, State::Over { ending, .. }) => Some(ending),
            _ => None,
        };
        let [clock1, clock2] = clock_columns(metadata.clocks.map(|clocks| clocks.map(Clock::left)));
        let mut table = connection.prepare_cached(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (number) DO UPDATE
             SET (clock1, clock2, state, winner, reason, visited, ply, record, begun)
                 = (?8, ?9, ?12, ?13, ?14, ?15, ?16, ?17, ?19)",
        )?;
        table.execute(params![
            metadata.number,
            metadata.id,
            metadata.private,
            metadata.assist,
            metadata.level.word(),
            metadata.time_control().map(|control| millis(control.base)),
            metadata.time_control().map(|control| millis(control.increment)),
            clock1,
            clock2,
            names.game.as_ref(),
            names.variant.as_ref(),
            stage.word(),
            ending.map(|ending| ending.winner.map_or(0, seat_column)),
            ending.map(|ending| ending.reason.word()),
            now(),
            state.ply() as i64,
            record,
            client.to_string(),
            has_begun,
        ])?;
        let mut add = connection.prepare_cached(
            "INSERT INTO seats (number, seat, name, token, ready) VALUES (?, ?, ?, ?, 0)
             ON CONFLICT (number, seat) DO NOTHING",
        )?;
        let mut free =
            connection.prepare_cached("DELETE FROM seats WHERE number = ? AND seat = ?")?;
        for seat in Seat::BOTH {
            let (number, column) = (metadata.number, seat_column(seat));
            match metadata.player(seat) {
                Some(player) => add.execute((number, column, &player.name, bytes(player.token)))?,
                None => free.execute([number, column])?,
            };
        }
        update_seats(connection, metadata.number, &metadata.players)
    }
}

/// Writes what can change while a seat has the same player.
pub(super) fn update_seats(
    connection: &Connection,
    number: TableNumber,
    players: &[Option<Participant>; 2],
) -> Result<()> {
    let mut update = connection.prepare_cached(
        "UPDATE seats SET (ready, host, offer, away, rematch) = (?, ?, ?, ?, ?)
         WHERE number = ? AND seat = ?",
    )?;
    for (seat, player) in Seat::BOTH.into_iter().zip(players) {
        if let &Some(Participant { ready, is_host, offers_draw, away_since, rematch, .. }) = player
        {
            let (away, rematch) = (away_since.map(timestamp), bytes(rematch));
            update.execute((
                ready,
                is_host,
                offers_draw,
                away,
                rematch,
                number,
                seat_column(seat),
            ))?;
        }
    }
    Ok(())
}

fn bytes(token: Option<TokenHash>) -> Option<[u8; 32]> {
    token.map(|hash| hash.0)
}

fn read_player(row: &Row) -> Result<Participant> {
    let token = |column| row.get::<_, Option<_>>(column).map(|bytes| bytes.map(TokenHash));
    Ok(Participant {
        name: row.get("name")?,
        token: token("token")?,
        ready: row.get("ready")?,
        is_host: row.get("host")?,
        offers_draw: row.get("offer")?,
        away_since: read_time(row, "away")?
            .and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time)),
        rematch: token("rematch")?,
    })
}

impl TableRow {
    pub(super) fn read(connection: &Connection, row: &Row) -> Result<Self> {
        let number = row.get("number")?;
        let control = read_time(row, "base")?.zip(read_time(row, "increment")?);
        let control = control.map(|(base, increment)| TimeControl { base, increment });
        let clocks = control.zip(read_clocks(row)?);
        let clocks = clocks.map(|(control, left)| left.map(|left| Clock::resume(control, left)));
        let mut players = [None, None];
        let mut seats = connection.prepare_cached("SELECT * FROM seats WHERE number = ?")?;
        let mut seats = seats.query([number])?;
        while let Some(seat) = seats.next()? {
            players[read_seat(seat)?.index()] = Some(read_player(seat)?);
        }
        let (id, private, assist) = (row.get("id")?, row.get("private")?, row.get("assist")?);
        Ok(Self {
            metadata: Metadata {
                number,
                id,
                private,
                assist,
                level: keyword(row, "level")?,
                clocks,
                players,
            },
            game: row.get("game")?,
            variant: row.get("variant")?,
            stage: keyword(row, "state")?,
            ending: read_ending(row)?,
        })
    }
}

pub(super) fn now() -> i64 {
    timestamp(SystemTime::now())
}

fn timestamp(time: SystemTime) -> i64 {
    millis(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default())
}

pub(super) fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}

pub(super) fn clock_columns(left: Option<[Duration; 2]>) -> [Option<i64>; 2] {
    [0, 1].map(|seat| left.map(|left| millis(left[seat])))
}

pub(super) fn read_clocks(row: &Row) -> Result<Option<[Duration; 2]>> {
    Ok(read_time(row, "clock1")?.zip(read_time(row, "clock2")?).map(Into::into))
}

fn read_time(row: &Row, column: &str) -> Result<Option<Duration>> {
    let millis: Option<i64> = row.get(column)?;
    Ok(millis.map(|millis| Duration::from_millis(millis.unsigned_abs())))
}

fn seat_column(seat: Seat) -> i64 {
    seat.index() as i64 + 1
}

fn seat_from_column(column: i64) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| seat_column(seat) == column)
}

pub(super) fn read_seat(row: &Row) -> Result<Seat> {
    let column = row.get("seat")?;
    Ok(seat_from_column(column).ok_or(FromSqlError::OutOfRange(column))?)
}

fn read_ending(row: &Row) -> Result<Option<Ending>> {
    let Some(winner) = row.get("winner")? else { return Ok(None) };
    Ok(Some(Ending { winner: seat_from_column(winner), reason: keyword(row, "reason")? }))
}

fn keyword<K: Keyword>(row: &Row, column: &str) -> Result<K> {
    let word = read_keyword(column, &row.get::<_, String>(column)?);
    Ok(word.map_err(|error| FromSqlError::Other(error.into()))?)
}
