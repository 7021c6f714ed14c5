//! Plays the games of a schedule, several at a time, and counts them in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{fs, hint, thread};

use super::referee::{FinishedGame, Referee, Violation};
use super::results::Results;
use super::schedule::Schedule;
use super::stats::Sprt;
use crate::client::{TrafficLog, cannot_write};
use crate::game::{Code, Error, Result, SEARCH_STACK, Seat, Stop};
use crate::sync::lock;

/// How to play a schedule.
pub(crate) struct Runner<'a> {
    pub schedule: &'a Schedule,
    /// How many games run at once.
    pub concurrency: usize,
    /// A test that ends the match as soon as it is decided.
    pub sprt: Option<Sprt>,
    /// The folder for the record of each game.
    pub records: Option<&'a Path>,
    pub log: Option<&'a TrafficLog>,
    /// Ends the match early. The runner raises it too, when the test is decided or a game fails.
    pub stop: &'a Stop,
    /// Is shown the results after each game.
    pub progress: &'a (dyn Fn(&Results) + Sync),
}

/// What the workers share.
struct Scoreboard {
    results: Results,
    /// A reorder buffer of games that finished before an earlier one. Counting in order makes a
    /// test stop at the same game whatever the concurrency.
    pending: BTreeMap<u64, FinishedGame>,
    next_to_count: u64,
    decided: bool,
    failure: Option<Error>,
}

impl<'a> Runner<'a> {
    /// One game at a time, with no test, files or progress.
    pub fn new(schedule: &'a Schedule, stop: &'a Stop) -> Self {
        Self {
            schedule,
            concurrency: 1,
            sprt: None,
            records: None,
            log: None,
            stop,
            progress: &|_| {},
        }
    }

    /// The results so far, and the failure that cut the match short, if one did.
    pub fn run(&self) -> (Results, Option<Error>) {
        raise_trim_threshold();
        let results = Results::new(self.schedule);
        let board = Scoreboard {
            results,
            pending: BTreeMap::new(),
            next_to_count: 0,
            decided: false,
            failure: None,
        };
        let (board, next_game) = (Mutex::new(board), AtomicU64::new(0));
        let fail = |error| {
            lock(&board).failure.get_or_insert(error);
            self.stop.raise();
        };
        let work = || self.work(&board, &next_game).unwrap_or_else(fail);
        thread::scope(|scope| {
            for _ in 1..self.schedule.len().min(self.concurrency as u64) {
                let worker = thread::Builder::new().stack_size(SEARCH_STACK);
                if let Err(error) = worker.spawn_scoped(scope, work) {
                    fail(Code::Busy.because(format!("cannot start a thread: {error}")));
                }
            }
            work();
        });
        let mut board = board.into_inner().unwrap_or_else(PoisonError::into_inner);
        for game in std::mem::take(&mut board.pending).values() {
            let counted = self.count(&mut board, game);
            board.failure = board.failure.or(counted.err());
        }
        (board.results, board.failure)
    }

    fn work(&self, board: &Mutex<Scoreboard>, next_game: &AtomicU64) -> Result<()> {
        let mut referee = Referee::new(self.schedule, self.stop, self.log)?;
        while !self.stop.is_raised() {
            let at = next_game.fetch_add(1, Ordering::Relaxed);
            let Some(scheduled) = self.schedule.game(at) else { break };
            if let Some(game) = referee.play(scheduled)? {
                let board = &mut *lock(board);
                board.pending.insert(at, game);
                while let Some(game) = board.pending.remove(&board.next_to_count) {
                    board.next_to_count += 1;
                    self.count(board, &game)?;
                }
            }
        }
        Ok(())
    }

    fn count(&self, board: &mut Scoreboard, game: &FinishedGame) -> Result<()> {
        if board.decided {
            return Ok(());
        }
        board.results.add(game);
        (self.progress)(&board.results);
        let ends_pair = game.scheduled.first_engine_seat == Seat::Two;
        let decides = |sprt: Sprt| sprt.verdict(&board.results.sample(0)).is_some();
        if ends_pair && self.sprt.is_some_and(decides) {
            board.decided = true;
            self.stop.raise();
        }
        self.records.map_or(Ok(()), |folder| self.write_record(folder, game))
    }

    fn write_record(&self, folder: &Path, game: &FinishedGame) -> Result<()> {
        let name = |seat: Seat| &self.schedule.engines[game.scheduled.engines[seat.index()]].name;
        let mut lines = game.session.record(None)?;
        lines.splice(1..1, Seat::BOTH.map(|seat| format!("# seat {seat}: {}", name(seat))));
        for Violation { seat, description, .. } in &game.violations {
            lines.push(format!("# seat {seat} {description}"));
        }
        let path = folder.join(format!("game-{:06}.fog", game.scheduled.number));
        fs::write(&path, lines.join("\n") + "\n").map_err(|error| cannot_write(&path, &error))
    }
}

/// Keeps glibc's allocator from giving each game's memory back to the system, since faulting it in
/// again is a tenth of a random game. Freeing one large block raises its dynamic thresholds: see
/// `M_MMAP_THRESHOLD` in mallopt(3). Other allocators are not affected.
fn raise_trim_threshold() {
    drop(hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
