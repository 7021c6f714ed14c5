//! The request loop: one reply for each request, in order, with searches in the background.
//!
//! It decides when a search starts and stops, how far input is read ahead, and where `info` lines
//! fall among the replies. A [`Frontend`] does the I/O and runs the searches. The server's is
//! asynchronous. Those of the pipe and the REPL block instead, so their futures are never pending.

mod queue;

use std::io;

pub(crate) use queue::RequestQueue;

use self::queue::Queued;
use super::{Analysis, Engine, Job, JobOutput, Notice, Reply, Request, Step};
use crate::game::{Fields, Result, Stop};

/// What a request loop runs on: a pipe, a terminal or a connection.
pub(crate) trait Frontend {
    fn engine(&mut self) -> &mut Engine;

    /// The buffer that replies and `info` lines are appended to.
    fn output(&mut self) -> &mut String;

    /// Begins to answer a request, or a line that did not parse.
    async fn dispatch(&mut self, request: Result<Request>) -> Result<Step> {
        self.engine().start(request?)
    }

    /// Starts a job, which ends with [`Event::JobDone`]. `stop` is raised only between waits.
    fn spawn_job(&mut self, job: Job, stop: Stop) -> Result<()>;

    /// The same for an analysis, which ends with [`Event::AnalysisDone`].
    fn spawn_analysis(&mut self, analysis: Analysis, stop: Stop) -> Result<()>;

    /// Writes out the buffer, and waits for an event. Input goes to `queue`.
    async fn wait(&mut self, interest: Interest, queue: &mut RequestQueue) -> io::Result<Event>;

    /// Sends the reply to the request that had `id`.
    async fn reply(&mut self, id: Option<String>, reply: Result<Reply>) -> io::Result<()>;

    /// Appends a reply to the buffer.
    fn buffer_reply(&mut self, id: Option<&str>, reply: &Result<Reply>) {
        let format = self.engine().options().format;
        format.write_reply(id, reply, self.output());
    }
}

/// What the loop is waiting for. At least one is set.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Interest {
    pub input: bool,
    /// Whether a job is running.
    pub job: bool,
    /// Whether an analysis is running.
    pub analysis: bool,
}

pub(crate) enum Event {
    /// The queue has been fed.
    Input,
    Info(Fields),
    AnalysisDone,
    JobDone(JobOutput),
}

/// Why a request loop ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    /// At `quit` or the end of input.
    Done,
    /// At the first error reply, in strict mode.
    Failed,
}

pub(crate) struct RequestLoop<'a, F> {
    frontend: &'a mut F,
    queue: RequestQueue,
    /// The stop flag of the job that is running.
    job: Option<Stop>,
    /// The stop flag of the analysis that is running.
    analysis: Option<Stop>,
}

/// After an I/O error, no search is left running.
impl<F> Drop for RequestLoop<'_, F> {
    fn drop(&mut self) {
        self.job.iter().chain(&self.analysis).for_each(Stop::raise);
    }
}

impl<'a, F: Frontend> RequestLoop<'a, F> {
    pub fn new(frontend: &'a mut F, queue: RequestQueue) -> Self {
        Self { frontend, queue, job: None, analysis: None }
    }

    /// Answers requests until `quit`, the end of input or, if `strict`, the first error.
    /// The caller writes out what is then left in the buffer.
    pub async fn run(&mut self, strict: bool) -> io::Result<Exit> {
        let exit = loop {
            let Some(Queued { parsed, stopped, .. }) = self.queue.pop() else {
                if self.queue.is_closed() {
                    break Exit::Done;
                }
                self.wait(true).await?;
                continue;
            };
            let quit = matches!(parsed.request, Ok(Request::Quit));
            let id = parsed.id;
            let reply = match self.frontend.dispatch(parsed.request).await {
                Ok(Step::Done(reply)) => Ok(reply),
                Ok(Step::Job(job)) => self.run_job(job, stopped).await?,
                Ok(Step::Analysis(analysis)) => {
                    self.start_analysis(Analysis { id: id.clone(), ..analysis }).await?
                }
                Err(error) => Err(error),
            };
            // Its last line comes before the reply to the request that ended it.
            if self.analysis.is_some() && !self.frontend.engine().wants_analysis() {
                self.stop_analysis().await?;
            }
            let is_error = reply.is_err();
            self.frontend.reply(id, reply).await?;
            if strict && is_error {
                break Exit::Failed;
            }
            if quit {
                break Exit::Done;
            }
        };
        self.stop_analysis().await?;
        Ok(exit)
    }

    /// Runs a job to its end, reading ahead for its `stop` unless it is `stopped` already.
    async fn run_job(&mut self, job: Job, stopped: bool) -> io::Result<Result<Reply>> {
        let stop = Stop::default();
        if stopped {
            stop.raise();
        }
        let mut wants_input = self.queue.read_ahead(&stop);
        if let Err(error) = self.frontend.spawn_job(job, stop.clone()) {
            return Ok(Err(error));
        }
        self.job = Some(stop.clone());
        loop {
            if let Some(output) = self.wait(wants_input).await? {
                return Ok(self.frontend.engine().finish(output));
            }
            wants_input = self.queue.read_ahead(&stop);
        }
    }

    async fn start_analysis(&mut self, analysis: Analysis) -> io::Result<Result<Reply>> {
        self.stop_analysis().await?;
        let stop = Stop::default();
        Ok(self.frontend.spawn_analysis(analysis, stop.clone()).map(|()| {
            self.analysis = Some(stop);
            Reply::default()
        }))
    }

    /// Stops any analysis, and waits for its last `info` line.
    async fn stop_analysis(&mut self) -> io::Result<()> {
        while let Some(stop) = &self.analysis {
            stop.raise();
            self.wait(false).await?;
        }
        Ok(())
    }

    /// Handles one event, and gives the job's output if that is what it brought.
    async fn wait(&mut self, input: bool) -> io::Result<Option<JobOutput>> {
        let (job, analysis) = (self.job.is_some(), self.analysis.is_some());
        match self.frontend.wait(Interest { input, job, analysis }, &mut self.queue).await? {
            Event::Input => {}
            Event::Info(fields) => {
                let format = self.frontend.engine().options().format;
                format.write_notice(Notice::Info, fields, self.frontend.output());
            }
            Event::AnalysisDone => self.analysis = None,
            Event::JobDone(output) => {
                self.job = None;
                return Ok(Some(output));
            }
        }
        Ok(None)
    }
}
