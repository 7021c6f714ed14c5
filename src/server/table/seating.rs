//! Who sits at a table: coming and going, setting up, and giving up a seat before the start.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::commit::seats_of;
use super::{Events, Subscriber, Table};
use crate::game::{Code, Fields, Result, Seat};
use crate::protocol::table_replies::{Cancellation, EventHeader, EventKind};
use crate::server::clients::{Charge, Client};
use crate::server::secrets::TokenHash;
use crate::server::store::{Change, Participant};
use crate::session::{Session, Setup};

impl Table {
    /// What a newcomer pays for the table's memory: whatever those who are here do not.
    pub fn entrance_fee(&self, client: &Client) -> Result<Charge> {
        self.check_not_removed()?;
        client.memory.charge(self.footprint().saturating_sub(self.subscribers.paid()))
    }

    /// Fails unless the seat is still the token's: it may have been freed since that was looked up.
    pub fn check_token(&self, seat: Seat, token: &str) -> Result<()> {
        match self.metadata.player(seat) {
            Some(player) if player.token == Some(TokenHash::of(token)) => Ok(()),
            _ => Err(Code::NotFound.because("this token's seat has been given up")),
        }
    }

    /// Subscribes a watcher, or the holder of a seat and its token, who resumes a paused game.
    pub fn enter(
        &mut self,
        client: &Arc<Client>,
        player: Option<(Seat, String)>,
        fee: Charge,
    ) -> (Subscriber, Events) {
        let seat = player.as_ref().map(|(seat, _)| *seat);
        if let Some((seat, token)) = player {
            (self.client, self.tokens[seat.index()]) = (Arc::clone(client), Some(token));
            if self.turn_began.is_none() && self.turn_task.is_none() {
                self.begin_turn();
            }
            self.note_presence(seat, None);
        }
        self.errand = None;
        self.subscribers.add(seat, fee, client.memory.tab())
    }

    pub fn leave(&mut self, subscriber: Subscriber) {
        let is_seated = self.access(subscriber).is_ok();
        self.subscribers.remove(subscriber);
        if let Some(seat) = subscriber.seat.filter(|_| is_seated) {
            self.note_presence(seat, Some(SystemTime::now()));
        }
        // Or else the table leaves memory, and is woken when it is this client's turn.
        if let Ok(turn) = Arc::clone(&self.client.errand).try_lock_owned() {
            self.run_errand(turn);
        }
    }

    /// Only a seat's first and last connection make a difference.
    fn note_presence(&mut self, seat: Seat, away_since: Option<SystemTime>) {
        let (is_held, is_over) = (self.subscribers.holds(seat), self.is_over());
        let Some(player) = self.metadata.players[seat.index()].as_mut().filter(|_| !is_held) else {
            return;
        };
        let name = Fields::new().with("name", player.name.clone());
        if std::mem::replace(&mut player.away_since, away_since) != away_since && !is_over {
            self.context.store.write_later(seats_of(&self.metadata));
        }
        let kind = if away_since.is_some() { EventKind::Left } else { EventKind::Joined };
        self.announce(kind, seat, name, None);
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

    pub fn copy_for_setup(&self, seat: Seat, origin: Subscriber) -> Result<Box<dyn Session>> {
        self.check_may_set_up(seat, origin).map(|()| self.session.duplicate())
    }

    /// Takes that copy back, with a new setup for `seat`. No other setup may have come between.
    pub async fn commit_setup(
        &mut self,
        seat: Seat,
        session: Box<dyn Session>,
        origin: Subscriber,
    ) -> Result<()> {
        self.check_may_set_up(seat, origin)?;
        self.commit(self.metadata.clone(), session, Some(origin)).await?;
        // How often a player rearranges is not for others to know.
        let header = EventHeader { kind: EventKind::Setup, table: &self.metadata.id };
        let event = self.with_state(Fields::of(&header).with("seat", seat));
        self.subscribers.send(event, |other| other.seat == Some(seat) && other != origin);
        Ok(())
    }

    fn check_may_set_up(&self, seat: Seat, origin: Subscriber) -> Result<()> {
        self.access(origin)?;
        if self.metadata.is_ready(seat) {
            return Err(Code::IllegalMove.because("a setup can change only before ready"));
        }
        self.check_not_over()
    }

    pub async fn ready(&mut self, seat: Seat, origin: Subscriber) -> Result<Fields> {
        if !self.metadata.is_ready(seat) {
            self.check_not_over()?;
            let metadata = self.metadata.with(seat, |player| player.ready = true);
            self.commit(metadata, self.session.duplicate(), Some(origin)).await?;
            if self.in_setup() {
                self.announce(EventKind::Ready, seat, Fields::new(), Some(origin));
            }
        }
        Ok(self.state())
    }

    /// How long `seat` still has to wait before it may claim, or why waiting will not do.
    pub(super) fn time_to_claim(&self, seat: Seat) -> Result<Duration> {
        self.check_not_over()?;
        let other = seat.other();
        let refusal = match self.metadata.player(other).map(|player| player.away_since) {
            None => "is free",
            Some(None) => "is here",
            Some(Some(_)) if self.turn() == Some(seat) => "is not on turn: make your move first",
            Some(Some(since)) => {
                let away = since.elapsed().unwrap_or_default();
                return Ok(self.context.limits.max_absent.saturating_sub(away));
            }
        };
        Err(Code::Denied.because(format!("there is nothing to claim, as seat {other} {refusal}")))
    }

    pub(super) fn check_may_claim(&self, seat: Seat) -> Result<()> {
        let wait = self.time_to_claim(seat)?;
        if !wait.is_zero() {
            let (other, seconds) = (seat.other(), wait.as_secs() + 1);
            let limit = humantime::format_duration(self.context.limits.max_absent);
            return Err(Code::Denied.because(format!(
                "seat {other} may be away for {limit} (--max-absent): claim again in {seconds} s"
            )));
        }
        Ok(())
    }

    /// Whether `cancel` from this seat removes the table, rather than freeing the seat.
    pub fn is_host(&self, seat: Seat) -> bool {
        self.metadata.host() == Some(seat)
    }

    /// Fails unless `origin` may give up `seat`: its own, or that of a player who has stayed away.
    pub fn check_may_cancel(&self, seat: Seat, origin: Subscriber) -> Result<()> {
        self.access(origin)?;
        self.check_not_over()?;
        if !self.in_setup() {
            return Err(Code::Denied.because("the game has started: resign, or offer a draw"));
        }
        if origin.seat == Some(seat) { Ok(()) } else { self.check_may_claim(seat.other()) }
    }

    pub async fn remove(&mut self, host: Seat, origin: Subscriber) -> Result<()> {
        self.check_may_cancel(host, origin)?;
        self.context.store.write(Change::Delete(self.metadata.number)).await?;
        self.context.stats.unfinished.decrement();
        let cancellation = Fields::of(&Cancellation { removed: true });
        self.announce(EventKind::Cancel, host, cancellation, Some(origin));
        self.is_removed = true;
        Ok(())
    }

    /// Frees `seat`, and makes the other the host. `fresh` is a new deal, from a new seed: whoever
    /// sat here knows this seat's setup, and could work out its next.
    pub async fn free_seat(
        &mut self,
        seat: Seat,
        mut fresh: Box<dyn Session>,
        origin: Subscriber,
    ) -> Result<Fields> {
        self.check_may_cancel(seat, origin)?;
        let kept = self.session.setup(Some(seat.other()), &Setup::Report)?.layout;
        fresh.setup(Some(seat.other()), &Setup::Layout(kept))?;
        let mut metadata = self.metadata.with(seat.other(), |player| player.is_host = true);
        metadata.players[seat.index()] = None;
        self.commit(metadata, fresh, Some(origin)).await?;
        let cancellation = Fields::of(&Cancellation { removed: false });
        self.announce(EventKind::Cancel, seat, cancellation, Some(origin));
        self.subscribers.dismiss(seat);
        self.tokens[seat.index()] = None;
        Ok(self.state())
    }
}
