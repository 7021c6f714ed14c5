//! Iterative deepening of the endgame search, over the best-ranked squares.

use super::analysis::{Analysis, Ranking};
use super::evaluation;
use super::expectimax::Expectimax;
use super::explanation::{explained, list};
use crate::game::{Choice, Search, SquareIndex};
use crate::seabattle::budget::{Budget, Exhausted};
use crate::seabattle::moves::Move;
use crate::seabattle::solver::{self, Evidence, MAX_AFLOAT, Marginals, World};

/// The steps of a move without limits.
const DEFAULT_STEPS: u64 = 1_000_000;
/// The steps of a move that is limited by time alone. More would gain next to nothing.
const TIMED_STEPS: u64 = 30 * DEFAULT_STEPS;
/// About the steps that a world costs, to list it and to try every candidate once.
const STEPS_PER_WORLD: f64 = 300.0;
const MAX_WORLDS: f64 = 100_000.0;
/// Bounds the memory of the worlds where the estimate of their number is far too low.
const ENUMERATION_STEPS: u64 = 6_000_000;
const CANDIDATES: usize = 6;
/// A square whose priority is this far under the best is no candidate.
const MARGIN: f64 = 0.2;
/// The weight of the evaluation beside the search, whose rollouts play less well than it does.
const EVALUATION_WEIGHT: f64 = 0.5;
const MAX_DEPTH: u32 = 12;

/// Replaces `choice` each time a search one shot deeper is complete. `ranked` is best first.
pub(super) fn deepen(
    evidence: &Evidence,
    analysis: &Analysis,
    (ranked, ranking): (&[SquareIndex], &Ranking),
    search: &Search,
    choice: &mut Choice<Move>,
    report: &mut dyn FnMut(&Choice<Move>),
) {
    let priorities = &ranking.priorities;
    let mut steps = search.node_limit(DEFAULT_STEPS);
    if search.nodes.is_none() && !search.open_ended {
        steps = steps.min(TIMED_STEPS);
    }
    let is_close = |square: &SquareIndex| {
        evidence.unfired().contains(*square)
            && priorities[square.index()] > priorities[ranked[0].index()] - MARGIN
    };
    let close = ranked.iter().copied().take(CANDIDATES).take_while(is_close).count();
    let candidates = &ranked[..close.max(search.multipv()).min(ranked.len())];
    // Where sinks are not told, only the enumeration can tell how many ships are afloat.
    if close < 2
        || evidence.rules.sinks() && evidence.afloat() > MAX_AFLOAT
        || analysis.posterior.damaged[ranked[0]] > evaluation::CERTAIN
        || analysis.posterior.layouts > MAX_WORLDS.min(steps as f64 / STEPS_PER_WORLD)
    {
        return;
    }
    let mut enumeration = Budget::within(search, steps.min(ENUMERATION_STEPS));
    let worlds =
        solver::worlds(&analysis.problem, search.prior, &mut enumeration).unwrap_or_default();
    if worlds.is_empty() {
        return;
    }
    // Each candidate has its own budget and table, so the threads cannot affect one another.
    let share = (steps - enumeration.spent()) / candidates.len() as u64;
    let expectimax = |_| Expectimax::new(&worlds, evidence.rules, Budget::within(search, share));
    let mut searches: Vec<_> = candidates.iter().map(expectimax).collect();
    let (chances, before) = (marginals(&worlds), choice.nodes + enumeration.spent());
    let scores = ranking.scores(search.level, evidence.unfired());
    for depth in 0..MAX_DEPTH.min(worlds.len() as u32) {
        let tried = search.map(searches.iter_mut().zip(candidates), |(expectimax, &square)| {
            Ok((f64::from(expectimax.misses(square, depth)?), expectimax.spent()))
        });
        let Ok(tried) = tried.into_iter().collect::<Result<Vec<_>, Exhausted>>() else { return };
        let cost = |&at: &usize| tried[at].0 - EVALUATION_WEIGHT * scores[candidates[at].index()];
        let mut order: Vec<usize> = (0..tried.len()).collect();
        order.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        let best = order[0];
        let nodes = before + tried.iter().map(|&(_, spent)| spent).sum::<u64>();
        let (grid, square) = (evidence.rules.grid(), candidates[best]);
        *choice = explained(grid, &[square], nodes, &chances, "looked ahead to the end");
        choice.notes.add("misses", tried[best].0);
        let scored = |at: &usize| (Move::from(grid.named(candidates[*at])), -cost(at));
        list(choice, order.iter().take(search.multipv()).map(scored), (grid, &chances));
        report(choice);
    }
}

fn marginals(worlds: &[World]) -> Marginals {
    let total: f64 = worlds.iter().map(|world| f64::from(world.weight)).sum();
    let mut chances = [0.0; SquareIndex::LIMIT];
    for world in worlds {
        for square in world.ships.iter().flat_map(|ship| ship.0) {
            chances[square.index()] += f64::from(world.weight) / total;
        }
    }
    Marginals(chances)
}
