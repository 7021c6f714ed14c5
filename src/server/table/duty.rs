//! What a table does unasked: the engine's moves, and ending a game at its limits.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{self, Instant};
use tracing::error;

use super::Table;
use crate::game::{Level, Prior, Result, Seat, Stop};
use crate::protocol::{Engine, Request, Settings};
use crate::server::Server;
use crate::server::hall::Room;
use crate::server::pool::{Purpose, Switch};
use crate::session::{Limits, Play};

/// The pause before a write that failed is tried again.
const RETRY: Duration = Duration::from_millis(500);

impl Table {
    /// Starts the clock of the seat on turn, and replaces the task that sees to this turn.
    ///
    /// The old one cannot be cut off halfway through a change, since that takes the lock which the
    /// caller holds. If it is the caller, it has nothing left to wait for.
    pub(super) fn begin_turn(&mut self) {
        let now = Instant::now();
        self.turn_began = Some(now);
        self.duty.take().inspect(|duty| duty.abort());
        let Some(turn) = self.turn() else { return };
        let left = self.facts.clock.map(|clock| clock.left[turn.index()]);
        let task = match (self.room.upgrade(), left) {
            (Some(room), _) if self.is_at_full_length() => tokio::spawn(end_at(room, now)),
            (Some(room), _) if self.facts.is_engine(turn) => {
                let increment = self.facts.clock.map(|clock| clock.terms.increment);
                let level = Some(self.facts.level);
                let limits = Limits { level, time: left, increment, ..Limits::default() };
                let choice = think(self.server.clone(), self.engine(), limits, now);
                tokio::spawn(play_for_engine(room, turn, choice))
            }
            (Some(room), Some(left)) => tokio::spawn(end_at(room, now + left)),
            _ => return,
        };
        self.duty = Some(task.abort_handle());
    }

    /// After a failed write: the turn stands still, and begins anew once the table can be written.
    pub(super) fn suspend_turn(&mut self) {
        self.turn_began = None;
        // Without a duty there is neither a clock nor an engine to start again.
        if let Some((duty, room)) = self.duty.take().zip(self.room.upgrade()) {
            duty.abort();
            self.duty = Some(tokio::spawn(resume_when_writable(room)).abort_handle());
        }
    }

    fn engine(&self) -> Engine {
        self.server.engine().with_game(self.session.duplicate())
    }

    /// A move that takes no search, so that a game goes on when one has failed.
    fn any_move(&self) -> Result<Play> {
        let limits = Limits { level: Some(Level::Random), ..Limits::default() };
        choose(self.engine(), limits, &Stop::default())
    }
}

async fn end_at(room: Arc<Room>, deadline: Instant) {
    time::sleep_until(deadline).await;
    _ = room.table.lock().await.check_limits().await;
}

async fn resume_when_writable(room: Arc<Room>) {
    loop {
        time::sleep(RETRY).await;
        if room.table.lock().await.rewrite().await.is_ok() {
            return;
        }
    }
}

async fn think(server: Server, engine: Engine, limits: Limits, began: Instant) -> Result<Play> {
    let purpose = Purpose::Opponent(limits.allowance());
    let search = move |stop: &Stop| {
        // The clock has run during the wait for a thread.
        let time = limits.time.map(|left| left.saturating_sub(began.elapsed()));
        choose(engine, Limits { time, ..limits }, stop)
    };
    server.pool.search(purpose, Switch::default(), search).await?
}

fn choose(mut engine: Engine, limits: Limits, stop: &Stop) -> Result<Play> {
    engine.execute(Request::Set(Settings { prior: Some(Prior::Human), ..Settings::default() }))?;
    let reply = engine.execute_with(Request::Go(limits), stop, |_| {})?;
    Ok(Play::new(reply.fields.text("move").unwrap_or_default()))
}

async fn play_for_engine(room: Arc<Room>, seat: Seat, choice: impl Future<Output = Result<Play>>) {
    let choice = choice.await.inspect_err(|cause| error!(%cause, "the engine found no move"));
    let mut table = room.table.lock().await;
    if let Ok(play) = choice.or_else(|_| table.any_move()) {
        _ = table.play(seat, &play, None).await;
    }
}
