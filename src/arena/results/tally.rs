//! The results of a bot at a server's tables, by opponent.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use super::table::{write_columns, write_endings};
use super::totals::Score;
use crate::game::{Ending, Keyword, Seat};

/// How one of the bot's games ended.
pub(in crate::arena) struct TableResult {
    pub opponent: String,
    pub seat: Seat,
    pub ending: Ending,
    pub ply: usize,
    /// Whether the bot resigned because its engine had failed.
    pub is_forfeit: bool,
}

impl TableResult {
    fn reason(&self) -> &'static str {
        if self.is_forfeit { "forfeit" } else { self.ending.reason.word() }
    }
}

impl fmt::Display for TableResult {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verb = ["lost to", "drew with", "won against"]
            [Score::half_points(self.ending.winner, self.seat)];
        write!(f, "{verb} {} at ply {} ({})", self.opponent, self.ply, self.reason())
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    opponents: BTreeMap<String, Score>,
    reasons: BTreeMap<String, u64>,
    /// How often the engine was killed for a failure.
    pub(in crate::arena) restarts: u64,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.reasons.values().sum()
    }

    pub(in crate::arena) fn add(&mut self, result: &TableResult) {
        let score = self.opponents.entry(result.opponent.clone()).or_default();
        score.add(Score::half_points(result.ending.winner, result.seat));
        *self.reasons.entry(result.reason().to_owned()).or_default() += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let total = self.opponents.values().fold(Score::default(), |total, &it| total.plus(it));
        let Score { wins, draws, losses, .. } = total;
        writeln!(f, "Played   {}: won {wins}, drawn {draws}, lost {losses}", total.games())?;
        if self.restarts > 0 {
            writeln!(f, "Restarts {}", self.restarts)?;
        }
        if self.opponents.is_empty() {
            return Ok(());
        }
        write_endings(f, &self.reasons)?;
        writeln!(f)?;
        let rows = self.opponents.iter().map(|(name, score)| {
            let [wins, draws, losses] =
                [score.wins, score.draws, score.losses].map(|n| n.to_string());
            let share = format!("{:.1}%", 100.0 * score.sample(false).score());
            [name.clone(), wins, draws, losses, share]
        });
        write_columns(f, ["Opponent", "Won", "Drawn", "Lost", "Score"], rows)
    }
}
