//! The posterior of one position, and each level's ranking of the squares without search.

use super::evaluation::{self, Features, Weights};
use super::priorities::Priorities;
use super::{heuristics, weights};
use crate::game::{Level, Rng, Search, SquareIndex};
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
