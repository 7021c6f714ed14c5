//! The request loop on a pair of blocking streams, such as stdin and stdout.
//!
//! With no search running, one thread reads, answers and writes, and output is flushed only when
//! input runs dry. Each search runs on a thread of its own.

mod input;

use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use self::input::{Completion, Input};
use super::{
    Analysis, Engine, Event, Exit, Frontend, Interest, Job, Reply, RequestLoop, RequestQueue,
};
use crate::game::{Code, Result, SEARCH_STACK, Stop};

/// Output is written once this much is buffered, even if more input is waiting.
const OUTPUT_BATCH: usize = 32 * 1024;

/// Answers the requests of `input` on `output`. See [`RequestLoop::run`].
pub(crate) fn serve_streams(
    engine: Engine,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
    strict: bool,
) -> io::Result<Exit> {
    let (input, (sender, messages)) = (Input::new(Box::new(input)), mpsc::channel());
    let mut streams = Streams { engine, input, output, buffer: String::new(), sender, messages };
    let exit =
        pollster::block_on(RequestLoop::new(&mut streams, RequestQueue::default()).run(strict))?;
    streams.flush()?;
    Ok(exit)
}

struct Streams<'a> {
    engine: Engine,
    input: Input,
    output: &'a mut dyn Write,
    buffer: String,
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

/// What other threads send.
enum Message {
    Read(Completion),
    /// An event of a search, or its panic.
    Search(thread::Result<Event>),
}

impl From<Completion> for Message {
    fn from(read: Completion) -> Self {
        Self::Read(read)
    }
}

impl Frontend for Streams<'_> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn output(&mut self) -> &mut String {
        &mut self.buffer
    }

    fn spawn_job(&mut self, job: Job, stop: Stop) -> Result<()> {
        self.spawn(move || Event::JobDone(job.run(&stop)))
    }

    fn spawn_analysis(&mut self, analysis: Analysis, stop: Stop) -> Result<()> {
        let sender = self.sender.clone();
        self.spawn(move || {
            analysis
                .run(&stop, &mut |info| _ = sender.send(Message::Search(Ok(Event::Info(info)))));
            Event::AnalysisDone
        })
    }

    async fn wait(&mut self, interest: Interest, queue: &mut RequestQueue) -> io::Result<Event> {
        self.flush()?;
        match self.next_message(interest)? {
            Message::Read(read) => self.input.complete(read, queue).map(|()| Event::Input),
            Message::Search(event) => Ok(event.unwrap_or_else(|cause| panic::resume_unwind(cause))),
        }
    }

    async fn reply(&mut self, id: Option<String>, reply: Result<Reply>) -> io::Result<()> {
        self.buffer_reply(id.as_deref(), &reply);
        if self.buffer.len() < OUTPUT_BATCH { Ok(()) } else { self.flush() }
    }
}

impl Streams<'_> {
    fn next_message(&mut self, interest: Interest) -> io::Result<Message> {
        let searching = interest.job || interest.analysis;
        if !searching && let Some(read) = self.input.read() {
            return Ok(read.into());
        }
        if interest.input {
            self.input.read_in_background(&self.sender)?;
        }
        self.messages.recv().map_err(io::Error::other)
    }

    /// Runs a search on a new thread, and sends its last event.
    fn spawn(&self, search: impl FnOnce() -> Event + Send + 'static) -> Result<()> {
        let sender = self.sender.clone();
        let spawned = thread::Builder::new().stack_size(SEARCH_STACK).spawn(move || {
            _ = sender.send(Message::Search(panic::catch_unwind(AssertUnwindSafe(search))));
        });
        let failed = |error| Code::Busy.because(format!("cannot start a search: {error}"));
        spawned.map(drop).map_err(failed)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.buffer.is_empty() {
            self.output.write_all(self.buffer.as_bytes())?;
            self.buffer.clear();
            self.output.flush()?;
        }
        Ok(())
    }
}
