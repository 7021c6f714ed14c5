//! The shooters.

mod casual;

use self::casual::Marks;
use super::budget::Budget;
use super::shot::Volley;
use super::solver::{Belief, Evidence, Puzzle};
use crate::game::{Bitboard, Choice, Fields, Level, Search, Square};

/// Picks `shots` squares out of `among`, which has enough.
pub(super) fn choose(
    evidence: &Evidence,
    among: Bitboard,
    shots: usize,
    search: &Search,
) -> Choice<Volley<Square>> {
    let (mut rng, mut budget) = (search.rng(0), Budget::new(2_000_000));
    let belief = Puzzle::new(evidence)
        .and_then(|puzzle| Belief::new(&puzzle, search.prior, &mut budget).ok().flatten());
    let marks = match (&belief, search.level) {
        (None, _) => casual::density(evidence, &mut rng),
        (Some(belief), Level::Easy) => casual::easy(belief, &mut rng),
        (Some(belief), Level::Medium) => casual::medium(belief, &mut rng),
        (Some(belief), _) => belief.chances().0.map(|chance| chance * (1.0 + rng.unit() / 1e3)),
    };
    let best = highest(&marks, among, evidence.unfired(), shots);
    let mut notes = Fields::new();
    if let Some(belief) = belief {
        notes.add("chance", belief.chances()[best[0]]);
    }
    notes.add("why", "the likeliest square");
    Choice { best, nodes: budget.spent(), notes }
}

/// The squares with the highest marks. One that has been fired at comes after all others.
fn highest(marks: &Marks, among: Bitboard, unfired: Bitboard, shots: usize) -> Volley<Square> {
    let mut squares: Vec<Square> = (among & unfired).into_iter().collect();
    squares.sort_by(|one, other| marks[other.index()].total_cmp(&marks[one.index()]));
    squares.into_iter().chain(among - unfired).take(shots).collect()
}
