//! Play at a table: moves, take-backs, and the endings that one seat or the clock brings about.

use super::commit::seats_of;
use super::{Subscriber, Table, has_begun, stage_of};
use crate::game::{Clock, Ending, Fields, Reason, Result, Seat, as_word};
use crate::protocol::table_replies::EventKind;
use crate::server::store::{Change, JournalEntry, Metadata};
use crate::session::{AnyMove, Play, State, Undo};

/// A move on its way to the referee.
pub enum Submitted<'a> {
    Request(&'a Play, Subscriber),
    Engine(AnyMove),
}

impl Table {
    /// Plays a move. Unlike the rarer changes it copies nothing, and is rolled back if need be.
    pub async fn play(&mut self, seat: Seat, submitted: Submitted<'_>) -> Result<Fields> {
        self.adjudicate().await?;
        self.check_turn(seat)?;
        let had_begun = !self.metadata.has_engine() || self.has_begun();
        let clocks = self.clocks().map(|mut clocks| {
            clocks[seat.index()] = clocks[seat.index()].press();
            clocks
        });
        let origin = match submitted {
            Submitted::Request(play, origin) => {
                self.subscribers.cover(origin, self.footprint())?;
                self.session.play(play).map(|()| Some(origin))
            }
            Submitted::Engine(chosen) => self.session.play_chosen(chosen).map(|()| None),
        }?;
        let lapsed = (self.metadata.offer() == Some(seat.other())).then(|| {
            Box::new(self.metadata.with(seat.other(), |player| player.offers_draw = false))
        });
        if let Err(error) = self.write_last_move(clocks, lapsed.as_deref(), had_begun).await {
            self.session.undo(Undo::Steps(1))?;
            self.pause_turn();
            return Err(error);
        }
        self.context.stats.moves_played.increment();
        lapsed.into_iter().for_each(|metadata| self.metadata = *metadata);
        self.metadata.clocks = clocks;
        self.stage = stage_of(&self.metadata, self.session.as_ref());
        self.begin_turn();
        let reply = self.with_clock(self.session.last_move_fields());
        self.broadcast(EventKind::Move, reply.clone(), origin);
        self.finish_if_over(origin);
        Ok(reply)
    }

    /// A move goes to the journal, but one that begins or ends the game changes its row.
    async fn write_last_move(
        &self,
        clocks: Option<[Clock; 2]>,
        lapsed: Option<&Metadata>,
        had_begun: bool,
    ) -> Result<()> {
        let change = match (self.session.state(), self.session.last_move()) {
            (State::Playing { ply, .. }, Some(last)) if had_begun || !self.has_begun() => {
                let line = ["move ", &as_word(&last.played)].concat();
                let left = clocks.map(|clocks| clocks.map(Clock::left));
                Change::Move(JournalEntry { number: self.metadata.number, ply, line, left })
            }
            _ => {
                // Boxed, so that the space which it needs is not kept for every connection.
                Box::pin(async {
                    let metadata = Metadata { clocks, ..lapsed.unwrap_or(&self.metadata).clone() };
                    self.snapshot(&metadata, self.session.as_ref()).await
                })
                .await?
            }
        };
        self.context.store.write_all(lapsed.map(seats_of), change).await
    }

    pub(super) fn has_begun(&self) -> bool {
        has_begun(&self.metadata, self.session.as_ref())
    }

    /// Takes back the last move of `seat`, and whatever the engine has played since.
    pub async fn undo(&mut self, seat: Seat, origin: Subscriber) -> Result<Fields> {
        self.check_not_over()?;
        self.check_started()?;
        let mut session = self.session.duplicate();
        session.undo(Undo::ToTurnOf(seat))?;
        self.commit(self.metadata.clone(), session, Some(origin)).await?;
        self.announce(EventKind::Undo, seat, Fields::new(), Some(origin));
        Ok(self.state())
    }

    pub async fn resign(&mut self, seat: Seat, origin: Subscriber) -> Result<Fields> {
        self.adjudicate().await?;
        self.check_not_over()?;
        let mut session = self.session.duplicate();
        session.resign(Some(seat))?;
        self.commit(self.current_metadata(), session, Some(origin)).await?;
        Ok(self.state())
    }

    /// Ends the game if it is as long as it may be, or the seat on turn has no time left.
    pub async fn adjudicate(&mut self) -> Result<()> {
        let Some(turn) = self.turn() else { return Ok(()) };
        let ending = if self.is_at_max_length() {
            Ending::draw(Reason::Limit)
        } else if self.clocks().is_some_and(|clocks| clocks[turn.index()].left().is_zero()) {
            Ending::win(turn.other(), Reason::Time)
        } else {
            return Ok(());
        };
        Box::pin(self.end(ending, None)).await.inspect_err(|_| self.pause_turn())
    }

    /// Wins against the other seat, which is on turn and has been away for too long.
    pub async fn claim_win(&mut self, seat: Seat, origin: Subscriber) -> Result<Fields> {
        self.adjudicate().await?;
        self.check_may_claim(seat)?;
        self.end(Ending::win(seat, Reason::Forfeit), Some(origin)).await?;
        Ok(self.state())
    }

    pub(super) async fn end(&mut self, ending: Ending, origin: Option<Subscriber>) -> Result<()> {
        let mut session = self.session.duplicate();
        session.end(ending)?;
        self.commit(self.current_metadata(), session, origin).await
    }
}
