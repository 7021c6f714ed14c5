//! What is stored of a table beside its record.

use crate::game::{Clock, Level, Seat, TimeControl};
use crate::protocol::{NewTable, Opponent};
use crate::server::secrets::TokenHash;

/// A table's primary key. Unlike a private table's id, it is no secret.
pub type TableNumber = i64;

#[derive(Debug, Clone, PartialEq)]
pub struct Metadata {
    pub number: TableNumber,
    pub id: String,
    pub private: bool,
    pub assist: bool,
    pub level: Level,
    /// As they stood after the last move.
    pub clocks: Option<[Clock; 2]>,
    pub players: [Option<Participant>; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Participant {
    pub name: String,
    /// `None` for the engine.
    pub token: Option<TokenHash>,
    pub ready: bool,
}

impl Participant {
    pub fn human(name: String, token: TokenHash) -> Self {
        Self { name, token: Some(token), ready: false }
    }
}

impl Metadata {
    pub fn new(
        number: TableNumber,
        id: String,
        new_table: NewTable,
        level: Level,
        token: TokenHash,
    ) -> Self {
        let engine = Participant { name: "engine".to_owned(), token: None, ready: true };
        let other = (new_table.opponent == Opponent::Engine).then_some(engine);
        let mut players = [Some(Participant::human(new_table.name, token)), other];
        if new_table.game.seat == Some(Seat::Two) {
            players.reverse();
        }
        let clocks = new_table.clock.map(|control| [Clock::new(control); 2]);
        let NewTable { private, assist, .. } = new_table;
        Self { number, id, private, assist, level, clocks, players }
    }

    pub fn public_id(number: TableNumber) -> String {
        format!("t{number}")
    }

    pub fn public_number(id: &str) -> Option<TableNumber> {
        id.strip_prefix('t')?.parse().ok()
    }

    pub fn player(&self, seat: Seat) -> Option<&Participant> {
        self.players[seat.index()].as_ref()
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.player(seat).is_none())
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| player.ready)
    }

    pub fn is_engine(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| player.token.is_none())
    }

    pub fn all_ready(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.is_ready(seat))
    }

    pub fn name(&self, seat: Seat) -> Option<String> {
        self.player(seat).map(|player| player.name.clone())
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.map(|[clock, _]| clock.control())
    }

    /// The fields `base` and `increment`.
    pub fn time_control_millis(&self) -> Option<(u64, u64)> {
        let TimeControl { base, increment } = self.time_control()?;
        Some((base.as_millis() as u64, increment.as_millis() as u64))
    }
}
