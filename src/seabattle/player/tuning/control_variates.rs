//! Variance reduction for the tuner: a value baseline for the position, and control variates for
//! luck.
//!
//! Taking both out of the return leaves about a fifth of its standard deviation, so a tuning run
//! needs some twenty-five times fewer games.

use crate::game::SquareIndex;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::player::evaluation::{Features, entropy};
use crate::seabattle::player::hunt::Hunt;
use crate::seabattle::solver::Posterior;

pub(super) const POSITION: usize = 31;
pub(super) const ANSWER: usize = 15;
pub(super) const DETECTION: usize = 8;

/// The features of one position.
pub(super) struct ControlVariates<'a> {
    features: &'a Features,
    posterior: &'a Posterior,
    /// About how many shots finding all undetected ships will take.
    horizon: f32,
    per_ship: f32,
}

/// The ships of one length that a shot should leave undetected, and features for the cost of one
/// more.
pub(super) struct Forecast {
    length: usize,
    ships: f32,
    costs: [f32; DETECTION],
}

impl<'a> ControlVariates<'a> {
    pub fn new(features: &'a Features, posterior: &'a Posterior) -> Self {
        let per_ship = 1.0 / features.ships.max(1.0);
        Self { features, posterior, horizon: horizon(&features.hunts, None), per_ship }
    }

    /// The shots to expect for each ship, in fives.
    fn pace(&self) -> f32 {
        self.horizon * self.per_ship / 5.0
    }

    /// The baseline's features, each of about 1 in size, which predict the misses still to come.
    pub fn position(&self) -> [f32; POSITION] {
        let Features { hunts, ships, damaged, chance, hitting_set, .. } = self.features;
        let (long, each, pace) = (self.horizon / 10.0, self.per_ship, self.pace());
        let log_layouts = self.posterior.layouts.max(1.0).ln() as f32 / 5.0;
        let sum = |term: &dyn Fn(usize) -> f32| (0..SquareIndex::LIMIT).map(term).sum::<f32>();
        let variance = sum(&|at| damaged[at] * (1.0 - damaged[at]));
        let set_size = sum(&|at| hitting_set[at] * (1.0 - chance[at])) / 10.0;
        let spread = sum(&|at| chance[at].sqrt() * (1.0 - chance[at])) / 10.0;
        let bits = sum(&|at| entropy(chance[at]) + entropy(1.0 - chance[at])) / 20.0;
        let by_length = |term: &dyn Fn(&Hunt) -> f32| {
            [1, 2, 3, 4].map(|length| {
                hunts.iter().filter(|hunt| hunt.length.min(4) == length).map(term).sum::<f32>()
            })
        };
        let undetected = by_length(&|hunt| hunt.ships);
        let shots_needed = by_length(&|hunt| hunt.chance_last * hunt.shots_needed / 10.0);
        let area = |hunt: &Hunt| hunt.density.iter().map(|at| at.sqrt()).sum::<f32>().powi(2);
        let area = by_length(&|hunt| hunt.chance_last * area(hunt) / 50.0);
        let peaks = [damaged, chance].map(|map| map.iter().copied().fold(0.0, f32::max));
        let scale = [1.0, long, long * long, ships / 3.0, ships * ships / 20.0, log_layouts * pace];
        let per_ship = [1.0, log_layouts, variance, set_size, spread, bits, shots_needed[1]];
        let plain = [pace, log_layouts, variance, variance * pace, set_size, spread, bits];
        let per_ship = per_ship.map(|feature| feature * each);
        let groups: [&[f32]; 7] =
            [&scale, &per_ship, &plain, &undetected[..3], &shots_needed, &area[1..3], &peaks];
        let mut all = groups.into_iter().flatten().copied();
        std::array::from_fn(|_| all.next().unwrap_or_default())
    }

    /// The luck of an answer, as control variates that each average zero.
    pub fn answer(&self, square: SquareIndex, outcome: Outcome) -> [f32; ANSWER] {
        let (at, each, pace) = (square.index(), self.per_ship, self.pace());
        let (chance, hitting_set) = (self.features.chance[at], self.features.hitting_set[at]);
        let (sink, information) = self.features.sink_and_information(square);
        let (sink, old) = (sink.min(chance), self.features.damaged[at] / chance);
        let (likelihood, hit, sank) = match outcome {
            Outcome::Miss => (1.0 - chance, -chance, 0.0),
            Outcome::Hit(_) => (chance - sink, 1.0 - chance, -sink / chance),
            Outcome::Sunk(_) => (sink, 1.0 - chance, 1.0 - sink / chance),
        };
        let likelihood = likelihood.max(1e-4);
        let surprise = entropy(likelihood) / likelihood - information;
        let of_hit =
            [1.0, chance, old, pace, pace * old, each, old * each, hitting_set].map(|by| hit * by);
        let of_sink = [1.0, pace, each].map(|by| sank * by);
        let mut all = (of_hit.into_iter().chain(of_sink))
            .chain([1.0, pace, each, old].map(|by| surprise * by));
        std::array::from_fn(|_| all.next().unwrap_or_default())
    }

    pub fn forecast(&self, square: SquareIndex) -> Vec<Forecast> {
        let hunts = &self.features.hunts;
        let forecast = |(at, hunt): (usize, &Hunt)| {
            let horizon_drop = (self.horizon - horizon(hunts, Some(at))) / hunt.ships.min(1.0);
            let (length, undetected) = (hunt.length as f32, self.features.ships / 3.0);
            let (late, short) =
                (hunt.chance_last / hunt.ships * self.horizon / 10.0, hunt.length == 2);
            let (pace, each) = (self.pace(), self.per_ship);
            Forecast {
                length: hunt.length,
                ships: hunt.ships * (1.0 - hunt.density[square.index()]),
                costs: [
                    1.0,
                    horizon_drop,
                    length,
                    horizon_drop * undetected,
                    pace,
                    late,
                    short.into(),
                    length * each,
                ],
            }
        };
        hunts.iter().enumerate().map(forecast).collect()
    }
}

/// The luck in which ships were detected: the forecasts against what is `undetected` now.
pub(super) fn detection(forecasts: &[Forecast], undetected: &[Hunt]) -> [f32; DETECTION] {
    let mut luck = [0.0; DETECTION];
    for forecast in forecasts {
        let same = undetected.iter().filter(|hunt| hunt.length == forecast.length);
        let found = forecast.ships - same.map(|hunt| hunt.ships).sum::<f32>();
        luck.iter_mut().zip(forecast.costs).for_each(|(sum, cost)| *sum += found * cost);
    }
    luck
}

/// The expected time of the last find, if each hunt is nearly as likely to end at any of the shots
/// that it needs. `without` leaves out one ship of a hunt.
fn horizon(hunts: &[Hunt], without: Option<usize>) -> f32 {
    const POINTS: usize = 8;
    let step = hunts.iter().map(|hunt| hunt.shots_needed).fold(0.0, f32::max) / POINTS as f32;
    let all_found = |time: f32| -> f32 {
        let found = |(at, hunt): (usize, &Hunt)| {
            let ships = (hunt.ships - f32::from(without == Some(at))).max(0.0);
            let progress = (time / hunt.shots_needed).min(1.0);
            let each = progress * (1.3 - 0.3 * progress);
            each.powi(ships as i32) * (1.0 - ships.fract() * (1.0 - each))
        };
        hunts.iter().enumerate().map(found).product()
    };
    (0..POINTS).map(|point| (1.0 - all_found(step * (point as f32 + 0.5))) * step).sum()
}
