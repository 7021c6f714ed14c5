//! How a table changes: each change is written first, and broadcast after.
//!
//! The `origin` of a change is the connection that learns of it from its reply, not from an event.

use tracing::debug;

use super::{MAX_INLINE_PARTS, Subscriber, Table, has_begun, stage_of};
use crate::game::{Fields, Result, Seat};
use crate::protocol::table_replies::{EventHeader, EventKind};
use crate::server::pool::Queue;
use crate::server::store::{Change, Metadata, Snapshot};
use crate::session::Session;

impl Table {
    /// Writes a new table, in one transaction with `cause`.
    pub async fn save_new(&self, cause: Option<Change>) -> Result<()> {
        let snapshot = self.snapshot(&self.metadata, self.session.as_ref()).await?;
        self.context.store.write_all(cause, snapshot).await
    }

    /// Writes the table as it is, and begins the turn anew.
    pub(super) async fn rewrite(&mut self) -> Result<()> {
        self.commit(self.metadata.clone(), self.session.duplicate(), None).await
    }

    pub(super) fn current_metadata(&self) -> Metadata {
        Metadata { clocks: self.clocks(), ..self.metadata.clone() }
    }

    /// Makes these the table's metadata and game, if they can be written.
    pub(super) async fn commit(
        &mut self,
        metadata: Metadata,
        session: Box<dyn Session>,
        origin: Option<Subscriber>,
    ) -> Result<()> {
        let is_shorter = session.state().ply() < self.session.state().ply();
        let take_back = is_shorter.then_some(Change::TakeBack(metadata.number));
        let snapshot = self.snapshot(&metadata, session.as_ref()).await?;
        self.context.store.write_all(take_back, snapshot).await?;
        let starts = self.in_setup() && metadata.all_ready();
        self.stage = stage_of(&metadata, session.as_ref());
        (self.metadata, self.session) = (metadata, session);
        self.begin_turn();
        if starts {
            self.broadcast(EventKind::Start, self.state(), origin);
        }
        self.finish_if_over(origin);
        Ok(())
    }

    /// The same for a change of the players alone, which leaves the clocks running.
    pub(super) async fn commit_seats(&mut self, metadata: Metadata) -> Result<()> {
        self.context.store.write(seats_of(&metadata)).await?;
        self.metadata = metadata;
        Ok(())
    }

    /// A long record is made in the pool. The table stays locked, but no clock is at stake: such a
    /// game is written whole only when it ends, is paused, or has a move taken back.
    pub(super) async fn snapshot(
        &self,
        metadata: &Metadata,
        session: &dyn Session,
    ) -> Result<Change> {
        let write =
            |session: &dyn Session| session.record(None).map(|lines| lines.join("\n") + "\n");
        let record = if session.length().parts > MAX_INLINE_PARTS {
            let permit = self.context.pool.acquire(Queue::Tables, self.client.requester()).await?;
            let copy = session.duplicate();
            self.context.pool.run_with(permit, move || write(copy.as_ref())).await??
        } else {
            write(session)?
        };
        self.client.disk.spend(record.len());
        Ok(Change::Table(Box::new(Snapshot {
            metadata: metadata.clone(),
            names: session.names(),
            stage: stage_of(metadata, session),
            state: session.state(),
            record,
            has_begun: has_begun(metadata, session),
            client: self.client.address,
        })))
    }

    pub(super) fn finish_if_over(&mut self, origin: Option<Subscriber>) {
        if self.is_over() {
            self.context.stats.unfinished.decrement();
            self.context.stats.finished.increment();
            debug!(table = self.metadata.number, "over: {}", self.state());
            self.broadcast(EventKind::Over, self.state(), origin);
        }
    }

    /// Tells of something that `seat` did, or that was done to it.
    pub(super) fn announce(
        &mut self,
        kind: EventKind,
        seat: Seat,
        more: Fields,
        origin: Option<Subscriber>,
    ) {
        let mut fields = Fields::new().with("seat", seat);
        fields.append(more);
        self.broadcast(kind, self.with_state(fields), origin);
    }

    pub(super) fn broadcast(
        &mut self,
        kind: EventKind,
        fields: Fields,
        origin: Option<Subscriber>,
    ) {
        let mut event = Fields::of(&EventHeader { kind, table: &self.metadata.id });
        event.append(fields);
        self.subscribers.send(event, |subscriber| Some(subscriber) != origin);
    }
}

pub(super) fn seats_of(metadata: &Metadata) -> Change {
    Change::Seats(metadata.number, Box::new(metadata.players.clone()))
}
