//! Where one side's ships lie, and how that is written.

use std::sync::Arc;

use super::fleet::Ship;
use super::rules::Rules;
use super::sea::union;
use super::shot::{Outcome, Report};
use crate::game::{Bitboard, Code, Error, Grid, Result, SquareIndex, shown};

/// The squares of each ship, in fleet order and equal codes in reading order. Always legal.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    ships: Arc<[Bitboard]>,
    occupied: Bitboard,
}

impl Layout {
    /// Takes legal placements in fleet order.
    pub(super) fn new(rules: &Rules, mut ships: Vec<Bitboard>) -> Self {
        for one in 0..ships.len() {
            for twin in one + 1..ships.len() {
                let same_code = rules.fleet[one].code == rules.fleet[twin].code;
                if same_code && ships[twin].first() < ships[one].first() {
                    ships.swap(one, twin);
                }
            }
        }
        Self { occupied: union(&ships), ships: ships.into() }
    }

    pub(super) fn ships(&self) -> &[Bitboard] {
        &self.ships
    }

    /// The place in the fleet of the ship on a square.
    pub(super) fn ship_on(&self, square: SquareIndex) -> Option<usize> {
        if !self.occupied.contains(square) {
            return None;
        }
        self.ships.iter().position(|ship| ship.contains(square))
    }

    /// The true answers to shots that follow those at `fired`.
    pub(super) fn answer(
        &self,
        rules: &Rules,
        fired: Bitboard,
        squares: &[SquareIndex],
    ) -> impl Iterator<Item = Report> {
        squares.iter().scan(fired, |fired, &square| {
            let struck = self.ship_on(square).filter(|_| !fired.contains(square));
            *fired |= square.bit();
            Some(struck.map_or(Report::MISS, |ship| {
                let sunk = (self.ships[ship] - *fired).is_empty();
                let outcome = if sunk { Outcome::Sink } else { Outcome::Hit };
                let ship = rules.names.announces(outcome).then_some(rules.fleet[ship].code);
                Report { outcome, ship }
            }))
        })
    }

    pub(super) fn read(rules: &Rules, text: &str) -> Result<Self> {
        let describe = |at: usize, squares| {
            format!("{} at {}", rules.fleet[at].code, write_span(rules.grid(), squares))
        };
        let mut ships = vec![Bitboard::EMPTY; rules.fleet.len()];
        for entry in text.split(',') {
            let (ship, squares) = read_entry(rules, entry.trim())?;
            let mut berths = rules.fleet.iter().zip(&ships);
            let Some(at) = berths.position(|(&kind, placed)| kind == ship && placed.is_empty())
            else {
                let fleet = rules.write_fleet();
                return Err(refuse(format!("one {} too many: the fleet is {fleet}", ship.code)));
            };
            let claim = rules.sea.claim(squares);
            if let Some(other) = ships.iter().position(|placed| placed.intersects(claim)) {
                let (one, another) = (describe(at, squares), describe(other, ships[other]));
                return Err(refuse(if ships[other].intersects(squares) {
                    format!("{one} overlaps {another}: ships may not share a square")
                } else {
                    format!("{one} touches {another}: with touch=no not even corners may meet")
                }));
            }
            ships[at] = squares;
        }
        if let Some(at) = ships.iter().position(|placed| placed.is_empty()) {
            let (code, fleet) = (rules.fleet[at].code, rules.write_fleet());
            return Err(refuse(format!("one {code} is missing: the fleet is {fleet}")));
        }
        Ok(Self::new(rules, ships))
    }

    pub(super) fn write(&self, rules: &Rules) -> String {
        let entry = |(ship, &squares): (&Ship, _)| {
            format!("{}:{}", ship.code.letter(), write_span(rules.grid(), squares))
        };
        rules.fleet.iter().zip(self.ships()).map(entry).collect::<Vec<_>>().join(",")
    }
}

fn refuse(message: String) -> Error {
    Code::BadLayout.because(message)
}

/// Reads `A:B10-F10` or `P:A1`.
fn read_entry(rules: &Rules, entry: &str) -> Result<(Ship, Bitboard)> {
    let Some((code, span)) = entry.split_once(':') else {
        let entry = shown(entry);
        return Err(refuse(format!(
            "{entry} is not a ship's code and its ends, such as A:B10-F10"
        )));
    };
    let ship = rules.find_ship(code.trim()).ok_or_else(|| {
        refuse(format!("there is no ship {}: the fleet is {}", shown(code), rules.write_fleet()))
    })?;
    let grid = rules.grid();
    let fault = |fault: &str| refuse(format!("{} at {}{fault}", ship.code, shown(span)));
    let end = |text: &str| grid.read(text.trim()).map_err(|error| fault(&format!(": {error}")));
    let (bow, stern) = span.split_once('-').unwrap_or((span, span));
    let (bow, stern) = (end(bow)?, end(stern)?);
    let (first, last) = (bow.min(stern), bow.max(stern));
    let step = if grid.row(first) == grid.row(last) {
        1
    } else if grid.column(first) == grid.column(last) {
        grid.columns()
    } else {
        return Err(fault(" is bent: its ends must share a row or a column"));
    };
    let squares: Bitboard =
        (first.index()..=last.index()).step_by(step).map(SquareIndex::new).collect();
    if squares.len() != ship.length {
        let how = if squares.len() > ship.length { "long" } else { "short" };
        let (needed, given) = (ship.length, squares.len());
        return Err(fault(&format!(" is too {how}: its length is {needed}, not {given}")));
    }
    Ok((ship, squares))
}

fn write_span(grid: Grid, squares: Bitboard) -> String {
    let mut squares = squares.into_iter();
    let ends = squares.next().into_iter().chain(squares.last());
    ends.map(|end| grid.name(end)).collect::<Vec<_>>().join("-")
}
