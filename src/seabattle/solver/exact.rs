//! Exact counts and chances.
//!
//! A sweep's nodes multiply with the ships that can stand across its front at one time. But a
//! layout with many upright ships has few level ones. So the layouts with few upright ships are
//! swept by rows and all others by columns, and neither sweep meets a crowded front.

use num_bigint::BigUint;

use super::plan::Plan;
use super::puzzle::{Placement, Puzzle};
use super::sweep::{Sum, Sweep};
use super::{Chances, Evidence};
use crate::game::{Bitboard, Grid, SquareIndex};
use crate::seabattle::budget::{Budget, Unsettled};
use crate::seabattle::geometry::Heading;

/// How many layouts fit the evidence.
pub(in crate::seabattle) fn count(
    evidence: &Evidence,
    budget: &mut Budget,
) -> Result<BigUint, Unsettled> {
    let Some(puzzle) = Puzzle::new(evidence) else { return Ok(BigUint::ZERO) };
    // Sums may wrap on the way, since a total under the bound is still right.
    let solutions = match upper_bound(&puzzle).bits() {
        0..=64 => solutions::<u64>(&puzzle, budget)?.into(),
        65..=128 => solutions::<u128>(&puzzle, budget)?.into(),
        _ => solutions::<BigUint>(&puzzle, budget)?,
    };
    Ok(solutions * labellings(evidence))
}

/// The number of solutions, in a type that holds it.
pub(super) fn solutions<T: Sum>(puzzle: &Puzzle, budget: &mut Budget) -> Result<T, Unsettled> {
    let mut total = T::default();
    for (plan, twinned) in plans(puzzle)? {
        let part = Sweep::run(&plan, false, budget, |sum: &mut T, more, _| sum.add(more))?.total(0);
        total.add(&part);
        if twinned {
            total.add(&part);
        }
    }
    Ok(total)
}

/// The chance of a ship on each square not fired at, or `None` when no layout fits.
pub(in crate::seabattle) fn chances(
    puzzle: &Puzzle,
    budget: &mut Budget,
) -> Result<Option<Chances>, Unsettled> {
    let (mut total, mut weights) = (0.0, [0.0; SquareIndex::LIMIT]);
    for (plan, twinned) in plans(puzzle)? {
        let mut endings = vec![0.0; plan.stocks.len()];
        endings[0] = 1.0;
        let sweep = Sweep::run(&plan, true, budget, |sum: &mut f64, more, _| *sum += more)?;
        let paths = sweep.walk_back(&vec![1.0; plan.ways.len()], &endings, budget)?;
        total += paths.total * if twinned { 2.0 } else { 1.0 };
        for (way, weight) in plan.ways.iter().zip(paths.through) {
            for square in way.ship.run.squares() {
                weights[square.index()] += weight;
                if twinned {
                    weights[transpose(puzzle.geometry.grid, square).index()] += weight;
                }
            }
        }
    }
    Ok((total > 0.0).then(|| Chances::from_weights(puzzle, &weights, total)))
}

/// One or two sweeps that between them meet each solution once. One that is twinned also stands
/// for its image in the diagonal.
fn plans(puzzle: &Puzzle) -> Result<Vec<(Plan, bool)>, Unsettled> {
    let grid = puzzle.geometry.grid;
    let unstruck = (0..puzzle.kinds.len()).flat_map(|kind| puzzle.unstruck(kind));
    let ships: Vec<_> = unstruck.chain(puzzle.struck.iter().copied()).collect();
    let squares = ships.iter().fold(puzzle.hits, |all, ship| all | ship.squares);

    // Every solution must have equally many ships that are counted. Sunk ones barely add to a
    // front and are left out, unless it is unclear how many of them have a heading.
    let has_singles = puzzle.lengths().any(|length| length == 1);
    let left_out = if has_singles { Bitboard::EMPTY } else { puzzle.sinks };
    let counted = puzzle.lengths().filter(|&length| length > 1).count();
    let counted = counted.saturating_sub(left_out.len());
    let is_counted = |ship: &Placement| ship.run.length() > 1 && !ship.squares.intersects(left_out);

    let plan = |crossing: Heading, limit: Option<usize>| {
        let mut order: Vec<_> = squares.into_iter().collect();
        if crossing == Heading::Across {
            order.sort_by_key(|&square| grid.column(square));
        }
        let limited =
            |ship: &Placement| limit.is_some() && ship.run.heading == crossing && is_counted(ship);
        Plan::new(puzzle, order, ships.iter().copied(), (limited, limit.unwrap_or(0) as u8))
    };
    let narrow = if grid.columns() <= grid.rows() { Heading::Down } else { Heading::Across };
    let whole = fronts(grid.columns().min(grid.rows()), counted);
    let split_cost = |upright: usize| -> f64 {
        let by_rows = (0..=upright).map(|used| fronts(grid.columns(), used));
        by_rows.chain((0..counted - upright).map(|used| fronts(grid.rows(), used))).sum()
    };
    let splits = (0..counted).map(|upright| (split_cost(upright), upright));
    match splits.filter(|split| split.0 < whole).min_by(|one, other| one.0.total_cmp(&other.0)) {
        None => Ok(vec![(plan(narrow, None)?, false)]),
        Some((_, upright)) if 2 * upright + 1 == counted && is_symmetric(puzzle) => {
            Ok(vec![(plan(Heading::Down, Some(upright))?, true)])
        }
        Some((_, upright)) => Ok(vec![
            (plan(Heading::Down, Some(upright))?, false),
            (plan(Heading::Across, Some(counted - upright - 1))?, false),
        ]),
    }
}

/// Whether the puzzle has no hits, and is its own image in the diagonal from A1.
fn is_symmetric(puzzle: &Puzzle) -> bool {
    let (grid, open) = (puzzle.geometry.grid, puzzle.open);
    grid.columns() == grid.rows()
        && puzzle.hits.is_empty()
        && open.into_iter().all(|square| open.contains(transpose(grid, square)))
}

fn transpose(grid: Grid, square: SquareIndex) -> SquareIndex {
    grid.square(grid.row(square), grid.column(square))
}

/// Roughly how many fronts of this width there are with up to `ships` standing across them.
fn fronts(width: usize, ships: usize) -> f64 {
    const STERNS: f64 = 2.5;
    let with_exactly = (0..ships.min(width)).scan(1.0, |ways, placed| {
        *ways *= STERNS * (width - placed) as f64 / (placed + 1) as f64;
        Some(*ways)
    });
    1.0 + with_exactly.sum::<f64>()
}

/// The solutions there would be if ships could overlap.
fn upper_bound(puzzle: &Puzzle) -> BigUint {
    let choices = puzzle.kinds.iter().enumerate().map(|(index, kind)| {
        let struck = puzzle.struck.iter().filter(|ship| usize::from(ship.kind) == index);
        binomial(puzzle.unstruck(index).count() + struck.count(), kind.count)
    });
    choices.product()
}

/// The ways to give codes to the ships of a solution, where its kinds have merged several.
fn labellings(evidence: &Evidence) -> BigUint {
    let fleet = evidence.rules.fleet().ships();
    let mut ways = BigUint::from(1u8);
    for (at, ship) in fleet.iter().enumerate() {
        if evidence.naming(ship.code).is_empty() {
            let so_far = fleet[..=at].iter().filter(|other| evidence.naming(other.code).is_empty());
            ways *= so_far.clone().filter(|other| other.length == ship.length).count();
            ways /= so_far.filter(|other| other.code == ship.code).count();
        }
    }
    ways
}

fn binomial(from: usize, chosen: usize) -> BigUint {
    (0..chosen).fold(BigUint::from(1u8), |ways, at| ways * from.saturating_sub(at) / (at + 1))
}

macro_rules! wrapping_sum {
    ($($integer:ty),+) => {$(
        impl Sum for $integer {
            fn add(&mut self, other: &Self) {
                *self = self.wrapping_add(*other);
            }
        }
    )+};
}
wrapping_sum!(u64, u128);

impl Sum for BigUint {
    /// No count on 128 squares needs more than the least block of the heap, and a few digits.
    const BYTES: usize = size_of::<Self>() + 64;

    fn add(&mut self, other: &Self) {
        *self += other;
    }
}
