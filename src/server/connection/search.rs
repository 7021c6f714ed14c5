//! A connection's job or analysis, from its wait for a thread of the pool to its last event.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::AbortHandle;

use crate::game::{Code, Error, Result, Stop};
use crate::protocol::{Analysis, Event, Job, JobOutput};
use crate::server::clients::{Charge, Client};
use crate::server::context::Context;
use crate::server::pool::{CancelToken, SearchKind};
use crate::server::spawn::spawn;
use crate::sync::lock;

/// The most `info` lines that wait for a connection. Beyond that it misses some, but never
/// the last: a client that does not read must not hold a thread.
const MAX_EVENTS: usize = 64;

/// About the bytes of an `info` line with a few candidates.
const INFO_BYTES: usize = 2048;

/// It is stopped when dropped.
pub(super) struct SearchTask {
    /// Raised for the client's `stop`, but not at the server's limit of time.
    requested: Stop,
    token: CancelToken,
    task: AbortHandle,
    pub events: mpsc::Receiver<Event>,
    /// For its copy of the game, and its events until they are taken.
    _memory: Arc<Mutex<Charge>>,
}

impl Drop for SearchTask {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl SearchTask {
    pub fn job(
        context: &Arc<Context>,
        client: &Client,
        job: Job,
        is_at_table: bool,
        requested: Stop,
    ) -> Result<Self> {
        let (by_client, limit) = (requested.clone(), context.limits.max_think);
        let memory = Arc::new(Mutex::new(client.memory.charge(job.footprint())?));
        let kind = SearchKind::Job { is_at_table };
        Ok(Self::spawn(context, client, Arc::clone(&memory), kind, requested, move |stop, _| {
            let mut output = job.run(stop);
            if stop.is_raised() && !by_client.is_raised() {
                output.reply = output.reply.map_err(|error| name_limit(error, limit));
            }
            let charged = lock(&memory).resize(output.footprint());
            vec![Event::JobDone(charged.map_or_else(JobOutput::from, |()| output))]
        }))
    }

    pub fn analysis(
        context: &Arc<Context>,
        client: &Client,
        analysis: Analysis,
        requested: Stop,
    ) -> Result<Self> {
        let memory = client.memory.charge(analysis.footprint() + MAX_EVENTS * INFO_BYTES)?;
        Ok(Self::spawn(
            context,
            client,
            Arc::new(Mutex::new(memory)),
            SearchKind::Analysis,
            requested,
            move |stop, events| {
                let mut unsent = None;
                analysis.run(stop, &mut |info| {
                    unsent = events.try_send(Event::Info(info)).err().map(|full| full.into_inner());
                });
                unsent.into_iter().chain([Event::AnalysisDone]).collect()
            },
        ))
    }

    /// Passes on a `stop` that has been requested, which also ends a wait for a thread.
    pub fn forward_stop(&self) {
        if self.requested.is_raised() {
            self.token.cancel();
        }
    }

    /// `search` gives the last events, and may send others before them.
    fn spawn(
        context: &Arc<Context>,
        client: &Client,
        memory: Arc<Mutex<Charge>>,
        kind: SearchKind,
        requested: Stop,
        search: impl FnOnce(&Stop, &mpsc::Sender<Event>) -> Vec<Event> + Send + 'static,
    ) -> Self {
        let (sender, events) = mpsc::channel(MAX_EVENTS);
        let (context, token) = (Arc::clone(context), CancelToken::default());
        let (task_token, progress) = (token.clone(), sender.clone());
        let client = client.requester();
        let task = spawn(async move {
            let last =
                context.pool.search(kind, client, task_token, move |stop| search(stop, &progress));
            let last = last.await.unwrap_or_else(|error| match kind {
                SearchKind::Analysis => vec![Event::AnalysisDone],
                _ => vec![Event::JobDone(JobOutput::from(error))],
            });
            for event in last {
                _ = sender.send(event).await;
            }
        });
        Self { requested, token, task: task.abort_handle(), events, _memory: memory }
    }
}

/// Tells a client that sent no `stop` why its search has no answer.
fn name_limit(error: Error, limit: Duration) -> Error {
    match error.code() {
        Code::Busy => {
            error.at(format_args!("this server gives a search at most {limit:?} (--max-think)"))
        }
        _ => error,
    }
}
