//! Reading squares, outcomes and ships from an entry. An error is the reason that is printed.

use crate::dialogue::grid::Shape;
use crate::dialogue::text::{is_any, sentence};
use crate::game::{Axis, Square, one_of};
use crate::seabattle::{OutcomeKind, Rules, ShipCode};

pub(super) fn read_square(rules: &Rules, word: &str) -> Result<Square, String> {
    let grid = rules.grid();
    grid.read(word).map(|square| grid.named(square)).map_err(|error| sentence(&error))
}

/// A grid of the board's size, whose squares hold `marks` or the codes of ships.
pub(super) fn grid_shape(rules: &Rules, marks: &str) -> Shape {
    let [columns, rows] = [Axis::Column, Axis::Row].map(|axis| rules.grid().labels(axis).collect());
    let symbols =
        marks.chars().chain(ship_codes(rules).into_iter().map(ShipCode::letter)).collect();
    Shape { columns, rows, symbols, wide: None }
}

/// With `sinks=no`, a sink counts as a hit.
pub(super) fn read_outcome(rules: &Rules, entry: &str) -> Result<OutcomeKind, String> {
    match (OutcomeKind::read(if is_any(entry, &["sank"]) { "sink" } else { entry }), rules.sinks())
    {
        (Ok(OutcomeKind::Sink), false) => Ok(OutcomeKind::Hit),
        (Ok(kind), _) => Ok(kind),
        (Err(_), true) => {
            Err("Please answer M for a miss, H for a hit, or S for a sink.".to_owned())
        }
        (Err(_), false) => Err("Please answer M for a miss, or H for a hit.".to_owned()),
    }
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
