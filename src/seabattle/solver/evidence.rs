//! The answers to one seat's shots.

use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::findings::{Damage, Findings};
use crate::seabattle::fleet::ShipCode;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::rules::Rules;

/// All that is known of the enemy's grid.
#[derive(Debug, Clone)]
pub(in crate::seabattle) struct Evidence<'a> {
    pub rules: &'a Rules,
    pub findings: Findings,
    /// The number of the shot at each square, from 1. Those of a position have no order, and are 0.
    order: [u8; SquareIndex::LIMIT],
}

impl<'a> Evidence<'a> {
    #[cfg(any(feature = "cli", test))]
    pub fn new(rules: &'a Rules) -> Self {
        Self::of(rules, Findings::default())
    }

    /// What a position shows.
    pub fn of(rules: &'a Rules, findings: Findings) -> Self {
        Self { rules, findings, order: [0; SquareIndex::LIMIT] }
    }

    /// Takes in an answer. That to a repeated shot tells nothing.
    pub fn add(&mut self, square: SquareIndex, outcome: Outcome) {
        if self.damage().fired.contains(square) {
            return;
        }
        self.findings.damage.toggle(square, outcome);
        self.order[square.index()] = self.damage().fired.len() as u8;
        if let Some(code) = outcome.ship() {
            self.findings.name(code, square.bit());
        }
    }

    pub fn damage(&self) -> Damage {
        self.findings.damage
    }

    /// The squares not yet fired at.
    pub fn unfired(&self) -> Bitboard {
        self.rules.grid().all() - self.damage().fired
    }

    /// How many ships are not known to have sunk.
    pub fn afloat(&self) -> usize {
        let sunk = self.damage().sinks.len() + self.findings.unplaced.len();
        self.rules.fleet().ships().len().saturating_sub(sunk)
    }

    /// Whether all these shots came with the position.
    pub fn is_unordered(&self, shots: Bitboard) -> bool {
        shots.into_iter().all(|square| self.order[square.index()] == 0)
    }

    /// Where `code` was announced.
    pub(super) fn naming(&self, code: ShipCode) -> Bitboard {
        let named = self.findings.named.iter().find(|(known, _)| *known == code);
        named.map_or(Bitboard::EMPTY, |named| named.1)
    }

    /// Where any code was announced.
    pub(super) fn named(&self) -> Bitboard {
        self.findings.named.iter().fold(Bitboard::EMPTY, |all, named| all | named.1)
    }

    /// Whether a ship on just these hits would have been announced as it was: in play by a `sink`
    /// at its last hit and no other, and in a position by one entry of `sunk` that has a square.
    pub(super) fn sank_together(&self, hits: Bitboard) -> bool {
        let sinks = hits & self.damage().sinks;
        match hits.into_iter().max_by_key(|square| self.order[square.index()]) {
            _ if !self.rules.sinks() => true,
            Some(last) if self.order[last.index()] > 0 => sinks == last.bit(),
            _ => sinks.len() == 1,
        }
    }

    /// Whether a ship on these squares would cut across one whose place is known.
    pub(super) fn crosses_located(&self, squares: Bitboard) -> bool {
        self.findings.located.iter().any(|&ship| ship != squares && ship.intersects(squares))
    }
}
