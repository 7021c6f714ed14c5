//! Packs ships into a set of squares, or proves that they do not fit: backtracking, with an area
//! bound and memoised dead ends.

use std::collections::HashSet;

use super::budget::{Budget, Exhausted};
use super::geometry::{Geometry, Orientation};
use crate::game::Bitboard;

/// What a node costs, in the steps of a [`Budget`].
pub(super) const NODE_COST: u64 = 100;

/// Placements in `free` for ships of these lengths, in no particular order.
pub(super) fn pack(
    geometry: &Geometry,
    free: Bitboard,
    mut lengths: Vec<u8>,
    budget: &mut Budget,
) -> Result<Option<Vec<Bitboard>>, Exhausted> {
    lengths.sort_unstable_by(|one, other| other.cmp(one));
    let mut packer =
        Packer { geometry, lengths, placed: Vec::new(), dead_ends: HashSet::new(), budget };
    Ok(packer.fill(free)?.then_some(packer.placed))
}

struct Packer<'a, 'b> {
    geometry: &'a Geometry,
    /// The ships still to place, longest first.
    lengths: Vec<u8>,
    placed: Vec<Bitboard>,
    dead_ends: HashSet<(Bitboard, Vec<u8>)>,
    budget: &'a mut Budget<'b>,
}

impl Packer<'_, '_> {
    /// The first free square is either the start of a ship or stays empty.
    fn fill(&mut self, free: Bitboard) -> Result<bool, Exhausted> {
        let Some(&shortest) = self.lengths.last() else { return Ok(true) };
        self.budget.spend(NODE_COST)?;
        let free = self.geometry.coverable(free, shortest.into());
        let Some(first) = free.first().filter(|_| self.has_capacity(free)) else {
            return Ok(false);
        };
        if !self.dead_ends.is_empty() && self.dead_ends.contains(&(free, self.lengths.clone())) {
            return Ok(false);
        }
        for at in 0..self.lengths.len() {
            if at > 0 && self.lengths[at - 1] == self.lengths[at] {
                continue;
            }
            let length = self.lengths.remove(at);
            for &orientation in Orientation::of(length.into()) {
                let ship = self.geometry.extend(first.bit(), length.into(), orientation);
                if (ship & free).len() == usize::from(length) {
                    self.placed.push(ship);
                    if self.fill(free - self.geometry.blocked_by(ship))? {
                        return Ok(true);
                    }
                    self.placed.pop();
                }
            }
            self.lengths.insert(at, length);
        }
        if self.fill(free - first.bit())? {
            return Ok(true);
        }
        self.dead_ends.insert((free, self.lengths.clone()));
        Ok(false)
    }

    /// The area bound: for each length, the ships at least that long must fit in the squares that
    /// they can cover.
    fn has_capacity(&self, free: Bitboard) -> bool {
        let mut padded_area = 0;
        self.lengths.chunk_by(u8::eq).all(|equals| {
            let length = equals[0].into();
            padded_area += equals.len() * self.geometry.padded_area(length);
            padded_area <= self.geometry.capacity(self.geometry.coverable(free, length))
        })
    }
}
