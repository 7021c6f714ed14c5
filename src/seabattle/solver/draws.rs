//! Whole layouts that fit the evidence, each as the squares of its ships in the fleet's order.

use std::ops::ControlFlow;

use super::cover::{CoverProblem, Placement};
use super::evidence::Evidence;
use super::queries::{EXACT_ODDS_STEPS, exhausted, no_layout};
use super::{exact, importance_sampling};
use crate::game::{Bitboard, Prior, Result, Rng, Search};
use crate::seabattle::budget::{Budget, Exhausted};

/// Draws from the distribution whose marginals are the odds, by the methods that those use.
pub(in crate::seabattle) fn layouts(
    evidence: &Evidence,
    count: usize,
    search: &Search,
) -> Result<Vec<Vec<Bitboard>>> {
    let problem = &CoverProblem::new(evidence).ok_or_else(no_layout)?;
    let exactly =
        |steps| exact::draw(problem, count, &mut search.rng(0), &mut Budget::within(search, steps));
    let affordable = (search.prior == Prior::Uniform).then(|| exactly(EXACT_ODDS_STEPS));
    let solutions = (affordable.unwrap_or(Err(Exhausted)))
        .or_else(|Exhausted| importance_sampling::chain(problem, count, search, u64::MAX))
        .or_else(|Exhausted| exactly(u64::MAX))
        .map_err(|Exhausted| exhausted(search))?;
    if solutions.len() < count {
        return Err(no_layout());
    }
    let mut rng = search.rng(1);
    Ok(solutions.into_iter().map(|ships| labelled(problem, ships, &mut rng)).collect())
}

/// Any one layout, unless none is found within a budget. It is random, if not exactly uniform.
pub(in crate::seabattle) fn any_layout(
    evidence: &Evidence,
    search: &Search,
) -> Option<Vec<Bitboard>> {
    let (problem, steps) = (&CoverProblem::new(evidence)?, EXACT_ODDS_STEPS / 2);
    let exactly = |Exhausted| exact::draw(problem, 1, &mut search.rng(0), &mut Budget::new(steps));
    let ships =
        importance_sampling::chain(problem, 1, search, steps).or_else(exactly).ok()?.pop()?;
    Some(labelled(problem, ships, &mut search.rng(1)))
}

/// A solution with its fixed ships. A kind may merge several codes, and each way to share them out
/// is a layout of its own.
fn labelled(problem: &CoverProblem, mut ships: Vec<Placement>, rng: &mut Rng) -> Vec<Bitboard> {
    ships.extend(&problem.fixed);
    rng.shuffle(&mut ships);
    in_fleet_order(problem, &ships)
}

/// Up to two ways to cut the hits into the whole fleet. Where ships of one length could change
/// places, the codes go in reading order.
pub(in crate::seabattle) fn tilings(evidence: &Evidence) -> Result<Vec<Vec<Bitboard>>, Exhausted> {
    let (Some(problem), mut found) = (CoverProblem::new(evidence), Vec::new()) else {
        return Ok(Vec::new());
    };
    _ = problem.each_cover(&mut Budget::new(EXACT_ODDS_STEPS), &mut |cover, _| {
        if cover.lengths().next().is_none() {
            let mut ships = cover.fixed.clone();
            ships.sort_by_key(|ship| ship.squares.first());
            found.push(in_fleet_order(cover, &ships));
        }
        Ok(if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    Ok(found)
}

fn in_fleet_order(problem: &CoverProblem, ships: &[Placement]) -> Vec<Bitboard> {
    let mut fleet = vec![Bitboard::EMPTY; ships.len()];
    for (index, kind) in problem.kinds.iter().enumerate() {
        let own = ships.iter().filter(|ship| usize::from(ship.kind) == index);
        kind.slots().zip(own).for_each(|(slot, ship)| fleet[slot] = ship.squares);
    }
    fleet
}
