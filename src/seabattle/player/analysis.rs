//! The posterior of one position, and each level's ranking of the squares without search.

use super::evaluation::{self, Features, Weights};
use super::priorities::Priorities;
use super::{heuristics, weights};
use crate::game::{Bitboard, Level, Rng, Search, SquareIndex};
use crate::seabattle::budget::Budget;
use crate::seabattle::solver::{CoverProblem, Evidence, Marginals, Posterior};

/// What the evidence implies.
pub(super) struct Analysis<'a> {
    pub problem: CoverProblem<'a>,
    pub posterior: Posterior,
    weights: &'static Weights,
}

/// The marginals, and a level's priorities.
#[derive(Clone)]
pub(super) struct Ranking {
    pub chances: Marginals,
    pub priorities: Priorities,
}

impl Ranking {
    /// What each square is worth to a level. One that has been fired at is worth least.
    pub fn scores(&self, level: Level, unfired: Bitboard) -> Priorities {
        let scores = match level {
            Level::Hard => evaluation::scores_of(&self.priorities, unfired),
            _ => self.priorities.map(|priority| priority / (1.0 + priority)),
        };
        let least = unfired.into_iter().map(|at| scores[at.index()]).fold(0.0, f64::min);
        std::array::from_fn(
            |at| if unfired.contains(SquareIndex::new(at)) { scores[at] } else { least },
        )
    }
}

impl<'a> Analysis<'a> {
    /// `None` when no layout fits, or when that is too much work to tell.
    pub fn new(evidence: &Evidence<'a>, search: &Search, budget: &mut Budget) -> Option<Self> {
        let problem = CoverProblem::new(evidence)?;
        let posterior = Posterior::new(&problem, search.prior, budget).ok()??;
        Some(Self { problem, posterior, weights: weights::for_rules(evidence.rules) })
    }

    pub fn ranking(&self, search: &Search, rng: &mut Rng) -> Ranking {
        let chances = self.posterior.marginals();
        let priorities = match search.level {
            Level::Easy => heuristics::easy(&chances, &self.posterior.damaged, rng),
            Level::Medium => heuristics::medium(&chances, &self.posterior.damaged, rng),
            _ => Features::new(&self.problem, &self.posterior).priorities(self.weights, rng),
        };
        Ranking { chances, priorities }
    }

    pub fn reason(&self, square: SquareIndex, chance: f64) -> &'static str {
        match self.posterior.damaged[square] {
            damaged if damaged > evaluation::CERTAIN => "a certain hit",
            damaged if damaged > chance / 2.0 => "follows up a hit",
            _ => "hunts for a new ship",
        }
    }
}
