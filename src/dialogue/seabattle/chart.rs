//! What `view` says of a game, in the forms that the dialogue needs.

use crate::dialogue::Flow;
use crate::dialogue::desk::Desk;
use crate::dialogue::text::{entry, list, sentence};
use crate::game::{Axis, Code, Fields, Grid, Seat, SquareIndex, Value};

pub(super) struct Chart {
    pub view: Fields,
    pub grid: Grid,
}

/// One ship of the fleet.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ship<'a> {
    pub code: &'a str,
    pub length: usize,
}

/// One shot of a move, with its answer.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shot<'a> {
    pub square: &'a str,
    pub result: &'a str,
    pub ship: Option<&'a str>,
}

/// The shots of a move, from its reply or its line in a record.
pub(super) fn shots_of(played: &Fields) -> Vec<Shot<'_>> {
    let items = |name| played.text(name).unwrap_or("-").split(',');
    let mut ships = items("ship");
    let shot = |(square, result)| Shot { square, result, ship: ships.next().filter(|&s| s != "-") };
    items("move").zip(items("result")).map(shot).collect()
}

/// The keys of `move` and `amend` that give these answers.
pub(super) fn answer_keys(shots: &[Shot]) -> String {
    let results: Vec<_> = shots.iter().map(|shot| shot.result).collect();
    let ships: Vec<_> = shots.iter().map(|shot| shot.ship.unwrap_or("-")).collect();
    format!("result={} ship={}", results.join(","), ships.join(","))
}

impl Chart {
    pub fn read(desk: &mut Desk) -> Flow<Self> {
        let view = desk.view()?;
        let grid = Grid::new(list(&view, "columns").len(), list(&view, "rows").len(), Axis::Column);
        Ok(Self { grid: grid.ok_or_else(|| Code::Io.because("the view has no grid"))?, view })
    }

    /// A square, or the complaint about what was typed for one.
    pub fn read_square(&self, typed: &str) -> Result<SquareIndex, String> {
        self.grid.read(typed).map_err(|error| sentence(&error))
    }

    /// How many squares the next move has.
    pub fn shots(&self) -> usize {
        self.view.number("salvo").and_then(|shots| shots.try_into().ok()).unwrap_or(1)
    }

    /// The seat and square of every shot so far.
    pub fn history(&self) -> impl Iterator<Item = (&str, &str)> {
        list(&self.view, "history").into_iter().filter_map(|shot| {
            let mut parts = shot.split('/');
            parts.next().zip(parts.next())
        })
    }

    pub fn has_fired(&self, seat: Seat, square: &str) -> bool {
        let seat = seat.to_string();
        self.history().any(|shot| shot == (&seat, square))
    }

    /// The squares that `seat` has not fired at, as a list, if they are enough for a move.
    pub fn open_squares(&self, seat: Seat) -> Option<String> {
        let names = self.grid.all().into_iter().map(|square| self.grid.name(square));
        let open: Vec<_> = names.filter(|name| !self.has_fired(seat, name)).collect();
        (open.len() >= self.shots()).then(|| open.join(","))
    }

    pub fn fleet(&self) -> Vec<Ship<'_>> {
        let ships = list(&self.view, "fleet").into_iter().filter_map(|ship| {
            let (code, length) = ship.split_at_checked(1)?;
            Some(Ship { code, length: length.parse::<u8>().ok()?.into() })
        });
        ships.collect()
    }

    /// `Cruiser`.
    pub fn ship_name(&self, code: &str) -> &str {
        entry(&self.view, "ships", code).and_then(Value::as_text).unwrap_or("ship")
    }

    /// A ship as a layout has it, from its first square, if it ends on the grid.
    pub fn berth(&self, ship: Ship, first: SquareIndex, down: bool) -> Option<String> {
        let (grid, reach) = (self.grid, ship.length.saturating_sub(1));
        let (right, lower) = if down { (0, reach) } else { (reach, 0) };
        let (column, row) = (grid.column(first) + right, grid.row(first) + lower);
        (column < grid.columns() && row < grid.rows()).then(|| {
            format!("{}:{}-{}", ship.code, grid.name(first), grid.name(grid.square(column, row)))
        })
    }

    /// The `new` of a game on this grid in which one seat holds `ships`. It checks and draws them.
    pub fn trial(&self, ships: &[Ship]) -> String {
        let fleet = ships.iter().map(|ship| format!("{}{}", ship.code, ship.length));
        let kept = self.view.iter().filter(|(key, _)| matches!(*key, "size" | "touch"));
        let keys: Fields = kept.map(|(key, value)| (key.to_owned(), value.clone())).collect();
        format!("new seabattle seat=1 seed=0 {}", keys.with("fleet", Value::list(fleet)))
    }
}

/// The primary grid and the tracking grid of a board, without their titles.
pub(super) fn grids(board: &[String]) -> [&[String]; 2] {
    [1, 3].map(|paragraph| board.split(String::is_empty).nth(paragraph).unwrap_or_default())
}
