//! The list of all ways in which the last few ships may lie.

use std::collections::HashMap;
use std::ops::ControlFlow;

use foldhash::fast::FixedState;

use super::habits;
use super::puzzle::{Placement, Puzzle};
use crate::game::{Bitboard, Prior};
use crate::seabattle::budget::{Budget, Unsettled};

/// The most ships afloat that a world has room for.
pub(in crate::seabattle) const MOST_AFLOAT: usize = 4;

/// What listing one world costs, in the steps of a [`Budget`].
const LISTING: u64 = 30;

/// The squares not fired at and the kind of each ship, in order. Spare entries are empty.
type Ships = [(Bitboard, u8); MOST_AFLOAT];

/// Where the ships afloat lie, in all layouts that differ only in the sunk ones.
#[derive(Debug, Clone, Copy)]
pub(in crate::seabattle) struct World {
    pub ships: Ships,
    /// How many layouts it stands for, weighed by the prior.
    pub weight: f32,
}

/// Every world. It fails when more than [`MOST_AFLOAT`] ships are afloat.
pub(in crate::seabattle) fn worlds(
    puzzle: &Puzzle,
    prior: Prior,
    budget: &mut Budget,
) -> Result<Vec<World>, Unsettled> {
    let mut lister =
        Lister { prior, afloat: Vec::new(), worlds: Vec::new(), places: HashMap::default() };
    _ = puzzle.each_cover(budget, &mut |cover, budget| {
        lister.afloat.clear();
        lister
            .afloat
            .extend(cover.fixed.iter().filter(|ship| ship.squares.intersects(cover.unfired)));
        let kinds = cover.kinds.iter().enumerate();
        let hidden: Vec<_> = kinds.flat_map(|(at, kind)| vec![at; kind.count]).collect();
        if lister.afloat.len() + hidden.len() > MOST_AFLOAT {
            return Err(Unsettled);
        }
        let berths: Vec<Vec<_>> =
            hidden.iter().map(|&kind| cover.unstruck(kind).collect()).collect();
        let weight = cover.fixed.iter().map(|ship| lister.habit(cover, ship)).product();
        lister.hide(cover, &berths, (0, Bitboard::EMPTY), weight, budget)?;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(lister.worlds)
}

struct Lister {
    prior: Prior,
    afloat: Vec<Placement>,
    worlds: Vec<World>,
    /// Where each world is in the list.
    places: HashMap<Ships, usize, FixedState>,
}

impl Lister {
    fn habit(&self, cover: &Puzzle, ship: &Placement) -> f32 {
        habits::weight(self.prior, cover.geometry, cover.all_hits, ship)
    }

    /// Adds a ship from each list of `berths`, the first from entry `from` on, clear of `taken`.
    fn hide(
        &mut self,
        cover: &Puzzle,
        berths: &[Vec<Placement>],
        (from, taken): (usize, Bitboard),
        weight: f32,
        budget: &mut Budget,
    ) -> Result<(), Unsettled> {
        let Some((own, later)) = berths.split_first() else {
            let mut ships = [(Bitboard::EMPTY, 0); MOST_AFLOAT];
            for (entry, ship) in ships.iter_mut().zip(&self.afloat) {
                *entry = (ship.squares & cover.unfired, ship.kind);
            }
            ships.sort_unstable_by(|one, other| other.cmp(one));
            let place = *self.places.entry(ships).or_insert(self.worlds.len());
            match self.worlds.get_mut(place) {
                Some(known) => known.weight += weight,
                None => self.worlds.push(World { ships, weight }),
            }
            return budget.spend(LISTING);
        };
        budget.spend(own.len() as u64)?;
        for (at, ship) in own.iter().enumerate().skip(from) {
            if !ship.squares.intersects(taken) {
                // Ships of one kind are taken in the order of their list, so that no set comes twice.
                let twin = later
                    .first()
                    .and_then(|next| next.first())
                    .is_some_and(|next| next.kind == ship.kind);
                let rest = (
                    if twin { at + 1 } else { 0 },
                    taken | cover.geometry.blocked_by(ship.squares),
                );
                self.afloat.push(*ship);
                self.hide(cover, later, rest, weight * self.habit(cover, ship), budget)?;
                self.afloat.pop();
            }
        }
        Ok(())
    }
}
