//! Plays the games of a schedule, several at a time, and keeps their results and records.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, hint, thread};

use super::referee::{FinishedGame, Referee, Violation};
use super::results::{GameResult, Results};
use super::resume::ResumeFile;
use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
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
    /// The file that keeps each result, and from which the match goes on.
    pub resume: Option<&'a Path>,
    pub log: Option<&'a TrafficLog>,
    /// Ends the match early. The runner raises it too, when the test is decided or a game fails.
    pub stop: &'a Stop,
    /// Is shown the results at the start, and after each game.
    pub progress: &'a (dyn Fn(&Results) + Sync),
}

/// What the workers share.
struct Shared {
    board: Scoreboard,
    resume: Option<ResumeFile>,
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
            resume: None,
            log: None,
            stop,
            progress: &|_| {},
        }
    }

    /// The results so far, and the failure that cut the match short, if one did.
    pub fn run(&self) -> (Results, Option<Error>) {
        raise_trim_threshold();
        let mut board = Scoreboard::new(self.schedule, self.sprt);
        let open = |path| ResumeFile::open(path, self.schedule, self.sprt, &mut board);
        let resume = match self.resume.map(open).transpose() {
            Ok(resume) => resume,
            Err(error) => return (Results::new(self.schedule), Some(error)),
        };
        (self.progress)(&board.results);
        let shared = Mutex::new(Shared { board, resume, failure: None });
        let fail = |error| {
            lock(&shared).failure.get_or_insert(error);
            self.stop.raise();
        };
        let work = || self.work(&shared).unwrap_or_else(fail);
        thread::scope(|scope| {
            for _ in 1..self.schedule.len().min(self.concurrency as u64) {
                let worker = thread::Builder::new().stack_size(SEARCH_STACK);
                if let Err(error) = worker.spawn_scoped(scope, work) {
                    fail(Code::Busy.because(format!("cannot start a thread: {error}")));
                }
            }
            work();
        });
        let Shared { board, resume, failure } =
            shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (results, uncounted) = board.close();
        if let Some(folder) = self.records {
            uncounted.into_iter().for_each(|game| _ = fs::remove_file(record_path(folder, game)));
        }
        let unsynced = resume.and_then(|mut resume| resume.sync().err());
        (results, failure.or(unsynced))
    }

    fn work(&self, shared: &Mutex<Shared>) -> Result<()> {
        let mut referee = Referee::new(self.schedule, self.stop, self.log)?;
        while !self.stop.is_raised() {
            let Some(scheduled) = lock(shared).board.next_game(self.schedule) else { break };
            if let Some(game) = referee.play(scheduled)? {
                self.keep(shared, &game)?;
            }
        }
        Ok(())
    }

    /// The record comes first, so that no game in the resume file lacks one.
    fn keep(&self, shared: &Mutex<Shared>, game: &FinishedGame) -> Result<()> {
        let recorded = self.records.map_or(Ok(()), |folder| self.write_record(folder, game));
        let (result, Shared { board, resume, .. }) = (GameResult::from(game), &mut *lock(shared));
        let kept = recorded.and_then(|()| resume.as_mut().map_or(Ok(()), |it| it.append(&result)));
        board.add(game.scheduled, result);
        (self.progress)(&board.results);
        if board.is_decided {
            self.stop.raise();
        }
        kept
    }

    fn write_record(&self, folder: &Path, game: &FinishedGame) -> Result<()> {
        let name = |seat: Seat| &self.schedule.engines[game.scheduled.engines[seat.index()]].name;
        let mut lines = game.session.record(None)?;
        lines.splice(1..1, Seat::BOTH.map(|seat| format!("# seat {seat}: {}", name(seat))));
        for Violation { seat, description, .. } in &game.violations {
            lines.push(format!("# seat {seat} {description}"));
        }
        let path = record_path(folder, game.scheduled.number);
        fs::write(&path, lines.join("\n") + "\n").map_err(|error| cannot_write(&path, &error))
    }
}

fn record_path(folder: &Path, game: u64) -> PathBuf {
    folder.join(format!("game-{game:06}.fog"))
}

/// Keeps glibc's allocator from giving each game's memory back to the system, since faulting it in
/// again is a tenth of a random game. Freeing one large block raises its dynamic thresholds: see
/// `M_MMAP_THRESHOLD` in mallopt(3). Other allocators are not affected.
fn raise_trim_threshold() {
    drop(hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
