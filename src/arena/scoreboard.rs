//! Counts games in the order of the schedule, in whichever order they finish.
//!
//! So a test stops at the same game whatever the concurrency, and however often it was resumed.

use std::collections::BTreeMap;

use super::results::{GameResult, Results};
use super::schedule::{Schedule, ScheduledGame};
use super::stats::Sprt;
use crate::game::Seat;

pub(super) struct Scoreboard {
    sprt: Option<Sprt>,
    pub results: Results,
    /// A reorder buffer of games that finished before an earlier one, or after the test's end.
    pending: BTreeMap<u64, (ScheduledGame, GameResult)>,
    next_to_count: u64,
    /// Every game before this place has been played, or handed out.
    next_to_play: u64,
    pub is_decided: bool,
}

impl Scoreboard {
    pub fn new(schedule: &Schedule, sprt: Option<Sprt>) -> Self {
        let (results, pending) = (Results::new(schedule), BTreeMap::new());
        Self { sprt, results, pending, next_to_count: 0, next_to_play: 0, is_decided: false }
    }

    pub fn has(&self, game: &ScheduledGame) -> bool {
        game.place < self.next_to_count || self.pending.contains_key(&game.place)
    }

    /// Hands out the next game that is still to be played.
    pub fn next_game(&mut self, schedule: &Schedule) -> Option<ScheduledGame> {
        let places = self.next_to_play.max(self.next_to_count)..;
        let game = places.map_while(|at| schedule.game(at)).find(|game| !self.has(game))?;
        self.next_to_play = game.place + 1;
        (!self.is_decided).then_some(game)
    }

    pub fn add(&mut self, game: ScheduledGame, result: GameResult) {
        self.pending.insert(game.place, (game, result));
        while self.pending.contains_key(&self.next_to_count) && self.count_first() {
            self.next_to_count += 1;
        }
    }

    /// The results with every game that has finished, even after one that never did; and the
    /// numbers of those that came too late for the test.
    pub fn close(mut self) -> (Results, Vec<u64>) {
        while self.count_first() {}
        (self.results, self.pending.values().map(|(game, _)| game.number).collect())
    }

    /// Counts the earliest game that waits, unless none does or the test has ended.
    fn count_first(&mut self) -> bool {
        let Some(first) = self.pending.first_entry().filter(|_| !self.is_decided) else {
            return false;
        };
        let (game, result) = first.remove();
        self.results.add(&game, &result);
        let decides = |sprt: Sprt| sprt.verdict(&self.results.sample(0)).is_some();
        self.is_decided = game.first_engine_seat == Seat::Two && self.sprt.is_some_and(decides);
        true
    }
}
