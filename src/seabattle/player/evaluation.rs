//! The linear evaluation of a shot, in shots saved over the rest of the game.
//!
//! The likeliest square is often not the best. The game lasts until the last ship is found, mostly
//! a short one, and a miss is cheap if that hunt would have needed the square anyway. So a square's
//! score is a weighted sum of features: its chance, its information gain, and its use in each hunt.

use super::hunt::{HUNT_FEATURES, Hunt, SquareMap, ZEROS};
use super::priorities::Priorities;
use crate::game::{Bitboard, Rng, SquareIndex};
use crate::seabattle::solver::{CoverProblem, Posterior};

/// A chance that counts as certain. Such a square must be fired at some time, and its answer is free.
pub(super) const CERTAIN: f64 = 0.9999;

/// What a certain hit adds to a priority, and a certain miss takes off: more than any score.
const RANK_WEIGHT: f64 = 1e3;

/// How many feature maps say what a shot would find.
const SHOT_FEATURES: usize = 7;
/// Ships of two and of three squares have weights of their own, and longer ones share theirs. For a
/// ship of one square no pattern is better than another.
const LENGTHS: usize = 3;
/// What a ship next to a square takes off its score. Set by trials of `russian`.
const ADJACENCY_PENALTY: f32 = 0.45;
/// Each map has a weight for each of three measures of the position, and one of the square.
pub(super) const FACTORS: usize = 4;
pub(super) const MAPS: usize = SHOT_FEATURES + LENGTHS * HUNT_FEATURES;

/// A row for each shot feature, and then for each length's hunt features.
pub(super) type Weights = [[f32; FACTORS]; MAPS];

/// The features of every square.
pub(super) struct Features {
    pub hunts: Vec<Hunt>,
    /// How many ships are undetected, on average.
    pub ships: f32,
    /// The chance of a ship that has been hit elsewhere.
    pub damaged: SquareMap,
    /// The chance of any ship.
    pub chance: SquareMap,
    /// How surely the search for the last ship will need each square.
    pub hitting_set: SquareMap,
    shot_maps: [SquareMap; SHOT_FEATURES],
    adjacency: SquareMap,
}

/// One map, and what its weights are multiplied by.
struct Term<'a> {
    row: usize,
    map: &'a SquareMap,
    /// The last factor is also multiplied by `local_factor`, square by square.
    factors: [f32; FACTORS],
    local_factor: &'a SquareMap,
}

impl Features {
    pub fn new(problem: &CoverProblem, posterior: &Posterior) -> Self {
        let hunts = hunts(problem, posterior);
        let damaged = posterior.damaged.0.map(|chance| chance as f32);
        let (mut undetected, mut hitting_set) = (ZEROS, ZEROS);
        let [mut sink, best_of] = target_maps(problem, posterior, &damaged);
        for hunt in &hunts {
            add_multiple(&mut undetected, &hunt.density, hunt.ships);
            add_multiple(&mut hitting_set, hunt.hitting_set(), hunt.chance_last);
            if hunt.length == 1 {
                add_multiple(&mut sink, &hunt.density, hunt.ships);
            }
        }
        let chance: SquareMap = std::array::from_fn(|at| (damaged[at] + undetected[at]).min(1.0));
        let information = std::array::from_fn(|at| {
            entropy(1.0 - chance[at]) + entropy(sink[at]) + entropy(chance[at] - sink[at])
        });
        let (squared, root) = (damaged.map(|chance| chance * chance), damaged.map(f32::sqrt));
        let adjacency = adjacency(problem, posterior);
        let shot_maps = [damaged, squared, root, undetected, sink, best_of, information];
        let ships = hunts.iter().map(|hunt| hunt.ships).sum();
        Self { hunts, ships, damaged, chance, hitting_set, shot_maps, adjacency }
    }

    fn terms(&self) -> impl Iterator<Item = Term<'_>> {
        let per_ship = 1.0 / self.ships.max(1.0);
        let short =
            self.hunts.iter().filter(|hunt| hunt.length <= 2).map(|hunt| hunt.chance_last).sum();
        let shot_maps = self.shot_maps.iter().enumerate().map(move |(row, map)| Term {
            row,
            map,
            factors: [1.0, per_ship, short, 1.0],
            local_factor: &self.hitting_set,
        });
        let hunt_maps = self.hunts.iter().filter(|hunt| hunt.length > 1).flat_map(move |hunt| {
            let first_row = SHOT_FEATURES + (hunt.length - 2).min(LENGTHS - 1) * HUNT_FEATURES;
            let last = hunt.chance_last;
            let factors = [last, last * per_ship, hunt.ships * per_ship, last];
            let rows = (first_row..).zip(&hunt.features);
            rows.map(move |(row, map)| Term { row, map, factors, local_factor: &self.damaged })
        });
        shot_maps.chain(hunt_maps)
    }

    pub fn scores(&self, weights: &Weights) -> SquareMap {
        let mut scores = self.adjacency.map(|ships| -ADJACENCY_PENALTY * ships);
        for Term { row, map, factors, local_factor } in self.terms() {
            let [one, two, three, local] = std::array::from_fn(|at| weights[row][at] * factors[at]);
            for at in 0..SquareIndex::LIMIT {
                scores[at] += map[at] * (one + two + three + local * local_factor[at]);
            }
        }
        scores
    }

    /// The scores, with certain hits first, hopeless squares last, and near ties broken at random.
    pub fn priorities(&self, weights: &Weights, rng: &mut Rng) -> Priorities {
        const JITTER: f64 = 1e-3;
        let scores = self.scores(weights);
        std::array::from_fn(|at| {
            let rank =
                i8::from(f64::from(self.damaged[at]) > CERTAIN) - i8::from(self.chance[at] <= 0.0);
            f64::from(scores[at]) + RANK_WEIGHT * f64::from(rank) + JITTER * rng.unit()
        })
    }
}

/// The scores behind [`Features::priorities`], in the same order: a certain hit is worth as much as
/// the best square, and a certain miss a shot less than the worst.
pub(super) fn scores_of(priorities: &Priorities, unfired: Bitboard) -> Priorities {
    let is_plain = |priority: &f64| priority.abs() < RANK_WEIGHT / 2.0;
    let plain = || unfired.into_iter().map(|square| priorities[square.index()]).filter(is_plain);
    let (least, most) = plain().reduce(f64::min).zip(plain().reduce(f64::max)).unwrap_or_default();
    priorities.map(|priority| priority.clamp(least - 1.0, most))
}

/// What only the tuner needs.
#[cfg(feature = "cli")]
impl Features {
    /// The chance of the answer `sink`, and the information gain: the answer's entropy in bits.
    pub fn sink_and_information(&self, square: SquareIndex) -> (f32, f32) {
        let [.., sink, _, information] = &self.shot_maps;
        (sink[square.index()], information[square.index()])
    }

    /// The gradient, by the weights, of a linear combination of squares' scores.
    pub fn gradient(&self, multiples: &[(SquareIndex, f32)]) -> Weights {
        let mut gradient = [[0.0; FACTORS]; MAPS];
        for Term { row, map, factors, local_factor } in self.terms() {
            let (mut plain, mut local) = (0.0, 0.0);
            for &(square, multiple) in multiples {
                plain += map[square.index()] * multiple;
                local += map[square.index()] * multiple * local_factor[square.index()];
            }
            for (at, sum) in [plain, plain, plain, local].into_iter().enumerate() {
                gradient[row][at] += sum * factors[at];
            }
        }
        gradient
    }
}

fn hunts(problem: &CoverProblem, posterior: &Posterior) -> Vec<Hunt> {
    const NEGLIGIBLE: f32 = 0.001;
    let undetected = posterior.undetected.iter().filter(|undetected| undetected.ships > NEGLIGIBLE);
    let mut hunts: Vec<_> =
        undetected.map(|undetected| Hunt::new(problem.geometry.grid, undetected)).collect();
    let difficulty =
        |hunt: &Hunt| hunt.ships * hunt.shots_needed * hunt.shots_needed * hunt.shots_needed;
    let total: f32 = hunts.iter().map(difficulty).sum();
    let any_undetected = hunts.iter().map(|hunt| hunt.ships).sum::<f32>().min(1.0);
    hunts.iter_mut().for_each(|hunt| hunt.chance_last = any_undetected * difficulty(hunt) / total);
    hunts
}

/// The features of target mode: the chance that each square sinks a damaged ship, and how it
/// compares with the best square of the placements that it tests.
fn target_maps(
    problem: &CoverProblem,
    posterior: &Posterior,
    damaged: &SquareMap,
) -> [SquareMap; 2] {
    let [mut sink, mut best_of] = [ZEROS; 2];
    for (ship, chance) in &posterior.damaged_placements {
        let left = ship.squares & problem.unfired;
        let best = left.into_iter().map(|at| damaged[at.index()]).fold(0.0, f32::max);
        for at in left {
            sink[at.index()] += if left == at.bit() { *chance } else { 0.0 };
            best_of[at.index()] += chance / (2.0 * best + 0.2);
        }
    }
    [sink, best_of]
}

/// Where ships may not touch: how many lie next to each square. Finding one rules it out for free.
fn adjacency(problem: &CoverProblem, posterior: &Posterior) -> SquareMap {
    let mut adjacency = ZEROS;
    if !problem.geometry.touch {
        let undetected = posterior.undetected.iter().map(|kind| (&kind.placements, kind.ships));
        for (placements, ships) in undetected.chain([(&posterior.damaged_placements, 1.0)]) {
            for (ship, chance) in placements {
                let beside =
                    (problem.geometry.dilate(ship.squares) - ship.squares) & problem.unfired;
                beside.into_iter().for_each(|at| adjacency[at.index()] += chance * ships);
            }
        }
    }
    adjacency
}

fn add_multiple(sum: &mut SquareMap, map: &SquareMap, times: f32) {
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
