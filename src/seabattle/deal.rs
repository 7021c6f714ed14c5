//! Uniform random layouts, by rejection sampling or, for a tight fleet, Markov chain Monte Carlo.
//! What a stream deals in a named variant is frozen.

use super::geometry::{Geometry, Orientation, Segment, union};
use super::layout::Layout;
use super::occupancy::Occupancy;
use super::rules::Rules;
use crate::game::{Bitboard, Rng, SquareIndex};

/// Rejected layouts before the Markov chain takes over. `russian` needs 4,000 on average.
const MAX_ATTEMPTS: usize = 250_000;
/// The length of that chain, for the largest fleets.
const MAX_CHAIN_STEPS: usize = 50_000;

impl Layout {
    /// A legal layout, each as likely, as `setup style=random` deals it.
    pub fn random(rules: impl Into<Rules>, rng: &mut Rng) -> Self {
        let rules = rules.into();
        deal(&rules, rng).layout(&rules)
    }
}

/// Rejection sampling: places every ship at random and starts again on any clash, so each layout is
/// as likely.
pub(super) fn deal(rules: &Rules, rng: &mut Rng) -> Occupancy {
    let (geometry, mut ships) = (&rules.geometry, rules.packed.to_vec());
    let samplers: Vec<_> =
        ships.iter().map(|ship| PlacementSampler::new(geometry, ship.len())).collect();
    let mut attempt = || {
        let mut blocked = Bitboard::EMPTY;
        ships.iter_mut().zip(&samplers).all(|(ship, sampler)| {
            *ship = sampler.pick(rng).0;
            let fits = !ship.intersects(blocked);
            blocked |= geometry.blocked_by(*ship);
            fits
        })
    };
    if !(0..MAX_ATTEMPTS).any(|_| attempt()) {
        ships = markov_chain(rules, rng);
    }
    Occupancy::new(rules, ships)
}

/// Runs a Markov chain from the packed layout. Its proposals are symmetric, so it tends to uniform
/// over the layouts that it can reach.
fn markov_chain(rules: &Rules, rng: &mut Rng) -> Vec<Bitboard> {
    let mut ships = rules.packed.to_vec();
    for _ in 0..MAX_CHAIN_STEPS.min(200 * ships.len() * ships.len()) {
        resample_pair(rules, &mut ships, rng);
        reflect_block(rules, &mut ships, rng);
    }
    ships
}

/// The placements of one ship on an empty board, numbered as [`Geometry::placements`] lists them.
pub(super) struct PlacementSampler<'a> {
    geometry: &'a Geometry,
    length: usize,
    /// For each orientation: the ship at A1, the starts in a row, and the starts in all.
    orientations: [(Bitboard, u32, u32); 2],
}

impl<'a> PlacementSampler<'a> {
    pub fn new(geometry: &'a Geometry, length: usize) -> Self {
        let (columns, rows) = (geometry.grid.columns(), geometry.grid.rows());
        let shorter = |side: usize| (side + 1).saturating_sub(length);
        let orientation = |orientation, wide: usize, tall: usize| {
            (
                geometry.extend(SquareIndex::new(0).bit(), length, orientation),
                wide as u32,
                (wide * tall) as u32,
            )
        };
        let across = orientation(Orientation::Horizontal, shorter(columns), rows);
        let down =
            orientation(Orientation::Vertical, columns, if length > 1 { shorter(rows) } else { 0 });
        Self { geometry, length, orientations: [across, down] }
    }

    /// Any of them, each as likely. There must be one.
    #[inline]
    pub fn pick(&self, rng: &mut Rng) -> (Bitboard, Segment) {
        let [(.., across), (.., down)] = self.orientations;
        let nth = rng.below((across + down) as usize) as u32;
        let (orientation, nth) = if nth < across {
            (Orientation::Horizontal, nth)
        } else {
            (Orientation::Vertical, nth - across)
        };
        let (shape, wide, _) = self.orientations[orientation as usize];
        let first = self.geometry.grid.square((nth % wide) as usize, (nth / wide) as usize);
        (shape << first.index(), self.geometry.segment(first, self.length, orientation))
    }
}

/// Removes two ships, and places each at random in the squares that the rest leave.
fn resample_pair(rules: &Rules, ships: &mut [Bitboard], rng: &mut Rng) {
    let geometry = &rules.geometry;
    let pair = [rng.below(ships.len()), rng.below(ships.len())];
    let others = union(&*ships) - ships[pair[0]] - ships[pair[1]];
    let free = rules.grid().all() - geometry.blocked_by(others);
    let [one, other] = pair.map(|at| {
        let placements = || geometry.placements(free, ships[at].len());
        placements().nth(rng.below(placements().count())).unwrap_or(ships[at])
    });
    if pair[0] == pair[1] || !geometry.blocked_by(one).intersects(other) {
        (ships[pair[0]], ships[pair[1]]) = (one, other);
    }
}

/// Reflects a square block of the board, if that breaks no ship and no rule. Where the board is
/// full, this moves ships that no pair could.
fn reflect_block(rules: &Rules, ships: &mut [Bitboard], rng: &mut Rng) {
    let (geometry, grid) = (&rules.geometry, rules.grid());
    let side = 1 + rng.below(grid.columns().min(grid.rows()));
    let [left, top] = [grid.columns(), grid.rows()].map(|length| rng.below(length - side + 1));
    let edge = geometry.extend(grid.square(left, top).bit(), side, Orientation::Horizontal);
    let block = geometry.extend(edge, side, Orientation::Vertical);
    let outside = union(ships.iter().filter(|ship| !ship.intersects(block)));
    let inside = union(&*ships) - outside;
    if !(inside - block).is_empty() {
        return;
    }
    let axis = rng.below(3);
    let image = |square| {
        let (column, row) = (grid.column(square) - left, grid.row(square) - top);
        let (column, row) =
            [(side - 1 - column, row), (column, side - 1 - row), (row, column)][axis];
        grid.square(left + column, top + row)
    };
    let reflect = |squares: Bitboard| squares.into_iter().map(image).collect();
    if !geometry.blocked_by(outside).intersects(reflect(inside)) {
        ships
            .iter_mut()
            .filter(|ship| ship.intersects(block))
            .for_each(|ship| *ship = reflect(*ship));
    }
}
