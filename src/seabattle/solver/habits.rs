//! How much likelier than chance people are to put a ship in a place.

use super::puzzle::Placement;
use crate::game::{Bitboard, Prior};
use crate::seabattle::sea::{Heading, Sea};

/// For a ship that ends at an edge, and one that ends a square short of it.
const END_GAP: [f32; 2] = [2.4, 1.0];
/// For a ship that lies along an edge, and one that lies a square in from it.
const SIDE_GAP: [f32; 2] = [1.15, 1.05];
/// For a ship that touches one which has been hit.
const CONTACT: f32 = 0.4;

/// The weight that `prior` gives a placement, beside the hits so far.
#[inline]
pub(super) fn weight(prior: Prior, sea: &Sea, hits: Bitboard, ship: &Placement) -> f32 {
    if prior == Prior::Uniform {
        return 1.0;
    }
    let touches = sea.halo(ship.squares).intersects(hits - ship.squares);
    // Two ships that both have hits each pay half for their contact.
    let contact = match (touches, ship.squares.intersects(hits)) {
        (false, _) => 1.0,
        (true, false) => CONTACT,
        (true, true) => CONTACT.sqrt(),
    };
    let [mut end_gap, mut side_gap] = sea.gaps(ship.run);
    if ship.run.heading == Heading::Down {
        (end_gap, side_gap) = (side_gap, end_gap);
    }
    let at_end = if ship.run.length() == 1 { SIDE_GAP } else { END_GAP };
    contact * at_end.get(end_gap).unwrap_or(&1.0) * SIDE_GAP.get(side_gap).unwrap_or(&1.0)
}
