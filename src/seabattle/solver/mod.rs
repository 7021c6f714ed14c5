//! What follows from the answers to one seat's shots.

mod estimate;
mod evidence;
mod exact;
mod habits;
mod plan;
mod puzzle;
mod sample;
mod stock;
mod sweep;
mod traffic;
mod worlds;

use std::ops::{ControlFlow, Index};

use num_bigint::BigUint;

pub(super) use self::estimate::{Belief, Hidden};
pub(super) use self::evidence::Evidence;
pub(super) use self::puzzle::{Placement, Puzzle};
pub(super) use self::sample::sample;
pub(super) use self::worlds::{MOST_AFLOAT, World, worlds};
use super::budget::{Budget, Unsettled};
use super::pack::pack;
use crate::game::{Code, Error, Prior, Result, Search, SquareIndex};

/// The steps in which exact odds count as affordable.
const EXACT_ODDS: u64 = 20_000_000;
/// The worth of a finished sample, in independent layouts. 0.01 is then 4.5 standard errors or more.
const SAMPLE_SIZE: f64 = 50_000.0;
/// The most layouts drawn to reach it.
const MOST_DRAWS: u64 = 4_000_000;
/// The steps spent on finding a layout that fits an answer, and then on proving that none does.
///
/// What these accept is frozen. An answer that they cannot settle is recorded without `force=yes`,
/// and `load` checks it again: a check that proved more would stop old records from opening.
const CHECK_STEPS: [u64; 2] = [500_000, 10_000_000];

/// A chance for each square. It is 0 where a shot has been fired.
#[derive(Debug, Clone)]
pub(super) struct Chances(pub [f64; SquareIndex::LIMIT]);

impl Chances {
    /// From the weight of the solutions with a ship on each square, and that of all.
    fn from_weights(puzzle: &Puzzle, weights: &[f64; SquareIndex::LIMIT], total: f64) -> Self {
        let mut chances = [0.0; SquareIndex::LIMIT];
        for square in puzzle.unfired {
            chances[square.index()] = (weights[square.index()] / total).min(1.0);
        }
        puzzle.certain().into_iter().for_each(|square| chances[square.index()] = 1.0);
        Self(chances)
    }
}

impl Index<SquareIndex> for Chances {
    type Output = f64;

    fn index(&self, square: SquareIndex) -> &f64 {
        &self.0[square.index()]
    }
}

/// Exactly how many layouts fit.
pub(super) fn count(evidence: &Evidence, search: &Search) -> Result<BigUint> {
    let count = exact::count(evidence, &mut Budget::within(search, u64::MAX));
    count.map_err(|Unsettled| beyond_reach(search))
}

/// The chance of a ship on each square, and whether it is exact.
pub(super) fn odds(evidence: &Evidence, search: &Search) -> Result<(Chances, bool)> {
    let puzzle = &Puzzle::new(evidence).ok_or_else(no_layout)?;
    let exactly = |steps| -> Result<Result<_>, Unsettled> {
        let chances = exact::chances(puzzle, &mut Budget::within(search, steps))?;
        Ok(chances.map(|chances| (chances, true)).ok_or_else(no_layout))
    };
    if search.prior == Prior::Uniform
        && let Ok(odds) = exactly(EXACT_ODDS)
    {
        return odds;
    }
    let sampled = sample(puzzle, search.prior, search, |tally| {
        tally.effective_size() >= SAMPLE_SIZE || tally.drawn >= MOST_DRAWS
    });
    if let Ok(tally) = sampled {
        let tally = tally.ok_or_else(no_layout)?;
        let good_enough = tally.effective_size() >= SAMPLE_SIZE || search.interrupted();
        if let Some(chances) = tally.chances(puzzle).filter(|_| good_enough) {
            return Ok((chances, false));
        }
    }
    // The fleet is too tight to sample, and then leaves its owner little room for habits.
    exactly(u64::MAX).map_err(|Unsettled| beyond_reach(search))?
}

/// Chances that are exact if that takes a few milliseconds, and otherwise estimated.
pub(super) fn quick_chances(evidence: &Evidence, search: &Search) -> Result<Chances> {
    let puzzle = &Puzzle::new(evidence).ok_or_else(no_layout)?;
    if search.prior == Prior::Uniform
        && let Ok(chances) = exact::chances(puzzle, &mut Budget::new(EXACT_ODDS / 20))
    {
        return chances.ok_or_else(no_layout);
    }
    let belief = Belief::new(puzzle, search.prior, &mut Budget::new(EXACT_ODDS));
    Ok(belief.map_err(|Unsettled| beyond_reach(search))?.ok_or_else(no_layout)?.chances())
}

/// Whether it can be proved, within a budget, that no layout fits. It must never come to prove
/// more than it does: see [`CHECK_STEPS`].
pub(super) fn is_impossible(evidence: &Evidence) -> bool {
    let Some(puzzle) = Puzzle::new(evidence) else { return true };
    let [finding, proving] = CHECK_STEPS;
    let found = puzzle.each_cover(&mut Budget::new(finding), &mut |cover, budget| {
        let lengths = cover.lengths().map(|length| length as u8).collect();
        let packed = pack(cover.geometry, cover.open, lengths, budget)?;
        Ok(if packed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    match found {
        Ok(found) => found.is_continue(),
        Err(Unsettled) => exact::solutions::<f64>(&puzzle, &mut Budget::new(proving)) == Ok(0.0),
    }
}

fn no_layout() -> Error {
    Code::Contradiction
        .because("no layout fits the answers, since one was forced: amend or undo it")
}

fn beyond_reach(search: &Search) -> Error {
    search.proceed().err().unwrap_or_else(|| {
        Code::Busy.because(format!(
            "this fleet has too many kinds of ship, or needs over {} MiB: ask after more shots",
            sweep::MEMORY >> 20
        ))
    })
}
