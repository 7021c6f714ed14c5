//! The marks of a tracking grid, as the adviser draws them and as people paste them.

use std::collections::{BTreeMap, BTreeSet};

use crate::dialogue::grid::Shape;
use crate::dialogue::seabattle::parse::{grid_shape, ship_codes};
use crate::game::{Picture, Square, Tint};
use crate::seabattle::{Diagram, Names, Rules, ShipCode, Sunk, draw_grid};

const OPEN: &str = "-._~?·";
const MISS: &str = "/OM";
const HIT: &str = "XH×";
const SUNK: &str = "#S";

/// Wide enough for `[100]`.
const CELL_WIDTH: usize = 5;

/// The grid of `board`. `open` may say how to draw a square that has not been fired at.
pub(super) fn picture(board: &Diagram, open: impl Fn(Square) -> Option<(String, Tint)>) -> Picture {
    let grid = board.rules.grid();
    let sunk: BTreeSet<Square> = board.sunk.iter().flat_map(|ship| ship.squares()).collect();
    draw_grid(grid, CELL_WIDTH, |index| {
        let (text, tint) = match grid.named(index) {
            square if sunk.contains(&square) => ("# ".to_owned(), Tint::Red),
            square if board.hits.contains_key(&square) => ("X ".to_owned(), Tint::Red),
            square if board.misses.contains(&square) => ("/ ".to_owned(), Tint::Water),
            square => open(square).unwrap_or(("- ".to_owned(), Tint::Plain)),
        };
        (format!("{text:>CELL_WIDTH$}"), tint)
    })
}

pub(super) fn shape(rules: &Rules) -> Shape {
    grid_shape(rules, &[OPEN, MISS, HIT, SUNK].concat())
}

/// Reads a symbol for each square. A ship's code is a hit on it, and sinks it once it is whole.
pub(super) fn read(rules: &Rules, symbols: &[String]) -> Result<Diagram, String> {
    let mut board = Diagram::new(rules);
    let mut wrecks: BTreeMap<Option<ShipCode>, BTreeSet<Square>> = BTreeMap::new();
    for (square, symbol) in rules.squares().zip(symbols) {
        // Where a hit names its ship, a letter that is both a mark and a code is the code.
        let is_mark = [MISS, HIT, SUNK].concat().contains(symbol) && rules.names() != Names::Hit;
        let code = ship_codes(rules).into_iter().find(|it| it.to_string() == *symbol && !is_mark);
        if code.is_some() || SUNK.contains(symbol) {
            wrecks.entry(code).or_default().insert(square);
            board.hits.insert(square, code);
        } else if HIT.contains(symbol) {
            board.hits.insert(square, None);
        } else if MISS.contains(symbol) {
            board.misses.insert(square);
        } else if !OPEN.contains(symbol) {
            let marks = "use - for no shot, / for a miss, X for a hit and # for a sunk ship";
            return Err(format!("{symbol} on {square} is not a mark: {marks}."));
        }
    }
    for (code, mut squares) in wrecks.into_iter().filter(|_| rules.sinks()) {
        while let Some(group) = take_group(&mut squares) {
            board.sunk.extend(read_wreck(rules, code, &group)?);
        }
    }
    Ok(board)
}

/// The ship that these adjoining squares are, if it has sunk.
fn read_wreck(
    rules: &Rules,
    code: Option<ShipCode>,
    group: &BTreeSet<Square>,
) -> Result<Option<Sunk>, String> {
    let Some((&first, &last)) = group.first().zip(group.last()) else { return Ok(None) };
    let ships = rules.fleet().ships().iter();
    let lengths = ships.filter(|ship| code.is_none_or(|code| code == ship.code()));
    let lengths: Vec<usize> = lengths.map(|ship| ship.length()).collect();
    let is_line = first.is_in_line_with(last) && first.distance(last) + 1 == group.len();
    match code {
        _ if is_line && lengths.contains(&group.len()) => {
            Ok(Some(Sunk::Between(code, [first, last])))
        }
        None if first == last => Ok(Some(Sunk::On(None, first))),
        Some(_) if lengths.iter().any(|&length| length > group.len()) => Ok(None),
        _ => Err(format!(
            "The sunk squares from {first} to {last} are not one ship of the fleet. If ships touch \
             there, mark them X, and then give each by its ends, as in: sunk B2-D2"
        )),
    }
}

/// Takes out the first square, with all that are connected to it.
fn take_group(squares: &mut BTreeSet<Square>) -> Option<BTreeSet<Square>> {
    let (mut frontier, mut group) = (vec![squares.pop_first()?], BTreeSet::new());
    while let Some(square) = frontier.pop() {
        frontier.extend(square.neighbours().filter(|next| squares.remove(next)));
        group.insert(square);
    }
    Some(group)
}
