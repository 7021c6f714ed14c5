//! Layouts with a taste for some places, as `style=strong` deals them.

use super::deal::Throws;
use super::layout::Layout;
use super::rules::Rules;
use super::sea::{Run, union};
use crate::game::{Bitboard, Rng};

/// How often each ship is offered another place.
const OFFERS: usize = 48;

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
    pub fn apply(&self, rules: &Rules, layout: &Layout, rng: &mut Rng) -> Layout {
        let (sea, mut ships) = (&rules.sea, layout.ships().to_vec());
        let shortest = ships.iter().map(|ship| ship.len()).min();
        let throws: Vec<_> = ships.iter().map(|ship| Throws::new(sea, ship.len())).collect();
        let liking = |squares: Bitboard, run: Run, others: Bitboard| {
            let border = self.border[usize::from(Some(run.length()) != shortest)];
            let place = match sea.gaps(run) {
                [0, 0] => border * self.corner,
                [0, _] | [_, 0] => border,
                _ => 1.0,
            };
            if sea.halo(squares).intersects(others) { place * self.contact } else { place }
        };
        let mut runs: Vec<_> = ships.iter().filter_map(|&ship| sea.run_of(ship)).collect();
        for at in (0..ships.len()).cycle().take(OFFERS * ships.len()) {
            let others = union(&ships) - ships[at];
            let (offer, run) = throws[at].pick(rng);
            if !sea.claim(offer).intersects(others)
                && rng.unit() * liking(ships[at], runs[at], others) <= liking(offer, run, others)
            {
                (ships[at], runs[at]) = (offer, run);
            }
        }
        Layout::new(rules, ships)
    }
}
