//! The task that owns the database. It does group commit: changes that arrive together share one
//! transaction, and so one sync.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::{self, JoinError};
use tokio::time::{self, Instant};
use tracing::{error, info};

use super::{Change, Database};
use crate::game::{Code, Result};
use crate::server::stats::Stats;

/// The longest that a change waits for others to share its sync. That pays only on a disk whose
/// syncs take at least twice as long.
const COMMIT_DELAY: Duration = Duration::from_millis(3);

type Messages = mpsc::UnboundedReceiver<Message>;
type Ack = oneshot::Sender<Result<()>>;
type Query = Box<dyn FnOnce(&mut Database) + Send>;

pub(super) enum Message {
    Write(Change, Option<Ack>),
    Query(Query),
    Close(Ack),
}

/// The messages that are handled in one go.
#[derive(Default)]
struct Batch {
    changes: Vec<Change>,
    acks: Vec<Ack>,
    queries: Vec<Query>,
    close: Option<Ack>,
}

/// How many messages the next batch waits for, and until when.
///
/// Quick players answer a commit with their next moves at once. Without a short wait for them they
/// would split into two groups, each of which sits through the other's sync.
struct BatchTarget {
    size: usize,
    deadline: Instant,
}

impl Batch {
    async fn collect(messages: &mut Messages, target: &BatchTarget) -> Option<Self> {
        let mut received = Vec::with_capacity(target.size);
        messages.recv_many(&mut received, usize::MAX).await;
        if received.len() < target.size && Instant::now() < target.deadline {
            let more = async {
                while received.len() < target.size
                    && messages.recv_many(&mut received, usize::MAX).await > 0
                {}
            };
            _ = time::timeout_at(target.deadline, more).await;
        }
        let mut batch = (!received.is_empty()).then(Self::default)?;
        received.into_iter().for_each(|message| batch.add(message));
        Some(batch)
    }

    fn add(&mut self, message: Message) {
        match message {
            Message::Write(change, ack) => {
                self.changes.push(change);
                self.acks.extend(ack);
            }
            Message::Query(query) => self.queries.push(query),
            Message::Close(ack) => self.close = Some(ack),
        }
    }
}

/// Batches on the network thread, so that a batch costs one trip to another thread and back.
pub(super) async fn run(
    mut database: Box<Database>,
    messages: &mut Messages,
    stats: &Stats,
) -> Result<(), JoinError> {
    let mut target = BatchTarget { size: 0, deadline: Instant::now() };
    while let Some(batch) = Batch::collect(messages, &target).await {
        let Batch { changes, acks, queries, close } = batch;
        if !changes.is_empty() {
            let started = Instant::now();
            // The changes are freed where they were allocated, which is cheaper.
            let commit =
                task::spawn_blocking(move || (database.commit(&changes), database, changes));
            let written;
            (written, database, _) = commit.await?;
            let is_slow = started.elapsed() >= 2 * COMMIT_DELAY;
            let size = if is_slow { acks.len() + messages.len() } else { 0 };
            target = BatchTarget { size, deadline: Instant::now() + COMMIT_DELAY };
            let outcome = record_outcome(written, stats);
            acks.into_iter().for_each(|ack| _ = ack.send(outcome.clone()));
        }
        if !queries.is_empty() {
            let run_queries = move || {
                queries.into_iter().for_each(|query| query(&mut database));
                database
            };
            database = task::spawn_blocking(run_queries).await?;
        }
        if close.is_some() {
            return task::spawn_blocking(|| database.close()).await;
        }
    }
    Ok(())
}

/// Counts a transaction, and logs when writing starts or stops failing.
fn record_outcome(written: rusqlite::Result<()>, stats: &Stats) -> Result<()> {
    match (&written, stats.is_failing.swap(written.is_err(), Relaxed)) {
        (Err(cause), false) => error!(%cause, "cannot write to the database"),
        (Ok(()), true) => info!("the database can be written again"),
        _ => {}
    }
    if written.is_err() { &stats.failures } else { &stats.commits }.increment();
    written.map_err(|cause| {
        Code::Io.because(format!("the server cannot write, so nothing has changed: {cause}"))
    })
}
