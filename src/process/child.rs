//! A child process that is talked to line by line, and trusted with nothing.

use std::io::Read;
use std::process::{Child, ChildStderr, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Program;
use super::pipes::{self, Sink, Source};
use crate::game::{Code, Result, Stop, printable};
use crate::sync::lock;

/// The longest line that is read, in bytes: the longest record, as one JSON reply, fits.
const MAX_OUTPUT_LINE: usize = 16 << 20;

/// How much of the end of stderr is kept, in bytes.
const KEPT_STDERR: usize = 2048;

/// How long a wait goes without a look at the [`Stop`].
const GLANCE: Duration = Duration::from_millis(100);

/// Why a line could not be sent or received. It prints as what the program did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("did not answer in time")]
    Timeout,
    /// [`Process::obituary`] says more.
    #[error("closed its input or output")]
    Closed,
    #[error("wrote a line of more than {} MiB", MAX_OUTPUT_LINE >> 20)]
    TooLong,
    #[error("was interrupted")]
    Interrupted,
}

/// A running program. Dropping it kills the program and its descendants.
pub(crate) struct Process {
    child: Child,
    input: Option<Sink>,
    output: Source,
    /// Output, of which everything before `start` has been handed out.
    received: Vec<u8>,
    start: usize,
    stderr: Arc<Mutex<Vec<u8>>>,
    drain: JoinHandle<()>,
    stop: Stop,
    ended: bool,
}

impl Process {
    /// Starts `program`. Raising `stop` cuts short every wait for it.
    ///
    /// A terminal's Ctrl-C does not reach the child, so catch it, raise `stop`, and drop this.
    pub fn start(program: &Program, stop: &Stop) -> Result<Self> {
        let failed = |error| Code::Io.because(format!("cannot start {program}: {error}"));
        let mut command = program.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        pipes::set_apart(&mut command);
        let mut child = command.spawn().map_err(failed)?;
        let (Some(stdin), Some(stdout), Some(pipe)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were asked for");
        };
        let stderr = Arc::default();
        let tail = Arc::clone(&stderr);
        let mut process = Self {
            child,
            input: None,
            output: Source::new(stdout),
            received: Vec::new(),
            start: 0,
            stderr,
            drain: thread::spawn(move || keep_tail(pipe, &tail)),
            stop: stop.clone(),
            ended: false,
        };
        process.input = Some(Sink::new(stdin).map_err(failed)?);
        Ok(process)
    }

    /// Sends `line` and a line feed.
    pub fn send(&mut self, line: &str, deadline: Instant) -> Result<(), Fault> {
        self.send_bytes(format!("{line}\n").as_bytes(), deadline)
    }

    pub fn send_bytes(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), Fault> {
        while !bytes.is_empty() {
            let patience = self.patience(deadline)?;
            let input = self.input.as_mut().ok_or(Fault::Closed)?;
            match input.write(bytes, patience).map_err(|_| Fault::Closed)? {
                0 if patience.is_zero() => return Err(Fault::Timeout),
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
            let patience = self.patience(deadline)?;
            overdue = patience.is_zero();
            if self.output.read(&mut self.received, patience).is_err() {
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
    pub fn finish(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.close_input();
        wait_until(patience, || !matches!(self.child.try_wait(), Ok(None)));
        let status = self.child.try_wait().ok().flatten();
        self.kill();
        status
    }

    /// Ends a program that has [closed](Fault::Closed) a pipe, and says what became of it:
    /// `exited (exit status: 3); its last words: ...`.
    pub fn obituary(&mut self) -> String {
        const PATIENCE: Duration = Duration::from_secs(1);
        let fate = match self.finish(PATIENCE) {
            Some(status) => format!("exited ({status})"),
            None => Fault::Closed.to_string(),
        };
        wait_until(PATIENCE, || self.drain.is_finished());
        let stderr = lock(&self.stderr);
        match String::from_utf8_lossy(&stderr).lines().rfind(|line| is_telling(line)) {
            Some(last) => format!("{fate}; its last words: {}", printable(last.trim())),
            None => fate,
        }
    }

    fn take_line(&mut self, end: usize) -> String {
        let line = &self.received[self.start..end];
        self.start = (end + 1).min(self.received.len());
        String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned()
    }

    fn patience(&self, deadline: Instant) -> Result<Duration, Fault> {
        if self.stop.is_raised() {
            return Err(Fault::Interrupted);
        }
        Ok(deadline.saturating_duration_since(Instant::now()).min(GLANCE))
    }

    fn kill(&mut self) {
        // Only once: afterwards the id may be another process's.
        if !std::mem::replace(&mut self.ended, true) {
            pipes::kill_descendants(&self.child);
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Whether a line of stderr may name a cause, and is not part of a stack trace.
fn is_telling(line: &str) -> bool {
    let is_frame = line.starts_with(char::is_whitespace);
    !(line.is_empty() || is_frame || line.ends_with(':') || line.starts_with("note: "))
}

fn keep_tail(mut pipe: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = vec![0; 1 << 16];
    loop {
        match pipe.read(&mut chunk) {
            Ok(count @ 1..) => {
                let mut tail = lock(tail);
                tail.extend_from_slice(&chunk[..count]);
                let excess = tail.len().saturating_sub(KEPT_STDERR);
                tail.drain(..excess);
            }
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// The standard library cannot wait for a process or a thread with a time limit.
fn wait_until(patience: Duration, mut done: impl FnMut() -> bool) {
    let (started, mut nap) = (Instant::now(), Duration::from_micros(100));
    while !done() && started.elapsed() < patience {
        thread::sleep(nap);
        nap = (nap * 2).min(Duration::from_millis(20));
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Process {
        Process::start(&Program::new("sh", ["-c", script]), &Stop::default()).unwrap()
    }

    fn far() -> Instant {
        Instant::now() + Duration::from_secs(120)
    }

    #[test]
    fn a_timeout_loses_no_part_of_a_line() {
        let mut process = shell(r#"printf 'one\r\ntw'; read rest; printf "$rest""#);
        assert_eq!(process.receive(far()).unwrap(), "one");
        assert_eq!(process.receive(Instant::now()), Err(Fault::Timeout));
        process.send("o", far()).unwrap();
        assert_eq!(process.receive(far()).unwrap(), "two");
        assert_eq!(process.receive(far()), Err(Fault::Closed));
    }

    #[test]
    fn a_program_that_reads_nothing_cannot_block_the_sender() {
        let soon = Instant::now() + Duration::from_millis(20);
        assert_eq!(shell("sleep 600").send_bytes(&vec![0; 1 << 22], soon), Err(Fault::Timeout));
    }

    #[test]
    fn an_obituary_has_the_status_and_the_end_of_stderr() {
        let mut process = shell("echo first >&2; echo last >&2; echo '  at main' >&2; exit 3");
        assert_eq!(process.receive(far()), Err(Fault::Closed));
        assert_eq!(process.obituary(), "exited (exit status: 3); its last words: last");
    }

    #[test]
    fn descendants_die_too() {
        let mut process = shell("sleep 600 & echo started; wait");
        process.receive(far()).unwrap();
        process.kill();
        // The output ends only when the sleeper, which shares it, is gone.
        assert_eq!(process.receive(far()), Err(Fault::Closed));
    }
}
