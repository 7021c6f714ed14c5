//! Layouts with a taste for some places, as `style=strong` deals them.

use super::deal::{Throws, deal};
use super::geometry::{Run, union};
use super::layout::Layout;
use super::occupancy::Occupancy;
use super::rules::Rules;
use crate::game::{Bitboard, Rng};

/// How often each ship is offered another place.
const OFFERS: usize = 48;

impl Layout {
    /// A layout that takes a strong player longer to sink, as `setup style=strong` deals it.
    pub fn strong(rules: impl Into<Rules>, rng: &mut Rng) -> Self {
        let rules = rules.into();
        Taste::STRONG.apply(&rules, &deal(&rules, rng), rng).layout(&rules)
    }
}

/// How many times likelier than in a uniform deal a ship is to have each trait.
#[derive(Debug, Clone, Copy)]
pub(super) struct Taste {
    /// Having a square on the border: for the shortest ships, and for the others.
    pub border: [f64; 2],
    /// Lying in a corner, on top of that.
    pub corner: f64,
    /// Touching another ship.
    pub contact: f64,
}

impl Taste {
    /// A shooter looks last where the fewest placements cross, and the last ship found decides the
    /// game. Long ships keep to the border only in corners, and ships touch, since a shooter who is
    /// used to people expects the opposite.
    pub const STRONG: Self = Self { border: [18.0, 1.0], corner: 7.0, contact: 5.0 };

    /// Moves the ships of a layout about, by the Metropolis rule, until they follow this taste.
    pub fn apply(&self, rules: &Rules, layout: &Occupancy, rng: &mut Rng) -> Occupancy {
        let (geometry, mut ships) = (&rules.geometry, layout.ships().to_vec());
        let shortest = ships.iter().map(|ship| ship.len()).min();
        let throws: Vec<_> = ships.iter().map(|ship| Throws::new(geometry, ship.len())).collect();
        let liking = |squares: Bitboard, run: Run, others: Bitboard| {
            let border = self.border[usize::from(Some(run.length()) != shortest)];
            let place = match geometry.gaps(run) {
                [0, 0] => border * self.corner,
                [0, _] | [_, 0] => border,
                _ => 1.0,
            };
            if geometry.halo(squares).intersects(others) { place * self.contact } else { place }
        };
        let mut runs: Vec<_> = ships.iter().filter_map(|&ship| geometry.run_of(ship)).collect();
        for at in (0..ships.len()).cycle().take(OFFERS * ships.len()) {
            let others = union(&ships) - ships[at];
            let (offer, run) = throws[at].pick(rng);
            if !geometry.blocked_by(offer).intersects(others)
                && rng.unit() * liking(ships[at], runs[at], others) <= liking(offer, run, others)
            {
                (ships[at], runs[at]) = (offer, run);
            }
        }
        Occupancy::new(rules, ships)
    }
}
