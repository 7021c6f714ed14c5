//! Finds one way to fit ships into a set of squares, or proves that there is none.

use std::collections::HashSet;

use super::budget::{Budget, Unsettled};
use super::geometry::{Geometry, Heading};
use crate::game::Bitboard;

/// What trying one square costs, in the steps of a [`Budget`].
pub(super) const TRY: u64 = 100;

/// Placements in `free` for ships of these lengths, in no particular order.
pub(super) fn pack(
    geometry: &Geometry,
    free: Bitboard,
    mut lengths: Vec<u8>,
    budget: &mut Budget,
) -> Result<Option<Vec<Bitboard>>, Unsettled> {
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
    fn fill(&mut self, free: Bitboard) -> Result<bool, Unsettled> {
        let Some(&shortest) = self.lengths.last() else { return Ok(true) };
        self.budget.spend(TRY)?;
        let free = self.geometry.reach(free, shortest.into());
        let Some(first) = free.first().filter(|_| self.has_room(free)) else { return Ok(false) };
        if !self.dead_ends.is_empty() && self.dead_ends.contains(&(free, self.lengths.clone())) {
            return Ok(false);
        }
        for at in 0..self.lengths.len() {
            if at > 0 && self.lengths[at - 1] == self.lengths[at] {
                continue;
            }
            let length = self.lengths.remove(at);
            for &heading in Heading::of(length.into()) {
                let ship = self.geometry.extend(first.bit(), length.into(), heading);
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

    /// For each length, the ships at least that long must fit in the squares that they can reach.
    fn has_room(&self, free: Bitboard) -> bool {
        let mut bulk = 0;
        self.lengths.chunk_by(u8::eq).all(|equals| {
            let length = equals[0].into();
            bulk += equals.len() * self.geometry.bulk(length);
            bulk <= self.geometry.room(self.geometry.reach(free, length))
        })
    }
}
