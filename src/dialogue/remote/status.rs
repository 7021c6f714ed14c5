//! The description of a table, as `host`, `join`, `rejoin`, `watch` and `status` give it.

use crate::game::{Result, Seat};
use crate::protocol::table_replies::{ClockReply, Seating, TableDetails, TableState};
use crate::protocol::{Reply, Stage};
use crate::session::{Names, State, StateReply};

pub(super) struct TableStatus {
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
