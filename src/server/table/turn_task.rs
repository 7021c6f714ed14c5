//! The task that a table runs for the current turn: the engine's move, the fall of a flag, or
//! retrying a write that failed. It does not keep the table in memory.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::OwnedMutexGuard;
use tokio::time::{self, Instant};
use tracing::error;

use super::{Errand, SharedTable, Submitted, Table, Vacancy};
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
        self.begin_turn_at(Instant::now());
    }

    fn begin_turn_at(&mut self, began: Instant) {
        self.turn_began = Some(began);
        self.abort_turn_task();
        if self.errand.is_some() && !self.is_due() {
            self.errand = None;
        }
        let Some((turn, due)) = self.turn().zip(self.due()) else { return };
        let table = self.shared.clone();
        let task = if self.is_engine_on_turn() && !self.is_at_max_length() {
            let clock = self.metadata.clocks.map(|clocks| clocks[turn.index()]);
            spawn(play_engine_move(table, turn, self.search(clock, began)))
        } else {
            spawn(adjudicate_at(table, due))
        };
        self.turn_task = Some(task.abort_handle());
    }

    pub(super) fn abort_turn_task(&mut self) {
        if let Some(task) = self.turn_task.take() {
            task.abort();
        }
    }

    /// When this turn will end by itself, unless a person ends it first.
    fn due(&self) -> Option<Instant> {
        let (turn, began) = self.turn().zip(self.turn_began)?;
        if self.is_at_max_length() || self.is_engine_on_turn() {
            return Some(began);
        }
        Some(began + self.metadata.clocks?[turn.index()].left())
    }

    fn is_due(&self) -> bool {
        self.due().is_some_and(|due| due <= Instant::now())
    }

    pub(super) fn vacancy(&self) -> Option<Vacancy> {
        let (due, turn_began) = self.due().zip(self.turn_began)?;
        Some(Vacancy {
            due,
            client: Arc::clone(&self.client),
            has_begun: self.has_begun(),
            turn_began,
        })
    }

    /// A person's clock has run meanwhile. The engine's has not, since it could not think.
    pub(super) fn resume(&mut self, vacancy: Vacancy) {
        self.client = vacancy.client;
        self.begin_turn_at(if self.is_engine_on_turn() {
            Instant::now()
        } else {
            vacancy.turn_began
        });
    }

    /// Keeps the table in memory, if nobody else does, until it has done what is due now.
    /// A flag always falls, but an engine that its client cannot afford waits for the player.
    pub fn run_errand(&mut self, turn: OwnedMutexGuard<()>) {
        let Some(_table) =
            self.shared.upgrade().filter(|_| self.subscribers.is_empty() && self.is_due())
        else {
            return;
        };
        let (mut memory, footprint) = (self.client.memory.tab(), self.footprint());
        if self.is_engine_on_turn() && memory.resize(footprint).is_err() {
            self.turn_began = None;
            self.abort_turn_task();
            return;
        }
        memory.settle(footprint);
        self.errand = Some(Errand { _table, _turn: turn, _memory: memory });
    }

    fn is_engine_on_turn(&self) -> bool {
        self.turn().is_some_and(|turn| self.metadata.is_engine(turn))
    }

    /// After a failed write: the turn is paused, and begins anew once the table can be written.
    pub(super) fn pause_turn(&mut self) {
        (self.turn_began, self.errand) = (None, None);
        // Without a turn task there is neither a clock nor an engine to start again.
        if self.turn_task.is_some() {
            self.abort_turn_task();
            self.turn_task = Some(spawn(resume_when_writable(self.shared.clone())).abort_handle());
        }
    }

    /// The engine's search for a turn that `began` with `clock`. It needs no lock on the table.
    fn search(
        &self,
        clock: Option<Clock>,
        began: Instant,
    ) -> impl Future<Output = Result<AnyMove>> + use<> {
        let (level, memory) =
            (Some(self.metadata.level), Some(self.context.limits.search_memory()));
        let limits = move |clock: Option<Clock>| Limits {
            level,
            memory,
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
        let client = self.client.requester();
        async move { context.pool.search(kind, client, CancelToken::default(), search).await? }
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
    table: Weak<SharedTable>,
    seat: Seat,
    search: impl Future<Output = Result<AnyMove>>,
) {
    let chosen = search.await.inspect_err(|cause| error!(%cause, "the engine found no move"));
    let Some(table) = table.upgrade() else { return };
    let mut table = table.lock().await;
    let played = match chosen.or_else(|_| table.random_move()) {
        Ok(chosen) => table.play(seat, Submitted::Engine(chosen)).await.is_ok(),
        Err(_) => false,
    };
    if !played && table.is_due() {
        table.pause_turn();
    }
}

async fn adjudicate_at(table: Weak<SharedTable>, deadline: Instant) {
    time::sleep_until(deadline).await;
    if let Some(table) = table.upgrade() {
        _ = table.lock().await.adjudicate().await;
    }
}

async fn resume_when_writable(table: Weak<SharedTable>) {
    loop {
        time::sleep(RETRY_DELAY).await;
        let Some(table) = table.upgrade() else { return };
        if table.lock().await.rewrite().await.is_ok() {
            return;
        }
    }
}
