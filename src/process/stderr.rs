//! The end of a child's stderr, which says why it failed.

use std::io::{self, BufRead, BufReader, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::sync::lock;

const KEPT_BYTES: usize = 2048;

/// A longer line is passed on in pieces of so many bytes.
const MAX_LINE: u64 = 1 << 16;

/// How long the pipe of a program that has been killed may take to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Is given each line of stderr as it comes, on another thread.
pub(crate) type StderrSink = Box<dyn FnMut(&str) + Send>;

/// Drains the pipe on a thread, so that the child never blocks on it, and keeps the last bytes.
pub(super) struct StderrTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects at the end of the pipe.
    closed: Receiver<()>,
    has_sink: bool,
}

impl StderrTail {
    pub fn new(pipe: ChildStderr, sink: Option<StderrSink>) -> io::Result<Self> {
        let (bytes, (open, closed)) = (Arc::default(), mpsc::channel());
        let (tail, has_sink) = (Arc::clone(&bytes), sink.is_some());
        thread::Builder::new().spawn(move || {
            drain(pipe, &tail, sink);
            drop(open);
        })?;
        Ok(Self { bytes, closed, has_sink })
    }

    /// The last line that may name a cause, from a program that has been killed.
    pub fn last_message(&self) -> Option<String> {
        _ = self.closed.recv_timeout(CLOSE_TIMEOUT);
        let bytes = lock(&self.bytes);
        let text = String::from_utf8_lossy(&bytes);
        text.lines().rfind(|line| is_message(line)).map(|line| line.trim().to_owned())
    }
}

impl Drop for StderrTail {
    /// The sink gets the last lines even if this process is about to exit.
    fn drop(&mut self) {
        if self.has_sink {
            _ = self.closed.recv_timeout(CLOSE_TIMEOUT);
        }
    }
}

/// Whether a line is neither blank nor part of a stack trace.
fn is_message(line: &str) -> bool {
    let is_frame = line.starts_with(char::is_whitespace);
    !(line.is_empty() || is_frame || line.ends_with(':') || line.starts_with("note: "))
}

fn drain(pipe: ChildStderr, tail: &Mutex<Vec<u8>>, mut sink: Option<StderrSink>) {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    while let Ok(1..) = (&mut pipe).take(MAX_LINE).read_until(b'\n', &mut line) {
        if let Some(sink) = &mut sink {
            sink(&String::from_utf8_lossy(&line));
        }
        let mut tail = lock(tail);
        tail.append(&mut line);
        let excess = tail.len().saturating_sub(KEPT_BYTES);
        tail.drain(..excess);
    }
}
