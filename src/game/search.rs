//! The limits of one search, and the flag that stops it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use super::random::Streams;
use super::{Code, Level, Prior, Result, Rng, Seat, Seed, parallel};

/// The most threads that a search may use.
pub(crate) const MAX_THREADS: usize = 256;

/// The most candidates that a search may be asked for: more than any position has moves.
pub(crate) const MAX_MULTIPV: usize = 256;

/// The most bytes that the tables of one search may take, unless a server allows fewer.
pub(crate) const MAX_MEMORY: usize = 256 << 20;

/// A stop flag, which ends a search from another thread. Its clones share it.
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks the search to end with its best answer so far.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the search has been asked to end.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The settings and limits of one search.
///
/// Unless it is [interrupted](Self::interrupted), the result must depend only on the view, the
/// settings and the streams of [`Self::rng`], and never on the number of threads.
///
/// ```
/// use fogline::{Search, Seed};
///
/// let search = Search::new(Seed(7)).with_nodes(10_000).with_threads(2);
/// assert_eq!(search.node_limit(500), 10_000);
/// assert!(!search.interrupted());
/// ```
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(crate) level: Level,
    pub(crate) prior: Prior,
    pub(crate) threads: usize,
    pub(crate) nodes: Option<u64>,
    pub(crate) deadline: Option<Instant>,
    /// Set for an analysis, which without limits goes on until it is stopped.
    pub(crate) open_ended: bool,
    /// Clear when only the move is wanted, so that what would only explain it can be skipped.
    pub(crate) explained: bool,
    /// The most bytes that its tables may take.
    pub(crate) memory: usize,
    multipv: usize,
    streams: Streams,
    stop: &'a Stop,
}

/// Without the seed, which would tell a player the other side's deal.
impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("level", &self.level)
            .field("prior", &self.prior)
            .field("threads", &self.threads)
            .field("nodes", &self.nodes)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

impl Search<'_> {
    /// A search on one thread that does the game's usual amount of work. Its chance is from `seed`.
    pub fn new(seed: Seed) -> Self {
        static NEVER: LazyLock<Stop> = LazyLock::new(Stop::default);
        Self {
            level: Level::default(),
            prior: Prior::default(),
            threads: 1,
            nodes: None,
            deadline: None,
            open_ended: false,
            explained: true,
            memory: MAX_MEMORY,
            multipv: 0,
            streams: Streams::new(seed),
            stop: &NEVER,
        }
    }

    /// The same, with this [level](Self::level). A player that has a level of its own ignores it.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The same, with this expectation of the other side's setup.
    #[must_use]
    pub fn with_prior(self, prior: Prior) -> Self {
        Self { prior, ..self }
    }

    /// The same, on this many threads: at least 1 and at most 256.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// The same, with a limit of work in the game's own unit, or with `None` the usual one.
    #[must_use]
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// The same, but it goes on until `deadline`, unless it has a limit of nodes too.
    #[must_use]
    pub fn with_deadline(self, deadline: impl Into<Option<Instant>>) -> Self {
        Self { deadline: deadline.into(), ..self }
    }

    /// The same, but raising `stop` ends it.
    #[must_use]
    pub fn with_stop(self, stop: &Stop) -> Search<'_> {
        let Self { level, prior, threads, nodes, deadline, open_ended, explained, .. } = self;
        let Self { memory, multipv, streams, .. } = self;
        Search {
            level,
            prior,
            threads,
            nodes,
            deadline,
            open_ended,
            explained,
            memory,
            multipv,
            streams,
            stop,
        }
    }

    /// The same, but it also gives this many [candidates](super::Choice::candidates): at most 256.
    #[must_use]
    pub fn with_multipv(self, multipv: usize) -> Self {
        Self { multipv: multipv.min(MAX_MULTIPV), ..self }
    }

    /// The same, for a caller that also reads the reasons.
    #[must_use]
    pub(crate) fn explained(self) -> Self {
        Self { explained: true, ..self }
    }

    /// The same, for a caller that reads nothing but the move.
    #[must_use]
    pub(crate) fn unexplained(self) -> Self {
        Self { explained: false, multipv: 0, ..self }
    }

    /// The same, but without a limit it goes on until it is stopped.
    #[must_use]
    pub(crate) fn open_ended(self) -> Self {
        Self { open_ended: true, ..self }
    }

    /// The same, with the streams of `seat` at `ply`, so that each search of a game has its own.
    #[must_use]
    pub(crate) fn at(self, seat: Seat, ply: usize) -> Self {
        Self { streams: self.streams.at(seat as u64, ply as u64), ..self }
    }

    /// How well to play. [`View::choose`](super::View::choose) never sees [`Level::Random`].
    pub fn level(&self) -> Level {
        self.level
    }

    /// How many of the best moves to search alike and list. 0 asks for no list.
    pub fn multipv(&self) -> usize {
        self.multipv
    }

    /// How many nodes to spend: the number asked for; no limit when time or `stop` will end the
    /// search; otherwise `default`, the game's own measure of a normal move.
    pub fn node_limit(&self, default: u64) -> u64 {
        let unlimited = self.deadline.is_some() || self.open_ended;
        self.nodes.unwrap_or(if unlimited { u64::MAX } else { default })
    }

    /// Whether time is up or `stop` was sent. It reads the clock: ask about once a millisecond.
    pub fn interrupted(&self) -> bool {
        self.stop.is_raised() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Fails with `busy` once interrupted, for work that has no best answer so far.
    pub fn proceed(&self) -> Result<()> {
        if self.interrupted() {
            return Err(Code::Busy.because("stopped before the count was complete"));
        }
        Ok(())
    }

    /// Works on each of `parts` on the search's threads, and gives the results in order.
    pub(crate) fn map<P: Send, T: Send>(
        &self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P) -> T + Sync,
    ) -> Vec<T> {
        parallel::map(self.threads, parts, work)
    }

    /// One of this search's random streams. Number the parts of the work, not the threads.
    ///
    /// The same search gives the same stream again. A player that is called with one search for a
    /// whole game should put the ply into `part`, or keep an [`Rng`] of its own.
    pub fn rng(&self, part: u64) -> Rng {
        self.streams.open(part)
    }
}
