//! Turns a request's limits into those of each search that it makes.

use std::time::Duration;

use super::Limits;
use crate::game::{Clock, Level, Prior, Search, Seat, Seed, Stop};

/// How hard to think, for one request.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub limits: &'a Limits,
    /// The level, unless `limits` has one.
    pub level: Level,
    pub prior: Prior,
    pub threads: usize,
    /// Whether, without limits, the search goes on until it is stopped.
    pub open_ended: bool,
    pub clock: &'a dyn Clock,
    pub stop: &'a Stop,
}

impl Effort<'_> {
    /// A search for `seat` at `ply`, whose time starts now.
    pub fn search(&self, seed: Seed, seat: Seat, ply: usize) -> Search<'_> {
        Search {
            level: self.limits.level.unwrap_or(self.level),
            prior: self.prior,
            threads: self.threads,
            nodes: self.limits.nodes,
            deadline: self.limits.allowance().map(|time| self.clock.now().saturating_add(time)),
            open_ended: self.open_ended,
            seed,
            place: (seat as u64, ply as u64),
            clock: self.clock,
            stop: self.stop,
        }
    }
}

impl Limits {
    /// The time to spend on one move.
    pub(crate) fn allowance(&self) -> Option<Duration> {
        /// A game can last hundreds of moves, so each takes a small share of what is left.
        const SHARE: u32 = 60;
        let from_clock = self.time.map(|left| {
            let gained = self.increment.unwrap_or_default() / 4 * 3;
            (left / SHARE).saturating_add(gained).min(left / 3)
        });
        [self.movetime, from_clock].into_iter().flatten().min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_most_of_the_clock() {
        let ms = |count| Some(Duration::from_millis(count));
        let with = |movetime, time, increment| {
            Limits { movetime, time, increment, ..Limits::default() }.allowance()
        };
        assert_eq!(with(None, None, ms(100)), None);
        assert_eq!(with(None, ms(60_000), ms(400)), ms(1_300));
        assert_eq!(with(ms(50), ms(60_000), None), ms(50));
        assert_eq!(with(ms(50), ms(30), ms(5_000)), ms(10));
    }
}
