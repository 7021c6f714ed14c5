//! The description of a table, as `host`, `join`, `rejoin`, `watch` and `status` give it.

use std::time::Duration;

use super::connection::HEARTBEAT;
use crate::game::{Clock, Code, Fields, Result, Seat, TimeControl};
use crate::protocol::table_replies::{ClockReply, Seating, TableDetails, TableState};
use crate::protocol::{Reply, Stage};
use crate::session::{Names, State, StateReply};

#[derive(Clone)]
pub(crate) struct TableStatus {
    pub seating: Seating,
    pub names: Names,
    /// `None` in setup.
    pub state: Option<State>,
    /// The milliseconds left to each seat.
    pub clock: Option<[u64; 2]>,
    pub details: TableDetails,
}

impl TableStatus {
    pub fn read(reply: &Reply) -> Result<Self> {
        let fields = reply.fields();
        let state = match fields.read::<TableState>()?.state {
            Stage::Open | Stage::Setup => None,
            Stage::Playing | Stage::Over => Some(fields.read::<StateReply>()?.try_into()?),
        };
        Ok(Self {
            seating: fields.read()?,
            names: fields.read()?,
            state,
            clock: fields.read::<ClockReply>()?.clock,
            details: fields.read()?,
        })
    }

    /// The same table, in the state that a reply or an event gives after the start.
    pub fn after(&self, fields: &Fields) -> Result<Self> {
        let state = Some(fields.read::<StateReply>()?.try_into()?);
        Ok(Self { state, clock: fields.read::<ClockReply>()?.clock, ..self.clone() })
    }

    /// The seat that was just taken and its token, or the one that was rejoined with `token`.
    pub fn granted_seat(&self, token: Option<String>) -> Result<(Seat, String)> {
        let granted = self.seating.seat.zip(token.or_else(|| self.seating.token.clone()));
        granted.ok_or_else(|| Code::Io.because("the server has given no seat"))
    }

    /// Whether it waits for a second player.
    pub fn is_open(&self) -> bool {
        self.state.is_none() && Seat::BOTH.iter().any(|&seat| self.player(seat).is_none())
    }

    pub fn clock_of(&self, seat: Seat) -> Option<Clock> {
        let millis = [self.details.base?, self.details.increment?, self.clock?[seat.index()]];
        // Whatever a server says, no sum of these may overflow.
        let [base, increment, left] = millis.map(|it| Duration::from_millis(it.min(1 << 40)));
        Some(Clock::resume(TimeControl { base, increment }, left))
    }

    /// How long to wait for an event before asking again: at most until a claim would be allowed.
    pub fn patience(&self) -> Duration {
        let claim = self.details.claim.filter(|&millis| millis > 0);
        claim.map_or(HEARTBEAT, Duration::from_millis).min(HEARTBEAT)
    }

    pub fn may_claim(&self) -> bool {
        self.details.claim == Some(0)
    }

    pub fn ply(&self) -> usize {
        self.state.map_or(0, State::ply)
    }

    /// `None` while the seat is free.
    pub fn player(&self, seat: Seat) -> Option<&str> {
        match seat {
            Seat::One => self.details.name1.as_deref(),
            Seat::Two => self.details.name2.as_deref(),
        }
    }
}
