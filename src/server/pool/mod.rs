//! The worker pool: what must stay off the network thread runs on a bounded number of others.

mod fair_queue;
mod priority;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time;

use self::fair_queue::{FairQueue, Threads};
use self::priority::{Priority, Workers};
use super::clients::Requester;
use super::spawn::spawn;
use super::{Limits, os};
use crate::game::{Code, Error, Result, Stop};

/// Each kind of work has its own queue, so that none waits behind another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Queue {
    /// What a game under way needs, in milliseconds at worst: a long record or view.
    Tables,
    /// Dealing for a table or a setup, and replaying a table that comes back into memory.
    Seating,
    /// Requests to connections' own engines, where checking one answer can take a second.
    Engines,
    /// Queries that read many rows.
    Scans,
    /// Searches for requests.
    Searches,
    /// Searches for engine opponents.
    Opponents,
}

impl Queue {
    pub const ALL: [Self; 6] =
        [Self::Tables, Self::Seating, Self::Engines, Self::Scans, Self::Searches, Self::Opponents];

    pub fn name(self) -> &'static str {
        ["tables", "seating", "engines", "scans", "searches", "opponents"][self as usize]
    }

    fn threads(self, limits: &Limits) -> Threads {
        let (shared, reserved, modest) = match self {
            Self::Tables | Self::Seating | Self::Engines => (os::cores(), os::cores(), 1),
            Self::Scans => (1, 1, 1),
            Self::Searches | Self::Opponents => (limits.searches(), 1, 2),
        };
        Threads { shared, reserved, modest: Duration::from_secs(modest) }
    }
}

pub(super) struct Pool {
    queues: [Arc<FairQueue>; Queue::ALL.len()],
    workers: Workers,
    max_think: Duration,
    max_wait: Duration,
}

/// The right to one thread.
pub(super) struct Permit {
    turn: fair_queue::Permit,
    priority: Priority,
}

/// What a search is for, which decides how it waits for a thread.
#[derive(Clone, Copy)]
pub(super) enum SearchKind {
    /// A request whose reply is awaited. It is `busy` after `--max-wait`.
    Job {
        is_at_table: bool,
    },
    Analysis,
    /// The engine at a table. After `timeout` it plays its first guess.
    Opponent {
        timeout: Option<Duration>,
    },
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
    pub fn new(limits: &Limits) -> io::Result<Self> {
        let queues = Queue::ALL.map(|queue| FairQueue::new(queue.threads(limits)));
        let Limits { max_think, max_wait, .. } = *limits;
        Ok(Self { queues, workers: Workers::new()?, max_think, max_wait })
    }

    pub fn running(&self, queue: Queue) -> usize {
        self.queues[queue as usize].running()
    }

    pub fn waiting(&self, queue: Queue) -> usize {
        self.queues[queue as usize].waiting()
    }

    /// The right to a thread, however long that takes.
    pub async fn acquire(&self, queue: Queue, client: Requester) -> Result<Permit> {
        self.enqueue(queue, client, false).await
    }

    /// The same, ahead of the client's other work.
    pub async fn acquire_urgently(&self, queue: Queue, client: Requester) -> Result<Permit> {
        self.enqueue(queue, client, true).await
    }

    /// A client that asks for much gives way to all else, unless nobody else is there. Searches
    /// never compete with the network thread, and a game under way never has the lowest priority.
    async fn enqueue(&self, queue: Queue, client: Requester, is_urgent: bool) -> Result<Permit> {
        let turn =
            self.queues[queue as usize].enqueue(client.address, is_urgent).await.map_err(lost)?;
        let priority = match (queue, turn.is_modest) {
            (Queue::Searches | Queue::Opponents, true) | (Queue::Tables, false) => Priority::Low,
            (Queue::Scans, _) | (_, true) => Priority::Normal,
            (_, false) if client.is_alone => Priority::Low,
            (_, false) => Priority::Lowest,
        };
        Ok(Permit { turn, priority })
    }

    /// The right to a thread, or `busy` after `--max-wait`.
    pub async fn acquire_or_busy(&self, queue: Queue, client: Requester) -> Result<Permit> {
        let permit = time::timeout(self.max_wait, self.acquire(queue, client)).await;
        permit.map_err(|_| self.waited_too_long("too much work"))?
    }

    /// Runs work that cannot be stopped, however long it has to wait.
    pub async fn run<T: Send + 'static>(
        &self,
        queue: Queue,
        client: Requester,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.run_with(self.acquire(queue, client).await?, work).await
    }

    /// Runs work that cannot be stopped.
    pub async fn run_with<T: Send + 'static>(
        &self,
        permit: Permit,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.spawn(permit, work).await.map_err(lost)
    }

    /// Runs a scan. It shares locks with the commits, and so cannot be given a low priority. The
    /// thread of a client that asks for many rests instead, for so many times as long as it took.
    pub async fn scan<T: Send + 'static>(
        &self,
        client: Requester,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        const REST: u32 = 19;
        let Permit { mut turn, priority } = self.acquire(Queue::Scans, client).await?;
        let scan = move || (turn.run(work), turn);
        let (found, turn) = self.workers.spawn(priority, scan).await.map_err(lost)?;
        if !turn.is_modest && !client.is_alone {
            spawn(turn.rest(REST));
        }
        Ok(found)
    }

    /// Runs a search when a thread is free, and stops it after `--max-think`.
    pub async fn search<T: Send + 'static>(
        &self,
        kind: SearchKind,
        client: Requester,
        token: CancelToken,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Result<T> {
        let (queue, is_urgent, timeout) = match kind {
            SearchKind::Job { is_at_table } => (Queue::Searches, is_at_table, Some(self.max_wait)),
            SearchKind::Analysis => (Queue::Searches, false, None),
            SearchKind::Opponent { timeout } => (Queue::Opponents, false, timeout),
        };
        let stop = token.stop.clone();
        let work = move || work(&stop);
        // Stopped before it began, a search has only its first guess to give, which is quick.
        let permit = tokio::select! {
            biased;
            permit = self.enqueue(queue, client, is_urgent) => permit?,
            () = token.cancelled.notified() => return self.run(Queue::Engines, client, work).await,
            () = time::sleep(timeout.unwrap_or_default()), if timeout.is_some() => {
                if matches!(kind, SearchKind::Job { .. }) {
                    return Err(self.waited_too_long("too many searches"));
                }
                token.cancel();
                return self.run(Queue::Tables, client, work).await;
            }
        };
        let stop = StopOnDrop(token.stop);
        let mut result = self.spawn(permit, work);
        if let Ok(result) = time::timeout(self.max_think, &mut result).await {
            return result.map_err(lost);
        }
        drop(stop);
        result.await.map_err(lost)
    }

    fn spawn<T: Send + 'static>(
        &self,
        permit: Permit,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> JoinHandle<T> {
        let Permit { mut turn, priority } = permit;
        self.workers.spawn(priority, move || turn.run(work))
    }

    fn waited_too_long(&self, load: &str) -> Error {
        let limit = humantime::format_duration(self.max_wait);
        Code::Busy.because(format!(
            "the server has {load} to start within {limit} (--max-wait): try again later"
        ))
    }

    /// Keeps a queue full until the result is dropped.
    #[cfg(test)]
    pub fn saturate(&self, queue: Queue) -> Vec<fair_queue::Permit> {
        let stranger =
            |number| super::clients::Address::of(std::net::Ipv4Addr::from_bits(number).into());
        let permit =
            |number| self.queues[queue as usize].enqueue(stranger(number), false).try_recv();
        (1..).map_while(|number| permit(number).ok()).collect()
    }
}

fn lost(cause: impl std::fmt::Display) -> Error {
    tracing::error!(%cause, "work on another thread was lost");
    Code::Busy.because("the server could not finish this request: try again")
}
