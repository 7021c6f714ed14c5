//! A table as rows of the database, both ways.

use std::time::{Duration, SystemTime};

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::{Clock, Facts, Player};
use crate::game::{Keyword, Seat, TimeControl, read_keyword};
use crate::protocol::Stage;
use crate::server::secrets::TokenHash;
use crate::session::{Names, State};

/// All that is stored of a table.
pub struct Snapshot {
    pub facts: Facts,
    /// The fields `game` and `variant`.
    pub names: Names,
    pub stage: Stage,
    pub state: State,
    pub record: String,
}

/// A table without its record.
pub struct Listed {
    pub facts: Facts,
    pub game: String,
    pub variant: String,
    pub stage: Stage,
    /// `winner` and `reason`.
    pub result: Option<(i64, String)>,
}

/// The columns that [`Listed::read`] needs.
pub(super) const LISTED: &str = "number, id, private, assist, level, base, increment, \
    clock1, clock2, game, variant, state, winner, reason";

impl Snapshot {
    pub(super) fn write(&self, connection: &Connection) -> Result<()> {
        let Self { facts, names, stage, state, record } = self;
        let ending = match (stage, state) {
            (Stage::Over, State::Over { ending, .. }) => Some(ending),
            _ => None,
        };
        let [clock1, clock2] = clock_columns(facts.clock.map(|clock| clock.left));
        let mut table = connection.prepare_cached(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (number) DO UPDATE SET (clock1, clock2, state, winner, reason, visited, ply, record)
                 = (?8, ?9, ?12, ?13, ?14, ?15, ?16, ?17)",
        )?;
        table.execute(params![
            facts.number,
            facts.id,
            facts.private,
            facts.assist,
            facts.level.word(),
            facts.clock.map(|clock| millis(clock.terms.base)),
            facts.clock.map(|clock| millis(clock.terms.increment)),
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
        ])?;
        let mut seats = connection.prepare_cached(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?)
             ON CONFLICT (number, seat) DO UPDATE SET ready = ?5 WHERE ready != ?5",
        )?;
        for seat in Seat::BOTH {
            if let Some(Player { name, token, ready }) = facts.player(seat) {
                seats.execute((
                    facts.number,
                    seat_column(seat),
                    name,
                    token.map(|hash| hash.0),
                    ready,
                ))?;
            }
        }
        Ok(())
    }
}

impl Listed {
    pub(super) fn read(connection: &Connection, row: &Row) -> Result<Self> {
        let number = row.get("number")?;
        let terms = read_time(row, "base")?.zip(read_time(row, "increment")?);
        let clock = terms.zip(read_clocks(row)?).map(|((base, increment), left)| Clock {
            terms: TimeControl { base, increment },
            left,
        });
        let mut players = [None, None];
        let mut seats = connection.prepare_cached("SELECT * FROM seats WHERE number = ?")?;
        let mut seats = seats.query([number])?;
        while let Some(seat) = seats.next()? {
            let token = seat.get::<_, Option<_>>("token")?.map(TokenHash);
            let player = Player { name: seat.get("name")?, token, ready: seat.get("ready")? };
            players[read_seat(seat)?.index()] = Some(player);
        }
        let (id, private, assist) = (row.get("id")?, row.get("private")?, row.get("assist")?);
        Ok(Self {
            facts: Facts {
                number,
                id,
                private,
                assist,
                level: keyword(row, "level")?,
                clock,
                players,
            },
            game: row.get("game")?,
            variant: row.get("variant")?,
            stage: keyword(row, "state")?,
            result: Option::zip(row.get("winner")?, row.get("reason")?),
        })
    }
}

pub(super) fn now() -> i64 {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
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

pub(super) fn read_seat(row: &Row) -> Result<Seat> {
    let column: i64 = row.get("seat")?;
    let seat = Seat::BOTH.into_iter().find(|&seat| seat_column(seat) == column);
    Ok(seat.ok_or(FromSqlError::OutOfRange(column))?)
}

fn keyword<K: Keyword>(row: &Row, column: &str) -> Result<K> {
    let word = read_keyword(column, &row.get::<_, String>(column)?);
    Ok(word.map_err(|error| FromSqlError::Other(error.into()))?)
}
