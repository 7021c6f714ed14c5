//! A move with the reasons that `go explain=yes` prints.

use crate::game::{Bitboard, Candidate, Choice, Grid, SquareIndex, Value};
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

/// Adds to the reason why the choice leaves out a square of `among` that is plainly likelier.
pub(super) fn excuse(choice: &mut Choice<Move>, among: Bitboard, grid: Grid, chances: &Marginals) {
    const PLAIN_LEAD: f64 = 0.05;
    const NEAR_CERTAIN: f64 = 0.9;
    let chosen: Bitboard = choice.best.indices(grid).collect();
    let by_chance =
        |one: &SquareIndex, other: &SquareIndex| chances[*one].total_cmp(&chances[*other]);
    let (least, passed) =
        (chosen.into_iter().min_by(by_chance), (among - chosen).into_iter().max_by(by_chance));
    let Some(((least, passed), why)) = least.zip(passed).zip(choice.why.as_mut()) else { return };
    if chances[passed] - chances[least] >= PLAIN_LEAD {
        let excuse = match chances[passed] >= NEAR_CERTAIN {
            true => "a hit that is all but sure tells little, and can be had later",
            false => "this should sink the whole fleet sooner",
        };
        *why = format!("{why}; {} is likelier, but {excuse}", grid.named(passed)).into();
    }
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
