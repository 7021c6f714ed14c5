//! What follows from the answers to one seat's shots.

use super::fleet::{Ship, ShipCode};
use super::pack::{Budget, Unsettled, pack};
use super::position::Damage;
use super::rules::Rules;
use super::shot::Report;
use crate::game::{Bitboard, Square};

/// The answers to one seat's shots.
pub(super) struct Evidence<'a> {
    rules: &'a Rules,
    damage: Damage,
    /// Each hit in order, with the ship named.
    strikes: Vec<(Square, Option<ShipCode>)>,
}

impl<'a> Evidence<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, damage: Damage::default(), strikes: Vec::new() }
    }

    pub fn add(&mut self, square: Square, report: Report) {
        if !self.damage.fired.contains(square) {
            self.damage.toggle(square, report.outcome);
            if self.damage.hits.contains(square) {
                self.strikes.push((square, report.ship));
            }
        }
    }

    /// Whether a ship on these squares would have given the answers that they got.
    fn allows(&self, ship: Ship, squares: Bitboard) -> bool {
        let Damage { hits, sinks, .. } = self.damage;
        let mut strikes = self.strikes.iter().filter(|(square, _)| squares.contains(*square));
        let last = strikes.clone().next_back().filter(|_| (squares - hits).is_empty());
        squares & sinks == last.map_or(Bitboard::EMPTY, |(square, _)| square.bit())
            && !(self.rules.sea.claim(squares) - squares).intersects(hits)
            && strikes.all(|(_, named)| named.is_none_or(|code| code == ship.code))
    }

    fn placements(&self, ship: Ship) -> impl Iterator<Item = Bitboard> {
        let water = self.rules.grid().all() - (self.damage.fired - self.damage.hits);
        let placements = self.rules.sea.placements(water, ship.length);
        placements.filter(move |&squares| self.allows(ship, squares))
    }

    /// How many placements cover each square, those through hits counting for more.
    pub fn density(&self) -> [f64; Square::LIMIT] {
        let mut density = [0.0; Square::LIMIT];
        for &ship in &self.rules.fleet {
            for squares in self.placements(ship) {
                let weight = 20f64.powi((squares & self.damage.hits).len() as i32);
                for square in squares - self.damage.fired {
                    density[square.index()] += weight;
                }
            }
        }
        density
    }

    /// Whether a search within its budget proves that no layout fits.
    pub fn is_impossible(&self) -> bool {
        let struck = |&ship: &Ship| {
            let placements = self.placements(ship);
            (ship, placements.filter(|squares| squares.intersects(self.damage.hits)).collect())
        };
        let mut ships: Vec<_> = self.rules.fleet.iter().map(struck).collect();
        self.cover(&mut ships, self.damage.hits, Bitboard::EMPTY, &mut Budget(200_000)) == Ok(false)
    }

    fn cover(
        &self,
        ships: &mut Vec<(Ship, Vec<Bitboard>)>,
        hits: Bitboard,
        claimed: Bitboard,
        budget: &mut Budget,
    ) -> Result<bool, Unsettled> {
        budget.spend(1)?;
        let sea = &self.rules.sea;
        let Some(hit) = (hits & self.damage.sinks).first().or(hits.first()) else {
            let lengths = ships.iter().map(|(ship, _)| ship.length as u8).collect();
            let free = sea.grid.all() - self.damage.fired - claimed;
            return Ok(pack(sea, free, lengths, budget)?.is_some());
        };
        for at in 0..ships.len() {
            if ships[..at].iter().any(|(twin, _)| *twin == ships[at].0) {
                continue;
            }
            let ship = ships.remove(at);
            for &squares in &ship.1 {
                if squares.contains(hit)
                    && !squares.intersects(claimed)
                    && self.cover(ships, hits - squares, claimed | sea.claim(squares), budget)?
                {
                    return Ok(true);
                }
            }
            ships.insert(at, ship);
        }
        Ok(false)
    }
}
