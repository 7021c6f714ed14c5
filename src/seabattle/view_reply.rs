//! The fields of the reply to `view`.

use std::collections::BTreeSet;

use super::board::{Board, Cell};
use super::fleet::ShipCode;
use super::view::View;
use crate::game::{Axis, Fields, Seat, Value};

/// What a spectator gets.
pub(super) fn public(view: &View) -> Fields {
    let board = |owner| Board::new(view.rules(), view.state.damage(owner), None);
    common(view, Seat::BOTH.map(board))
}

/// What the seat itself gets.
pub(super) fn private(view: &View) -> Fields {
    let own_shots = view.shots().filter(|shot| shot.seat == view.seat());
    let sunk = own_shots.filter(|shot| shot.outcome.is_sunk()).filter_map(|it| it.outcome.ship());
    let opening = view.state.opening(view.seat().other()).into_iter().flat_map(|findings| {
        let placed = findings.damage.sinks.into_iter().filter_map(|sink| findings.code_at(sink));
        placed.chain(findings.unplaced.iter().copied())
    });
    let sunk = opening.chain(sunk);
    common(view, [view.primary(), view.tracking()])
        .with("layout", view.ships.write(view.rules()))
        .with("lost", Value::list(view.lost().map(|ship| ship.code.to_string())))
        .with("sunk", Value::list(sunk.map(|code| code.to_string())))
}

fn common(view: &View, [primary, tracking]: [Board; 2]) -> Fields {
    let (rules, grid) = (view.rules(), view.rules().grid());
    let symbols = |row: &[Cell]| row.iter().map(|cell| cell.symbol()).collect::<String>();
    let codes: BTreeSet<ShipCode> = rules.fleet().ships().iter().map(|ship| ship.code).collect();
    let names = codes.into_iter().map(|code| (code.to_string(), code.name()));
    let mut fields = rules.board_fields();
    fields.add_some("sinks", (!rules.sinks()).then_some(false));
    fields
        .with("columns", Value::list(grid.labels(Axis::Column)))
        .with("rows", Value::list(grid.labels(Axis::Row)))
        .with("primary", Value::list(primary.rows().map(symbols)))
        .with("tracking", Value::list(tracking.rows().map(symbols)))
        .with("history", Value::list(view.shots().map(|shot| shot.to_string())))
        .with("ships", names.collect::<Fields>())
}
