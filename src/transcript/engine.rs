//! The engine under test, and one run of it.

use std::time::{Duration, Instant};

use crate::game::{Result, Stop};
use crate::process::{Fault, Process, Program};

/// The most output of one run: no transcript could hold more.
const MAX_BYTES: usize = 64 << 20;
const MAX_LINES: usize = 2_000_000;

/// After a fault, this much of what is left is enough to show what happened.
const LINES_KEPT_AFTER_FAULT: usize = 10_000;

pub(crate) struct EngineUnderTest {
    program: Program,
    /// How long one reply may take.
    timeout: Duration,
    stop: Stop,
}

impl EngineUnderTest {
    /// The program of a command line, or without one this program.
    pub fn new(command: Option<&str>, timeout: Duration, stop: Stop) -> Result<Self> {
        let program = command.map_or_else(Program::current_exe, Program::parse)?;
        Ok(Self { program, timeout, stop })
    }

    pub(super) fn start(&self, arguments: &[String]) -> Result<impl Run + use<>> {
        Ok(ChildRun {
            process: Process::start(&self.program.clone().with(arguments), &self.stop)?,
            timeout: self.timeout,
            deadline: Instant::now(),
            is_strict: arguments.iter().any(|argument| argument == "--strict"),
            unread: Vec::new(),
            bytes: 0,
            lines: 0,
            fault: None,
        })
    }
}

/// An engine that is playing a transcript. After a fault it sends and receives nothing, and
/// [`Run::finish`] tells why.
pub(crate) trait Run {
    fn send(&mut self, line: &str);

    /// Sends a short line to a program that may have to be read before it reads on.
    fn type_ahead(&mut self, line: &str) {
        self.send(line);
    }

    /// The next line of output, unless there will be none.
    fn receive(&mut self) -> Option<String>;

    /// Ends the input, and gives the rest of the output with what went wrong, if anything did.
    fn finish(self) -> (Vec<String>, Option<String>);
}

struct ChildRun {
    process: Process,
    timeout: Duration,
    deadline: Instant,
    /// Whether status 1 is a proper end.
    is_strict: bool,
    /// What came while entries were typed ahead.
    unread: Vec<String>,
    bytes: usize,
    lines: usize,
    fault: Option<String>,
}

impl Run for ChildRun {
    fn send(&mut self, line: &str) {
        self.deadline = Instant::now() + self.timeout;
        if self.fault.is_none() {
            let sent = self.process.send(line, self.deadline);
            self.check(sent);
        }
    }

    fn type_ahead(&mut self, line: &str) {
        self.deadline = Instant::now() + self.timeout;
        while self.fault.is_none() && self.process.send(line, Instant::now()) == Err(Fault::Timeout)
        {
            let Some(output) = self.receive() else { return };
            self.unread.push(output);
        }
    }

    fn receive(&mut self) -> Option<String> {
        if self.bytes > MAX_BYTES || self.lines > MAX_LINES {
            self.fault = Some(format!("wrote over {} MiB or {MAX_LINES} lines", MAX_BYTES >> 20));
        }
        let line = self.fault.is_none().then(|| self.process.receive(self.deadline))?;
        self.lines += 1;
        self.check(line).inspect(|line| self.bytes += line.len() + 1)
    }

    fn finish(mut self) -> (Vec<String>, Option<String>) {
        self.process.close_input();
        self.deadline = Instant::now() + self.timeout;
        let mut rest = std::mem::take(&mut self.unread);
        rest.extend(std::iter::from_fn(|| self.receive()));
        if self.fault.is_some() {
            rest.truncate(LINES_KEPT_AFTER_FAULT);
        }
        let fault = self.fault.or_else(|| match self.process.finish(self.timeout) {
            Some(status) if status.success() || (self.is_strict && status.code() == Some(1)) => {
                None
            }
            Some(_) => Some(self.process.exit_report()),
            None => Some("did not exit at the end of input".to_owned()),
        });
        (rest, fault.map(|fault| format!("the engine {fault}")))
    }
}

impl ChildRun {
    /// Records a fault, if there is one.
    fn check<T>(&mut self, outcome: Result<T, Fault>) -> Option<T> {
        // A closed pipe is how `quit` looks too: the exit status tells them apart.
        if let Err(fault) = outcome
            && fault != Fault::Closed
        {
            self.fault = Some(fault.to_string());
        }
        outcome.ok()
    }
}
