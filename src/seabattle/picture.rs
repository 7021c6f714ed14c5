//! The grids, as pictures and as the fields of `view`.

use std::collections::BTreeSet;

use super::fleet::ShipCode;
use super::layout::Layout;
use super::position::{Damage, Position};
use super::shot::Shot;
use super::solver::Chances;
use crate::game::{Axis, Fields, Grid, Picture, Seat, SquareIndex, Tint, Value};

#[derive(Clone, Copy)]
enum Mark {
    Untouched,
    Miss,
    Hit,
    Ship(ShipCode),
}

impl Mark {
    fn symbol(self) -> char {
        match self {
            Self::Untouched => '-',
            Self::Miss => '/',
            Self::Hit => 'X',
            Self::Ship(code) => code.letter(),
        }
    }

    fn cell(self) -> (String, Tint) {
        let symbol = self.symbol();
        match self {
            Self::Untouched => (format!(" {symbol} "), Tint::Plain),
            Self::Miss => (format!(" {symbol} "), Tint::Water),
            Self::Hit => (format!(" {symbol} "), Tint::Red),
            Self::Ship(_) => (format!("[{symbol}]"), Tint::Plain),
        }
    }
}

/// Both grids from one seat's side of the table, with as much of the fleets as may be shown.
pub(super) struct Scene<'a> {
    pub position: &'a Position,
    pub seat: Seat,
    pub own: Option<&'a Layout>,
    pub enemy: Option<&'a Layout>,
}

impl<'a> Scene<'a> {
    /// What a spectator sees.
    pub fn public(position: &'a Position) -> Self {
        Self { position, seat: Seat::One, own: None, enemy: None }
    }

    fn mark(&self, owner: Seat, square: SquareIndex) -> Mark {
        let damage = self.position.damage(owner);
        let layout = if owner == self.seat { self.own } else { self.enemy };
        match layout.and_then(|layout| layout.ship_on(square)) {
            _ if damage.hits.contains(square) => Mark::Hit,
            _ if damage.fired.contains(square) => Mark::Miss,
            Some(ship) => Mark::Ship(self.position.rules.fleet[ship].code),
            None => Mark::Untouched,
        }
    }

    pub fn picture(&self) -> Picture {
        let (titles, sides) = match self.own {
            Some(_) => (["PRIMARY", "TRACKING"], ["Player", "Opponent"]),
            None => (["SEAT 1", "SEAT 2"], ["Seat 1", "Seat 2"]),
        };
        let owners = [self.seat, self.seat.other()];
        let mut picture = Picture::new();
        for (title, owner) in titles.into_iter().zip(owners) {
            picture.line(title);
            picture.line("");
            draw_grid(&mut picture, self.position.rules.grid(), 3, |square| {
                self.mark(owner, square).cell()
            });
            picture.line("");
        }
        let [near, far] = owners.map(|owner| self.position.afloat(owner));
        picture.line(format!("{}: {near}, {}: {far}.", sides[0], sides[1]));
        picture
    }

    pub fn fields(&self) -> Fields {
        let grid = self.position.rules.grid();
        let rows = |owner| {
            let symbol = |column, row| self.mark(owner, grid.square(column, row)).symbol();
            let row = |row| (0..grid.columns()).map(|at| symbol(at, row)).collect::<String>();
            Value::list((0..grid.rows()).map(row))
        };
        let history = self.position.shots().iter().map(|shot| write_shot(grid, shot));
        let codes: BTreeSet<_> = self.position.rules.fleet.iter().map(|ship| ship.code).collect();
        let ships = codes.into_iter().map(|code| (code.letter().to_string(), code.name()));
        self.position
            .rules
            .board_fields()
            .with("columns", Value::list(grid.labels(Axis::Column)))
            .with("rows", Value::list(grid.labels(Axis::Row)))
            .with("primary", rows(self.seat))
            .with("tracking", rows(self.seat.other()))
            .with("history", Value::list(history))
            .with("ships", ships.collect::<Fields>())
    }
}

/// The tracking grid with the chance of a ship, in percent, on each square not fired at.
pub(super) fn heat_map(grid: Grid, damage: &Damage, chances: &Chances, exact: bool) -> Picture {
    let hottest = chances.0.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let mut picture = Picture::new();
    let how = if exact { "exact" } else { "sampled" };
    picture.line(format!("CHANCE OF A SHIP (%, {how})"));
    picture.line("");
    draw_grid(&mut picture, grid, 4, |square| {
        let chance = chances[square];
        let (text, tint) = match chance {
            _ if damage.hits.contains(square) => Mark::Hit.cell(),
            _ if damage.fired.contains(square) => Mark::Miss.cell(),
            0.0 => (". ".to_owned(), Tint::Plain),
            // Only what is certain is shown as 100.
            _ => {
                let most = if chance < 1.0 - 1e-9 { 99.0 } else { 100.0 };
                let percent = (chance * 100.0).round().min(most);
                (format!("{percent} "), Tint::Heat(chance / hottest))
            }
        };
        (format!("{text:>4}"), tint)
    });
    picture
}

/// `1/E5/miss`, or `2/G5/sink/P` when the ship is named.
fn write_shot(grid: Grid, shot: &Shot) -> String {
    let ship = shot.report.ship.map_or_else(String::new, |ship| format!("/{}", ship.letter()));
    format!("{}/{}/{}{ship}", shot.by, grid.name(shot.square), shot.report.outcome)
}

/// Draws the labels, and for each square a cell that is `width` wide.
fn draw_grid(
    picture: &mut Picture,
    grid: Grid,
    width: usize,
    cell: impl Fn(SquareIndex) -> (String, Tint),
) {
    picture.line("   ");
    for label in grid.labels(Axis::Column) {
        picture.push(format!("{label:>0$} ", width - 1), Tint::Plain);
    }
    for (row, label) in grid.labels(Axis::Row).enumerate() {
        picture.line(format!("{label:>2} "));
        for column in 0..grid.columns() {
            let (text, tint) = cell(grid.square(column, row));
            picture.push(text, tint);
        }
    }
}
