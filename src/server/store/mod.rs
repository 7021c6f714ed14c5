//! Durable storage. Changes that arrive together share one transaction, and so one sync.

mod database;
mod expiry;
mod facts;
mod journal;
mod rows;
mod schema;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::task::{self, JoinError};
use tokio::time::{self, Instant};
use tracing::{error, info};

pub(super) use database::{Census, Database};
pub(super) use expiry::Stale;
pub(super) use facts::{Clock, Facts, Player};
pub(super) use journal::Entry;
pub(super) use rows::{Listed, Snapshot};

use super::stats::Stats;
use crate::game::{Code, Error, Result};

/// The longest that a change waits for others to share its sync. That pays only on a disk whose
/// syncs take at least twice as long.
const GATHERING: Duration = Duration::from_millis(3);

/// What the database knows a table by. Unlike a private table's id, it is no secret.
pub(super) type Number = i64;

pub(super) enum Change {
    /// All of a table, which may be new.
    Table(Box<Snapshot>),
    /// One more move of a game that goes on.
    Move(Entry),
    /// Someone was at this table until now.
    Visited(Number),
    /// The server has run until now.
    Alive,
}

type Orders = mpsc::UnboundedReceiver<Order>;
type Receipt = oneshot::Sender<Result<()>>;
type Question = Box<dyn FnOnce(&mut Database) + Send>;

enum Order {
    Write(Change, Option<Receipt>),
    Ask(Question),
    Close(Receipt),
}

/// The way to the database. Its queue is bounded by its users, who each wait for their answer.
pub(super) struct Store {
    orders: mpsc::UnboundedSender<Order>,
    browsing: Mutex<()>,
}

impl Store {
    pub fn start(database: Database, stats: Arc<Stats>) -> Self {
        let (sender, mut orders) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            if let Err(cause) = serve(Box::new(database), &mut orders, &stats).await {
                error!(%cause, "the database has stopped working");
            }
        });
        Self { orders: sender, browsing: Mutex::default() }
    }

    /// Returns once the change is on disk. After an error, nothing of it is.
    pub async fn write(&self, change: Change) -> Result<()> {
        let (receipt, written) = oneshot::channel();
        _ = self.orders.send(Order::Write(change, Some(receipt)));
        written.await.map_err(closed)?
    }

    /// For a change whose loss would do no harm.
    pub fn write_later(&self, change: Change) {
        _ = self.orders.send(Order::Write(change, None));
    }

    /// Runs `question` after all the changes that were sent before it.
    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        _ = self.orders.send(Order::Ask(Box::new(|database| _ = sender.send(question(database)))));
        answer.await.map_err(closed)?.map_err(|cause| {
            error!(%cause, "cannot read the database");
            Code::Io.because(format!("the server cannot read its database: {cause}"))
        })
    }

    /// The same for a question that reads many rows. A change waits behind one of these at most.
    pub async fn browse<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let _alone = self.browsing.lock().await;
        self.ask(question).await
    }

    /// Returns once no more orders are taken. Before [`Self::close`], that means a panic.
    pub async fn stopped(&self) {
        self.orders.closed().await;
    }

    /// Finishes what was sent before, and closes the database.
    pub async fn close(&self) {
        let (receipt, done) = oneshot::channel();
        _ = self.orders.send(Order::Close(receipt));
        _ = done.await;
    }
}

/// The orders that are carried out in one go.
#[derive(Default)]
struct Batch {
    changes: Vec<Change>,
    receipts: Vec<Receipt>,
    questions: Vec<Question>,
    closing: Option<Receipt>,
}

/// How many orders to wait for, and until when.
///
/// Quick players answer a commit with their next moves at once. Without a short wait for them they
/// would split into two groups, each of which sits through the other's sync.
struct Company {
    size: usize,
    until: Instant,
}

impl Batch {
    async fn gather(orders: &mut Orders, company: &Company) -> Option<Self> {
        let mut gathered = Vec::with_capacity(company.size);
        orders.recv_many(&mut gathered, usize::MAX).await;
        if gathered.len() < company.size && Instant::now() < company.until {
            let more = async {
                while gathered.len() < company.size
                    && orders.recv_many(&mut gathered, usize::MAX).await > 0
                {}
            };
            _ = time::timeout_at(company.until, more).await;
        }
        let mut batch = (!gathered.is_empty()).then(Self::default)?;
        gathered.into_iter().for_each(|order| batch.add(order));
        Some(batch)
    }

    fn add(&mut self, order: Order) {
        match order {
            Order::Write(change, receipt) => {
                self.changes.push(change);
                self.receipts.extend(receipt);
            }
            Order::Ask(question) => self.questions.push(question),
            Order::Close(receipt) => self.closing = Some(receipt),
        }
    }
}

/// Gathers orders on the network thread, so that a batch costs one trip to another thread and back.
async fn serve(
    mut database: Box<Database>,
    orders: &mut Orders,
    stats: &Stats,
) -> Result<(), JoinError> {
    let (mut failing, mut company) = (false, Company { size: 0, until: Instant::now() });
    while let Some(batch) = Batch::gather(orders, &company).await {
        let Batch { changes, receipts, questions, closing } = batch;
        if !changes.is_empty() {
            let started = Instant::now();
            // The changes are freed where they were allocated, which is cheaper.
            let commit =
                task::spawn_blocking(move || (database.commit(&changes), database, changes));
            let written;
            (written, database, _) = commit.await?;
            let size =
                if started.elapsed() < 2 * GATHERING { 0 } else { receipts.len() + orders.len() };
            company = Company { size, until: Instant::now() + GATHERING };
            let outcome = account_for(written, &mut failing, stats);
            receipts.into_iter().for_each(|receipt| _ = receipt.send(outcome.clone()));
        }
        if !questions.is_empty() {
            let answer = move || {
                questions.into_iter().for_each(|question| question(&mut database));
                database
            };
            database = task::spawn_blocking(answer).await?;
        }
        if closing.is_some() {
            return task::spawn_blocking(|| database.close()).await;
        }
    }
    Ok(())
}

/// Counts a transaction, and logs when writing starts or stops failing.
fn account_for(written: rusqlite::Result<()>, failing: &mut bool, stats: &Stats) -> Result<()> {
    match (&written, std::mem::replace(failing, written.is_err())) {
        (Err(cause), false) => error!(%cause, "cannot write to the database"),
        (Ok(()), true) => info!("the database can be written again"),
        _ => {}
    }
    if *failing { &stats.failures } else { &stats.commits }.up();
    written.map_err(|cause| {
        Code::Io.because(format!("the server cannot write, so nothing has changed: {cause}"))
    })
}

fn closed(_: oneshot::error::RecvError) -> Error {
    Code::Io.because("the server is shutting down: rejoin when it is back")
}
