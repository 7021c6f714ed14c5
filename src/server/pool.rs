//! Work that must stay off the network thread, on a bounded number of others.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::{task, time};

use super::{Limits, system};
use crate::game::{Code, Error, Result, SEARCH_STACK, Stop};

/// Four queues, so that none of these kinds of work waits behind another.
pub(super) struct Pool {
    width: usize,
    /// What tables need done, short of a search.
    chores: Arc<Semaphore>,
    /// The same for connections' own engines, where checking one answer can take a second.
    errands: Arc<Semaphore>,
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
    /// The engine at a table. With a clock it waits only this long, and then plays its first guess.
    Opponent(Option<Duration>),
}

/// The right to a thread, for work that cannot be stopped.
pub(super) struct Turn(OwnedSemaphorePermit);

impl Turn {
    async fn take(queue: &Arc<Semaphore>) -> Result<Self> {
        Arc::clone(queue).acquire_owned().await.map(Self).map_err(lost)
    }

    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let work = move || {
            let _permit = self.0;
            work()
        };
        task::spawn_blocking(work).await.map_err(lost)
    }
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
        let [chores, errands, requests, opponents] =
            [cores, cores, width, width].map(|n| Arc::new(Semaphore::new(n)));
        let Limits { max_think, max_wait, .. } = *limits;
        Self { width, chores, errands, requests, opponents, max_think, max_wait }
    }

    pub fn searches(&self) -> usize {
        2 * self.width - self.requests.available_permits() - self.opponents.available_permits()
    }

    /// Does a table's work that takes milliseconds at worst, such as dealing a fleet.
    pub async fn chore<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        Turn::take(&self.chores).await?.run(work).await
    }

    /// A turn for a connection's own engine, or `busy` if it does not come in time.
    pub async fn errand(&self) -> Result<Turn> {
        let turn = time::timeout(self.max_wait, Turn::take(&self.errands)).await;
        turn.map_err(|_| Code::Busy.because("the server has too much work: try again later"))?
    }

    /// Runs a search when its turn comes, and stops it when its time is up.
    pub async fn search<T: Send + 'static>(
        &self,
        purpose: Purpose,
        switch: Switch,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Result<T> {
        let (queue, patience) = match purpose {
            Purpose::Reply => (&self.requests, Some(self.max_wait)),
            Purpose::Analysis => (&self.requests, None),
            Purpose::Opponent(patience) => (&self.opponents, patience),
        };
        let stop = switch.stop.clone();
        let work = move || work(&stop);
        // Stopped before it began, a search has only its first guess to give.
        let turn = tokio::select! {
            biased;
            turn = Turn::take(queue) => turn?,
            () = switch.raised.notified() => return Turn::take(&self.errands).await?.run(work).await,
            () = time::sleep(patience.unwrap_or_default()), if patience.is_some() => {
                if matches!(purpose, Purpose::Reply) {
                    return Err(Code::Busy.because("the server has too many searches: try again later"));
                }
                switch.raise();
                return self.chore(work).await;
            }
        };
        let stop = StopOnDrop(switch.stop);
        let mut result = spawn(turn, work)?;
        if let Ok(result) = time::timeout(self.max_think, &mut result).await {
            return result.map_err(lost);
        }
        drop(stop);
        result.await.map_err(lost)
    }
}

fn spawn<T: Send + 'static>(
    turn: Turn,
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

/// Each of these keeps a queue full until its result is dropped.
#[cfg(test)]
impl Pool {
    pub fn fill_chores(&self) -> Turn {
        Self::fill(&self.chores)
    }

    pub fn fill_errands(&self) -> Turn {
        Self::fill(&self.errands)
    }

    pub fn fill_opponents(&self) -> Turn {
        Self::fill(&self.opponents)
    }

    fn fill(queue: &Arc<Semaphore>) -> Turn {
        Turn(Arc::clone(queue).try_acquire_many_owned(queue.available_permits() as u32).unwrap())
    }
}
