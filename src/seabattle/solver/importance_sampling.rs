//! Marginals and draws by sequential importance sampling.
//!
//! The mean-field model proposes the ships on the hits, and the rest are placed one by one in the
//! squares that are left. Each layout is weighted by its prior over its proposal probability, so
//! the model's errors cost samples but leave no bias.

use super::Marginals;
use super::cover::{CoverProblem, Placement, placements};
use super::mean_field::{Covers, Model, cover_scan};
use super::scan::Scan;
use crate::game::{Bitboard, Prior, Rng, Search, SquareIndex};
use crate::seabattle::budget::{Budget, Exhausted};
use crate::seabattle::geometry::Orientation;

/// The layouts drawn from one random stream: about a millisecond's worth.
const BATCH: u64 = 1024;

/// What drawing one layout costs, in the steps of a [`Budget`].
pub(in crate::seabattle) const DRAW_COST: u64 = 200;

/// Sums over the weighted samples.
pub(in crate::seabattle) struct WeightedSums {
    pub drawn: u64,
    total: f64,
    squared: f64,
    by_square: [f64; SquareIndex::LIMIT],
}

impl WeightedSums {
    const EMPTY: Self =
        Self { drawn: 0, total: 0.0, squared: 0.0, by_square: [0.0; SquareIndex::LIMIT] };

    /// Kish's effective sample size: how many independent layouts would be as good.
    pub fn effective_size(&self) -> f64 {
        if self.total > 0.0 { self.total * self.total / self.squared } else { 0.0 }
    }

    /// `None` until a layout has been found.
    pub fn marginals(&self, problem: &CoverProblem) -> Option<Marginals> {
        (self.total > 0.0).then(|| Marginals::from_weights(problem, &self.by_square, self.total))
    }

    fn merge(&mut self, other: &Self) {
        self.drawn += other.drawn;
        self.total += other.total;
        self.squared += other.squared;
        self.by_square.iter_mut().zip(&other.by_square).for_each(|(sum, more)| *sum += more);
    }
}

/// Draws layouts until `enough` says so or the search is interrupted. `None` when no layout fits.
pub(in crate::seabattle) fn sample(
    problem: &CoverProblem,
    prior: Prior,
    search: &Search,
    mut enough: impl FnMut(&WeightedSums) -> bool,
) -> Result<Option<WeightedSums>, Exhausted> {
    let (scan, mut model) = (cover_scan(problem)?, Model::new(problem, prior));
    let Some(covers) = model.cover(&scan, &mut Budget::within(search, u64::MAX))? else {
        return Ok(None);
    };
    let sampler = Sampler { problem, model, scan: &scan, covers };
    let (mut sums, mut first) = (WeightedSums::EMPTY, 1);
    let round = if search.threads > 1 { 4 * search.threads } else { 1 };
    loop {
        let batches = search.map(0..round, |batch| match batch {
            1.. if search.interrupted() => WeightedSums::EMPTY,
            _ => sampler.batch(&mut search.rng(first + batch as u64)),
        });
        // Batches count in order, so those that more threads drew beyond the last change nothing.
        for batch in &batches {
            sums.merge(batch);
            if enough(&sums) || search.interrupted() {
                return Ok(Some(sums));
            }
        }
        first += round as u64;
    }
}

/// Solutions without their fixed ships, from an independence Metropolis-Hastings chain over the same
/// proposals. None when no layout fits. It fails when the fleet is too tight for the chain to mix.
pub(super) fn chain(
    problem: &CoverProblem,
    count: usize,
    search: &Search,
    steps: u64,
) -> Result<Vec<Vec<Placement>>, Exhausted> {
    /// The proposals that find a place for every ship, before the first draw and between two.
    const BURN_IN: usize = 256;
    const THINNING: usize = 12;
    /// The most proposals in a row that may fail.
    const PATIENCE: usize = 20_000;
    let (budget, rng) = (&mut Budget::within(search, steps), &mut search.rng(0));
    let (scan, mut model) = (cover_scan(problem)?, Model::new(problem, search.prior));
    let Some(covers) = model.cover(&scan, budget)? else { return Ok(Vec::new()) };
    let sampler = Sampler { problem, model, scan: &scan, covers };
    let (mut weight, mut state, mut proposal, mut drawn) =
        (0.0, Vec::new(), Vec::new(), Vec::new());
    for step in 1..=BURN_IN + THINNING * count {
        let attempt = |_| {
            proposal.clear();
            budget.spend(DRAW_COST).map(|()| sampler.draw(&mut proposal, rng)).transpose()
        };
        let proposed = (0..PATIENCE).find_map(attempt).unwrap_or(Err(Exhausted))?;
        if rng.unit() * weight <= proposed {
            weight = proposed;
            std::mem::swap(&mut state, &mut proposal);
        }
        if step > BURN_IN && (step - BURN_IN).is_multiple_of(THINNING) {
            drawn.push(state.clone());
        }
    }
    Ok(drawn)
}

struct Sampler<'a> {
    problem: &'a CoverProblem<'a>,
    model: Model<'a>,
    scan: &'a Scan,
    covers: Covers<'a>,
}

impl Sampler<'_> {
    fn batch(&self, rng: &mut Rng) -> WeightedSums {
        let (mut sums, mut ships) =
            (WeightedSums { drawn: BATCH, ..WeightedSums::EMPTY }, Vec::new());
        for _ in 0..BATCH {
            ships.clear();
            let Some(weight) = self.draw(&mut ships, rng) else { continue };
            sums.total += weight;
            sums.squared += weight * weight;
            for ship in &ships {
                ship.segment.squares().for_each(|square| sums.by_square[square.index()] += weight);
            }
        }
        sums
    }

    /// Fills `ships` with a layout and gives its weight, unless a ship finds no place.
    fn draw(&self, ships: &mut Vec<Placement>, rng: &mut Rng) -> Option<f64> {
        let (geometry, Covers { backward, weights, terminal_weights }) =
            (self.problem.geometry, &self.covers);
        let (mut weight, mut open) = (1.0, self.problem.open);
        let multiset = backward.draw(
            weights,
            || rng.unit(),
            |transition| {
                let ship = self.scan.transitions[transition].ship;
                weight *= f64::from(self.model.prior_weight(&ship)) / weights[transition];
                open = open - geometry.blocked_by(ship.squares);
                ships.push(ship);
            },
        )?;
        weight /= terminal_weights[multiset];
        for (kind, count) in self.scan.multisets.counts(multiset).enumerate() {
            for nth in 1..=count {
                let (ship, choices) = self.sample_placement(open, kind, rng)?;
                weight *= f64::from(self.model.prior_weight(&ship)) * choices as f64 / nth as f64;
                open = open - geometry.blocked_by(ship.squares);
                ships.push(ship);
            }
        }
        Some(weight)
    }

    /// A random placement in `open`, and how many there were.
    fn sample_placement(
        &self,
        open: Bitboard,
        kind: usize,
        rng: &mut Rng,
    ) -> Option<(Placement, usize)> {
        let (geometry, length) = (self.problem.geometry, self.problem.kinds[kind].length);
        let across = geometry.starts(open, length, Orientation::Horizontal);
        let down = if length > 1 {
            geometry.starts(open, length, Orientation::Vertical)
        } else {
            Bitboard::EMPTY
        };
        let (horizontal, choices) = (across.len(), across.len() + down.len());
        let nth = rng.below(choices);
        let (orientation, first) = match nth.checked_sub(horizontal) {
            None => (Orientation::Horizontal, across.nth(nth)?),
            Some(nth) => (Orientation::Vertical, down.nth(nth)?),
        };
        Some((placements(geometry, kind, length, orientation, first.bit()).next()?, choices))
    }
}
