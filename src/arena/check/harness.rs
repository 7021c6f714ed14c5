//! The test harness: sends anything to a program, and holds each reply to a pattern.
//!
//! It does not use [`Client`](crate::client::Client), which sends only well-formed requests and
//! forgives what a match can play on with.

use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

use crate::arena::engines::HelloReply;
use crate::client::{Exchange, Line, MAX_BYTES_BEFORE_REPLY, Output, is_chatter, line_matches};
use crate::game::{Error, Fields, Stop, Value, printable};
use crate::process::{Fault, Process, Program};
use crate::protocol::{Reply, parse};

/// The program under test.
pub(crate) struct EngineUnderTest {
    pub program: Program,
    /// How long one reply may take.
    pub timeout: Duration,
    pub stop: Stop,
}

impl EngineUnderTest {
    /// Sends `hello`, without which nothing else is worth trying, and gives the games it names.
    pub fn handshake(&self) -> Result<Option<Vec<String>>, CheckFailure> {
        let hello: HelloReply =
            Harness::start_as_bot(self)?.ask("hello", "ok protocol=1")?.fields.read()?;
        Ok(hello.games.map(|games| games.split(',').map(str::to_owned).collect()))
    }
}

/// What a program did wrong.
pub(crate) struct CheckFailure {
    /// The rest of a sentence about the engine.
    pub(super) description: String,
    pub(super) exchange: Exchange,
}

impl fmt::Display for CheckFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}    fault: {}", self.exchange, printable(&self.description))
    }
}

impl From<Error> for CheckFailure {
    fn from(error: Error) -> Self {
        Self { description: error.to_string(), exchange: Exchange::default() }
    }
}

/// One process of the program.
pub(super) struct Harness<'a> {
    tested: &'a EngineUnderTest,
    process: Process,
    /// Requests whose replies have not been read.
    unanswered: VecDeque<String>,
    last: Exchange,
    /// The `info` lines that have come since they were last taken.
    infos: Vec<Fields>,
    /// How many bytes have come.
    received: usize,
    /// Whether it skips the lines that a match would.
    is_lenient: bool,
    has_replied: bool,
}

impl<'a> Harness<'a> {
    pub fn start(tested: &'a EngineUnderTest) -> Result<Self, CheckFailure> {
        let process = Process::start(&tested.program, &tested.stop)?;
        let (unanswered, last, infos) = Default::default();
        Ok(Self {
            tested,
            process,
            unanswered,
            last,
            infos,
            received: 0,
            is_lenient: false,
            has_replied: false,
        })
    }

    /// For the checks of the bot level.
    pub fn start_as_bot(tested: &'a EngineUnderTest) -> Result<Self, CheckFailure> {
        Ok(Self { is_lenient: true, ..Self::start(tested)? })
    }

    /// Sends bytes in one write. Each line of them that is a request then needs a reply.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), CheckFailure> {
        let lines = crate::protocol::decode(bytes);
        self.unanswered.extend(lines.filter(|line| parse(line).is_some()));
        self.last = Exchange::new(self.unanswered.back().cloned().unwrap_or_default());
        let sent = self.process.send_bytes(bytes, self.deadline());
        sent.map_err(|fault| self.process_failure(fault))
    }

    pub fn ask(&mut self, request: &str, pattern: &str) -> Result<Reply, CheckFailure> {
        self.send(format!("{request}\n").as_bytes())?;
        self.expect(pattern)
    }

    /// The value of one field of the reply to `request`.
    pub fn field(&mut self, request: &str, key: &str) -> Result<String, CheckFailure> {
        let reply = self.ask(request, &format!("ok {key}=*"))?;
        Ok(reply.fields().get(key).map(Value::to_string).unwrap_or_default())
    }

    /// Reads the next reply, whose last line must match `pattern` as in a transcript.
    pub fn expect(&mut self, pattern: &str) -> Result<Reply, CheckFailure> {
        self.last = Exchange::new(self.unanswered.pop_front().unwrap_or_default());
        let (deadline, mut body) = (self.deadline(), Vec::new());
        let id = Line::parse(pattern).ok().and_then(|line| line.id);
        loop {
            let (text, line) = self.read(deadline)?;
            match line.output {
                Output::Info(_) | Output::Event(_) if !body.is_empty() && !self.is_lenient => {
                    return Err(self.failure("this line came inside a reply"));
                }
                Output::Info(fields) => self.infos.push(fields),
                Output::Event(_) => {}
                Output::Body(_) if line.id != id => {
                    return Err(self.failure("each line of a reply has the id of its request"));
                }
                Output::Body(text) => body.push(text),
                _ if !line_matches(pattern, &text) => {
                    return Err(self.failure(format!("expected {pattern}")));
                }
                Output::Ok(mut reply) => {
                    reply.body.extend(body);
                    return Ok(reply);
                }
                Output::Error { .. } => return Ok(Reply::default()),
            }
        }
    }

    /// The last `info` line so far must have the fields of `pattern`. With `wait`, it may yet come.
    pub fn expect_info(&mut self, pattern: &str, wait: bool) -> Result<(), CheckFailure> {
        let deadline = self.deadline();
        let fits = |info: &Fields| line_matches(&format!("ok {pattern}"), &format!("ok {info}"));
        while !self.infos.last().is_some_and(fits) {
            if !wait {
                return Err(self.failure(format!("expected info {pattern} before this reply")));
            }
            match self.read(deadline)?.1.output {
                Output::Info(fields) => self.infos.push(fields),
                _ => return Err(self.failure(format!("expected info {pattern}"))),
            }
        }
        self.infos.clear();
        Ok(())
    }

    pub fn close_input(&mut self) {
        self.process.close_input();
    }

    /// The program must write no more replies, and exit with status 0 by itself.
    pub fn expect_exit(&mut self) -> Result<(), CheckFailure> {
        let deadline = self.deadline();
        loop {
            match self.process.receive(deadline) {
                Err(Fault::Closed) => break,
                Err(_) => return Err(self.failure("the engine did not exit")),
                Ok(text) => {
                    if !matches!(self.parse_line(text)?.1.output, Output::Info(_)) {
                        return Err(self.failure("this line answers no request"));
                    }
                }
            }
        }
        match self.process.finish(self.tested.timeout) {
            Some(status) if status.success() => Ok(()),
            _ => Err(self.process_failure(Fault::Closed)),
        }
    }

    pub fn failure(&self, description: impl Into<String>) -> CheckFailure {
        CheckFailure { description: description.into(), exchange: self.last.clone() }
    }

    fn read(&mut self, deadline: Instant) -> Result<(String, Line), CheckFailure> {
        let text = self.process.receive(deadline).map_err(|fault| self.process_failure(fault))?;
        self.parse_line(text)
    }

    fn parse_line(&mut self, text: String) -> Result<(String, Line), CheckFailure> {
        self.received += text.len() + 1;
        self.last.reply = Some(text.clone());
        if self.received > MAX_BYTES_BEFORE_REPLY {
            return Err(self.failure("the engine flooded its output"));
        }
        let is_early = self.is_lenient && !self.has_replied;
        let text = if is_early { text.trim_start_matches('\u{feff}').to_owned() } else { text };
        let line = match Line::parse(&text) {
            Err(_) if self.is_lenient && is_chatter(&text, is_early) => {
                Line { id: None, output: Output::Info(Fields::new()) }
            }
            line => line.map_err(|error| self.failure(error.to_string()))?,
        };
        self.has_replied |= matches!(line.output, Output::Ok(_) | Output::Error { .. });
        Ok((text, line))
    }

    fn process_failure(&mut self, fault: Fault) -> CheckFailure {
        let description =
            if fault == Fault::Closed { self.process.exit_report() } else { fault.to_string() };
        self.failure(format!("the engine {description}"))
    }

    fn deadline(&self) -> Instant {
        Instant::now() + self.tested.timeout
    }
}
