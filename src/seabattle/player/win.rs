//! The chance of winning: a logistic model of the race between the two seats' hunts.

use crate::game::{Bitboard, Prior, logistic};
use crate::seabattle::budget::Budget;
use crate::seabattle::geometry::Orientation;
use crate::seabattle::rules::{Names, Shots};
use crate::seabattle::solver::{CoverProblem, Evidence, Posterior};
use crate::seabattle::view::View;

const FEATURES: usize = 16;

/// The steps that a posterior may take. Ordinary positions need under a hundredth.
const STEPS: u64 = 20_000_000;

// `fogline bench tune-win` prints these.
#[rustfmt::skip]
const STANDARD: [f64; FEATURES] = [
    -0.058, -0.381, -0.516, -0.252, -0.140, -1.831, 0.005, 0.718,
    0.121, 0.092, 0.124, 1.435, 0.749, -0.305, 1.586, 0.263,
];
#[rustfmt::skip]
const CLASSIC: [f64; FEATURES] = [
    -0.872, -1.009, 0.275, -0.331, -0.096, -0.369, 0.587, 0.729,
    0.832, 0.363, 0.113, 1.223, 0.617, -0.385, 1.020, -0.087,
];
#[rustfmt::skip]
const SALVO: [f64; FEATURES] = [
    -1.840, -0.600, -0.391, 0.828, -0.587, -0.500, 1.699, 0.868,
    -0.834, -1.085, 0.676, 2.309, -0.557, -0.217, 4.108, 0.415,
];
#[rustfmt::skip]
const RUSSIAN: [f64; FEATURES] = [
    5.435, 0.021, 1.850, -1.145, -0.093, -3.281, -5.598, 0.037,
    -1.220, 1.233, 0.093, 2.464, 1.289, 0.341, 0.768, -0.086,
];

/// What one seat has still to do.
struct Task {
    /// The squares of ships that it has yet to hit.
    squares: f64,
    /// The logarithm of the layouts that fit its answers.
    entropy: f64,
    /// For the ships without a hit: how many, and the shots that would be sure to find the hardest
    /// and each of them.
    undetected: f64,
    longest_hunt: f64,
    all_hunts: f64,
    afloat: f64,
}

impl Task {
    /// `ships` has the fleet that is fired at, if it is known.
    fn new(evidence: &Evidence, prior: Prior, ships: Option<&[Bitboard]>) -> Option<Self> {
        let (problem, hits) = (CoverProblem::new(evidence)?, evidence.damage().hits);
        let posterior = Posterior::new(&problem, prior, &mut Budget::new(STEPS)).ok()??;
        let undetected: Vec<(usize, f64)> = match ships {
            Some(ships) => {
                ships.iter().filter(|it| !it.intersects(hits)).map(|it| (it.len(), 1.0)).collect()
            }
            None => posterior.undetected.iter().map(|it| (it.length, it.ships.into())).collect(),
        };
        // One shot tests about as many placements in each direction as the ship has squares.
        let hunt = |length: usize| {
            let starts = |&way| problem.geometry.starts(problem.open, length, way).len() as f64;
            let ways = Orientation::of(length);
            ways.iter().map(starts).sum::<f64>() / (ways.len() * length) as f64
        };
        let hunts = || undetected.iter().map(|&(length, ships)| (hunt(length), ships));
        Some(Self {
            squares: evidence.rules.fleet().area().saturating_sub(hits.len()) as f64,
            entropy: posterior.layouts.max(1.0).ln(),
            undetected: hunts().map(|(_, ships)| ships).sum(),
            longest_hunt: hunts().map(|(shots, ships)| shots * ships.min(1.0)).fold(0.0, f64::max),
            all_hunts: hunts().map(|(shots, ships)| shots * ships).sum(),
            afloat: evidence.afloat().max(1) as f64,
        })
    }

    fn terms(&self) -> [f64; 6] {
        [
            self.squares,
            self.entropy,
            self.undetected,
            self.longest_hunt,
            self.all_hunts,
            self.afloat,
        ]
    }

    /// Roughly the shots left, and their variance.
    fn shots(&self) -> (f64, f64) {
        let hunting = self.longest_hunt * self.longest_hunt / 8.0;
        (1.0 + self.squares + self.entropy / 2.0 + self.longest_hunt / 2.0, self.entropy + hunting)
    }
}

/// The model's inputs, for the seat on turn. A lead counts in standard deviations of the race.
pub(crate) fn features(view: &View, prior: Prior) -> Option<[f64; FEATURES]> {
    let own = Task::new(&view.evidence(), prior, None)?;
    let enemy = Task::new(&view.evidence_of(view.seat().other()), prior, Some(view.ships.ships()))?;
    let [(own_shots, own_variance), (enemy_shots, enemy_variance)] =
        [&own, &enemy].map(Task::shots);
    let deviation = (0.5 + own_variance + enemy_variance).sqrt();
    let lead =
        own.terms().into_iter().chain(enemy.terms()).chain([1.0]).map(|term| term / deviation);
    // A salvo shrinks with the fleet, so there the ratios count.
    let ratios = [(enemy.afloat / own.afloat).ln(), (enemy_shots / own_shots).ln(), 1.0];
    lead.chain(ratios).collect::<Vec<_>>().try_into().ok()
}

/// For the seat on turn, unless no layout fits. House rules take the nearest variant's weights.
pub(super) fn chance(view: &View, prior: Prior) -> Option<f64> {
    let rules = view.rules();
    let weights = match rules.names() {
        _ if rules.solo() => return Some(1.0),
        _ if rules.shots() == Shots::Afloat => &SALVO,
        _ if rules.again() => &RUSSIAN,
        Names::Never => &STANDARD,
        _ => &CLASSIC,
    };
    Some(logistic(weights, &features(view, prior)?))
}
