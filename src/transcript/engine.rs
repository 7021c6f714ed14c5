//! The engine under test, and one run of it.

use std::io;
use std::time::{Duration, Instant};

use super::diff::Output;
use super::turn::Turn;
use super::typist::Typist;
use crate::game::{Code, Result, Stop};
use crate::process::{Fault, Process, Program};

/// The most output of one run: no transcript could hold more.
const MAX_BYTES: usize = 64 << 20;
const MAX_LINES: usize = 2_000_000;

/// After a fault, this much of what is left is enough to show what happened.
const LINES_KEPT_AFTER_FAULT: usize = 10_000;

/// What a transcript is played against. The fuzzer has one that starts no process.
pub(crate) trait Engine {
    /// Starts it on pipes.
    fn start(&self, arguments: &[String]) -> Result<impl Run>;

    /// Runs it on a terminal, types the entries of `turns`, and gives the screen.
    fn converse(&self, arguments: &[String], turns: &[Turn]) -> Result<Output>;
}

pub(crate) struct EngineUnderTest {
    pub(super) program: Program,
    /// Whether the user named the program.
    pub(super) is_named: bool,
    /// How long one reply may take.
    pub(super) timeout: Duration,
    pub stop: Stop,
}

impl EngineUnderTest {
    /// The program of a command line, or without one this program.
    pub fn new(command: Option<&str>, timeout: Duration, stop: Stop) -> Result<Self> {
        let program = command.map_or_else(Program::current_exe, Program::parse)?;
        Ok(Self { program, is_named: command.is_some(), timeout, stop })
    }
}

impl Engine for EngineUnderTest {
    fn start(&self, arguments: &[String]) -> Result<impl Run> {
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

    fn converse(&self, arguments: &[String], turns: &[Turn]) -> Result<Output> {
        if !self.is_named {
            let message = "it is a dialogue with $ program: name the program with --engine CMD";
            return Err(Code::BadArgument.because(message));
        }
        let program = self.program.clone().with(arguments);
        let mut typist = Typist::start(&program, self.timeout, &self.stop, io::sink())?;
        for turn in turns {
            if let Some(entry) = turn.entry()
                && let Err(halt) = typist.enter(entry, |screen| turn.cue(screen))
            {
                return Ok(typist.abandon(&halt, entry));
            }
        }
        Ok(typist.finish())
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
    fn finish(self) -> Output;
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

    fn finish(mut self) -> Output {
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
        Output { lines: rest, fault: fault.map(|fault| format!("the engine {fault}")) }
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
