//! A policy's order of preference among the squares.

use crate::game::{Bitboard, SquareIndex};

/// A number for each square. The highest is fired at.
pub(super) type Priorities = [f64; SquareIndex::LIMIT];

/// The squares of `among`, best first. One that has been fired at comes after all others.
pub(super) fn by_priority(
    priorities: &Priorities,
    among: Bitboard,
    unfired: Bitboard,
) -> impl Iterator<Item = SquareIndex> + use<> {
    let mut squares: Vec<SquareIndex> = (among & unfired).into_iter().collect();
    squares.sort_by(|one, other| priorities[other.index()].total_cmp(&priorities[one.index()]));
    squares.into_iter().chain(among - unfired)
}
