//! Work that must stay off the network thread, on a bounded number of others.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::{task, time};

use super::{Limits, system};
use crate::game::{Code, Error, Result, Stop};
use crate::protocol::SEARCH_STACK;

/// Three queues, so that none of these kinds of work waits behind another.
pub(super) struct Pool {
    width: usize,
    chores: Arc<Semaphore>,
    requests: Arc<Semaphore>,
    opponents: Arc<Semaphore>,
    max_think: Duration,
    max_wait: Duration,
}

/// Whom a search is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// A request whose reply is awaited, and is `busy` if its turn does not come in time.
    Reply,
    Analysis,
    /// The engine at a table, which can spare at most this long.
    Opponent(Duration),
}

/// Ends a search, or its wait for a turn.
#[derive(Clone, Default)]
pub(super) struct Switch {
    pub stop: Stop,
    raised: Arc<Notify>,
}

impl Switch {
    pub fn raise(&self) {
        self.stop.raise();
        self.raised.notify_one();
    }
}

/// Ends a search that nobody waits for any more.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Pool {
    pub fn new(limits: &Limits) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let width = limits.max_searches.unwrap_or(cores);
        let [chores, requests, opponents] =
            [cores, width, width].map(|n| Arc::new(Semaphore::new(n)));
        let Limits { max_think, max_wait, .. } = *limits;
        Self { width, chores, requests, opponents, max_think, max_wait }
    }

    pub fn searches(&self) -> usize {
        2 * self.width - self.requests.available_permits() - self.opponents.available_permits()
    }

    /// Does work that cannot be stopped but takes milliseconds at worst, such as dealing a fleet.
    pub async fn chore<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _turn = self.chores.acquire().await.map_err(lost)?;
        task::spawn_blocking(work).await.map_err(lost)
    }

    /// Runs a search when its turn comes, and stops it when its time is up.
    pub async fn search<T: Send + 'static>(
        &self,
        purpose: Purpose,
        switch: Switch,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Result<T> {
        let (queue, think) = match purpose {
            Purpose::Reply | Purpose::Analysis => (&self.requests, self.max_think),
            Purpose::Opponent(spare) => (&self.opponents, self.max_think.min(spare)),
        };
        let stop = switch.stop.clone();
        let work = move || work(&stop);
        let turn = tokio::select! {
            biased;
            turn = Arc::clone(queue).acquire_owned() => turn.map_err(lost)?,
            // Stopped before it began, a search has only its first guess to give.
            () = switch.raised.notified() => return self.chore(work).await,
            () = time::sleep(self.max_wait), if matches!(purpose, Purpose::Reply) => {
                return Err(Code::Busy.because("the server has too many searches: try again later"));
            }
        };
        let stop = StopOnDrop(switch.stop);
        let mut result = spawn(turn, work)?;
        if let Ok(result) = time::timeout(think, &mut result).await {
            return result.map_err(lost);
        }
        drop(stop);
        result.await.map_err(lost)
    }
}

fn spawn<T: Send + 'static>(
    turn: OwnedSemaphorePermit,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<oneshot::Receiver<T>> {
    let (sender, result) = oneshot::channel();
    let thread = thread::Builder::new().name("search".into()).stack_size(SEARCH_STACK);
    let spawned = thread.spawn(move || {
        system::lower_thread_priority();
        let found = work();
        drop(turn);
        _ = sender.send(found);
    });
    spawned.map(|_| result).map_err(lost)
}

fn lost(cause: impl std::fmt::Display) -> Error {
    tracing::error!(%cause, "work on another thread was lost");
    Code::Busy.because("the server could not finish this request: try again")
}
