//! Reading squares, outcomes and ships from an entry. An error is the reason that is printed.

use crate::dialogue::text::{is_any, sentence};
use crate::game::{Square, one_of};
use crate::seabattle::{OutcomeKind, Rules, ShipCode};

pub(super) fn read_square(rules: &Rules, word: &str) -> Result<Square, String> {
    let grid = rules.grid();
    grid.read(word).map(|square| grid.named(square)).map_err(|error| sentence(&error))
}

pub(super) fn read_outcome(entry: &str) -> Result<OutcomeKind, String> {
    if is_any(entry, &["sank"]) {
        return Ok(OutcomeKind::Sink);
    }
    OutcomeKind::read(entry)
        .map_err(|_| "Please answer M for a miss, H for a hit, or S for a sink.".to_owned())
}

/// Reads a ship's code or its name.
pub(super) fn read_ship(rules: &Rules, entry: &str) -> Result<ShipCode, String> {
    let codes = ship_codes(rules);
    let found = codes.iter().find(|code| is_any(entry, &[&code.to_string(), code.name()]));
    found.copied().ok_or_else(|| {
        let ships: Vec<_> = codes.iter().map(|code| format!("{code} ({})", code.name())).collect();
        format!("The ship must be {}.", one_of(ships.iter().map(String::as_str)))
    })
}

/// Each code of the fleet once, in the fleet's order.
pub(super) fn ship_codes(rules: &Rules) -> Vec<ShipCode> {
    let mut codes = Vec::new();
    for ship in rules.fleet().ships() {
        if !codes.contains(&ship.code()) {
            codes.push(ship.code());
        }
    }
    codes
}
