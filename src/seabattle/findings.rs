//! What the shots at one grid have shown, whatever their order.

use super::fleet::ShipCode;
use super::outcome::Outcome;
use crate::game::{Bitboard, SquareIndex};

/// What the shots at one side's grid have done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Damage {
    pub fired: Bitboard,
    pub hits: Bitboard,
    /// One square of each ship that is known to have sunk in a known place.
    pub sinks: Bitboard,
}

impl Damage {
    /// Marks a shot at a fresh square, or takes its mark away again.
    pub fn toggle(&mut self, square: SquareIndex, outcome: Outcome) {
        self.fired ^= square.bit();
        if outcome.is_hit() {
            self.hits ^= square.bit();
        }
        if outcome.is_sunk() {
            self.sinks ^= square.bit();
        }
    }
}

/// The damage, and what the shooter knows of the ships behind it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Findings {
    pub damage: Damage,
    /// The squares at which each code was announced.
    pub named: Vec<(ShipCode, Bitboard)>,
    /// The sunk ships of which every square is known.
    pub located: Vec<Bitboard>,
    /// The sunk ships of which no square is known.
    pub unplaced: Vec<ShipCode>,
}

impl Findings {
    pub fn name(&mut self, code: ShipCode, squares: Bitboard) {
        match self.named.iter_mut().find(|(known, _)| *known == code) {
            Some((_, named)) => *named |= squares,
            None => self.named.push((code, squares)),
        }
    }

    /// The same in one order, so that the order of a position's entries makes no difference.
    pub fn sorted(mut self) -> Self {
        self.named.sort_by_key(|&(code, _)| code);
        self.located.sort_by_key(|ship| ship.first());
        self.unplaced.sort();
        self
    }

    /// The code that was announced at a square.
    pub fn code_at(&self, square: SquareIndex) -> Option<ShipCode> {
        self.named.iter().find(|(_, squares)| squares.contains(square)).map(|&(code, _)| code)
    }
}
