//! A connection's job or analysis, from its wait for a thread of the pool to its last event.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::AbortHandle;

use crate::game::{Code, Error, Stop};
use crate::protocol::{Analysis, Event, Job, JobOutput};
use crate::server::context::Context;
use crate::server::pool::{CancelToken, SearchKind};
use crate::server::spawn::spawn;

/// The most `info` lines that wait for a connection before its analysis pauses.
const MAX_EVENTS: usize = 64;

/// It is stopped when dropped.
pub(super) struct SearchTask {
    /// Raised for the client's `stop`, but not at the server's limit of time.
    requested: Stop,
    token: CancelToken,
    task: AbortHandle,
    pub events: mpsc::Receiver<Event>,
}

impl Drop for SearchTask {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl SearchTask {
    pub fn job(context: &Arc<Context>, job: Job, requested: Stop) -> Self {
        let (by_client, limit) = (requested.clone(), context.limits.max_think);
        Self::spawn(context, SearchKind::Job, requested, move |stop, _| {
            let mut output = job.run(stop);
            if stop.is_raised() && !by_client.is_raised() {
                output.reply = output.reply.map_err(|error| name_limit(error, limit));
            }
            Event::JobDone(output)
        })
    }

    pub fn analysis(context: &Arc<Context>, analysis: Analysis, requested: Stop) -> Self {
        Self::spawn(context, SearchKind::Analysis, requested, move |stop, events| {
            analysis.run(stop, &mut |info| _ = events.blocking_send(Event::Info(info)));
            Event::AnalysisDone
        })
    }

    /// Passes on a `stop` that has been requested, which also ends a wait for a thread.
    pub fn forward_stop(&self) {
        if self.requested.is_raised() {
            self.token.cancel();
        }
    }

    /// `search` gives the last event, and may send others before it.
    fn spawn(
        context: &Arc<Context>,
        kind: SearchKind,
        requested: Stop,
        search: impl FnOnce(&Stop, &mpsc::Sender<Event>) -> Event + Send + 'static,
    ) -> Self {
        let (sender, events) = mpsc::channel(MAX_EVENTS);
        let (context, token) = (Arc::clone(context), CancelToken::default());
        let (task_token, progress) = (token.clone(), sender.clone());
        let task = spawn(async move {
            let last = context.pool.search(kind, task_token, move |stop| search(stop, &progress));
            let last = last.await.unwrap_or_else(|error| match kind {
                SearchKind::Analysis => Event::AnalysisDone,
                _ => Event::JobDone(JobOutput::from(error)),
            });
            _ = sender.send(last).await;
        });
        Self { requested, token, task: task.abort_handle(), events }
    }
}

/// Tells a client that sent no `stop` why its search has no answer.
fn name_limit(error: Error, limit: Duration) -> Error {
    match error.code() {
        Code::Busy => error.at(format_args!("this server gives a search at most {limit:?}")),
        _ => error,
    }
}
