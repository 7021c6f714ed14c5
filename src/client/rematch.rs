//! Asking for a rematch, and waiting for the answer.

use std::time::{Duration, Instant};

use super::connection::HEARTBEAT;
use super::reconnect::ReconnectingClient;
use super::table_status::TableStatus;
use crate::game::{Result, Seat};
use crate::protocol::{Request, TableRequest};

impl ReconnectingClient {
    /// The token for the new table, unless the opponent of `seat` leaves or `patience` runs out.
    pub fn rematch(&mut self, seat: Seat, patience: Duration) -> Result<Option<String>> {
        let started = Instant::now();
        loop {
            // First, since an opponent who agrees then leaves for the new table.
            let status = TableStatus::read(&self.request(&Request::Status)?)?;
            let reply = self.request(&TableRequest::Rematch.into())?;
            let (token, left) =
                (reply.fields.text("token"), patience.saturating_sub(started.elapsed()));
            if token.is_some() || left.is_zero() || !status.details.present.contains(&seat.other())
            {
                return Ok(token.map(str::to_owned));
            }
            self.next_event(left.min(HEARTBEAT))?;
            self.server.check_not_stopped()?;
        }
    }
}
