//! What is stored of a table beside its record.

use std::time::Duration;

use super::Number;
use crate::game::{Fields, Level, Seat, TimeControl};
use crate::protocol::{Hosting, Opponent};
use crate::server::secrets::TokenHash;

#[derive(Debug, Clone, PartialEq)]
pub struct Facts {
    pub number: Number,
    pub id: String,
    pub private: bool,
    pub assist: bool,
    pub level: Level,
    pub clock: Option<Clock>,
    pub players: [Option<Player>; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    pub name: String,
    /// `None` for the engine.
    pub token: Option<TokenHash>,
    pub ready: bool,
}

/// Both seats' time, as it stood after the last move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    pub terms: TimeControl,
    pub left: [Duration; 2],
}

impl Clock {
    pub fn after_thinking(mut self, seat: Seat, time: Duration) -> Self {
        self.left[seat.index()] = self.left[seat.index()].saturating_sub(time);
        self
    }

    pub fn with_increment(mut self, seat: Seat) -> Self {
        self.left[seat.index()] += self.terms.increment;
        self
    }
}

impl Player {
    pub fn human(name: String, token: TokenHash) -> Self {
        Self { name, token: Some(token), ready: false }
    }
}

impl Facts {
    pub fn new(
        number: Number,
        id: String,
        hosting: Hosting,
        level: Level,
        token: TokenHash,
    ) -> Self {
        let engine = Player { name: "engine".to_owned(), token: None, ready: true };
        let other = (hosting.opponent == Opponent::Engine).then_some(engine);
        let mut players = [Some(Player::human(hosting.name, token)), other];
        if hosting.game.seat == Some(Seat::Two) {
            players.reverse();
        }
        let clock = hosting.clock.map(|terms| Clock { terms, left: [terms.base; 2] });
        Self { number, id, private: hosting.private, assist: hosting.assist, level, clock, players }
    }

    pub fn public_id(number: Number) -> String {
        format!("t{number}")
    }

    pub fn public_number(id: &str) -> Option<Number> {
        id.strip_prefix('t')?.parse().ok()
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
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

    pub fn add_names(&self, fields: &mut Fields) {
        for (field, player) in ["name1", "name2"].into_iter().zip(&self.players) {
            player.iter().for_each(|player| fields.add(field, player.name.clone()));
        }
    }

    pub fn add_time_control(&self, fields: &mut Fields) {
        if let Some(Clock { terms, .. }) = self.clock {
            fields.add("base", terms.base.as_millis() as u64);
            fields.add("increment", terms.increment.as_millis() as u64);
        }
    }
}
