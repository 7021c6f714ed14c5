//! Chooses a move: ranks the squares, and then spreads a salvo or searches the endgame.

use super::analysis::Analysis;
use super::explanation::{excuse, explained, list, mean_chance};
use super::iterative_deepening::deepen;
use super::priorities::by_priority;
use super::{heuristics, salvo};
use crate::game::{Bitboard, Choice, Fields, Level, Search, SquareIndex};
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
    let (grid, unfired) = (evidence.rules.grid(), evidence.unfired());
    // The moves that are compared differ only in their last square.
    let (stem, spread) = if is_hard && shots > 1 {
        let (stem, last) =
            salvo::spread(evidence, ranking.clone(), (among, shots), search, &mut budget, &mut rng);
        (stem, Some(last))
    } else {
        (ranked[..shots - 1].to_vec(), None)
    };
    let lasts: Vec<_> = match &spread {
        Some(last) => {
            by_priority(&last.priorities, among - stem.iter().copied().collect(), unfired).collect()
        }
        None => ranked[shots - 1..].to_vec(),
    };
    let ending_in = |last| [&stem[..], &[last]].concat();
    let why =
        if shots == 1 { analysis.reason(lasts[0], ranking.chances[lasts[0]]) } else { "a salvo" };
    let mut choice = explained(grid, &ending_in(lasts[0]), budget.spent(), &ranking.chances, why);
    if search.multipv() > 0 {
        let scores = spread.as_ref().unwrap_or(&ranking).scores(search.level, unfired);
        let scored =
            |&last: &SquareIndex| (Move::from_indices(grid, ending_in(last)), scores[last.index()]);
        list(
            &mut choice,
            lasts.iter().take(search.multipv()).map(scored),
            (grid, &ranking.chances),
        );
    }
    if is_hard && shots == 1 {
        deepen(evidence, &analysis, (&ranked, &ranking), search, &mut choice, report);
    }
    if is_hard && search.explained {
        excuse(&mut choice, among & unfired, grid, &ranking.chances);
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
    report(choice);
    let (spent, grid) = (choice.nodes, problem.geometry.grid);
    _ = solver::sample(problem, search.prior, search, |sums| {
        if let Some(chances) = sums.marginals(problem)
            && sums.drawn.is_power_of_two()
            && sums.drawn >= 1 << 15
        {
            choice.nodes = spent + solver::DRAW_COST * sums.drawn;
            choice.chance = Some(mean_chance(grid, &choice.best, &chances));
            choice.notes = Fields::new();
            report(choice);
        }
        false
    });
}
