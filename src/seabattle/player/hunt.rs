//! How well each square serves the search for the hidden ships of one length.

use crate::game::{Grid, SquareIndex};
use crate::seabattle::solver::Hidden;

/// A number for each square.
pub(super) type Map = [f32; SquareIndex::LIMIT];

pub(super) const BLANK: Map = [0.0; SquareIndex::LIMIT];

/// How many maps a hunt has.
pub(super) const MERITS: usize = 7;

/// The longest ship whose plan is worked out square by square, rather than taken from the lattices.
const LONGEST_PLANNED: usize = 3;

pub(super) struct Hunt {
    pub length: usize,
    /// How many such ships are hidden, on average.
    pub ships: f32,
    /// Where one of them lies.
    pub density: Map,
    /// About how many shots would be sure to find them.
    pub need: f32,
    /// The chance that the last ship to be found is one of these.
    pub last: f32,
    /// Measures of each square from about 0 to 1. The last is [`Self::plan`].
    pub merits: [Map; MERITS],
}

impl Hunt {
    pub fn new(grid: Grid, hidden: &Hidden) -> Self {
        let Hidden { length, ships, .. } = *hidden;
        let mut density = BLANK;
        for (ship, chance) in &hidden.berths {
            ship.run.squares().for_each(|at| density[at.index()] += chance);
        }
        let peak = density.into_iter().fold(0.0, f32::max);
        let relative = density.map(|chance| chance / peak);
        let lattices = Lattices::new(grid, length, &density);
        let [strict, loose] = [0.25, 0.05].map(|rigour| lattices.membership(rigour, &relative));
        let [best_of, share_of] = standing(hidden, &density);
        let plan =
            if (2..=LONGEST_PLANNED).contains(&length) { plan(hidden, &loose) } else { loose };
        let squared = relative.map(|share| share * share);
        let merits = [relative, squared, best_of, share_of, strict, loose, plan];
        Self { length, ships, density, need: lattices.least, last: 0.0, merits }
    }

    /// How surely each square belongs to a small set that meets every berth.
    pub fn plan(&self) -> &Map {
        &self.merits[MERITS - 1]
    }
}

/// Every `length`th diagonal meets each berth exactly once. For ships of two that is one colour of
/// a checkerboard.
struct Lattices {
    grid: Grid,
    length: usize,
    /// By slope and first diagonal: about the shots that the lattice still needs.
    costs: [[f32; Grid::LONGEST_SIDE]; 2],
    least: f32,
}

impl Lattices {
    fn new(grid: Grid, length: usize, density: &Map) -> Self {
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

    /// How much of the cheap lattices each square is on. More `rigour` trusts only the cheapest.
    fn membership(&self, rigour: f32, relative: &Map) -> Map {
        let favour = |cost: f32| {
            let root = 1.0 / (1.0 + rigour * (cost - self.least).max(0.0));
            (0..3).fold(root, |favour, _| favour * favour)
        };
        let favours = self.costs.map(|slope| slope.map(favour));
        let total: f32 = favours.iter().flat_map(|slope| &slope[..self.length]).sum();
        let mut membership = BLANK;
        self.each_square(|at, [rising, falling]| {
            let liveliness = (2.0 * relative[at].sqrt()).min(1.0);
            membership[at] = liveliness * (favours[0][rising] + favours[1][falling]) / total;
        });
        membership
    }
}

/// How each square compares with the others of its berths: with the best, and with their average.
/// A square that is the best way to try its berths is worth more than its chance says.
fn standing(hidden: &Hidden, density: &Map) -> [Map; 2] {
    let [mut best_of, mut share_of] = [BLANK; 2];
    for (ship, chance) in &hidden.berths {
        let chances = ship.run.squares().map(|at| density[at.index()]);
        let (best, sum) = chances.fold((0.0, 0.0), |(best, sum), own| (own.max(best), sum + own));
        let (by_best, by_average) = (chance / best, chance * hidden.length as f32 / sum);
        for at in ship.run.squares() {
            best_of[at.index()] += by_best;
            share_of[at.index()] += by_average;
        }
    }
    [best_of, share_of]
}

/// Bends the lattices to the shots so far: a square joins the plan as far as it meets berths that no
/// other square of the plan does.
fn plan(hidden: &Hidden, lattices: &Map) -> Map {
    const ROUNDS: usize = 5;
    /// The berths, for each square of length, that make a square as likely in as out.
    const BAR: f32 = 0.55;
    const INERTIA: f32 = 0.4;
    let scale = hidden.berths.len() as f32 / (BAR * hidden.length as f32);
    let mut left_out = lattices.map(|member| 1.0 - 0.9 * member);
    for _ in 0..ROUNDS {
        let mut unmet = BLANK;
        for (ship, chance) in &hidden.berths {
            let escaping = ship.run.squares().fold(*chance, |all, at| all * left_out[at.index()]);
            ship.run.squares().for_each(|at| unmet[at.index()] += escaping);
        }
        for (out, unmet) in left_out.iter_mut().zip(unmet) {
            let case = unmet * scale / *out;
            *out = INERTIA * *out + (1.0 - INERTIA) / (1.0 + case * case * case);
        }
    }
    left_out.map(|out| 1.0 - out)
}
