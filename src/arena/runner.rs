//! Plays the games of a plan, several at a time, and counts them in order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

use super::players::{Player, cannot_write, player};
use super::referee::{self, Played, Side};
use super::{Log, Plan, Results, Sprt};
use crate::game::{Code, Error, Result, SEARCH_STACK, Seat, Stop};

use crate::sync::lock;

/// How to play a plan.
pub(crate) struct Runner<'a> {
    pub plan: &'a Plan,
    /// How many games run at once.
    pub concurrency: usize,
    /// A test that ends the match as soon as it is decided.
    pub sprt: Option<Sprt>,
    /// The folder for the record of each game.
    pub records: Option<&'a Path>,
    pub log: Option<&'a Log>,
    /// Ends the match early. The runner raises it too, when the test is decided or a game fails.
    pub stop: &'a Stop,
    /// Is shown the results after each game.
    pub progress: &'a (dyn Fn(&Results) + Sync),
}

/// What the workers share.
struct Scoreboard {
    results: Results,
    /// Games that finished before an earlier one. Counting in order makes a test stop at the same
    /// game whatever the concurrency.
    early: BTreeMap<u64, Played>,
    next: u64,
    decided: bool,
    failure: Option<Error>,
}

impl<'a> Runner<'a> {
    /// One game at a time, with no test, files or progress.
    pub fn new(plan: &'a Plan, stop: &'a Stop) -> Self {
        Self { plan, concurrency: 1, sprt: None, records: None, log: None, stop, progress: &|_| {} }
    }

    /// The results so far, and the failure that cut the match short, if one did.
    pub fn run(&self) -> (Results, Option<Error>) {
        let results = Results::new(self.plan);
        let board =
            Scoreboard { results, early: BTreeMap::new(), next: 0, decided: false, failure: None };
        let (board, taken) = (Mutex::new(board), AtomicU64::new(0));
        let fail = |error| {
            lock(&board).failure.get_or_insert(error);
            self.stop.raise();
        };
        let work = || self.work(&board, &taken).unwrap_or_else(fail);
        thread::scope(|scope| {
            for _ in 1..self.plan.len().min(self.concurrency as u64) {
                let worker = thread::Builder::new().stack_size(SEARCH_STACK);
                if let Err(error) = worker.spawn_scoped(scope, work) {
                    fail(Code::Busy.because(format!("cannot start a thread: {error}")));
                }
            }
            work();
        });
        let mut board = board.into_inner().unwrap_or_else(PoisonError::into_inner);
        for played in std::mem::take(&mut board.early).values() {
            let counted = self.count(&mut board, played);
            board.failure = board.failure.or(counted.err());
        }
        (board.results, board.failure)
    }

    fn work(&self, board: &Mutex<Scoreboard>, taken: &AtomicU64) -> Result<()> {
        let Plan { entrants, rules, .. } = self.plan;
        let players = entrants.iter().map(|entrant| player(entrant, self.stop, self.log));
        let mut players: Vec<Box<dyn Player>> = players.collect::<Result<_>>()?;
        while !self.stop.is_raised() {
            let at = taken.fetch_add(1, Ordering::Relaxed);
            let Some(fixture) = self.plan.fixture(at) else { break };
            let [one, two] =
                players.get_disjoint_mut(fixture.engines).expect("no engine meets itself");
            let sides = [
                Side { entrant: &entrants[fixture.engines[0]], player: one.as_mut() },
                Side { entrant: &entrants[fixture.engines[1]], player: two.as_mut() },
            ];
            if let Some(played) = referee::play(rules, fixture, sides)? {
                let board = &mut *lock(board);
                board.early.insert(at, played);
                while let Some(played) = board.early.remove(&board.next) {
                    board.next += 1;
                    self.count(board, &played)?;
                }
            }
        }
        Ok(())
    }

    fn count(&self, board: &mut Scoreboard, played: &Played) -> Result<()> {
        if board.decided {
            return Ok(());
        }
        board.results.add(played);
        (self.progress)(&board.results);
        let ends_pair = played.fixture.first_sits == Seat::Two;
        let decides = |sprt: Sprt| sprt.verdict(&board.results.sample(0)).is_some();
        if ends_pair && self.sprt.is_some_and(decides) {
            board.decided = true;
            self.stop.raise();
        }
        self.records.map_or(Ok(()), |folder| self.write_record(folder, played))
    }

    fn write_record(&self, folder: &Path, played: &Played) -> Result<()> {
        let name = |seat: Seat| &self.plan.entrants[played.fixture.engines[seat.index()]].name;
        let mut lines = played.session.record(None)?;
        lines.splice(1..1, Seat::BOTH.map(|seat| format!("# seat {seat}: {}", name(seat))));
        lines.extend(played.fouls.iter().map(|foul| format!("# seat {} {}", foul.seat, foul.deed)));
        let path = folder.join(format!("game-{:06}.fog", played.fixture.number));
        fs::write(&path, lines.join("\n") + "\n").map_err(|error| cannot_write(&path, &error))
    }
}
