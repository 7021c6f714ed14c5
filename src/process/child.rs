//! A child process that is talked to line by line. No call waits for it without a time limit.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::Program;
use super::pipes::{PipeReader, PipeWriter};
use super::stderr::{StderrSink, StderrTail};
use super::tree::ProcessTree;
use crate::game::{Code, Result, Stop, printable};
use crate::signal::{self, STOP_CHECK_INTERVAL};

/// The longest line that is read, in bytes: the longest record, as one JSON reply, fits.
const MAX_OUTPUT_LINE: usize = 16 << 20;

/// How long a failed program gets to exit.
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
    /// Whether the program ran until its first line, once there is one. A launcher does not: it
    /// exits with success, and leaves the work to its child.
    is_speaker: Option<bool>,
    /// When to look next whether it has died.
    next_check: Instant,
}

impl Process {
    /// Starts `program`. Raising `stop` cuts short every wait for it.
    ///
    /// A terminal's Ctrl-C does not reach the child, so catch it, raise `stop`, and drop this.
    pub fn start(program: &Program, stop: &Stop) -> Result<Self> {
        Self::start_with(program, stop, None)
    }

    /// The same, with its stderr copied to `sink`.
    pub fn start_with(program: &Program, stop: &Stop, sink: Option<StderrSink>) -> Result<Self> {
        Self::spawn(program, stop, sink)
            .map_err(|error| Code::Io.because(format!("cannot start {program}: {error}")))
    }

    fn spawn(program: &Program, stop: &Stop, sink: Option<StderrSink>) -> io::Result<Self> {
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
            stderr: StderrTail::new(stderr, sink)?,
            stop: stop.clone(),
            is_speaker: None,
            next_check: Instant::now(),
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
                0 if self.has_died(timeout.is_zero()) => return Err(Fault::Closed),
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
            // What a dead program wrote is still read, until nothing more comes.
            let has_died = self.has_died(overdue);
            let timeout = if has_died { STOP_CHECK_INTERVAL } else { timeout };
            let read = self.output.read(&mut self.received, timeout);
            if read.is_err() || has_died && self.received.len() == searched {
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
        let status = self.finish(EXIT_TIMEOUT);
        if status.is_some_and(is_stop_signal) {
            // A service manager signals every process at once, and ours may be a moment behind.
            signal::sleep(2 * STOP_CHECK_INTERVAL, &self.stop);
        }
        let exit = match status {
            Some(status) => format!("exited ({status})"),
            None => Fault::Closed.to_string(),
        };
        match self.stderr.last_message() {
            Some(message) => format!("{exit}; its last words: {}", printable(&message)),
            None => exit,
        }
    }

    /// Kills what is left of a program that has died, since a descendant may hold its pipes open.
    /// Unless it is `urgent`, it asks the system only now and then.
    fn has_died(&mut self, urgent: bool) -> bool {
        let now = Instant::now();
        if now < self.next_check && !urgent {
            return false;
        }
        let status = self.tree.exit_status();
        let has_died = status.is_some_and(|it| !it.success() || self.is_speaker == Some(true));
        if has_died {
            self.tree.kill();
        } else {
            self.next_check = now + STOP_CHECK_INTERVAL;
        }
        has_died
    }

    fn take_line(&mut self, end: usize) -> String {
        self.is_speaker.get_or_insert_with(|| self.tree.exit_status().is_none());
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

#[cfg(unix)]
fn is_stop_signal(status: ExitStatus) -> bool {
    use rustix::process::Signal;

    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    // A shell or a JVM catches the signal, and exits with 128 more than its number.
    let signal = signal.or(status.code().map(|code| code - 128));
    [Signal::HUP, Signal::INT, Signal::TERM].iter().any(|it| Some(it.as_raw()) == signal)
}

#[cfg(not(unix))]
fn is_stop_signal(_: ExitStatus) -> bool {
    false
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
    fn a_death_is_seen_though_a_descendant_holds_the_pipes() {
        for (descendant, status) in [("sleep 600", 3), ("sleep 600", 0), ("yes", 3)] {
            let script = format!("echo up; read line; {descendant} & echo oh >&2; exit {status}");
            let mut process = shell(&script);
            assert_eq!(process.receive(distant()).unwrap(), "up");
            process.send("go", distant()).unwrap();
            let mut received = std::iter::repeat_with(|| process.receive(distant()));
            assert_eq!(received.find_map(Result::err), Some(Fault::Closed));
            let report = format!("exited (exit status: {status}); its last words: oh");
            assert_eq!(process.exit_report(), report);
        }
    }

    #[test]
    fn a_launcher_may_leave_the_work_to_its_child() {
        let mut process = shell("exec 3<&0; cat <&3 &");
        assert!(process.tree.wait_timeout(Duration::from_secs(120)).unwrap().success());
        for line in ["one", "two"] {
            assert_eq!(process.receive(Instant::now()), Err(Fault::Timeout));
            process.send(line, distant()).unwrap();
            assert_eq!(process.receive(distant()).unwrap(), line);
        }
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
