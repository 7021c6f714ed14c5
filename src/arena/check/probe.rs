//! One process under test: sends it anything, and holds each reply to a pattern.

use std::collections::VecDeque;
use std::time::Instant;

use super::{Candidate, Finding};
use crate::arena::players::{Exchange, MAX_CHATTER};
use crate::client::{Line, Output, line_matches};
use crate::game::{Fields, Value};
use crate::process::{Fault, Process};
use crate::protocol::{Reply, parse};

pub(super) struct Probe<'a> {
    candidate: &'a Candidate,
    process: Process,
    /// Requests whose replies have not been read.
    unanswered: VecDeque<String>,
    last: Exchange,
    /// The `info` lines that have come since they were last taken.
    infos: Vec<Fields>,
    /// How many bytes have come.
    received: usize,
}

impl<'a> Probe<'a> {
    pub fn start(candidate: &'a Candidate) -> Result<Self, Finding> {
        let process = Process::start(&candidate.program, &candidate.stop)?;
        let (unanswered, last, infos) = Default::default();
        Ok(Self { candidate, process, unanswered, last, infos, received: 0 })
    }

    /// Sends bytes in one write. Each line of them that is a request then needs a reply.
    pub fn send(&mut self, bytes: &[u8]) -> Result<(), Finding> {
        let lines = crate::protocol::decode(bytes);
        self.unanswered.extend(lines.filter(|line| parse(line).is_some()));
        self.last =
            Exchange { sent: self.unanswered.back().cloned().unwrap_or_default(), reply: None };
        let sent = self.process.send_bytes(bytes, self.deadline());
        sent.map_err(|fault| self.blame(fault))
    }

    pub fn ask(&mut self, request: &str, pattern: &str) -> Result<Reply, Finding> {
        self.send(format!("{request}\n").as_bytes())?;
        self.expect(pattern)
    }

    /// The value of one field of the reply to `request`.
    pub fn field(&mut self, request: &str, key: &str) -> Result<String, Finding> {
        let reply = self.ask(request, &format!("ok {key}=*"))?;
        Ok(reply.fields().get(key).map(Value::to_string).unwrap_or_default())
    }

    /// Reads the next reply, whose last line must match `pattern` as in a transcript.
    pub fn expect(&mut self, pattern: &str) -> Result<Reply, Finding> {
        self.last = Exchange { sent: self.unanswered.pop_front().unwrap_or_default(), reply: None };
        let (deadline, mut body) = (self.deadline(), Vec::new());
        let id = Line::parse(pattern).ok().and_then(|line| line.id);
        loop {
            let (text, line) = self.read(deadline)?;
            match line.output {
                Output::Info(_) | Output::Event(_) if !body.is_empty() => {
                    return Err(self.finding("this line came inside a reply"));
                }
                Output::Info(fields) => self.infos.push(fields),
                Output::Event(_) => {}
                Output::Body(_) if line.id != id => {
                    return Err(self.finding("each line of a reply has the id of its request"));
                }
                Output::Body(text) => body.push(text),
                _ if !line_matches(pattern, &text) => {
                    return Err(self.finding(format!("expected {pattern}")));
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
    pub fn expect_info(&mut self, pattern: &str, wait: bool) -> Result<(), Finding> {
        let deadline = self.deadline();
        let fits = |info: &Fields| line_matches(&format!("ok {pattern}"), &format!("ok {info}"));
        while !self.infos.last().is_some_and(fits) {
            if !wait {
                return Err(self.finding(format!("expected info {pattern} before this reply")));
            }
            match self.read(deadline)?.1.output {
                Output::Info(fields) => self.infos.push(fields),
                _ => return Err(self.finding(format!("expected info {pattern}"))),
            }
        }
        self.infos.clear();
        Ok(())
    }

    pub fn close_input(&mut self) {
        self.process.close_input();
    }

    /// The program must write no more replies, and exit with status 0 by itself.
    pub fn expect_exit(&mut self) -> Result<(), Finding> {
        let deadline = self.deadline();
        loop {
            match self.process.receive(deadline) {
                Err(Fault::Closed) => break,
                Err(_) => return Err(self.finding("the engine did not exit")),
                Ok(text) => {
                    if !matches!(self.take_in(text)?.1.output, Output::Info(_)) {
                        return Err(self.finding("this line answers no request"));
                    }
                }
            }
        }
        match self.process.finish(self.candidate.timeout) {
            Some(status) if status.success() => Ok(()),
            _ => Err(self.blame(Fault::Closed)),
        }
    }

    pub fn finding(&self, deed: impl Into<String>) -> Finding {
        Finding { deed: deed.into(), exchange: self.last.clone() }
    }

    fn read(&mut self, deadline: Instant) -> Result<(String, Line), Finding> {
        let text = self.process.receive(deadline).map_err(|fault| self.blame(fault))?;
        self.take_in(text)
    }

    fn take_in(&mut self, text: String) -> Result<(String, Line), Finding> {
        self.received += text.len() + 1;
        self.last.reply = Some(text.clone());
        if self.received > MAX_CHATTER {
            return Err(self.finding("the engine flooded its output"));
        }
        let line = Line::parse(&text).map_err(|error| self.finding(error.to_string()))?;
        Ok((text, line))
    }

    fn blame(&mut self, fault: Fault) -> Finding {
        let deed = if fault == Fault::Closed { self.process.obituary() } else { fault.to_string() };
        self.finding(format!("the engine {deed}"))
    }

    fn deadline(&self) -> Instant {
        Instant::now() + self.candidate.timeout
    }
}
