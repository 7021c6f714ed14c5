//! The lines to and from an outside engine: its process, the log, and what a fault costs it.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Trouble;
use crate::arena::Entrant;
use crate::client::{Line, Output};
use crate::game::{Code, Error, Reason, Result, Stop, printable};
use crate::process::{Fault, Process, Program};
use crate::sync::lock;

/// A file for every line exchanged, which all games share.
pub(crate) struct Log {
    path: PathBuf,
    file: Mutex<File>,
}

impl Log {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), file: Mutex::new(file) })
    }

    /// Unbuffered, so that the file shows where a match hangs.
    fn write(&self, text: &str) -> Result<()> {
        let mut file = lock(&self.file);
        file.write_all(text.as_bytes()).map_err(|error| cannot_write(&self.path, &error))
    }
}

pub(in crate::arena) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Code::Io.because(format!("cannot write {}: {error}", path.display()))
}

/// A line sent, and the last line that came back for it.
#[derive(Debug, Clone, Default)]
pub(in crate::arena) struct Exchange {
    pub sent: String,
    pub reply: Option<String>,
}

impl Exchange {
    pub fn is_refusal(&self) -> bool {
        let line = self.reply.as_deref().and_then(|reply| Line::parse(reply).ok());
        line.is_some_and(|line| matches!(line.output, Output::Error { .. }))
    }

    /// A line as a report shows it: printable, and cut to fit.
    pub fn excerpt(line: &str) -> String {
        const LONGEST: usize = 160;
        match line.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}... ({} bytes)", printable(&line[..cut]), line.len()),
            None => printable(line).into_owned(),
        }
    }
}

impl fmt::Display for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sent.is_empty() {
            return Ok(());
        }
        writeln!(f, "    sent:  {}", Self::excerpt(&self.sent))?;
        writeln!(f, "    reply: {}", self.reply.as_deref().map_or("(none)".into(), Self::excerpt))
    }
}

/// The way to one engine. It outlives the engine's processes.
pub(in crate::arena) struct Channel<'a> {
    name: &'a str,
    program: &'a Program,
    stop: &'a Stop,
    log: Option<&'a Log>,
    process: Option<Process>,
    /// The number of the game under way, for the log.
    pub game: u64,
    pub last: Exchange,
}

impl<'a> Channel<'a> {
    pub fn new(
        entrant: &'a Entrant,
        program: &'a Program,
        stop: &'a Stop,
        log: Option<&'a Log>,
    ) -> Self {
        let (name, last) = (&entrant.name, Exchange::default());
        Self { name, program, stop, log, process: None, game: 0, last }
    }

    pub fn is_open(&self) -> bool {
        self.process.is_some()
    }

    pub fn open(&mut self) -> Result<()> {
        self.process = Some(Process::start(self.program, self.stop)?);
        Ok(())
    }

    /// Sends `farewell`, gives the engine a moment to exit by itself, and kills it.
    pub fn close(&mut self, farewell: &str) {
        const MOMENT: Duration = Duration::from_secs(1);
        if self.is_open()
            && self.send(farewell, Instant::now() + MOMENT).is_ok()
            && let Some(process) = &mut self.process
        {
            process.finish(MOMENT);
        }
        self.process = None;
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Sends whole lines, each with its line feed.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), Trouble> {
        self.note('>', lines)?;
        let process = self.process.as_mut().ok_or(Fault::Closed);
        let sent = process.and_then(|process| process.send_bytes(lines.as_bytes(), deadline));
        sent.map_err(|fault| self.blame(fault))
    }

    /// The next line, which is also kept as the reply of [`Self::last`].
    pub fn receive(&mut self, deadline: Instant) -> Result<&str, Trouble> {
        let process = self.process.as_mut().ok_or(Fault::Closed);
        let received = process.and_then(|process| process.receive(deadline));
        let line = received.map_err(|fault| self.blame(fault))?;
        self.note('<', &line)?;
        Ok(self.last.reply.insert(line))
    }

    /// Marks `request` as the line whose reply is awaited.
    pub fn await_reply_to(&mut self, request: &str) {
        request.clone_into(&mut self.last.sent);
        self.last.reply = None;
    }

    /// Turns a foul into the end of the match, for an engine that cannot play at all.
    pub fn unfit(&self, trouble: Trouble) -> Trouble {
        let Trouble::Foul(_, deed) = trouble else { return trouble };
        let (name, sent) = (self.name, Exchange::excerpt(&self.last.sent));
        Code::Io.because(format!("{name} cannot play: after \"{sent}\" it {deed}")).into()
    }

    fn blame(&mut self, fault: Fault) -> Trouble {
        match (fault, &mut self.process) {
            (Fault::Interrupted, _) => Trouble::Interrupted,
            (Fault::Timeout, _) => Trouble::Foul(Reason::Time, fault.to_string()),
            (Fault::Closed, Some(process)) => Trouble::forfeit(process.obituary()),
            _ => Trouble::forfeit(fault.to_string()),
        }
    }

    fn note(&self, direction: char, lines: &str) -> Result<()> {
        let Some(log) = self.log else { return Ok(()) };
        let entry = |line| format!("{} {} {direction} {}\n", self.game, self.name, printable(line));
        log.write(&lines.lines().map(entry).collect::<String>())
    }
}
