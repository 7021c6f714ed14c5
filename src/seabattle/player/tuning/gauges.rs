//! What explains a game's misses, other than the choice of shots: the position, and luck.
//!
//! Taking both out of the result leaves about a fifth of its spread, so a tuning run needs some
//! twenty-five times fewer games.

use crate::game::SquareIndex;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::player::hunt::Hunt;
use crate::seabattle::player::score::{Outlook, entropy};
use crate::seabattle::solver::Belief;

pub(super) const POSITION: usize = 31;
pub(super) const ANSWER: usize = 15;
pub(super) const FINDS: usize = 8;

/// The measures of one position.
pub(super) struct Gauges<'a> {
    outlook: &'a Outlook,
    belief: &'a Belief,
    /// About how many shots finding all hidden ships will take.
    horizon: f32,
    per_ship: f32,
}

/// What a shot should leave hidden of one length, and the measures of what one ship more would cost.
pub(super) struct Forecast {
    length: usize,
    ships: f32,
    stakes: [f32; FINDS],
}

impl<'a> Gauges<'a> {
    pub fn new(outlook: &'a Outlook, belief: &'a Belief) -> Self {
        let per_ship = 1.0 / outlook.ships.max(1.0);
        Self { outlook, belief, horizon: horizon(&outlook.hunts, None), per_ship }
    }

    fn pace(&self) -> f32 {
        self.horizon * self.per_ship / 5.0
    }

    /// Numbers of about 1 in size, from which the misses still to come can be predicted.
    pub fn position(&self) -> [f32; POSITION] {
        let Outlook { hunts, ships, wounded, chance, plan, .. } = self.outlook;
        let (long, each, pace) = (self.horizon / 10.0, self.per_ship, self.pace());
        let doubt = self.belief.layouts.max(1.0).ln() as f32 / 5.0;
        let sum = |term: &dyn Fn(usize) -> f32| (0..SquareIndex::LIMIT).map(term).sum::<f32>();
        let unclear = sum(&|at| wounded[at] * (1.0 - wounded[at]));
        let planned = sum(&|at| plan[at] * (1.0 - chance[at])) / 10.0;
        let spread = sum(&|at| chance[at].sqrt() * (1.0 - chance[at])) / 10.0;
        let bits = sum(&|at| entropy(chance[at]) + entropy(1.0 - chance[at])) / 20.0;
        let by_length = |term: &dyn Fn(&Hunt) -> f32| {
            [1, 2, 3, 4].map(|length| {
                hunts.iter().filter(|hunt| hunt.length.min(4) == length).map(term).sum::<f32>()
            })
        };
        let hidden = by_length(&|hunt| hunt.ships);
        let need = by_length(&|hunt| hunt.last * hunt.need / 10.0);
        let area = |hunt: &Hunt| hunt.density.iter().map(|at| at.sqrt()).sum::<f32>().powi(2);
        let area = by_length(&|hunt| hunt.last * area(hunt) / 50.0);
        let peaks = [wounded, chance].map(|map| map.iter().copied().fold(0.0, f32::max));
        let mut all = [1.0, long, long * long, ships / 3.0, ships * ships / 20.0, doubt * pace]
            .into_iter()
            .chain([1.0, doubt, unclear, planned, spread, bits, need[1]].map(|gauge| gauge * each))
            .chain([pace, doubt, unclear, unclear * pace, planned, spread, bits])
            .chain([&hidden[..3], &need, &area[1..3], &peaks].into_iter().flatten().copied());
        std::array::from_fn(|_| all.next().unwrap_or_default())
    }

    /// The luck of an answer, in several measures that each average zero.
    pub fn answer(&self, square: SquareIndex, outcome: Outcome) -> [f32; ANSWER] {
        let (at, each, pace) = (square.index(), self.per_ship, self.pace());
        let (chance, plan) = (self.outlook.chance[at], self.outlook.plan[at]);
        let (sink, old) = (self.outlook.sink[at].min(chance), self.outlook.wounded[at] / chance);
        let (likelihood, hit, sank) = match outcome {
            Outcome::Miss => (1.0 - chance, -chance, 0.0),
            Outcome::Hit(_) => (chance - sink, 1.0 - chance, -sink / chance),
            Outcome::Sunk(_) => (sink, 1.0 - chance, 1.0 - sink / chance),
        };
        let likelihood = likelihood.max(1e-4);
        let surprise = entropy(likelihood) / likelihood - self.outlook.information[at];
        let of_hit =
            [1.0, chance, old, pace, pace * old, each, old * each, plan].map(|by| hit * by);
        let of_sink = [1.0, pace, each].map(|by| sank * by);
        let mut all = (of_hit.into_iter().chain(of_sink))
            .chain([1.0, pace, each, old].map(|by| surprise * by));
        std::array::from_fn(|_| all.next().unwrap_or_default())
    }

    pub fn forecast(&self, square: SquareIndex) -> Vec<Forecast> {
        let hunts = &self.outlook.hunts;
        let forecast = |(at, hunt): (usize, &Hunt)| {
            let swing = (self.horizon - horizon(hunts, Some(at))) / hunt.ships.min(1.0);
            let (length, crowd) = (hunt.length as f32, self.outlook.ships / 3.0);
            let (late, short) = (hunt.last / hunt.ships * self.horizon / 10.0, hunt.length == 2);
            let (pace, each) = (self.pace(), self.per_ship);
            Forecast {
                length: hunt.length,
                ships: hunt.ships * (1.0 - hunt.density[square.index()]),
                stakes: [
                    1.0,
                    swing,
                    length,
                    swing * crowd,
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

/// The luck in which ships turned out to be found: the forecasts against what is `hidden` now.
pub(super) fn finds(forecasts: &[Forecast], hidden: &[Hunt]) -> [f32; FINDS] {
    let mut luck = [0.0; FINDS];
    for forecast in forecasts {
        let same = hidden.iter().filter(|hunt| hunt.length == forecast.length);
        let found = forecast.ships - same.map(|hunt| hunt.ships).sum::<f32>();
        luck.iter_mut().zip(forecast.stakes).for_each(|(sum, stake)| *sum += found * stake);
    }
    luck
}

/// The expected time of the last find, if each hunt is nearly as likely to end at any of the shots
/// that it needs. `without` leaves out one ship of a hunt.
fn horizon(hunts: &[Hunt], without: Option<usize>) -> f32 {
    const POINTS: usize = 8;
    let step = hunts.iter().map(|hunt| hunt.need).fold(0.0, f32::max) / POINTS as f32;
    let all_found = |time: f32| -> f32 {
        let found = |(at, hunt): (usize, &Hunt)| {
            let ships = (hunt.ships - f32::from(without == Some(at))).max(0.0);
            let progress = (time / hunt.need).min(1.0);
            let each = progress * (1.3 - 0.3 * progress);
            each.powi(ships as i32) * (1.0 - ships.fract() * (1.0 - each))
        };
        hunts.iter().enumerate().map(found).product()
    };
    (0..POINTS).map(|point| (1.0 - all_found(step * (point as f32 + 0.5))) * step).sum()
}
