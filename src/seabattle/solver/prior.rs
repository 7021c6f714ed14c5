//! The prior of `prior=human`: how much likelier than chance people are to put a ship in a place.

use super::cover::Placement;
use crate::game::{Bitboard, Prior};
use crate::seabattle::geometry::{Geometry, Segment};

// The first three are a least-squares fit to how often each square held a ship in 59,708 fleets that
// people placed (cliambrown/battleship-data).

/// For a ship that ends at an edge: what each square after its first adds to 1.
const AT_EDGE: f32 = 0.48;
/// For a ship that ends a square short of an edge.
const SHORT_OF_EDGE: f32 = 0.80;
/// For a ship that lies along an edge, and one that lies a square in from it.
const ALONGSIDE: [f32; 2] = [1.85, 1.35];
/// For a ship that touches one which has been hit. The data say nothing of this: it is a guess.
const CONTACT: f32 = 0.25;

/// The weight that `prior` gives a placement, beside the hits so far.
///
/// A person may as well have taken a random fleet, so the fitted weights are tempered by a square
/// root.
#[inline]
pub(super) fn weight(prior: Prior, geometry: &Geometry, hits: Bitboard, ship: &Placement) -> f32 {
    if prior == Prior::Uniform {
        return 1.0;
    }
    let touches = geometry.dilate(ship.squares).intersects(hits - ship.squares);
    // Two ships that both have hits each pay half for their contact.
    let contact = match (touches, ship.squares.intersects(hits)) {
        (false, _) => 1.0,
        (true, false) => CONTACT,
        (true, true) => CONTACT.sqrt(),
    };
    (contact * edge_weight(geometry, ship.segment)).sqrt()
}

fn edge_weight(geometry: &Geometry, segment: Segment) -> f32 {
    let [end_gap, side_gap] = geometry.edge_distances(segment);
    let alongside = |gap: usize| ALONGSIDE.get(gap).copied().unwrap_or(1.0);
    let at_end = match end_gap {
        _ if segment.length() == 1 => alongside(end_gap),
        0 => 1.0 + AT_EDGE * (segment.length() - 1) as f32,
        1 => SHORT_OF_EDGE,
        _ => 1.0,
    };
    at_end * alongside(side_gap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::SquareIndex;
    use crate::seabattle::deal::deal;
    use crate::seabattle::tests::{game, rng};

    #[test]
    #[ignore = "reads ../shared/data"]
    fn the_edge_weights_reproduce_where_people_put_ships() {
        const FLEETS: f64 = 59_708.0;
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/human-fleets.csv");
        let table = std::fs::read_to_string(path).unwrap();
        let seen = table.lines().skip(1).flat_map(|row| row.split(',').skip(1));
        let seen: Vec<_> = seen.map(|count| count.parse::<f64>().unwrap() / FLEETS).collect();

        let (game, mut rng) = (game("classic"), rng(1));
        let (geometry, mut total, mut held) = (&game.geometry, 0.0, [0.0; SquareIndex::LIMIT]);
        for _ in 0..300_000 {
            let layout = deal(&game, &mut rng);
            let segments = layout.ships().iter().map(|&ship| geometry.segment_of(ship).unwrap());
            let weight =
                f64::from(segments.map(|segment| edge_weight(geometry, segment)).product::<f32>());
            total += weight;
            layout.ships().iter().copied().flatten().for_each(|at| held[at.index()] += weight);
        }
        assert_eq!(seen.len(), 100);
        for (seen, held) in seen.into_iter().zip(held) {
            assert!((held / total - seen).abs() < 0.02, "{} for {seen}", held / total);
        }
    }
}
