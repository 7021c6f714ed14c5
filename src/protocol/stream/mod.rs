//! A conversation over a pair of streams: one reply for each request, in order.
//!
//! With no search running, one thread reads, answers and writes, and output is flushed only when
//! input runs dry. A search runs on a thread of its own while input is read ahead for `stop`.

mod backlog;
mod source;

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

pub(crate) use backlog::{Backlog, Waiting};
use source::{Loan, Source};

use super::{Analysis, Engine, Job, Notice, Reply, Request, Step};
use crate::game::{Code, Fields, Result, SEARCH_STACK, Stop};

/// Output is written once this much has gathered, even if more input is waiting.
const OUTPUT_BATCH: usize = 32 * 1024;

/// Why a conversation ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    /// At `quit` or the end of input.
    Done,
    /// At the first error reply, when asked to be strict.
    Failed,
}

/// What other threads tell the conversation.
enum Event {
    Input(Loan),
    Info(Fields),
    /// A thread that was searching is about to end.
    Ended(Role),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    Job,
    Analysis,
}

struct Conversation<'a, W> {
    engine: &'a mut Engine,
    source: Source,
    backlog: Backlog,
    output: W,
    unwritten: String,
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// The switch of the analysis that is running.
    analysis: Option<Stop>,
}

/// Answers the requests of `input` on `output`, until `quit` or the end of input.
pub(crate) fn converse(
    engine: &mut Engine,
    input: impl Read + Send + 'static,
    output: impl Write,
    strict: bool,
) -> io::Result<Exit> {
    let (sender, events) = mpsc::channel();
    let mut conversation = Conversation {
        engine,
        source: Source::new(Box::new(input)),
        backlog: Backlog::default(),
        output,
        unwritten: String::new(),
        sender,
        events,
        analysis: None,
    };
    let exit = conversation.run(strict);
    conversation.analysis.inspect(Stop::raise);
    exit
}

impl<W: Write> Conversation<'_, W> {
    fn run(&mut self, strict: bool) -> io::Result<Exit> {
        let mut exit = Exit::Done;
        while let Some(Waiting { parsed, stopped }) = self.next_request()? {
            let quitting = matches!(parsed.request, Ok(Request::Quit));
            let id = parsed.id.as_deref();
            let reply = match parsed.request {
                Ok(request) => self.answer(request, id, stopped)?,
                Err(error) => Err(error),
            };
            self.engine.options().format.write_reply(id, &reply, &mut self.unwritten);
            if strict && reply.is_err() {
                exit = Exit::Failed;
            }
            if quitting || exit == Exit::Failed {
                break;
            }
            if self.unwritten.len() >= OUTPUT_BATCH {
                self.flush()?;
            }
        }
        self.end_analysis()?;
        self.flush()?;
        Ok(exit)
    }

    fn next_request(&mut self) -> io::Result<Option<Waiting>> {
        loop {
            if let Some(waiting) = self.backlog.next(&mut self.source.lines) {
                return Ok(Some(waiting));
            }
            if self.source.is_exhausted() {
                return Ok(None);
            }
            self.flush()?;
            if self.analysis.is_some() || !self.source.read_here()? {
                self.source.lend(&self.sender)?;
                self.await_event()?;
            }
        }
    }

    fn answer(
        &mut self,
        request: Request,
        id: Option<&str>,
        stopped: bool,
    ) -> io::Result<Result<Reply>> {
        let reply = match self.engine.start(request) {
            Err(error) => Err(error),
            Ok(Step::Done(reply)) => Ok(reply),
            Ok(Step::Job(job)) => self.run_job(job, stopped)?,
            Ok(Step::Analysis(analysis)) => {
                self.end_analysis()?;
                self.start_analysis(analysis, id)
            }
        };
        if !self.engine.wants_analysis() {
            self.end_analysis()?;
        }
        Ok(reply)
    }

    /// Runs a job to its end. `stopped` says that its `stop` has been read already.
    fn run_job(&mut self, job: Job, stopped: bool) -> io::Result<Result<Reply>> {
        let stop = Stop::default();
        if stopped {
            stop.raise();
        }
        let switch = stop.clone();
        let worker = match self.spawn(Role::Job, move || job.run(&switch)) {
            Ok(worker) => worker,
            Err(error) => return Ok(Err(error)),
        };
        self.await_job(&stop).inspect_err(|_| stop.raise())?;
        let finished = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(self.engine.finish(finished))
    }

    fn await_job(&mut self, stop: &Stop) -> io::Result<()> {
        loop {
            if self.backlog.read_ahead(&mut self.source.lines, stop) {
                self.source.lend(&self.sender)?;
            }
            self.flush()?;
            if self.await_event()? == Some(Role::Job) {
                return Ok(());
            }
        }
    }

    fn start_analysis(&mut self, analysis: Analysis, id: Option<&str>) -> Result<Reply> {
        let (stop, sender, id) = (Stop::default(), self.sender.clone(), id.map(str::to_owned));
        let switch = stop.clone();
        self.spawn(Role::Analysis, move || {
            analysis.run(id.as_deref(), &switch, &mut |info| _ = sender.send(Event::Info(info)));
        })?;
        self.analysis = Some(stop);
        Ok(Reply::default())
    }

    /// Stops any analysis, and waits for its last `info` line.
    fn end_analysis(&mut self) -> io::Result<()> {
        while let Some(stop) = &self.analysis {
            stop.raise();
            self.await_event()?;
        }
        Ok(())
    }

    /// Deals with one event, and tells which search has ended, if that is what it was.
    fn await_event(&mut self) -> io::Result<Option<Role>> {
        match self.events.recv().map_err(io::Error::other)? {
            Event::Input(loan) => self.source.take_back(loan)?,
            Event::Info(fields) => {
                self.engine.options().format.write_notice(
                    Notice::Info,
                    fields,
                    &mut self.unwritten,
                );
            }
            Event::Ended(role) => {
                self.analysis.take_if(|_| role == Role::Analysis);
                return Ok(Some(role));
            }
        }
        Ok(None)
    }

    fn spawn<T: Send + 'static>(
        &self,
        role: Role,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<JoinHandle<T>> {
        /// Reports the end of a thread even if it panics, so that nobody waits for ever.
        struct Farewell(Sender<Event>, Role);

        impl Drop for Farewell {
            fn drop(&mut self) {
                _ = self.0.send(Event::Ended(self.1));
            }
        }

        let sender = self.sender.clone();
        let spawned = thread::Builder::new().stack_size(SEARCH_STACK).spawn(move || {
            let _farewell = Farewell(sender, role);
            work()
        });
        spawned.map_err(|error| Code::Busy.because(format!("cannot start a search: {error}")))
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.unwritten.is_empty() {
            self.output.write_all(self.unwritten.as_bytes())?;
            self.unwritten.clear();
            self.output.flush()?;
        }
        Ok(())
    }
}
