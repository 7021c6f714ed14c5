//! Layouts that are biased toward some places, as `style=strong` deals them.

use super::deal::{PlacementSampler, deal};
use super::geometry::{Segment, union};
use super::layout::Layout;
use super::occupancy::Occupancy;
use super::rules::Rules;
use crate::game::{Bitboard, Rng};

/// The length of the Metropolis chain.
const PROPOSALS_PER_SHIP: usize = 48;

impl Layout {
    /// A layout that takes a strong player longer to sink, as `setup style=strong` deals it.
    pub fn strong(rules: impl Into<Rules>, rng: &mut Rng) -> Self {
        let rules = rules.into();
        PlacementBias::STRONG.apply(&rules, &deal(&rules, rng), rng).layout(&rules)
    }
}

/// How many times likelier than in a uniform deal a ship is to have each trait.
#[derive(Debug, Clone, Copy)]
pub(super) struct PlacementBias {
    /// Having a square on the border: for the shortest ships, and for the others.
    pub border: [f64; 2],
    /// Lying in a corner, on top of that.
    pub corner: f64,
    /// Touching another ship.
    pub contact: f64,
}

impl PlacementBias {
    /// A player looks last where the fewest placements cross, and the last ship found decides the
    /// game. Long ships keep to the border only in corners, and ships touch, since a player with a
    /// prior fitted to people expects the opposite.
    pub const STRONG: Self = Self { border: [18.0, 1.0], corner: 7.0, contact: 5.0 };

    /// Draws from the biased distribution by the Metropolis algorithm, starting at `layout`.
    pub fn apply(&self, rules: &Rules, layout: &Occupancy, rng: &mut Rng) -> Occupancy {
        let (geometry, mut ships) = (&rules.geometry, layout.ships().to_vec());
        let shortest = ships.iter().map(|ship| ship.len()).min();
        let samplers: Vec<_> =
            ships.iter().map(|ship| PlacementSampler::new(geometry, ship.len())).collect();
        let weight = |squares: Bitboard, segment: Segment, others: Bitboard| {
            let border = self.border[usize::from(Some(segment.length()) != shortest)];
            let place = match geometry.edge_distances(segment) {
                [0, 0] => border * self.corner,
                [0, _] | [_, 0] => border,
                _ => 1.0,
            };
            if geometry.dilate(squares).intersects(others) { place * self.contact } else { place }
        };
        let mut segments: Vec<_> =
            ships.iter().filter_map(|&ship| geometry.segment_of(ship)).collect();
        for at in (0..ships.len()).cycle().take(PROPOSALS_PER_SHIP * ships.len()) {
            let others = union(&ships) - ships[at];
            let (proposal, segment) = samplers[at].pick(rng);
            if !geometry.blocked_by(proposal).intersects(others)
                && rng.unit() * weight(ships[at], segments[at], others)
                    <= weight(proposal, segment, others)
            {
                (ships[at], segments[at]) = (proposal, segment);
            }
        }
        Occupancy::new(rules, ships)
    }
}
