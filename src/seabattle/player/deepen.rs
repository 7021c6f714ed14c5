//! Checks the best-marked squares by looking ahead, as deep as the limits allow.

use super::endgame::Lookahead;
use super::{Marks, Reading, Shots, explained, score};
use crate::game::{Search, SquareIndex};
use crate::seabattle::budget::{Budget, Unsettled};
use crate::seabattle::solver::{self, Chances, Evidence, MOST_AFLOAT, World};

/// The steps of a move without limits.
const USUAL_STEPS: u64 = 1_000_000;
/// The steps of a move that is limited by time alone. More would gain next to nothing.
const TIMED_STEPS: u64 = 30 * USUAL_STEPS;
/// About the steps that a world costs, to list it and to try every candidate once.
const STEPS_PER_WORLD: f64 = 300.0;
const MOST_WORLDS: f64 = 100_000.0;
/// Bounds the memory of the list where the estimate of its length is far too low.
const LISTING_STEPS: u64 = 6_000_000;
const CANDIDATES: usize = 6;
/// A square whose mark is this far under the best is no candidate.
const MARGIN: f64 = 0.2;
/// What the marks count for beside the lookahead, which plays on less well than they do.
const TRUST: f64 = 0.5;
const DEEPEST: u32 = 12;

/// Replaces `choice` each time a lookahead one shot deeper is complete. `ranked` is best first.
pub(super) fn improve(
    evidence: &Evidence,
    reading: &Reading,
    (ranked, marks): (&[SquareIndex], &Marks),
    search: &Search,
    choice: &mut Shots,
    report: &mut dyn FnMut(&Shots),
) {
    let mut steps = search.node_limit(USUAL_STEPS);
    if search.nodes.is_none() && !search.open_ended {
        steps = steps.min(TIMED_STEPS);
    }
    let is_close = |square: &SquareIndex| {
        evidence.unfired().contains(*square)
            && marks[square.index()] > marks[ranked[0].index()] - MARGIN
    };
    let candidates: Vec<_> = ranked.iter().copied().take(CANDIDATES).take_while(is_close).collect();
    let afloat = evidence.rules.fleet().ships().len().saturating_sub(evidence.damage.sinks.len());
    if candidates.len() < 2
        || afloat > MOST_AFLOAT
        || reading.belief.wounded[ranked[0]] > score::CERTAIN
        || reading.belief.layouts > MOST_WORLDS.min(steps as f64 / STEPS_PER_WORLD)
    {
        return;
    }
    let mut listing = Budget::within(search, steps.min(LISTING_STEPS));
    let worlds = solver::worlds(&reading.puzzle, search.prior, &mut listing).unwrap_or_default();
    if worlds.is_empty() {
        return;
    }
    // Each candidate has its own budget and memory, so the threads cannot affect one another.
    let share = (steps - listing.spent()) / candidates.len() as u64;
    let lookahead =
        |_| Lookahead::new(&worlds, evidence.rules.names(), Budget::within(search, share));
    let mut lookaheads: Vec<_> = candidates.iter().map(lookahead).collect();
    let (chances, before) = (chances_of(&worlds), choice.nodes + listing.spent());
    for depth in 0..DEEPEST.min(worlds.len() as u32) {
        let tried = search.map(lookaheads.iter_mut().zip(&candidates), |(lookahead, &square)| {
            Ok((f64::from(lookahead.misses(square, depth)?), lookahead.spent()))
        });
        let Ok(tried) = tried.into_iter().collect::<Result<Vec<_>, Unsettled>>() else { return };
        let cost = |&at: &usize| tried[at].0 - TRUST * marks[candidates[at].index()];
        let best =
            (0..tried.len()).min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or(0);
        let nodes = before + tried.iter().map(|&(_, spent)| spent).sum::<u64>();
        *choice = explained(
            evidence.rules.grid(),
            &[candidates[best]],
            nodes,
            &chances,
            "looked ahead to the end",
        );
        choice.notes.add("misses", tried[best].0);
        report(choice);
    }
}

fn chances_of(worlds: &[World]) -> Chances {
    let total: f64 = worlds.iter().map(|world| f64::from(world.weight)).sum();
    let mut chances = [0.0; SquareIndex::LIMIT];
    for world in worlds {
        for square in world.ships.iter().flat_map(|ship| ship.0) {
            chances[square.index()] += f64::from(world.weight) / total;
        }
    }
    Chances(chances)
}
