//! Everything that changes a table. Each change is written first, and broadcast after.
//!
//! The `origin` of a change is the connection that learns of it from its reply, not from an event.

use tracing::debug;

use super::{Events, Subscriber, Table, stage_of};
use crate::game::{Clock, Code, Ending, Fields, Reason, Result, Seat, as_word};
use crate::protocol::Stage;
use crate::protocol::table_replies::{EventHeader, EventKind, PresenceEvent};
use crate::server::secrets::TokenHash;
use crate::server::store::{Change, JournalEntry, Metadata, Participant, Snapshot};
use crate::session::{AnyMove, Play, Session, State, Undo};

/// A move on its way to the referee.
pub enum Submitted<'a> {
    Request(&'a Play, Subscriber),
    Engine(AnyMove),
}

impl Table {
    pub async fn save_new(&self) -> Result<()> {
        self.context.store.write(snapshot(&self.metadata, self.session.as_ref())?).await
    }

    /// Subscribes a connection. A player's resumes a game that is paused.
    pub fn enter(&mut self, seat: Option<Seat>) -> (Subscriber, Events) {
        if seat.is_some() && self.turn_began.is_none() && self.turn_task.is_none() {
            self.begin_turn();
        }
        self.broadcast_presence(EventKind::Joined, seat);
        self.subscribers.add(seat)
    }

    pub fn leave(&mut self, subscriber: Subscriber) {
        self.subscribers.remove(subscriber);
        self.broadcast_presence(EventKind::Left, subscriber.seat);
    }

    /// Gives the free seat to a player.
    pub async fn join(&mut self, name: String, token: TokenHash) -> Result<Seat> {
        let seat = self.metadata.free_seat().filter(|_| !self.is_over());
        let seat = seat.ok_or_else(|| {
            Code::Denied.because("this table has no free seat: watch it, or rejoin with a token")
        })?;
        let mut metadata = self.metadata.clone();
        metadata.players[seat.index()] = Some(Participant::human(name, token));
        self.commit(metadata, self.session.duplicate(), None).await?;
        Ok(seat)
    }

    pub fn copy_for_setup(&self, seat: Seat) -> Result<Box<dyn Session>> {
        self.check_may_set_up(seat).map(|()| self.session.duplicate())
    }

    /// Takes that copy back, with a new setup for `seat`. No other setup may have come between.
    pub async fn commit_setup(
        &mut self,
        seat: Seat,
        session: Box<dyn Session>,
        origin: Subscriber,
    ) -> Result<()> {
        self.check_may_set_up(seat)?;
        self.commit(self.metadata.clone(), session, Some(origin)).await
    }

    fn check_may_set_up(&self, seat: Seat) -> Result<()> {
        if self.metadata.is_ready(seat) {
            return Err(Code::IllegalMove.because("a setup can change only before ready"));
        }
        self.check_not_over()
    }

    pub async fn ready(&mut self, seat: Seat, origin: Subscriber) -> Result<Fields> {
        if !self.metadata.is_ready(seat) {
            self.check_not_over()?;
            let mut metadata = self.metadata.clone();
            metadata.players[seat.index()].iter_mut().for_each(|player| player.ready = true);
            self.commit(metadata, self.session.duplicate(), Some(origin)).await?;
        }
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
    pub(super) async fn adjudicate(&mut self) -> Result<()> {
        let Some(turn) = self.turn() else { return Ok(()) };
        let ending = if self.is_at_max_length() {
            Ending::draw(Reason::Limit)
        } else if self.clocks().is_some_and(|clocks| clocks[turn.index()].left().is_zero()) {
            Ending::win(turn.other(), Reason::Time)
        } else {
            return Ok(());
        };
        let mut session = self.session.duplicate();
        session.end(ending)?;
        let committed = self.commit(self.current_metadata(), session, None).await;
        committed.inspect_err(|_| self.pause_turn())
    }

    /// Writes the table as it is, and begins the turn anew.
    pub(super) async fn rewrite(&mut self) -> Result<()> {
        self.commit(self.metadata.clone(), self.session.duplicate(), None).await
    }

    /// Plays a move. Unlike the rarer changes it copies nothing, and is rolled back if need be.
    pub async fn play(&mut self, seat: Seat, submitted: Submitted<'_>) -> Result<Fields> {
        self.adjudicate().await?;
        self.check_turn(seat)?;
        let clocks = self.clocks().map(|mut clocks| {
            clocks[seat.index()] = clocks[seat.index()].press();
            clocks
        });
        let origin = match submitted {
            Submitted::Request(play, origin) => self.session.play(play).map(|()| Some(origin)),
            Submitted::Engine(chosen) => self.session.play_chosen(chosen).map(|()| None),
        }?;
        let (change, stage) = self.change_for_last_move(clocks)?;
        if let Err(error) = self.context.store.write(change).await {
            self.session.undo(Undo::Steps(1))?;
            self.pause_turn();
            return Err(error);
        }
        self.context.stats.moves_played.increment();
        self.parts_played += self.session.last_move_parts();
        (self.metadata.clocks, self.stage) = (clocks, stage);
        self.begin_turn();
        let reply = self.with_clock(self.session.last_move_fields());
        self.broadcast(EventKind::Move, reply.clone(), origin);
        self.finish_if_over(origin);
        Ok(reply)
    }

    /// A move goes to the journal, but the last one of a game makes its record whole.
    fn change_for_last_move(&self, clocks: Option<[Clock; 2]>) -> Result<(Change, Stage)> {
        let (State::Playing { ply, .. }, Some(last)) =
            (self.session.state(), self.session.last_move())
        else {
            let metadata = Metadata { clocks, ..self.metadata.clone() };
            return Ok((snapshot(&metadata, self.session.as_ref())?, Stage::Over));
        };
        let line = ["move ", &as_word(&last.played)].concat();
        let (number, left) = (self.metadata.number, clocks.map(|clocks| clocks.map(Clock::left)));
        Ok((Change::Move(JournalEntry { number, ply, line, left }), Stage::Playing))
    }

    fn current_metadata(&self) -> Metadata {
        Metadata { clocks: self.clocks(), ..self.metadata.clone() }
    }

    /// Makes these the table's metadata and game, if they can be written.
    async fn commit(
        &mut self,
        metadata: Metadata,
        session: Box<dyn Session>,
        origin: Option<Subscriber>,
    ) -> Result<()> {
        self.context.store.write(snapshot(&metadata, session.as_ref())?).await?;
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

    fn finish_if_over(&mut self, origin: Option<Subscriber>) {
        if self.is_over() {
            self.context.stats.unfinished.decrement();
            self.context.stats.finished.increment();
            debug!(table = self.metadata.number, "over: {}", self.state());
            self.broadcast(EventKind::Over, self.state(), origin);
        }
    }

    /// Only a seat's first and last connection make an event.
    fn broadcast_presence(&mut self, kind: EventKind, seat: Option<Seat>) {
        if let Some(seat) = seat.filter(|&seat| !self.subscribers.holds(seat))
            && let Some(name) = self.metadata.name(seat)
        {
            let fields = self.with_state(Fields::of(&PresenceEvent { seat, name }));
            self.broadcast(kind, fields, None);
        }
    }

    fn broadcast(&mut self, kind: EventKind, fields: Fields, origin: Option<Subscriber>) {
        let mut event = Fields::of(&EventHeader { kind, table: &self.metadata.id });
        event.append(fields);
        self.subscribers.broadcast(event, origin);
    }
}

fn snapshot(metadata: &Metadata, session: &dyn Session) -> Result<Change> {
    Ok(Change::Table(Box::new(Snapshot {
        metadata: metadata.clone(),
        names: session.names(),
        stage: stage_of(metadata, session),
        state: session.state(),
        record: session.record(None)?.join("\n") + "\n",
    })))
}
