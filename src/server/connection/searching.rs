//! Requests to a connection's own engine, and searches wherever they come from.

use std::pin::pin;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::{Answer, Connection};
use crate::game::{Code, Error, Fields, Result, Stop};
use crate::protocol::{Analysis, Finished, Job, Notice, Reply, Request, Step};
use crate::server::pool::{Purpose, Switch};

/// The most `info` lines that wait for a connection before its analysis pauses.
const MAX_REPORTS: usize = 64;

/// An analysis in the background. It ends when this is dropped.
pub(super) struct Analysing {
    switch: Switch,
    /// Closes after the last line.
    pub reports: mpsc::Receiver<Fields>,
}

impl Drop for Analysing {
    fn drop(&mut self) {
        self.switch.raise();
    }
}

impl Connection {
    pub(super) async fn ask_own_engine(
        &mut self,
        request: Request,
        id: Option<&str>,
        stopped: bool,
    ) -> Answer {
        let reply = match self.start(request).await {
            Err(error) => Err(error),
            Ok(Step::Done(reply)) => Ok(reply),
            Ok(Step::Job(job)) => {
                let finished = self.run_job(job, stopped, true).await?;
                finished.and_then(|finished| self.engine.finish(finished))
            }
            Ok(Step::Analysis(analysis)) => {
                self.end_analysis().await;
                self.start_analysis(analysis, id.map(str::to_owned));
                Ok(Reply::default())
            }
        };
        if !self.engine.wants_analysis() {
            self.end_analysis().await;
        }
        Ok(reply)
    }

    /// Even without a search, dealing a fleet or checking an answer can take long.
    async fn start(&mut self, request: Request) -> Result<Step> {
        use Request::{Hello, Options, Quit, Set, Status, Stop};
        if matches!(request, Hello | Options | Set(_) | Status | Stop | Quit) {
            return self.engine.start(request);
        }
        // First, since a refusal must leave the engine in its place.
        let turn = self.server.pool.errand().await?;
        let mut engine = std::mem::replace(&mut self.engine, self.server.own_engine());
        let (step, engine) = turn.run(move || (engine.start(request), engine)).await?;
        self.engine = engine;
        step
    }

    /// Runs a job, reading ahead meanwhile. `stopped` says that its `stop` has been read already.
    pub(super) async fn run_job(
        &mut self,
        job: Job,
        stopped: bool,
        may_stop: bool,
    ) -> std::io::Result<Result<Finished>> {
        let (server, switch, asked) = (self.server.clone(), Switch::default(), Stop::default());
        let (raised_by_client, limit) = (Stop::default(), server.limits.max_think);
        let by_client = raised_by_client.clone();
        let work = move |stop: &Stop| {
            let mut finished = job.run(stop);
            if stop.is_raised() && !by_client.is_raised() {
                finished.reply = finished.reply.map_err(|error| name_limit(error, limit));
            }
            finished
        };
        let mut search = pin!(server.pool.search(Purpose::Reply, switch.clone(), work));
        loop {
            let has_room = self.backlog.read_ahead(&mut self.wire.lines, &asked);
            if may_stop && (stopped || asked.is_raised()) {
                raised_by_client.raise();
                switch.raise();
            }
            // Waiting for a reply is not being idle.
            self.last_line = Instant::now() + server.limits.max_wait + server.limits.max_think;
            tokio::select! {
                finished = &mut search => {
                    self.last_line = Instant::now();
                    return Ok(finished);
                }
                attended = self.attend(has_room) => attended?,
            }
        }
    }

    fn start_analysis(&mut self, analysis: Analysis, id: Option<String>) {
        let (sender, reports) = mpsc::channel(MAX_REPORTS);
        let (server, switch) = (self.server.clone(), Switch::default());
        self.analysis = Some(Analysing { switch: switch.clone(), reports });
        let work = move |stop: &Stop| {
            analysis.run(id.as_deref(), stop, &mut |info| _ = sender.blocking_send(info));
        };
        tokio::spawn(async move { server.pool.search(Purpose::Analysis, switch, work).await });
    }

    /// Stops any analysis, and writes its last lines.
    pub(super) async fn end_analysis(&mut self) {
        if let Some(mut analysis) = self.analysis.take() {
            analysis.switch.raise();
            while let Some(info) = analysis.reports.recv().await {
                self.notify(Notice::Info, info);
            }
        }
    }
}

/// Tells a client that sent no `stop` why its search has no answer.
fn name_limit(error: Error, limit: Duration) -> Error {
    match error.code() {
        Code::Busy => error.at(format_args!("this server gives a search at most {limit:?}")),
        _ => error,
    }
}
