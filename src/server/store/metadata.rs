//! What is stored of a table beside its record.

use std::time::SystemTime;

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
    pub is_host: bool,
    pub offers_draw: bool,
    /// Since when it has had no connection, moved on by any time that the server was down.
    pub away_since: Option<SystemTime>,
    /// Its token for the rematch, once it has asked for one.
    pub rematch: Option<TokenHash>,
}

impl Participant {
    pub fn human(name: String, token: TokenHash) -> Self {
        Self { name, token: Some(token), ready: false, ..Self::engine() }
    }

    fn engine() -> Self {
        let (is_host, offers_draw, away_since, rematch) = Default::default();
        let name = "engine".to_owned();
        Self { name, token: None, ready: true, is_host, offers_draw, away_since, rematch }
    }

    /// The same player at the table of the rematch, to which it has yet to come.
    fn at_rematch(&self) -> Self {
        let Some(token) = self.rematch else { return Self::engine() };
        Self { away_since: Some(SystemTime::now()), ..Self::human(self.name.clone(), token) }
    }
}

impl Metadata {
    /// For a table that has no number and no id yet.
    pub fn hosted(new_table: NewTable, level: Level, token: TokenHash) -> Self {
        let host = Participant { is_host: true, ..Participant::human(new_table.name, token) };
        let other = (new_table.opponent == Opponent::Engine).then(Participant::engine);
        let mut players = [Some(host), other];
        if new_table.game.seat == Some(Seat::Two) {
            players.reverse();
        }
        let clocks = new_table.clock.map(|control| [Clock::new(control); 2]);
        let NewTable { private, assist, .. } = new_table;
        Self { number: 0, id: String::new(), private, assist, level, clocks, players }
    }

    /// The same for the rematch that everyone here has asked for. Of two people, neither is its host.
    pub fn rematch(&self) -> Self {
        let seated = |old: &Participant| Participant {
            is_host: self.has_engine() && old.token.is_some(),
            ..old.at_rematch()
        };
        let players = Seat::BOTH.map(|seat| self.player(seat).map(seated));
        let clocks = self.time_control().map(|control| [Clock::new(control); 2]);
        Self { number: 0, id: String::new(), clocks, players, ..*self }
    }

    /// A copy in which `change` has been made to the player in `seat`.
    pub fn with(&self, seat: Seat, change: impl FnOnce(&mut Participant)) -> Self {
        let mut copy = self.clone();
        copy.players[seat.index()].as_mut().map(change);
        copy
    }

    pub fn player(&self, seat: Seat) -> Option<&Participant> {
        self.players[seat.index()].as_ref()
    }

    /// The seats whose players meet a condition.
    pub fn seats(&self, condition: fn(&Participant) -> bool) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().filter(move |&seat| self.player(seat).is_some_and(condition))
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

    pub fn has_engine(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_engine(seat))
    }

    pub fn all_ready(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.is_ready(seat))
    }

    pub fn host(&self) -> Option<Seat> {
        self.seats(|player| player.is_host).next()
    }

    /// The seat whose offer of a draw stands.
    pub fn offer(&self) -> Option<Seat> {
        self.seats(|player| player.offers_draw).next()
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
