//! What a shot is worth, in shots saved over the rest of the game.
//!
//! The likeliest square is often not the best. The game lasts until the last ship is found, mostly a
//! short one, and a miss is cheap if that search would have needed the square anyway. So a square's
//! score is a weighted sum of terms for its chance, what its answer tells, and its use in each hunt.

use super::Marks;
use super::hunt::{BLANK, Hunt, MERITS, Map};
use crate::game::{Rng, SquareIndex};
use crate::seabattle::solver::{Belief, Puzzle};

/// A chance that counts as certain. Such a square must be fired at some time, and its answer is free.
pub(super) const CERTAIN: f64 = 0.9999;

/// How many maps say what a shot would find.
const PROSPECTS: usize = 7;
/// Ships of two and of three squares have weights of their own, and longer ones share theirs. For a
/// ship of one square no pattern is better than another.
const LENGTHS: usize = 3;
/// What a ship next to a square takes off its score. Set by trials of `russian`.
const SHORE: f32 = 0.45;
/// Each map has a weight for each of three measures of the position, and one of the square.
pub(super) const FACTORS: usize = 4;
pub(super) const MAPS: usize = PROSPECTS + LENGTHS * MERITS;

/// The prospects, and then the merits for each length.
pub(super) type Weights = [[f32; FACTORS]; MAPS];

/// The terms of every square's score.
pub(super) struct Outlook {
    pub hunts: Vec<Hunt>,
    /// How many ships are hidden, on average.
    pub ships: f32,
    /// The chance of a ship that has been hit elsewhere.
    pub wounded: Map,
    /// The chance of any ship.
    pub chance: Map,
    /// The chance of the answer `sink`.
    pub sink: Map,
    /// The bits that the answer can be expected to tell.
    pub information: Map,
    /// How surely the search for the last ship will need each square.
    pub plan: Map,
    prospects: [Map; PROSPECTS],
    shore: Map,
}

/// One map, and what its weights are multiplied by.
struct Term<'a> {
    row: usize,
    map: &'a Map,
    /// The last factor is also multiplied by `partner`, square by square.
    factors: [f32; FACTORS],
    partner: &'a Map,
}

impl Outlook {
    pub fn new(puzzle: &Puzzle, belief: &Belief) -> Self {
        let hunts = hunts(puzzle, belief);
        let wounded = belief.wounded.0.map(|chance| chance as f32);
        let (mut hidden, mut plan) = (BLANK, BLANK);
        let [mut sink, best_of] = finishing(puzzle, belief, &wounded);
        for hunt in &hunts {
            add_multiple(&mut hidden, &hunt.density, hunt.ships);
            add_multiple(&mut plan, hunt.plan(), hunt.last);
            if hunt.length == 1 {
                add_multiple(&mut sink, &hunt.density, hunt.ships);
            }
        }
        let chance: Map = std::array::from_fn(|at| (wounded[at] + hidden[at]).min(1.0));
        let information = std::array::from_fn(|at| {
            entropy(1.0 - chance[at]) + entropy(sink[at]) + entropy(chance[at] - sink[at])
        });
        let (squared, root) = (wounded.map(|chance| chance * chance), wounded.map(f32::sqrt));
        let shore = shore(puzzle, belief);
        let prospects = [wounded, squared, root, hidden, sink, best_of, information];
        let ships = hunts.iter().map(|hunt| hunt.ships).sum();
        Self { hunts, ships, wounded, chance, sink, information, plan, prospects, shore }
    }

    fn terms(&self) -> impl Iterator<Item = Term<'_>> {
        let per_ship = 1.0 / self.ships.max(1.0);
        let short = self.hunts.iter().filter(|hunt| hunt.length <= 2).map(|hunt| hunt.last).sum();
        let prospects = self.prospects.iter().enumerate().map(move |(row, map)| Term {
            row,
            map,
            factors: [1.0, per_ship, short, 1.0],
            partner: &self.plan,
        });
        let merits = self.hunts.iter().filter(|hunt| hunt.length > 1).flat_map(move |hunt| {
            let first_row = PROSPECTS + (hunt.length - 2).min(LENGTHS - 1) * MERITS;
            let factors = [hunt.last, hunt.last * per_ship, hunt.ships * per_ship, hunt.last];
            let rows = (first_row..).zip(&hunt.merits);
            rows.map(move |(row, map)| Term { row, map, factors, partner: &self.wounded })
        });
        prospects.chain(merits)
    }

    pub fn scores(&self, weights: &Weights) -> Map {
        let mut scores = self.shore.map(|ships| -SHORE * ships);
        for Term { row, map, factors, partner } in self.terms() {
            let [one, two, three, local] = std::array::from_fn(|at| weights[row][at] * factors[at]);
            for at in 0..SquareIndex::LIMIT {
                scores[at] += map[at] * (one + two + three + local * partner[at]);
            }
        }
        scores
    }

    /// How the sum of these multiples of squares' scores grows with each weight.
    pub fn gradient(&self, multiples: &[(SquareIndex, f32)]) -> Weights {
        let mut gradient = [[0.0; FACTORS]; MAPS];
        for Term { row, map, factors, partner } in self.terms() {
            let (mut plain, mut local) = (0.0, 0.0);
            for &(square, multiple) in multiples {
                plain += map[square.index()] * multiple;
                local += map[square.index()] * multiple * partner[square.index()];
            }
            for (at, sum) in [plain, plain, plain, local].into_iter().enumerate() {
                gradient[row][at] += sum * factors[at];
            }
        }
        gradient
    }

    /// The scores, with certain hits first, hopeless squares last, and near ties broken at random.
    pub fn marks(&self, weights: &Weights, rng: &mut Rng) -> Marks {
        const OVERRIDING: f64 = 1e3;
        const JITTER: f64 = 1e-3;
        let scores = self.scores(weights);
        std::array::from_fn(|at| {
            let rank =
                i8::from(f64::from(self.wounded[at]) > CERTAIN) - i8::from(self.chance[at] <= 0.0);
            f64::from(scores[at]) + OVERRIDING * f64::from(rank) + JITTER * rng.unit()
        })
    }
}

fn hunts(puzzle: &Puzzle, belief: &Belief) -> Vec<Hunt> {
    const NEGLIGIBLE: f32 = 0.001;
    let hidden = belief.hidden.iter().filter(|hidden| hidden.ships > NEGLIGIBLE);
    let mut hunts: Vec<_> = hidden.map(|hidden| Hunt::new(puzzle.geometry.grid, hidden)).collect();
    let stubbornness = |hunt: &Hunt| hunt.ships * hunt.need * hunt.need * hunt.need;
    let total: f32 = hunts.iter().map(stubbornness).sum();
    let any_hidden = hunts.iter().map(|hunt| hunt.ships).sum::<f32>().min(1.0);
    hunts.iter_mut().for_each(|hunt| hunt.last = any_hidden * stubbornness(hunt) / total);
    hunts
}

/// For ships that have been hit: the chance that each square sinks one, and how it compares with the
/// best square of the placements that it tries.
fn finishing(puzzle: &Puzzle, belief: &Belief, wounded: &Map) -> [Map; 2] {
    let [mut sink, mut best_of] = [BLANK; 2];
    for (ship, chance) in &belief.wounds {
        let left = ship.squares & puzzle.unfired;
        let best = left.into_iter().map(|at| wounded[at.index()]).fold(0.0, f32::max);
        for at in left {
            sink[at.index()] += if left == at.bit() { *chance } else { 0.0 };
            best_of[at.index()] += chance / (2.0 * best + 0.2);
        }
    }
    [sink, best_of]
}

/// Where ships may not touch: how many lie next to each square. Finding one rules it out for free.
fn shore(puzzle: &Puzzle, belief: &Belief) -> Map {
    let mut shore = BLANK;
    if !puzzle.geometry.touch {
        let hidden = belief.hidden.iter().map(|hidden| (&hidden.berths, hidden.ships));
        for (berths, ships) in hidden.chain([(&belief.wounds, 1.0)]) {
            for (ship, chance) in berths {
                let beside = (puzzle.geometry.halo(ship.squares) - ship.squares) & puzzle.unfired;
                beside.into_iter().for_each(|at| shore[at.index()] += chance * ships);
            }
        }
    }
    shore
}

fn add_multiple(sum: &mut Map, map: &Map, times: f32) {
    sum.iter_mut().zip(map).for_each(|(sum, more)| *sum += more * times);
}

/// `-p log2 p`, to within a hundredth. The system's logarithm may round differently on another
/// machine, and with it a seed would play another game.
pub(super) fn entropy(chance: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let chance = chance.max(1e-9);
    let exponent = (chance.to_bits() >> FRACTION_BITS) as f32 - 127.0;
    let fraction = (chance.to_bits() % (1 << FRACTION_BITS)) as f32 / (1 << FRACTION_BITS) as f32;
    -chance * (exponent + fraction + 0.346 * fraction * (1.0 - fraction))
}
