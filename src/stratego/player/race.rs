//! The strategic search: the likeliest moves race each other through rollouts, world after world.

use super::rollout::Worlds;
use super::weights::Weights;
use crate::game::{Rng, Search};
use crate::stratego::moves::RawMove;

/// The standard errors behind the leader at which an entrant drops out, and at which the last does.
const REACH: f64 = 2.0;
const HOPELESS: f64 = 4.0;

/// With fewer, a mean says little.
pub(super) const FEWEST_WORLDS: u64 = 16;

/// About what the usual limit allows.
const USUAL_WORLDS: u64 = 48;

/// A legal move in the race.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entrant {
    pub played: RawMove,
    /// How likely it seems to be the best before any rollout, as a logarithm.
    pub preference: f32,
    /// The sum of its rollouts' values.
    total: f64,
}

impl Entrant {
    pub fn new(played: RawMove, preference: f32) -> Self {
        Self { played, preference, total: 0.0 }
    }
}

/// The rollouts of every entrant in one world.
struct Heat {
    values: Vec<f32>,
    nodes: u64,
}

pub(super) struct Race<'a> {
    search: &'a Search<'a>,
    weights: &'a Weights,
    /// Best first, and never empty.
    pub entrants: Vec<Entrant>,
    pub worlds: u64,
    /// The sum of squares of the entrants about their world's mean, and its degrees of freedom.
    scatter: (f64, f64),
    pub nodes: u64,
}

impl<'a> Race<'a> {
    pub fn new(mut entrants: Vec<Entrant>, search: &'a Search, weights: &'a Weights) -> Self {
        entrants.sort_by(|one, other| other.preference.total_cmp(&one.preference));
        Self { search, weights, entrants, worlds: 0, scatter: (0.0, 0.0), nodes: 0 }
    }

    /// The random numbers of a world. The first two streams are the shortlist's.
    pub fn stream(search: &Search, world: u64) -> Rng {
        search.rng(2 + world)
    }

    /// The variance of a rollout's value, beside the others of its world.
    fn variance(&self) -> f64 {
        (self.scatter.0 + f64::from(self.weights.doubt)) / (self.scatter.1 + 2.0)
    }

    /// An entrant's mean value, shrunk toward its preference as a mean of so many `worlds` should
    /// be: the more, the noisier it is.
    fn merit(&self, entrant: &Entrant, worlds: u64) -> f64 {
        let Weights { trust, shrinkage, .. } = *self.weights;
        let trust =
            f64::from(trust) + f64::from(shrinkage) * self.variance() / worlds.max(1) as f64;
        entrant.total / self.worlds.max(1) as f64 + trust * f64::from(entrant.preference)
    }

    /// The leader's mean value, if there have been enough worlds to tell.
    pub fn value(&self) -> Option<f64> {
        (self.worlds >= FEWEST_WORLDS).then(|| self.entrants[0].total / self.worlds as f64)
    }

    /// How much less an entrant promises than the leader, in chance of winning.
    pub fn deficit(&self, entrant: &Entrant) -> f64 {
        self.merit(&self.entrants[0], self.worlds) - self.merit(entrant, self.worlds)
    }

    /// Whether an entrant would still be so many standard errors behind after the usual worlds,
    /// when a low preference counts for less.
    fn trails(&self, entrant: &Entrant, errors: f64) -> bool {
        let merit = |entrant| self.merit(entrant, self.worlds.max(USUAL_WORLDS));
        merit(&self.entrants[0]) - merit(entrant) > errors * self.error()
    }

    /// The standard error of a deficit.
    pub fn error(&self) -> f64 {
        (2.0 * self.variance() / self.worlds as f64).sqrt()
    }

    /// Whether more worlds could hardly change the leader.
    pub fn is_decided(&self) -> bool {
        let is_hopeless = |it| self.worlds >= 2 * FEWEST_WORLDS && self.trails(it, HOPELESS);
        self.entrants[1..].iter().all(is_hopeless)
    }

    /// Runs a round of worlds, and drops the entrants that are out of reach. It says whether the
    /// round was complete. Worlds are counted in order, so threads change nothing.
    pub fn advance(&mut self, worlds: &Worlds, limit: u64) -> bool {
        let usual = self.nodes.checked_div(self.worlds).unwrap_or(u64::MAX).max(1);
        let round = (self.worlds / 2).clamp(4, 256).min((limit - self.nodes) / usual).max(1);
        let end = self.worlds + round;
        for heat in self.search.map((self.worlds..end).filter(|_| self.nodes < limit), |number| {
            self.heat(worlds, number)
        }) {
            let Some(heat) = heat else { break };
            if heat.nodes > limit - self.nodes {
                self.nodes = limit;
                break;
            }
            self.record(&heat);
        }
        self.rank();
        self.worlds == end && self.nodes < limit
    }

    fn rank(&mut self) {
        let (mut entrants, merit) = (self.entrants.clone(), |it: &_| self.merit(it, self.worlds));
        entrants.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        self.entrants = entrants;
        let (safe, others) =
            self.entrants.split_at(self.search.multipv().max(2).min(self.entrants.len()));
        let within_reach = others.iter().filter(|it| !self.trails(it, REACH));
        self.entrants = safe.iter().chain(within_reach).copied().collect();
    }

    fn record(&mut self, Heat { values, nodes }: &Heat) {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        for (entrant, &value) in self.entrants.iter_mut().zip(values) {
            entrant.total += f64::from(value);
            self.scatter.0 += f64::from(value - mean).powi(2);
        }
        self.scatter.1 += (values.len() - 1) as f64;
        (self.worlds, self.nodes) = (self.worlds + 1, self.nodes + nodes);
    }

    /// Every entrant meets the same random numbers, so that luck cancels in their differences.
    fn heat(&self, worlds: &Worlds, number: u64) -> Option<Heat> {
        let mut rng = self.search.proceed().ok().map(|()| Self::stream(self.search, number))?;
        let mut world = worlds.draw(&mut rng)?;
        let values =
            self.entrants.iter().map(|it| world.roll_out(it.played, &mut rng.clone())).collect();
        Some(Heat { values, nodes: world.nodes })
    }
}
