//! A move with the reasons that `go explain=yes` prints.

use crate::game::{Candidate, Choice, Grid, SquareIndex, Value};
use crate::seabattle::moves::Move;
use crate::seabattle::solver::Marginals;

pub(super) fn explained(
    grid: Grid,
    squares: &[SquareIndex],
    nodes: u64,
    chances: &Marginals,
    why: &'static str,
) -> Choice<Move> {
    let best = Move::from_indices(grid, squares.iter().copied());
    let chance = Some(mean_chance(grid, &best, chances));
    Choice { chance, why: Some(why.into()), ..Choice::new(best, nodes) }
}

/// Lists candidates, the best first, and notes each one's chance of a hit.
pub(super) fn list(
    choice: &mut Choice<Move>,
    candidates: impl Iterator<Item = (Move, f64)>,
    (grid, chances): (Grid, &Marginals),
) {
    choice.candidates = candidates.map(|(played, score)| Candidate::new(played, score)).collect();
    if !choice.candidates.is_empty() {
        let each = choice.candidates.iter().map(|it| mean_chance(grid, &it.played, chances));
        choice.notes.add("chances", Value::list(each));
    }
}

/// The chance of a hit, or for a salvo the average over its squares.
pub(super) fn mean_chance(grid: Grid, chosen: &Move, chances: &Marginals) -> f64 {
    chosen.indices(grid).map(|square| chances[square]).sum::<f64>() / chosen.squares().len() as f64
}
