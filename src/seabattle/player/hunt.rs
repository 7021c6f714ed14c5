//! The features of hunt mode: how well each square serves the search for the undetected ships of
//! one length.

use crate::game::{Grid, SquareIndex};
use crate::seabattle::solver::Undetected;

/// A number for each square.
pub(super) type SquareMap = [f32; SquareIndex::LIMIT];

pub(super) const ZEROS: SquareMap = [0.0; SquareIndex::LIMIT];

/// How many feature maps a hunt has.
pub(super) const HUNT_FEATURES: usize = 7;

/// The longest ship whose hitting set is worked out square by square, rather than taken from the
/// lattices.
const MAX_HITTING_SET_LENGTH: usize = 3;

pub(super) struct Hunt {
    pub length: usize,
    /// How many such ships are undetected, on average.
    pub ships: f32,
    /// Where one of them lies.
    pub density: SquareMap,
    /// About how many shots would be sure to find them.
    pub shots_needed: f32,
    /// The chance that the last ship to be found is one of these.
    pub chance_last: f32,
    /// Features of each square, from about 0 to 1. The last is [`Self::hitting_set`].
    pub features: [SquareMap; HUNT_FEATURES],
}

impl Hunt {
    pub fn new(grid: Grid, undetected: &Undetected) -> Self {
        let Undetected { length, ships, .. } = *undetected;
        let mut density = ZEROS;
        for (ship, chance) in &undetected.placements {
            ship.segment.squares().for_each(|at| density[at.index()] += chance);
        }
        let peak = density.into_iter().fold(0.0, f32::max);
        let relative = density.map(|chance| chance / peak);
        let lattices = Lattices::new(grid, length, &density);
        let [strict, loose] =
            [0.25, 0.05].map(|sharpness| lattices.membership(sharpness, &relative));
        let [best_of, share_of] = relative_density(undetected, &density);
        let hitting_set = if (2..=MAX_HITTING_SET_LENGTH).contains(&length) {
            hitting_set(undetected, &loose)
        } else {
            loose
        };
        let squared = relative.map(|share| share * share);
        let features = [relative, squared, best_of, share_of, strict, loose, hitting_set];
        Self { length, ships, density, shots_needed: lattices.least, chance_last: 0.0, features }
    }

    /// How surely each square belongs to a small set that meets every placement.
    pub fn hitting_set(&self) -> &SquareMap {
        &self.features[HUNT_FEATURES - 1]
    }
}

/// The parity lattices: every `length`th diagonal meets each placement exactly once. For ships of
/// two that is one colour of a checkerboard.
struct Lattices {
    grid: Grid,
    length: usize,
    /// By slope and first diagonal: about the shots that the lattice still needs.
    costs: [[f32; Grid::LONGEST_SIDE]; 2],
    least: f32,
}

impl Lattices {
    fn new(grid: Grid, length: usize, density: &SquareMap) -> Self {
        let costs = [[0.0; Grid::LONGEST_SIDE]; 2];
        let mut lattices = Self { grid, length, costs, least: 0.0 };
        let mut sums = costs;
        lattices.each_square(|at, [rising, falling]| {
            let root = density[at].sqrt();
            sums[0][rising] += root;
            sums[1][falling] += root;
        });
        // This is the number of squares if they are equally likely, and less if they are not.
        lattices.costs = sums.map(|slope| slope.map(|sum| sum * sum));
        let costs = lattices.costs.iter().flat_map(|slope| &slope[..length]);
        lattices.least = costs.copied().fold(f32::INFINITY, f32::min);
        lattices
    }

    /// Visits each square's index, with its lattice of either slope.
    fn each_square(&self, mut visit: impl FnMut(usize, [usize; 2])) {
        let (columns, rows) = (self.grid.columns(), self.grid.rows());
        for row in 0..rows {
            let mut lattices = [row % self.length, (rows - row) % self.length];
            for column in 0..columns {
                visit(row * columns + column, lattices);
                lattices = lattices.map(|at| if at + 1 == self.length { 0 } else { at + 1 });
            }
        }
    }

    /// How much of the cheap lattices each square is on: a soft minimum, of this `sharpness`.
    fn membership(&self, sharpness: f32, relative: &SquareMap) -> SquareMap {
        let weight = |cost: f32| {
            let root = 1.0 / (1.0 + sharpness * (cost - self.least).max(0.0));
            (0..3).fold(root, |weight, _| weight * weight)
        };
        let weights = self.costs.map(|slope| slope.map(weight));
        let total: f32 = weights.iter().flat_map(|slope| &slope[..self.length]).sum();
        let mut membership = ZEROS;
        self.each_square(|at, [rising, falling]| {
            let activity = (2.0 * relative[at].sqrt()).min(1.0);
            membership[at] = activity * (weights[0][rising] + weights[1][falling]) / total;
        });
        membership
    }
}

/// How each square compares with the others of its placements: with the best, and with their
/// average. A square that is the best way to test its placements is worth more than its chance
/// says.
fn relative_density(undetected: &Undetected, density: &SquareMap) -> [SquareMap; 2] {
    let [mut best_of, mut share_of] = [ZEROS; 2];
    for (ship, chance) in &undetected.placements {
        let chances = ship.segment.squares().map(|at| density[at.index()]);
        let (best, sum) = chances.fold((0.0, 0.0), |(best, sum), own| (own.max(best), sum + own));
        let (by_best, by_average) = (chance / best, chance * undetected.length as f32 / sum);
        for at in ship.segment.squares() {
            best_of[at.index()] += by_best;
            share_of[at.index()] += by_average;
        }
    }
    [best_of, share_of]
}

/// A fractional hitting set, by damped fixed-point iteration from the lattices: a square joins as
/// far as it meets placements that no other square of the set does.
fn hitting_set(undetected: &Undetected, lattices: &SquareMap) -> SquareMap {
    const ROUNDS: usize = 5;
    /// The placements, for each square of length, that make a square as likely in as out.
    const THRESHOLD: f32 = 0.55;
    const DAMPING: f32 = 0.4;
    let scale = undetected.placements.len() as f32 / (THRESHOLD * undetected.length as f32);
    let mut left_out = lattices.map(|member| 1.0 - 0.9 * member);
    for _ in 0..ROUNDS {
        let mut unmet = ZEROS;
        for (ship, chance) in &undetected.placements {
            let escaping =
                ship.segment.squares().fold(*chance, |all, at| all * left_out[at.index()]);
            ship.segment.squares().for_each(|at| unmet[at.index()] += escaping);
        }
        for (out, unmet) in left_out.iter_mut().zip(unmet) {
            let gain = unmet * scale / *out;
            *out = DAMPING * *out + (1.0 - DAMPING) / (1.0 + gain * gain * gain);
        }
    }
    left_out.map(|out| 1.0 - out)
}
