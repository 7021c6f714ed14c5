//! The input of a request loop: its bytes, the requests read ahead of a search, and the rule for
//! which search a `stop` ends.

use std::collections::VecDeque;

use crate::game::Stop;
use crate::protocol::lines::blame_lone_cr;
use crate::protocol::syntax::too_long;
use crate::protocol::{Lines, MAX_LINE, Parsed, Request, parse};

/// Reading ahead pauses at this many requests, or this many bytes of them.
const MAX_REQUESTS: usize = 16 * 1024;
const MAX_BYTES: usize = 1 << 20;

/// A request that has not been answered yet.
pub(super) struct Queued {
    pub parsed: Parsed,
    /// Whether a later `stop` is meant for it.
    pub stopped: bool,
    /// The length of its line.
    bytes: usize,
}

/// Takes bytes as they arrive, and gives requests in order.
pub(crate) struct RequestQueue {
    lines: Lines,
    closed: bool,
    read_ahead: VecDeque<Queued>,
    /// The total length of `read_ahead`.
    bytes: usize,
    max_bytes: usize,
    max_line: usize,
}

impl Default for RequestQueue {
    fn default() -> Self {
        Self::with_limits(MAX_BYTES, MAX_LINE)
    }
}

impl RequestQueue {
    /// Reads up to `max_bytes` ahead, and refuses a line that is longer than `max_line`.
    pub fn with_limits(max_bytes: usize, max_line: usize) -> Self {
        let (lines, read_ahead) = Default::default();
        Self { lines, closed: false, read_ahead, bytes: 0, max_bytes, max_line }
    }

    /// Takes the result of one read, so no bytes mean the end of input.
    pub fn feed(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            self.lines.end();
            self.closed = true;
        } else {
            self.lines.feed(bytes);
        }
    }

    /// About the bytes that it takes. A request that is parsed is several times its line.
    #[cfg(feature = "server")]
    pub fn footprint(&self) -> usize {
        let slots = self.read_ahead.capacity() * 2 * size_of::<Queued>();
        self.lines.capacity() + slots + 32 * self.bytes
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    pub(super) fn pop(&mut self) -> Option<Queued> {
        let Some(queued) = self.read_ahead.pop_front() else { return self.parse_line() };
        self.bytes -= queued.bytes;
        Some(queued)
    }

    /// Parses what has arrived during a search, and raises `running` if a `stop` is meant for it.
    /// Tells whether more input is wanted.
    pub(super) fn read_ahead(&mut self, running: &Stop) -> bool {
        while self.has_room() {
            let Some(queued) = self.parse_line() else { return !self.closed };
            if matches!(queued.parsed.request, Ok(Request::Stop)) {
                self.stop_last_search(running);
            }
            self.bytes += queued.bytes;
            self.read_ahead.push_back(queued);
        }
        false
    }

    fn has_room(&self) -> bool {
        let last = self.read_ahead.back().map(|last| &last.parsed.request);
        let quitting = matches!(last, Some(Ok(Request::Quit)));
        !quitting && self.read_ahead.len() < MAX_REQUESTS && self.bytes < self.max_bytes
    }

    fn stop_last_search(&mut self, running: &Stop) {
        for queued in self.read_ahead.iter_mut().rev() {
            match &queued.parsed.request {
                // That one has dealt with everything before it.
                Ok(Request::Stop) => return,
                Ok(request) if request.is_search() => return queued.stopped = true,
                _ => {}
            }
        }
        running.raise();
    }

    fn parse_line(&mut self) -> Option<Queued> {
        loop {
            let line = self.lines.next_line()?;
            if let Some(mut parsed) = parse(&line) {
                if line.len() > self.max_line {
                    parsed.request = Err(blame_lone_cr(&line, too_long(self.max_line)));
                }
                return Some(Queued { parsed, stopped: false, bytes: line.len() });
            }
        }
    }
}
