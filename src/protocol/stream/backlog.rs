//! Requests that were read while a search ran, and the rule for which search a `stop` ends.

use std::collections::VecDeque;

use crate::game::Stop;
use crate::protocol::syntax::too_long;
use crate::protocol::{Lines, MAX_LINE, Parsed, Request, parse};

/// Reading ahead pauses at this many requests, or this many bytes of them.
const MAX_REQUESTS: usize = 16 * 1024;
const MAX_BYTES: usize = 1 << 20;

/// A request whose turn has not come.
pub(crate) struct Waiting {
    pub parsed: Parsed,
    /// Whether a later `stop` is meant for it.
    pub stopped: bool,
}

pub(crate) struct Backlog {
    /// Each with the length of its line.
    queue: VecDeque<(Waiting, usize)>,
    bytes: usize,
    max_bytes: usize,
    max_line: usize,
}

impl Default for Backlog {
    fn default() -> Self {
        Self::limited(MAX_BYTES, MAX_LINE)
    }
}

impl Backlog {
    /// Reads up to `max_bytes` ahead, and refuses a line that is longer than `max_line`.
    pub fn limited(max_bytes: usize, max_line: usize) -> Self {
        Self { queue: VecDeque::new(), bytes: 0, max_bytes, max_line }
    }

    /// The next request in order: one that was read ahead, or else the next of `lines`.
    pub fn next(&mut self, lines: &mut Lines) -> Option<Waiting> {
        if let Some((waiting, length)) = self.queue.pop_front() {
            self.bytes -= length;
            return Some(waiting);
        }
        next_of(lines, self.max_line).map(|(waiting, _)| waiting)
    }

    /// Queues what `lines` has while the search with the switch `running` goes on, and tells
    /// whether there is room for more.
    pub fn read_ahead(&mut self, lines: &mut Lines, running: &Stop) -> bool {
        while self.has_room() {
            let Some((waiting, length)) = next_of(lines, self.max_line) else { return true };
            if matches!(waiting.parsed.request, Ok(Request::Stop)) {
                self.stop_last_search(running);
            }
            self.bytes += length;
            self.queue.push_back((waiting, length));
        }
        false
    }

    fn has_room(&self) -> bool {
        let last = self.queue.back().map(|(last, _)| &last.parsed.request);
        let quitting = matches!(last, Some(Ok(Request::Quit)));
        !quitting && self.queue.len() < MAX_REQUESTS && self.bytes < self.max_bytes
    }

    fn stop_last_search(&mut self, running: &Stop) {
        for (waiting, _) in self.queue.iter_mut().rev() {
            match &waiting.parsed.request {
                // That one has dealt with everything before it.
                Ok(Request::Stop) => return,
                Ok(request) if request.is_search() => return waiting.stopped = true,
                _ => {}
            }
        }
        running.raise();
    }
}

fn next_of(lines: &mut Lines, max_line: usize) -> Option<(Waiting, usize)> {
    loop {
        let line = lines.next_line()?;
        if let Some(mut parsed) = parse(&line) {
            if line.len() > max_line {
                parsed.request = Err(too_long(max_line));
            }
            return Some((Waiting { parsed, stopped: false }, line.len()));
        }
    }
}
