//! What a player is given to think with, and what it hands back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{fmt, thread};

use super::{Code, Fields, Purpose, Result, Rng, Seed, keywords};

keywords! {
    /// How well the engine plays.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Level {
        /// Any legal move, each as likely.
        Random = "random",
        /// An opponent for a first game.
        Easy = "easy",
        /// A casual player.
        Medium = "medium",
        /// Full strength.
        #[default]
        Hard = "hard",
    }
}

keywords! {
    /// How the engine expects the other side to have set up.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Prior {
        /// Every legal layout is as likely.
        #[default]
        Uniform = "uniform",
        /// As people tend to.
        Human = "human",
    }
}

/// A source of time. The engine reads no other.
pub(crate) trait Clock: Send + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// A switch that ends a search from another thread. Its clones share it.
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

    /// The switch itself, for a signal handler.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

/// The settings and limits of one piece of thinking.
///
/// Unless it is [interrupted](Self::interrupted), the result must depend only on the view, the
/// settings and the streams of [`Self::rng`], and never on the number of threads.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(crate) level: Level,
    pub(crate) prior: Prior,
    pub(crate) threads: usize,
    pub(crate) nodes: Option<u64>,
    /// When to stop, on `clock`.
    pub(crate) deadline: Option<Duration>,
    /// Set for an analysis, which without limits goes on until it is stopped.
    pub(crate) open_ended: bool,
    pub(crate) seed: Seed,
    /// The seat's index and the ply, which give each search of a game its own streams.
    pub(crate) place: (u64, u64),
    pub(crate) clock: &'a dyn Clock,
    pub(crate) stop: &'a Stop,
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
    /// A search at full strength on one thread, which only its nodes can end.
    pub(crate) fn untimed(seed: Seed, nodes: Option<u64>) -> Self {
        struct Stopped;
        impl Clock for Stopped {
            fn now(&self) -> Duration {
                Duration::ZERO
            }
        }
        static NEVER: LazyLock<Stop> = LazyLock::new(Stop::default);
        Self {
            level: Level::Hard,
            prior: Prior::default(),
            threads: 1,
            nodes,
            deadline: None,
            open_ended: false,
            seed,
            place: (0, 0),
            clock: &Stopped,
            stop: &NEVER,
        }
    }

    /// How well to play. A player never sees [`Level::Random`], which has its own method.
    pub fn level(&self) -> Level {
        self.level
    }

    /// How many nodes to spend: the number asked for; no limit when time or `stop` will end the
    /// search; otherwise `default`, the game's own measure of a normal move.
    pub fn node_limit(&self, default: u64) -> u64 {
        let unlimited = self.deadline.is_some() || self.open_ended;
        self.nodes.unwrap_or(if unlimited { u64::MAX } else { default })
    }

    /// Whether time is up or `stop` was sent. It reads the clock: ask about once a millisecond.
    pub fn interrupted(&self) -> bool {
        self.stop.is_raised() || self.deadline.is_some_and(|end| self.clock.now() >= end)
    }

    /// Fails with `busy` once interrupted, for work that has no best answer so far.
    pub fn proceed(&self) -> Result<()> {
        if self.interrupted() {
            return Err(Code::Busy.because("stopped before the count was complete"));
        }
        Ok(())
    }

    /// Works on each of `parts` on the search's threads, and gives the results in order.
    pub(crate) fn map<P, T: Send>(
        &self,
        parts: impl ExactSizeIterator<Item = P> + Send,
        work: impl Fn(P) -> T + Sync,
    ) -> Vec<T> {
        let threads = self.threads.min(parts.len());
        let queue = Mutex::new(parts.enumerate());
        let take_parts = || -> Vec<_> {
            let claimed = std::iter::from_fn(|| queue.lock().ok()?.next());
            claimed.map(|(at, part)| (at, work(part))).collect()
        };
        let mut done = thread::scope(|scope| {
            // A thread that the system refuses leaves its share to the others.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_parts).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut done = take_parts();
            for helper in helpers {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_by_key(|&(at, _)| at);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// One of this search's random streams. Number the parts of the work, not the threads.
    pub fn rng(&self, part: u64) -> Rng {
        let (seat, ply) = self.place;
        self.seed.stream(Purpose::Search, part << 1 | seat, ply)
    }
}

/// A player's choice, final or so far.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move.
    pub best: M,
    /// The work done, in the game's own unit.
    pub nodes: u64,
    /// What `analyze` and `go explain=yes` add: an evaluation, a line, a reason.
    pub notes: Fields,
}

impl<M> Choice<M> {
    /// A choice without notes.
    pub fn new(best: M, nodes: u64) -> Self {
        let notes = Fields::new();
        Self { best, nodes, notes }
    }
}
