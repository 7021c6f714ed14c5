//! Chooses a move: ranks the squares, and then spreads a salvo or searches the endgame.

use super::analysis::Analysis;
use super::explanation::{explained, mean_chance};
use super::iterative_deepening::deepen;
use super::priorities::by_priority;
use super::{heuristics, salvo};
use crate::game::{Bitboard, Choice, Fields, Level, Search};
use crate::seabattle::budget::Budget;
use crate::seabattle::moves::Move;
use crate::seabattle::solver::{self, CoverProblem, Evidence};

/// The steps that the posterior may take. Ordinary positions need under a hundredth.
const ANALYSIS_STEPS: u64 = 20_000_000;

/// Picks `shots` squares out of `among`, which has enough.
pub(in crate::seabattle) fn choose(
    evidence: &Evidence,
    among: Bitboard,
    shots: usize,
    search: &Search,
    report: &mut dyn FnMut(&Choice<Move>),
) -> Choice<Move> {
    let mut budget = Budget::within(search, ANALYSIS_STEPS);
    let Some(analysis) = Analysis::new(evidence, search, &mut budget) else {
        return by_density(evidence, among, shots, search);
    };
    let (mut rng, is_hard) = (search.rng(0), search.level == Level::Hard);
    let ranking = analysis.ranking(search, &mut rng);
    let ranked: Vec<_> = by_priority(&ranking.priorities, among, evidence.unfired()).collect();
    let best: Vec<_> = if is_hard && shots > 1 {
        salvo::spread(evidence, ranking.clone(), (among, shots), search, &mut budget, &mut rng)
    } else {
        ranked[..shots].to_vec()
    };
    let why = match *best {
        [only] => analysis.reason(only, ranking.chances[only]),
        _ => "a salvo",
    };
    let mut choice = explained(evidence.rules.grid(), &best, budget.spent(), &ranking.chances, why);
    if is_hard && shots == 1 {
        deepen(evidence, &analysis, (&ranked, &ranking.priorities), search, &mut choice, report);
    }
    if search.open_ended && search.nodes.is_none() && search.deadline.is_none() {
        refine(&analysis.problem, search, &mut choice, report);
    }
    choice
}

/// The baseline of the benchmarks, and the fallback for evidence that no layout fits.
pub(in crate::seabattle) fn by_density(
    evidence: &Evidence,
    among: Bitboard,
    shots: usize,
    search: &Search,
) -> Choice<Move> {
    let priorities = heuristics::density(evidence, &mut search.rng(0));
    let squares = by_priority(&priorities, among, evidence.unfired()).take(shots);
    let best = Move::from_indices(evidence.rules.grid(), squares);
    Choice { why: Some("a rule of thumb".into()), ..Choice::new(best, 1) }
}

/// Keeps an analysis without limits going, by sampling for a finer `chance`.
fn refine(
    problem: &CoverProblem,
    search: &Search,
    choice: &mut Choice<Move>,
    report: &mut dyn FnMut(&Choice<Move>),
) {
    /// What drawing one layout costs, in steps.
    const DRAW: u64 = 200;
    report(choice);
    let (spent, grid) = (choice.nodes, problem.geometry.grid);
    _ = solver::sample(problem, search.prior, search, |sums| {
        if let Some(chances) = sums.marginals(problem)
            && sums.drawn.is_power_of_two()
            && sums.drawn >= 1 << 15
        {
            choice.nodes = spent + DRAW * sums.drawn;
            choice.chance = Some(mean_chance(grid, &choice.best, &chances));
            choice.notes = Fields::new();
            report(choice);
        }
        false
    });
}
