//! Limits on the work of a search.

use crate::game::{MAX_MEMORY, Search};

/// The steps between two polls of the clock: well under a millisecond's worth.
const POLL_INTERVAL: u64 = 1 << 16;

/// The search ran out of work, time or memory, so nothing is proved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Exhausted;

/// The steps that a search may still take. A step is a few nanoseconds of work.
pub(super) struct Budget<'a> {
    limit: u64,
    spent: u64,
    search: Option<&'a Search<'a>>,
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: 0, search: None }
    }

    /// A budget that also ends when `search` is interrupted.
    pub fn within(search: &'a Search<'a>, limit: u64) -> Self {
        Self { limit, spent: 0, search: Some(search) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The most bytes that it may take at one time.
    pub fn memory(&self) -> usize {
        self.search.map_or(MAX_MEMORY, |search| search.memory)
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        let before = self.spent;
        self.spent += steps;
        let due = before / POLL_INTERVAL != self.spent / POLL_INTERVAL;
        if self.spent > self.limit || due && self.search.is_some_and(Search::interrupted) {
            return Err(Exhausted);
        }
        Ok(())
    }
}
