//! A child process that is talked to line by line. No call waits for it without a time limit.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::Program;
use super::pipes::{PipeReader, PipeWriter};
use super::stderr::StderrTail;
use super::tree::ProcessTree;
use crate::game::{Code, Result, Stop, printable};
use crate::signal::STOP_CHECK_INTERVAL;

/// The longest line that is read, in bytes: the longest record, as one JSON reply, fits.
const MAX_OUTPUT_LINE: usize = 16 << 20;

/// How long a failed program gets to exit, and then its stderr to close.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a line could not be sent or received. It prints as what the program did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("did not answer in time")]
    Timeout,
    /// [`Process::exit_report`] says more.
    #[error("closed its input or output")]
    Closed,
    #[error("wrote a line of more than {} MiB", MAX_OUTPUT_LINE >> 20)]
    TooLong,
    #[error("was interrupted")]
    Interrupted,
}

/// A running program. Dropping it kills the program and its descendants.
pub(crate) struct Process {
    tree: ProcessTree,
    input: Option<PipeWriter>,
    output: PipeReader,
    /// Output, of which everything before `start` has been handed out.
    received: Vec<u8>,
    start: usize,
    stderr: StderrTail,
    stop: Stop,
}

impl Process {
    /// Starts `program`. Raising `stop` cuts short every wait for it.
    ///
    /// A terminal's Ctrl-C does not reach the child, so catch it, raise `stop`, and drop this.
    pub fn start(program: &Program, stop: &Stop) -> Result<Self> {
        Self::spawn(program, stop)
            .map_err(|error| Code::Io.because(format!("cannot start {program}: {error}")))
    }

    fn spawn(program: &Program, stop: &Stop) -> io::Result<Self> {
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::spawn(command)?;
        let child = tree.root();
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        Ok(Self {
            tree,
            input: Some(PipeWriter::new(stdin)?),
            output: PipeReader::new(stdout)?,
            received: Vec::new(),
            start: 0,
            stderr: StderrTail::new(stderr)?,
            stop: stop.clone(),
        })
    }

    /// Sends `line` and a line feed.
    pub fn send(&mut self, line: &str, deadline: Instant) -> Result<(), Fault> {
        self.send_bytes(format!("{line}\n").as_bytes(), deadline)
    }

    pub fn send_bytes(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), Fault> {
        while !bytes.is_empty() {
            let timeout = self.next_timeout(deadline)?;
            let input = self.input.as_mut().ok_or(Fault::Closed)?;
            match input.write(bytes, timeout).map_err(|_| Fault::Closed)? {
                0 if timeout.is_zero() => return Err(Fault::Timeout),
                written => bytes = &bytes[written..],
            }
        }
        Ok(())
    }

    /// The next line, without its ending. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// A line that is already there is given even after the deadline, and a timeout loses nothing.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Fault> {
        let (mut searched, mut overdue) = (self.start, false);
        loop {
            if let Some(offset) = memchr::memchr(b'\n', &self.received[searched..]) {
                return Ok(self.take_line(searched + offset));
            }
            self.received.drain(..std::mem::take(&mut self.start));
            searched = self.received.len();
            if searched > MAX_OUTPUT_LINE {
                return Err(Fault::TooLong);
            }
            if overdue {
                return Err(Fault::Timeout);
            }
            let timeout = self.next_timeout(deadline)?;
            overdue = timeout.is_zero();
            if self.output.read(&mut self.received, timeout).is_err() {
                return if searched > 0 {
                    Ok(self.take_line(searched))
                } else {
                    Err(Fault::Closed)
                };
            }
        }
    }

    /// Gives the program the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Ends the input and waits for the exit. `None` if the program had to be killed.
    pub fn finish(&mut self, timeout: Duration) -> Option<ExitStatus> {
        self.close_input();
        let status = self.tree.wait_timeout(timeout);
        self.tree.kill();
        status
    }

    /// Ends a program that has [closed](Fault::Closed) a pipe, and says what became of it:
    /// `exited (exit status: 3); its last words: ...`.
    pub fn exit_report(&mut self) -> String {
        let exit = match self.finish(EXIT_TIMEOUT) {
            Some(status) => format!("exited ({status})"),
            None => Fault::Closed.to_string(),
        };
        match self.stderr.last_message(EXIT_TIMEOUT) {
            Some(message) => format!("{exit}; its last words: {}", printable(&message)),
            None => exit,
        }
    }

    fn take_line(&mut self, end: usize) -> String {
        let line = &self.received[self.start..end];
        self.start = (end + 1).min(self.received.len());
        String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned()
    }

    /// How long the next wait may last.
    fn next_timeout(&self, deadline: Instant) -> Result<Duration, Fault> {
        if self.stop.is_raised() {
            return Err(Fault::Interrupted);
        }
        Ok(deadline.saturating_duration_since(Instant::now()).min(STOP_CHECK_INTERVAL))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Process {
        Process::start(&Program::new("sh", ["-c", script]), &Stop::default()).unwrap()
    }

    fn distant() -> Instant {
        Instant::now() + Duration::from_secs(120)
    }

    #[test]
    fn a_timeout_loses_no_part_of_a_line() {
        let mut process = shell(r#"printf 'one\r\ntw'; read rest; printf "$rest""#);
        assert_eq!(process.receive(distant()).unwrap(), "one");
        assert_eq!(process.receive(Instant::now()), Err(Fault::Timeout));
        process.send("o", distant()).unwrap();
        assert_eq!(process.receive(distant()).unwrap(), "two");
        assert_eq!(process.receive(distant()), Err(Fault::Closed));
    }

    #[test]
    fn a_program_that_reads_nothing_cannot_block_the_sender() {
        let soon = Instant::now() + Duration::from_millis(20);
        assert_eq!(shell("sleep 600").send_bytes(&vec![0; 1 << 22], soon), Err(Fault::Timeout));
    }

    #[test]
    fn an_exit_report_has_the_status_and_the_end_of_stderr() {
        let mut process = shell("echo first >&2; echo last >&2; echo '  at main' >&2; exit 3");
        assert_eq!(process.receive(distant()), Err(Fault::Closed));
        assert_eq!(process.exit_report(), "exited (exit status: 3); its last words: last");
    }

    #[test]
    fn descendants_die_too() {
        let mut process = shell("sleep 600 & echo started; wait");
        process.receive(distant()).unwrap();
        process.tree.kill();
        // The output ends only when the sleeper, which shares it, is gone.
        assert_eq!(process.receive(distant()), Err(Fault::Closed));
    }
}
