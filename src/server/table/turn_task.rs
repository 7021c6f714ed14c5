//! The task that a table runs for the current turn: the engine's move, the fall of a flag, or
//! retrying a write that failed.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{self, Instant};
use tracing::error;

use super::{SharedTable, Submitted, Table};
use crate::game::{Clock, Level, Prior, Result, Seat, Stop};
use crate::protocol::Options;
use crate::server::pool::{CancelToken, SearchKind};
use crate::server::spawn::spawn;
use crate::session::{AnyMove, Limits, Session};

/// The pause before a write that failed is tried again.
const RETRY_DELAY: Duration = Duration::from_millis(500);

impl Table {
    /// Starts the clock of the seat on turn, and replaces the turn task.
    ///
    /// The old one cannot be aborted halfway through a change, since that takes the lock which the
    /// caller holds. If it is the caller, it has nothing left to wait for.
    pub(super) fn begin_turn(&mut self) {
        let now = Instant::now();
        self.turn_began = Some(now);
        self.turn_task.take().inspect(|task| task.abort());
        let Some((turn, table)) = self.turn().zip(self.shared.upgrade()) else { return };
        let clock = self.metadata.clocks.map(|clocks| clocks[turn.index()]);
        let task = if self.is_at_max_length() {
            spawn(adjudicate_at(table, now))
        } else if self.metadata.is_engine(turn) {
            spawn(play_engine_move(table, turn, self.search(clock, now)))
        } else if let Some(clock) = clock {
            spawn(adjudicate_at(table, now + clock.left()))
        } else {
            return;
        };
        self.turn_task = Some(task.abort_handle());
    }

    /// After a failed write: the turn is paused, and begins anew once the table can be written.
    pub(super) fn pause_turn(&mut self) {
        self.turn_began = None;
        // Without a turn task there is neither a clock nor an engine to start again.
        if let Some((task, table)) = self.turn_task.take().zip(self.shared.upgrade()) {
            task.abort();
            self.turn_task = Some(spawn(resume_when_writable(table)).abort_handle());
        }
    }

    /// The engine's search for a turn that `began` with `clock`. It needs no lock on the table.
    fn search(
        &self,
        clock: Option<Clock>,
        began: Instant,
    ) -> impl Future<Output = Result<AnyMove>> + use<> {
        let level = Some(self.metadata.level);
        let limits = move |clock: Option<Clock>| Limits {
            level,
            time: clock.map(Clock::left),
            increment: clock.map(|clock| clock.control().increment),
            ..Limits::default()
        };
        let kind = SearchKind::Opponent { timeout: limits(clock).allowance() };
        let (context, session) = (Arc::clone(&self.context), self.session.duplicate());
        let search = move |stop: &Stop| {
            // The clock has run during the wait for a thread.
            let clock = clock.map(|clock| clock.run_for(began.elapsed()));
            choose(session.as_ref(), &limits(clock), stop)
        };
        async move { context.pool.search(kind, CancelToken::default(), search).await? }
    }

    /// A move that takes no search, so that a game goes on when one has failed.
    fn random_move(&self) -> Result<AnyMove> {
        let limits = Limits { level: Some(Level::Random), ..Limits::default() };
        choose(self.session.as_ref(), &limits, &Stop::default())
    }
}

fn choose(session: &dyn Session, limits: &Limits, stop: &Stop) -> Result<AnyMove> {
    let options = Options { prior: Prior::Human, ..Options::default() };
    session.choose(&options.search_params(limits, stop))
}

async fn play_engine_move(
    table: Arc<SharedTable>,
    seat: Seat,
    search: impl Future<Output = Result<AnyMove>>,
) {
    let chosen = search.await.inspect_err(|cause| error!(%cause, "the engine found no move"));
    let mut table = table.lock().await;
    if let Ok(chosen) = chosen.or_else(|_| table.random_move()) {
        _ = table.play(seat, Submitted::Engine(chosen)).await;
    }
}

async fn adjudicate_at(table: Arc<SharedTable>, deadline: Instant) {
    time::sleep_until(deadline).await;
    _ = table.lock().await.adjudicate().await;
}

async fn resume_when_writable(table: Arc<SharedTable>) {
    loop {
        time::sleep(RETRY_DELAY).await;
        if table.lock().await.rewrite().await.is_ok() {
            return;
        }
    }
}
