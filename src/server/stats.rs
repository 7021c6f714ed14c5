//! The counters that `stats` reports.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

#[derive(Default)]
pub(super) struct Counter(AtomicUsize);

impl Counter {
    /// Gives the new count.
    pub fn increment(&self) -> usize {
        self.0.fetch_add(1, Relaxed) + 1
    }

    pub fn decrement(&self) {
        self.0.fetch_sub(1, Relaxed);
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }
}

pub(super) struct Stats {
    pub started: Instant,
    pub unfinished: Counter,
    pub finished: Counter,
    pub requests: Counter,
    pub moves_played: Counter,
    pub commits: Counter,
    pub failures: Counter,
    /// Whether the last transaction failed.
    pub is_failing: AtomicBool,
}

impl Stats {
    pub fn new(unfinished: usize, finished: usize) -> Self {
        Self {
            started: Instant::now(),
            unfinished: Counter(unfinished.into()),
            finished: Counter(finished.into()),
            requests: Counter::default(),
            moves_played: Counter::default(),
            commits: Counter::default(),
            failures: Counter::default(),
            is_failing: AtomicBool::new(false),
        }
    }
}
