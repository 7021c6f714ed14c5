//! The answers to one seat's shots.

use crate::game::{Bitboard, SquareIndex};
use crate::seabattle::fleet::ShipCode;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::public_state::Damage;
use crate::seabattle::rules::Rules;

/// All that is known of the enemy's grid.
#[derive(Debug, Clone)]
pub(in crate::seabattle) struct Evidence<'a> {
    pub rules: &'a Rules,
    pub damage: Damage,
    /// How many shots came before the one at each square.
    order: [u8; SquareIndex::LIMIT],
    /// The squares at which each code was announced.
    named: Vec<(ShipCode, Bitboard)>,
}

impl<'a> Evidence<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, damage: Damage::default(), order: [0; SquareIndex::LIMIT], named: Vec::new() }
    }

    /// Takes in an answer. That to a repeated shot tells nothing.
    pub fn add(&mut self, square: SquareIndex, outcome: Outcome) {
        if self.damage.fired.contains(square) {
            return;
        }
        self.order[square.index()] = self.damage.fired.len() as u8;
        self.damage.toggle(square, outcome);
        if let Some(code) = outcome.ship() {
            match self.named.iter_mut().find(|(known, _)| *known == code) {
                Some((_, squares)) => *squares |= square.bit(),
                None => self.named.push((code, square.bit())),
            }
        }
    }

    /// The squares not yet fired at.
    pub fn unfired(&self) -> Bitboard {
        self.rules.grid().all() - self.damage.fired
    }

    /// Where `code` was announced.
    pub(super) fn naming(&self, code: ShipCode) -> Bitboard {
        self.named.iter().find(|(known, _)| *known == code).map_or(Bitboard::EMPTY, |named| named.1)
    }

    /// Where any code was announced.
    pub(super) fn named(&self) -> Bitboard {
        self.named.iter().fold(Bitboard::EMPTY, |all, named| all | named.1)
    }

    /// Whether, of these hits, the last and only the last was answered `sink`.
    pub(super) fn sank_together(&self, hits: Bitboard) -> bool {
        let last = hits.into_iter().max_by_key(|square| self.order[square.index()]);
        last.map(SquareIndex::bit) == Some(hits & self.damage.sinks)
    }
}
