//! A layout as bitboards, checked against the rules.

use std::sync::Arc;

use super::geometry::union;
use super::layout::{self, Layout, Placement};
use super::outcome::{Outcome, OutcomeKind};
use super::rules::Rules;
use crate::game::{Bitboard, Code, Result, SquareIndex};

/// The squares of each ship, in fleet order and equal codes in reading order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Occupancy {
    ships: Arc<[Bitboard]>,
    occupied: Bitboard,
}

impl Occupancy {
    /// Takes legal placements in fleet order.
    pub fn new(rules: &Rules, mut ships: Vec<Bitboard>) -> Self {
        let fleet = rules.fleet().ships();
        for one in 0..ships.len() {
            for other in one + 1..ships.len() {
                if fleet[one] == fleet[other] && ships[other].first() < ships[one].first() {
                    ships.swap(one, other);
                }
            }
        }
        Self { occupied: union(&ships), ships: ships.into() }
    }

    /// Fails with `bad-layout` unless the layout is legal under these rules.
    pub fn of(rules: &Rules, layout: &Layout) -> Result<Self> {
        Self::partial(rules, &mut layout.placements().iter().copied().map(Ok))?.complete(rules)
    }

    pub fn read(rules: &Rules, text: &str) -> Result<Self> {
        let mut placements = text.split(',').map(|entry| Placement::read(rules, entry));
        Self::partial(rules, &mut placements)?.complete(rules)
    }

    /// Checks some ships of the fleet. The others have no squares, and equal codes stay unsorted.
    pub fn partial(
        rules: &Rules,
        placements: &mut dyn Iterator<Item = Result<Placement>>,
    ) -> Result<Self> {
        let fleet = rules.fleet();
        let mut ships = vec![Bitboard::EMPTY; fleet.ships().len()];
        for placement in placements {
            let placement = placement?;
            let (ship, squares) = (placement.ship(), placement.mask(rules)?);
            let mut slots = fleet.ships().iter().zip(&ships);
            let Some(slot) = slots.position(|(&kind, placed)| kind == ship && placed.is_empty())
            else {
                let message =
                    format!("one {} too many: the fleet is {fleet}", ship.code.described());
                return Err(Code::BadLayout.because(message));
            };
            let blocked = rules.geometry.blocked_by(squares);
            let clashing = ships.iter().map(|&placed| match placed.intersects(blocked) {
                true => placed,
                false => Bitboard::EMPTY,
            });
            if let Some(other) = placements_of(rules, clashing).next() {
                return Err(placement.clash(other));
            }
            ships[slot] = squares;
        }
        Ok(Self { occupied: union(&ships), ships: ships.into() })
    }

    fn complete(self, rules: &Rules) -> Result<Self> {
        let Some(slot) = self.ships.iter().position(|placed| placed.is_empty()) else {
            return Ok(Self::new(rules, self.ships.to_vec()));
        };
        let (ship, fleet) = (rules.fleet().ships()[slot].code.described(), rules.fleet());
        Err(Code::BadLayout.because(format!("one {ship} is missing: the fleet is {fleet}")))
    }

    pub fn ships(&self) -> &[Bitboard] {
        &self.ships
    }

    pub fn layout(&self, rules: &Rules) -> Layout {
        Layout::sorted(placements_of(rules, self.ships.iter().copied()).collect())
    }

    /// The layout as the protocol prints it, in fleet order.
    pub fn write(&self, rules: &Rules) -> String {
        layout::write(placements_of(rules, self.ships.iter().copied()))
    }

    pub fn occupied(&self) -> Bitboard {
        self.occupied
    }

    /// The index in the fleet of the ship on a square.
    pub fn ship_on(&self, square: SquareIndex) -> Option<usize> {
        if !self.occupied.contains(square) {
            return None;
        }
        self.ships.iter().position(|ship| ship.contains(square))
    }

    /// The true outcome of a shot that follows those at `fired`.
    pub fn outcome(&self, rules: &Rules, fired: Bitboard, square: SquareIndex) -> Outcome {
        let Some(ship) = self.ship_on(square).filter(|_| !fired.contains(square)) else {
            return Outcome::Miss;
        };
        let sunk = rules.sinks() && self.ships[ship] - fired == square.bit();
        let kind = if sunk { OutcomeKind::Sink } else { OutcomeKind::Hit };
        kind.naming(rules.names().announces(kind).then(|| rules.fleet().ships()[ship].code))
    }
}

/// From the squares of each ship in fleet order. One without squares is left out.
fn placements_of(
    rules: &Rules,
    ships: impl Iterator<Item = Bitboard>,
) -> impl Iterator<Item = Placement> {
    let ships = rules.fleet().ships().iter().zip(ships);
    ships.filter_map(|(ship, squares)| Placement::from_mask(rules.grid(), ship.code, squares))
}
