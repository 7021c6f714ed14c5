//! Durable storage: the handle through which tables write to the database and query it.

mod change;
mod database;
mod downtime;
mod expiry;
mod journal;
mod metadata;
mod reader;
mod rows;
mod schema;
mod usage;
mod writer;

use std::path::Path;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tracing::error;

pub(super) use change::{Change, JournalEntry};
pub(super) use database::{Database, Totals};
pub(super) use expiry::Cutoff;
pub(super) use metadata::{Metadata, Participant, TableNumber};
pub(super) use reader::Reader;
pub(super) use rows::{Snapshot, TableRow};

use self::writer::Message;
use super::spawn::spawn;
use super::stats::Stats;
use crate::game::{Code, Error, Result};

/// Its queue is bounded by its users, who each wait for their answer.
pub(super) struct Store {
    writer: mpsc::UnboundedSender<Message>,
    path: Arc<Path>,
}

impl Store {
    pub fn start(database: Database, stats: Arc<Stats>) -> Self {
        let (writer, mut messages) = mpsc::unbounded_channel();
        let path = database.path.as_path().into();
        spawn(async move {
            if let Err(cause) = writer::run(Box::new(database), &mut messages, &stats).await {
                error!(%cause, "the database has stopped working");
            }
        });
        Self { writer, path }
    }

    /// Returns once the change is on disk. After an error, nothing of it is.
    pub async fn write(&self, change: Change) -> Result<()> {
        let (ack, written) = oneshot::channel();
        _ = self.writer.send(Message::Write(change, Some(ack)));
        written.await.map_err(closed)?
    }

    /// The same for several changes, which share one transaction.
    pub async fn write_all(
        &self,
        changes: impl IntoIterator<Item = Change>,
        last: Change,
    ) -> Result<()> {
        // The writer runs on this thread, so it finds them all at once.
        changes.into_iter().for_each(|change| self.write_later(change));
        self.write(last).await
    }

    /// For a change whose loss would do no harm.
    pub fn write_later(&self, change: Change) {
        _ = self.writer.send(Message::Write(change, None));
    }

    /// Runs `query` after all the changes that were sent before it.
    pub async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, result) = oneshot::channel();
        _ = self.writer.send(Message::Query(Box::new(|database| _ = sender.send(query(database)))));
        result.await.map_err(closed)?.map_err(unreadable)
    }

    /// Prepares a query that reads many rows, to be run on another thread.
    pub fn scan<T, Q: FnOnce(&Reader) -> rusqlite::Result<T>>(
        &self,
        query: Q,
    ) -> impl FnOnce() -> Result<T> + use<T, Q> {
        let path = Arc::clone(&self.path);
        move || Reader::open(&path).and_then(|reader| query(&reader)).map_err(unreadable)
    }

    /// Returns once the writer has ended. Before [`Self::close`], that means a panic.
    pub async fn stopped(&self) {
        self.writer.closed().await;
    }

    /// Finishes what was sent before, and closes the database.
    pub async fn close(&self) {
        let (ack, done) = oneshot::channel();
        _ = self.writer.send(Message::Close(ack));
        _ = done.await;
    }
}

fn closed(_: oneshot::error::RecvError) -> Error {
    Code::Io.because("the server is shutting down: rejoin when it is back")
}

fn unreadable(cause: rusqlite::Error) -> Error {
    error!(%cause, "cannot read the database");
    Code::Io.because(format!("the server cannot read its database: {cause}"))
}
