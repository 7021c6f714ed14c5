//! Turns a request's limits into those of each search that it makes.

use std::time::{Duration, Instant};

use super::Limits;
use crate::game::{Level, Prior, Search, Seat, Seed, Stop};

/// The settings and limits of every search of one request.
#[derive(Clone, Copy)]
pub(crate) struct SearchParams<'a> {
    pub limits: &'a Limits,
    /// The level, unless `limits` has one.
    pub level: Level,
    pub prior: Prior,
    pub threads: usize,
    /// Whether, without limits, the search goes on until it is stopped.
    pub open_ended: bool,
    pub stop: &'a Stop,
}

impl SearchParams<'_> {
    /// A search for `seat` at `ply`, whose time starts now.
    #[inline(always)]
    pub fn search(&self, seed: Seed, seat: Seat, ply: usize) -> Search<'_> {
        let mut search = Search::new(seed)
            .at(seat, ply)
            .with_level(self.limits.level.unwrap_or(self.level))
            .with_prior(self.prior)
            .with_threads(self.threads)
            .with_nodes(self.limits.nodes)
            .with_deadline(
                self.limits.allowance().and_then(|time| Instant::now().checked_add(time)),
            )
            .with_stop(self.stop);
        search.memory = self.limits.memory.unwrap_or(search.memory);
        let search = if self.open_ended { search.open_ended() } else { search };
        match self.limits.multipv {
            Some(multipv) => search.with_multipv(multipv),
            None if self.limits.explain || self.open_ended => search,
            None => search.unexplained(),
        }
    }
}

impl Limits {
    /// The time to spend on one move.
    #[inline]
    pub(crate) fn allowance(&self) -> Option<Duration> {
        /// A game can last hundreds of moves, so each takes a small share of what is left.
        const SHARE: u32 = 60;
        let from_clock = self.time.map(|left| {
            let gained = self.increment.unwrap_or_default() / 4 * 3;
            (left / SHARE).saturating_add(gained).min(left / 3)
        });
        match (self.movetime, from_clock) {
            (Some(movetime), Some(from_clock)) => Some(movetime.min(from_clock)),
            (movetime, from_clock) => movetime.or(from_clock),
        }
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
