//! The worker pool: what must stay off the network thread runs on a bounded number of others.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::{task, time};

use super::{Limits, os};
use crate::game::{Code, Error, Result, SEARCH_STACK, Stop};

/// Each kind of work has its own queue, so that none waits behind another.
#[derive(Clone, Copy)]
pub(super) enum Queue {
    /// What tables need done that takes milliseconds at worst, such as dealing a fleet.
    Tables,
    /// Requests to connections' own engines, where checking one answer can take a second.
    Engines,
    /// Searches for requests.
    Searches,
    /// Searches for engine opponents.
    Opponents,
}

pub(super) struct Pool {
    /// One for each [`Queue`].
    queues: [Arc<Semaphore>; 4],
    max_searches: usize,
    max_think: Duration,
    max_wait: Duration,
}

/// What a search is for, which decides how long it may wait for a thread.
#[derive(Clone, Copy)]
pub(super) enum SearchKind {
    /// A request whose reply is awaited. It is `busy` after `--max-wait`.
    Job,
    Analysis,
    /// The engine at a table. After `timeout` it plays its first guess.
    Opponent {
        timeout: Option<Duration>,
    },
}

/// The right to one thread.
pub(super) struct Permit(OwnedSemaphorePermit);

impl Permit {
    /// Runs work that cannot be stopped.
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

    /// Runs a search on a new thread, with a deep stack and a low priority.
    fn spawn_search<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<oneshot::Receiver<T>> {
        let (sender, result) = oneshot::channel();
        let thread = thread::Builder::new().name("search".into()).stack_size(SEARCH_STACK);
        let spawned = thread.spawn(move || {
            os::lower_thread_priority();
            let found = work();
            drop(self);
            _ = sender.send(found);
        });
        spawned.map(|_| result).map_err(lost)
    }
}

/// Stops a search, or ends its wait for a thread.
#[derive(Clone, Default)]
pub(super) struct CancelToken {
    stop: Stop,
    cancelled: Arc<Notify>,
}

impl CancelToken {
    pub fn cancel(&self) {
        self.stop.raise();
        self.cancelled.notify_one();
    }
}

/// Stops a search that nobody waits for any more.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Pool {
    pub fn new(limits: &Limits) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let max_searches = limits.max_searches.unwrap_or(cores);
        let threads = [cores, cores, max_searches, max_searches];
        let queues = threads.map(|threads| Arc::new(Semaphore::new(threads)));
        let Limits { max_think, max_wait, .. } = *limits;
        Self { queues, max_searches, max_think, max_wait }
    }

    /// How many searches are running.
    pub fn searches(&self) -> usize {
        let running = |queue| self.max_searches - self.queues[queue as usize].available_permits();
        running(Queue::Searches) + running(Queue::Opponents)
    }

    /// Runs work that cannot be stopped, however long it has to wait.
    pub async fn run<T: Send + 'static>(
        &self,
        queue: Queue,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.acquire(queue).await?.run(work).await
    }

    /// A permit, or `busy` after `--max-wait`.
    pub async fn acquire_or_busy(&self, queue: Queue) -> Result<Permit> {
        let permit = time::timeout(self.max_wait, self.acquire(queue)).await;
        permit.map_err(|_| Code::Busy.because("the server has too much work: try again later"))?
    }

    /// Runs a search when a thread is free, and stops it after `--max-think`.
    pub async fn search<T: Send + 'static>(
        &self,
        kind: SearchKind,
        token: CancelToken,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Result<T> {
        let (queue, timeout) = match kind {
            SearchKind::Job => (Queue::Searches, Some(self.max_wait)),
            SearchKind::Analysis => (Queue::Searches, None),
            SearchKind::Opponent { timeout } => (Queue::Opponents, timeout),
        };
        let stop = token.stop.clone();
        let work = move || work(&stop);
        // Stopped before it began, a search has only its first guess to give, which is quick.
        let permit = tokio::select! {
            biased;
            permit = self.acquire(queue) => permit?,
            () = token.cancelled.notified() => return self.run(Queue::Engines, work).await,
            () = time::sleep(timeout.unwrap_or_default()), if timeout.is_some() => {
                if matches!(kind, SearchKind::Job) {
                    let message = "the server has too many searches: try again later";
                    return Err(Code::Busy.because(message));
                }
                token.cancel();
                return self.run(Queue::Tables, work).await;
            }
        };
        let stop = StopOnDrop(token.stop);
        let mut result = permit.spawn_search(work)?;
        if let Ok(result) = time::timeout(self.max_think, &mut result).await {
            return result.map_err(lost);
        }
        drop(stop);
        result.await.map_err(lost)
    }

    async fn acquire(&self, queue: Queue) -> Result<Permit> {
        Arc::clone(&self.queues[queue as usize]).acquire_owned().await.map(Permit).map_err(lost)
    }

    /// Keeps a queue full until the result is dropped.
    #[cfg(test)]
    pub fn saturate(&self, queue: Queue) -> Permit {
        let queue = &self.queues[queue as usize];
        Permit(Arc::clone(queue).try_acquire_many_owned(queue.available_permits() as u32).unwrap())
    }
}

fn lost(cause: impl std::fmt::Display) -> Error {
    tracing::error!(%cause, "work on another thread was lost");
    Code::Busy.because("the server could not finish this request: try again")
}
