//! Exact counts, marginals and draws, by the transfer-matrix method.
//!
//! The number of profiles is exponential in the ships that can cross the scan line at one time. But
//! a layout with many vertical ships has few horizontal ones. So the layouts with few vertical
//! ships are scanned by rows and all others by columns, and few ships cross either line.

use num_bigint::BigUint;

use super::cover::{CoverProblem, Placement, kinds};
use super::scan::Scan;
use super::transfer_matrix::{BackwardPass, ForwardPass, Sum};
use super::{Evidence, Marginals};
use crate::game::{Bitboard, Grid, Rng, SquareIndex};
use crate::seabattle::budget::{Budget, Exhausted};
use crate::seabattle::geometry::Orientation;

/// How many layouts fit the evidence.
pub(in crate::seabattle) fn count(
    evidence: &Evidence,
    budget: &mut Budget,
) -> Result<BigUint, Exhausted> {
    let Some(problem) = CoverProblem::new(evidence) else { return Ok(BigUint::ZERO) };
    // Sums may wrap on the way, since a total under the bound is still right.
    let solutions = match upper_bound(&problem).bits() {
        0..=64 => solutions::<u64>(&problem, budget)?.into(),
        65..=128 => solutions::<u128>(&problem, budget)?.into(),
        _ => solutions::<BigUint>(&problem, budget)?,
    };
    Ok(solutions * labellings(evidence))
}

/// The number of solutions, in a type that holds it.
pub(super) fn solutions<T: Sum>(
    problem: &CoverProblem,
    budget: &mut Budget,
) -> Result<T, Exhausted> {
    let mut total = T::default();
    for (scan, mirrored) in scans(problem)? {
        let part =
            ForwardPass::compute(&scan, false, budget, |sum: &mut T, more, _| sum.add(more))?
                .total(0);
        total.add(&part);
        if mirrored {
            total.add(&part);
        }
    }
    Ok(total)
}

/// The chance of a ship on each square not fired at, or `None` when no layout fits.
pub(in crate::seabattle) fn marginals(
    problem: &CoverProblem,
    budget: &mut Budget,
) -> Result<Option<Marginals>, Exhausted> {
    let (mut total, mut weights) = (0.0, [0.0; SquareIndex::LIMIT]);
    for (scan, mirrored) in scans(problem)? {
        let backward = both_passes(&scan, budget)?;
        total += backward.total * if mirrored { 2.0 } else { 1.0 };
        for (transition, weight) in scan.transitions.iter().zip(backward.flow) {
            for square in transition.ship.segment.squares() {
                weights[square.index()] += weight;
                if mirrored {
                    weights[transpose(problem.geometry.grid, square).index()] += weight;
                }
            }
        }
    }
    Ok((total > 0.0).then(|| Marginals::from_weights(problem, &weights, total)))
}

/// The forward-backward algorithm, with each solution weighing 1.
fn both_passes<'a>(scan: &'a Scan, budget: &mut Budget) -> Result<BackwardPass<'a>, Exhausted> {
    let mut terminal_weights = vec![0.0; scan.multisets.len()];
    terminal_weights[0] = 1.0;
    let forward = ForwardPass::compute(scan, true, budget, |sum: &mut f64, more, _| *sum += more)?;
    forward.backward(&vec![1.0; scan.transitions.len()], &terminal_weights, budget)
}

/// Independent solutions, each as likely, without the fixed ships. None when there are none.
pub(super) fn draw(
    problem: &CoverProblem,
    count: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Vec<Vec<Placement>>, Exhausted> {
    let (scans, mut parts) = (scans(problem)?, Vec::new());
    for (scan, mirrored) in &scans {
        parts.push((
            scan,
            *mirrored,
            both_passes(scan, budget)?,
            vec![1.0; scan.transitions.len()],
        ));
    }
    let total: f64 = parts.iter().map(|part| part.2.total).sum();
    let (geometry, mut drawn) = (problem.geometry, Vec::new());
    let transposed = |ship: Placement| {
        let squares = ship.squares.into_iter().map(|at| transpose(geometry.grid, at)).collect();
        Placement { squares, segment: geometry.segment_of(squares).unwrap_or(ship.segment), ..ship }
    };
    while total > 0.0 && drawn.len() < count {
        let is_second = rng.unit() * total >= parts[0].2.total;
        let Some((scan, mirrored, backward, weights)) = parts.get(usize::from(is_second)) else {
            continue;
        };
        let (flips, mut ships) = (*mirrored && rng.below(2) == 1, Vec::new());
        let take = |transition: usize| {
            let ship = scan.transitions[transition].ship;
            ships.push(if flips { transposed(ship) } else { ship });
        };
        // Rounding can leave a path without a next step.
        if backward.draw(weights, || rng.unit(), take).is_some() {
            drawn.push(ships);
        }
    }
    Ok(drawn)
}

/// One or two scans that between them meet each solution once. One that is mirrored also stands for
/// its transpose.
fn scans(problem: &CoverProblem) -> Result<Vec<(Scan, bool)>, Exhausted> {
    let grid = problem.geometry.grid;
    let avoiding_hits = (0..problem.kinds.len()).flat_map(|kind| problem.avoiding_hits(kind));
    let ships: Vec<_> = avoiding_hits.chain(problem.covering_hits.iter().copied()).collect();
    let squares = ships.iter().fold(problem.hits, |all, ship| all | ship.squares);

    // Every solution must have equally many ships that are counted. Sunk ones barely add to a
    // profile and are left out, unless it is unclear how many of them have an orientation.
    let has_singles = problem.lengths().any(|length| length == 1);
    let left_out = if has_singles { Bitboard::EMPTY } else { problem.sinks };
    let counted = problem.lengths().filter(|&length| length > 1).count();
    let counted = counted.saturating_sub(left_out.len());
    let is_counted =
        |ship: &Placement| ship.segment.length() > 1 && !ship.squares.intersects(left_out);

    let scan = |crossing: Orientation, limit: Option<usize>| {
        let mut order: Vec<_> = squares.into_iter().collect();
        if crossing == Orientation::Horizontal {
            order.sort_by_key(|&square| grid.column(square));
        }
        let limited = |ship: &Placement| {
            limit.is_some() && ship.segment.orientation == crossing && is_counted(ship)
        };
        Scan::new(problem, order, ships.iter().copied(), (limited, limit.unwrap_or(0) as u8))
    };
    let narrow =
        if grid.columns() <= grid.rows() { Orientation::Vertical } else { Orientation::Horizontal };
    let rounded = profiles(grid.columns().min(grid.rows()), counted);
    let split_cost = |vertical: usize| -> f64 {
        let by_rows = (0..=vertical).map(|used| profiles(grid.columns(), used));
        by_rows.chain((0..counted - vertical).map(|used| profiles(grid.rows(), used))).sum()
    };
    let splits = (0..counted).map(|vertical| (split_cost(vertical), vertical));
    match splits.filter(|split| split.0 < rounded).min_by(|one, other| one.0.total_cmp(&other.0)) {
        None => Ok(vec![(scan(narrow, None)?, false)]),
        Some((_, vertical)) if 2 * vertical + 1 == counted && is_symmetric(problem) => {
            Ok(vec![(scan(Orientation::Vertical, Some(vertical))?, true)])
        }
        Some((_, vertical)) => Ok(vec![
            (scan(Orientation::Vertical, Some(vertical))?, false),
            (scan(Orientation::Horizontal, Some(counted - vertical - 1))?, false),
        ]),
    }
}

/// Whether the problem has no hits, and is its own transpose.
fn is_symmetric(problem: &CoverProblem) -> bool {
    let (grid, open) = (problem.geometry.grid, problem.open);
    grid.columns() == grid.rows()
        && problem.hits.is_empty()
        && open.into_iter().all(|square| open.contains(transpose(grid, square)))
}

fn transpose(grid: Grid, square: SquareIndex) -> SquareIndex {
    grid.square(grid.row(square), grid.column(square))
}

/// Roughly how many profiles of this width there are with up to `ships` crossing the scan line.
fn profiles(width: usize, ships: usize) -> f64 {
    const OVERHANGS: f64 = 2.5;
    let with_exactly = (0..ships.min(width)).scan(1.0, |ways, placed| {
        *ways *= OVERHANGS * (width - placed) as f64 / (placed + 1) as f64;
        Some(*ways)
    });
    1.0 + with_exactly.sum::<f64>()
}

/// The solutions there would be if ships could overlap.
fn upper_bound(problem: &CoverProblem) -> BigUint {
    let choices = problem.kinds.iter().enumerate().map(|(index, kind)| {
        let covering_hits =
            problem.covering_hits.iter().filter(|ship| usize::from(ship.kind) == index);
        binomial(problem.avoiding_hits(index).count() + covering_hits.count(), kind.count)
    });
    choices.product()
}

/// The ways to give codes to the ships of a solution, where its kinds have merged several.
fn labellings(evidence: &Evidence) -> BigUint {
    let (fleet, mut ways) = (evidence.rules.fleet().ships(), BigUint::from(1u8));
    for kind in kinds(evidence) {
        for (earlier, slot) in kind.slots().enumerate() {
            ways *= earlier + 1;
            ways /= kind.slots().take(earlier + 1).filter(|&at| fleet[at] == fleet[slot]).count();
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
