//! The end of a child's stderr, which says why it failed.

use std::io::{self, ErrorKind, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::sync::lock;

const KEPT_BYTES: usize = 2048;

/// Drains the pipe on a thread, so that the child never blocks on it, and keeps the last bytes.
pub(super) struct StderrTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects at the end of the pipe.
    closed: Receiver<()>,
}

impl StderrTail {
    pub fn new(pipe: ChildStderr) -> io::Result<Self> {
        let (bytes, (open, closed)) = (Arc::default(), mpsc::channel());
        let tail = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            drain(pipe, &tail);
            drop(open);
        })?;
        Ok(Self { bytes, closed })
    }

    /// The last line that may name a cause, once the pipe has closed or `timeout` has passed.
    pub fn last_message(&self, timeout: Duration) -> Option<String> {
        _ = self.closed.recv_timeout(timeout);
        let bytes = lock(&self.bytes);
        let text = String::from_utf8_lossy(&bytes);
        text.lines().rfind(|line| is_message(line)).map(|line| line.trim().to_owned())
    }
}

/// Whether a line is neither blank nor part of a stack trace.
fn is_message(line: &str) -> bool {
    let is_frame = line.starts_with(char::is_whitespace);
    !(line.is_empty() || is_frame || line.ends_with(':') || line.starts_with("note: "))
}

fn drain(mut pipe: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = vec![0; 1 << 16];
    loop {
        match pipe.read(&mut chunk) {
            Ok(count @ 1..) => {
                let mut tail = lock(tail);
                tail.extend_from_slice(&chunk[..count]);
                let excess = tail.len().saturating_sub(KEPT_BYTES);
                tail.drain(..excess);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
