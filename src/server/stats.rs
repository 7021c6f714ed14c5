//! The counts that `stats` reports.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Server;
use super::store::Census;
use crate::game::Fields;

#[derive(Default)]
pub(super) struct Counter(AtomicUsize);

impl Counter {
    /// Adds one, and gives the new count.
    pub fn up(&self) -> usize {
        self.0.fetch_add(1, Relaxed) + 1
    }

    pub fn down(&self) {
        self.0.fetch_sub(1, Relaxed);
    }

    fn get(&self) -> usize {
        self.0.load(Relaxed)
    }
}

pub(super) struct Stats {
    started: Instant,
    pub unfinished: Counter,
    pub finished: Counter,
    pub requests: Counter,
    pub played: Counter,
    pub commits: Counter,
    pub failures: Counter,
}

impl Stats {
    pub fn new(census: &Census) -> Self {
        Self {
            started: Instant::now(),
            unfinished: Counter(census.unfinished.into()),
            finished: Counter(census.finished.into()),
            requests: Counter::default(),
            played: Counter::default(),
            commits: Counter::default(),
            failures: Counter::default(),
        }
    }
}

impl Server {
    pub(super) fn counts(&self) -> Fields {
        let stats = &self.stats;
        Fields::new()
            .with("uptime", stats.started.elapsed().as_secs())
            .with("connections", self.gate.connections())
            .with("unfinished", stats.unfinished.get())
            .with("finished", stats.finished.get())
            .with("loaded", self.hall.loaded())
            .with("searches", self.pool.searches())
            .with("requests", stats.requests.get())
            .with("moves-played", stats.played.get())
            .with("commits", stats.commits.get())
            .with("failures", stats.failures.get())
    }
}
