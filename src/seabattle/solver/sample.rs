//! Chances by importance sampling.
//!
//! The estimate proposes the ships on the hits, and the rest are dropped one by one into the room
//! that is left. Each layout is then weighed by how much too rarely it is drawn, so the estimate's
//! errors cost samples but leave no bias.

use super::Chances;
use super::estimate::{Covers, Model, cover_plan};
use super::plan::Plan;
use super::puzzle::{Placement, Puzzle, placements};
use crate::game::{Bitboard, Prior, Rng, Search, SquareIndex};
use crate::seabattle::budget::{Budget, Unsettled};
use crate::seabattle::geometry::Heading;

/// The layouts drawn from one random stream: about a millisecond's worth.
const BATCH: u64 = 1024;

/// Weighed layouts, summed.
pub(in crate::seabattle) struct Tally {
    pub drawn: u64,
    total: f64,
    squared: f64,
    by_square: [f64; SquareIndex::LIMIT],
}

impl Tally {
    const EMPTY: Self =
        Self { drawn: 0, total: 0.0, squared: 0.0, by_square: [0.0; SquareIndex::LIMIT] };

    /// How many independent layouts would be as good.
    pub fn effective_size(&self) -> f64 {
        if self.total > 0.0 { self.total * self.total / self.squared } else { 0.0 }
    }

    /// `None` until a layout has been found.
    pub fn chances(&self, puzzle: &Puzzle) -> Option<Chances> {
        (self.total > 0.0).then(|| Chances::from_weights(puzzle, &self.by_square, self.total))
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
    puzzle: &Puzzle,
    prior: Prior,
    search: &Search,
    mut enough: impl FnMut(&Tally) -> bool,
) -> Result<Option<Tally>, Unsettled> {
    let (plan, mut model) = (cover_plan(puzzle)?, Model::new(puzzle, prior));
    let Some(covers) = model.cover(&plan, &mut Budget::within(search, u64::MAX))? else {
        return Ok(None);
    };
    let sampler = Sampler { puzzle, model, plan: &plan, covers };
    let (mut tally, mut first) = (Tally::EMPTY, 1);
    let round = if search.threads > 1 { 4 * search.threads } else { 1 };
    loop {
        let batches = search.map(0..round, |batch| match batch {
            1.. if search.interrupted() => Tally::EMPTY,
            _ => sampler.batch(&mut search.rng(first + batch as u64)),
        });
        // Batches count in order, so those that more threads drew beyond the last change nothing.
        for batch in &batches {
            tally.merge(batch);
            if enough(&tally) || search.interrupted() {
                return Ok(Some(tally));
            }
        }
        first += round as u64;
    }
}

struct Sampler<'a> {
    puzzle: &'a Puzzle<'a>,
    model: Model<'a>,
    plan: &'a Plan,
    covers: Covers<'a>,
}

impl Sampler<'_> {
    fn batch(&self, rng: &mut Rng) -> Tally {
        let (mut tally, mut ships) = (Tally { drawn: BATCH, ..Tally::EMPTY }, Vec::new());
        for _ in 0..BATCH {
            ships.clear();
            let Some(weight) = self.draw(&mut ships, rng) else { continue };
            tally.total += weight;
            tally.squared += weight * weight;
            for ship in &ships {
                ship.run.squares().for_each(|square| tally.by_square[square.index()] += weight);
            }
        }
        tally
    }

    /// Fills `ships` with a layout and gives its weight, unless the draw runs out of room.
    fn draw(&self, ships: &mut Vec<Placement>, rng: &mut Rng) -> Option<f64> {
        let (geometry, Covers { paths, weights, endings }) = (self.puzzle.geometry, &self.covers);
        let (mut weight, mut open) = (1.0, self.puzzle.open);
        let stock = paths.draw(
            weights,
            || rng.unit(),
            |way| {
                let ship = self.plan.ways[way].ship;
                weight *= f64::from(self.model.habit(&ship)) / weights[way];
                open = open - geometry.blocked_by(ship.squares);
                ships.push(ship);
            },
        )?;
        weight /= endings[stock];
        for (kind, count) in self.plan.stocks.counts(stock).enumerate() {
            for nth in 1..=count {
                let (ship, choices) = self.drop_into(open, kind, rng)?;
                weight *= f64::from(self.model.habit(&ship)) * choices as f64 / nth as f64;
                open = open - geometry.blocked_by(ship.squares);
                ships.push(ship);
            }
        }
        Some(weight)
    }

    /// A random placement in `open`, and how many there were.
    fn drop_into(&self, open: Bitboard, kind: usize, rng: &mut Rng) -> Option<(Placement, usize)> {
        let (geometry, length) = (self.puzzle.geometry, self.puzzle.kinds[kind].length);
        let across = geometry.starts(open, length, Heading::Across);
        let down =
            if length > 1 { geometry.starts(open, length, Heading::Down) } else { Bitboard::EMPTY };
        let (level, choices) = (across.len(), across.len() + down.len());
        let nth = rng.below(choices);
        let (heading, first) = match nth.checked_sub(level) {
            None => (Heading::Across, across.nth(nth)?),
            Some(nth) => (Heading::Down, down.nth(nth)?),
        };
        Some((placements(geometry, kind, length, heading, first.bit()).next()?, choices))
    }
}
