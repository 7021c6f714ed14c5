//! Enumerates the possible worlds: every way in which the last few ships may lie.

use std::collections::HashMap;
use std::ops::ControlFlow;

use foldhash::fast::FixedState;

use super::cover::{CoverProblem, Placement};
use super::prior;
use crate::game::{Bitboard, Prior};
use crate::seabattle::budget::{Budget, Exhausted};

/// The most ships afloat that a world can hold.
pub(in crate::seabattle) const MAX_AFLOAT: usize = 4;

/// What one world costs, in the steps of a [`Budget`].
const WORLD_COST: u64 = 30;

/// The squares not fired at and the kind of each ship, in order. Spare entries are empty.
type Ships = [(Bitboard, u8); MAX_AFLOAT];

/// Where the ships afloat lie, in all layouts that differ only in the sunk ones.
#[derive(Debug, Clone, Copy)]
pub(in crate::seabattle) struct World {
    pub ships: Ships,
    /// How many layouts it stands for, weighted by the prior.
    pub weight: f32,
}

/// Every world. It fails when more than [`MAX_AFLOAT`] ships are afloat.
pub(in crate::seabattle) fn worlds(
    problem: &CoverProblem,
    prior: Prior,
    budget: &mut Budget,
) -> Result<Vec<World>, Exhausted> {
    let mut enumerator =
        Enumerator { prior, afloat: Vec::new(), worlds: Vec::new(), index: HashMap::default() };
    _ = problem.each_cover(budget, &mut |cover, budget| {
        enumerator.afloat.clear();
        enumerator
            .afloat
            .extend(cover.fixed.iter().filter(|ship| ship.squares.intersects(cover.unfired)));
        let kinds = cover.kinds.iter().enumerate();
        let undetected: Vec<_> = kinds.flat_map(|(at, kind)| vec![at; kind.count]).collect();
        if enumerator.afloat.len() + undetected.len() > MAX_AFLOAT {
            return Err(Exhausted);
        }
        let placements: Vec<Vec<_>> =
            undetected.iter().map(|&kind| cover.avoiding_hits(kind).collect()).collect();
        let weight = cover.fixed.iter().map(|ship| enumerator.prior_weight(cover, ship)).product();
        enumerator.place_undetected(cover, &placements, (0, Bitboard::EMPTY), weight, budget)?;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(enumerator.worlds)
}

struct Enumerator {
    prior: Prior,
    afloat: Vec<Placement>,
    worlds: Vec<World>,
    /// Where each world is in the list.
    index: HashMap<Ships, usize, FixedState>,
}

impl Enumerator {
    fn prior_weight(&self, cover: &CoverProblem, ship: &Placement) -> f32 {
        prior::weight(self.prior, cover.geometry, cover.all_hits, ship)
    }

    /// Adds a ship from each list of `placements`, the first from entry `from` on, clear of `taken`.
    fn place_undetected(
        &mut self,
        cover: &CoverProblem,
        placements: &[Vec<Placement>],
        (from, taken): (usize, Bitboard),
        weight: f32,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Some((own, later)) = placements.split_first() else {
            let mut ships = [(Bitboard::EMPTY, 0); MAX_AFLOAT];
            for (entry, ship) in ships.iter_mut().zip(&self.afloat) {
                *entry = (ship.squares & cover.unfired, ship.kind);
            }
            ships.sort_unstable_by(|one, other| other.cmp(one));
            let place = *self.index.entry(ships).or_insert(self.worlds.len());
            match self.worlds.get_mut(place) {
                Some(known) => known.weight += weight,
                None => self.worlds.push(World { ships, weight }),
            }
            return budget.spend(WORLD_COST);
        };
        budget.spend(own.len() as u64)?;
        for (at, ship) in own.iter().enumerate().skip(from) {
            if !ship.squares.intersects(taken) {
                // Ships of one kind are taken in the order of their list, so that no set comes twice.
                let next = later.first().and_then(|next| next.first());
                let from = if next.is_some_and(|next| next.kind == ship.kind) { at + 1 } else { 0 };
                let taken = taken | cover.geometry.blocked_by(ship.squares);
                let weight = weight * self.prior_weight(cover, ship);
                self.afloat.push(*ship);
                self.place_undetected(cover, later, (from, taken), weight, budget)?;
                self.afloat.pop();
            }
        }
        Ok(())
    }
}
