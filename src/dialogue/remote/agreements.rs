//! A seat's requests that end or reopen a table: draws, take-backs, claims, cancelling and rematches.

use std::time::{Duration, Instant};

use super::table::Table;
use crate::game::{Code, Result};
use crate::protocol::table_replies::Cancellation;
use crate::protocol::{Opponent, Request, TableRequest};
use crate::session::{State, Undo};

/// How long an offer of a draw waits for its answer before the prompt comes back.
const ANSWER_TIME: Duration = Duration::from_secs(15);

impl Table {
    pub fn is_against_engine(&self) -> bool {
        self.status.details.opponent == Opponent::Engine
    }

    pub fn allows_undo(&self) -> bool {
        self.is_against_engine() && self.status.clock.is_none()
    }

    /// Whether the other seat is there to play again.
    pub fn has_company(&self) -> bool {
        self.status.details.present.contains(&self.seat().other())
    }

    pub fn is_asked_for_rematch(&self) -> bool {
        self.status.details.rematch.iter().flatten().any(|&seat| seat != self.seat())
    }

    /// Offers, accepts, declines or withdraws.
    pub fn draw(&mut self, yes: bool) -> Result<()> {
        self.client.request(&TableRequest::Draw(yes).into())?;
        // An offer that stands after this is a new one.
        self.asked = None;
        self.fetch_status()
    }

    /// Waits a while for the answer to this seat's offer, and gives it if there is one.
    pub fn await_answer(&mut self) -> Result<Option<bool>> {
        // The clock that runs meanwhile would be this seat's.
        let patience = if self.status.clock.is_some() { Duration::ZERO } else { ANSWER_TIME };
        let asked = Instant::now();
        loop {
            match (self.status.state, patience.checked_sub(asked.elapsed())) {
                (Some(State::Over { .. }), _) => return Ok(Some(true)),
                _ if self.status.details.offer != Some(self.seat()) => return Ok(Some(false)),
                (_, None) => return Ok(None),
                (_, Some(left)) => self.client.next_event(left)?,
            };
            self.fetch_status()?;
        }
    }

    pub fn undo(&mut self) -> Result<()> {
        let reply = self.client.request_once(&Request::Undo(Undo::Steps(1)))?;
        let lost = "the line dropped during undo: board shows whether the turn was taken back";
        reply.map(drop).ok_or_else(|| Code::Io.because(lost))
    }

    pub fn claim(&mut self) -> Result<()> {
        self.client.request(&TableRequest::Claim.into())?;
        self.fetch_status()
    }

    /// Gives what to tell the player.
    pub fn cancel(&mut self) -> Result<&'static str> {
        let Cancellation { removed } =
            self.client.request(&TableRequest::Cancel.into())?.fields.read()?;
        Ok(if removed { "The table has been removed." } else { "You have given up the seat." })
    }

    /// The token for the rematch, unless the opponent leaves without agreeing.
    pub fn rematch(&mut self) -> Result<Option<String>> {
        self.client.rematch(self.seat(), Duration::MAX)
    }
}
