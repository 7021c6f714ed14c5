//! The transport to an engine in a child process.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::blocking::Transport;
use super::exchange::Exchange;
use super::log::{EngineLog, TrafficLog};
use crate::game::{Error, Result, Stop};
use crate::process::{Fault, Process, Program, StderrSink};
use crate::sync::lock;

/// How long a program has to exit by itself, once it has been told to.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a line could not be sent or received.
#[derive(Debug)]
pub(crate) enum ChildError {
    /// The text says what the program did, without a subject: `did not answer in time`.
    Timeout(String),
    /// It exited, closed a pipe or wrote an endless line. The text says which, in the same way.
    Broken(String),
    Interrupted,
    /// The log could not be written, which is no fault of the program's.
    Log(Error),
}

/// The pipes of a program, which can be started any number of times.
pub(crate) struct Child<'a> {
    program: &'a Program,
    stop: &'a Stop,
    process: Option<Process>,
    /// Shared with the thread that reads its stderr.
    log: Option<Arc<Mutex<EngineLog>>>,
    /// The caller sets the line whose reply it awaits, and each line received becomes the reply.
    pub last: Exchange,
}

impl<'a> Child<'a> {
    /// Starts nothing yet. Raising `stop` cuts short every wait for the program.
    pub fn new(program: &'a Program, stop: &'a Stop, log: Option<&TrafficLog>, name: &str) -> Self {
        let log = log.map(|log| Arc::new(Mutex::new(EngineLog::new(log, name))));
        Self { program, stop, process: None, log, last: Exchange::default() }
    }

    /// Its lines in the log are of this game from now on.
    pub fn log_game(&self, number: u64) {
        self.log.iter().for_each(|log| lock(log).start_game(number));
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    pub fn start(&mut self) -> Result<()> {
        let sink = |log: Arc<Mutex<EngineLog>>| -> StderrSink {
            Box::new(move |line| lock(&log).write_stderr(line))
        };
        self.process =
            Some(Process::start_with(self.program, self.stop, self.log.clone().map(sink))?);
        Ok(())
    }

    /// Sends the line `quit`, gives the program a moment to exit by itself, and kills it.
    pub fn shut_down(&mut self, quit: &str) {
        if self.is_running()
            && self.send(&format!("{quit}\n"), Instant::now() + EXIT_TIMEOUT).is_ok()
            && let Some(process) = &mut self.process
        {
            process.finish(EXIT_TIMEOUT);
        }
        self.kill();
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    fn explain(&mut self, fault: Fault) -> ChildError {
        let error = match (fault, &mut self.process) {
            (Fault::Timeout, _) => ChildError::Timeout(fault.to_string()),
            (Fault::Closed, Some(process)) => ChildError::Broken(process.exit_report()),
            _ => ChildError::Broken(fault.to_string()),
        };
        // Whatever stops this process may have ended that one too, which is no fault of its own.
        if self.stop.is_raised() { ChildError::Interrupted } else { error }
    }

    fn write_log(&self, direction: char, lines: &str) -> Result<(), ChildError> {
        self.log
            .iter()
            .try_for_each(|log| lock(log).write(direction, lines))
            .map_err(ChildError::Log)
    }
}

impl Transport for Child<'_> {
    type Error = ChildError;

    fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), ChildError> {
        self.write_log('>', lines)?;
        let process = self.process.as_mut().ok_or(Fault::Closed);
        let sent = process.and_then(|process| process.send_bytes(lines.as_bytes(), deadline));
        sent.map_err(|fault| self.explain(fault))
    }

    fn receive(&mut self, deadline: Instant) -> Result<&str, ChildError> {
        let process = self.process.as_mut().ok_or(Fault::Closed);
        let received = process.and_then(|process| process.receive(deadline));
        let line = received.map_err(|fault| self.explain(fault))?;
        self.write_log('<', &line)?;
        Ok(self.last.reply.insert(line))
    }
}
