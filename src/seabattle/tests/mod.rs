//! Unit tests of Sea Battle, and what they share.

mod deals;
mod perft;
#[cfg(feature = "cli")]
mod player;
mod rules;
mod solver;

use super::deal::deal;
use super::occupancy::Occupancy;
use super::{Outcome, Rules, View};
use crate::game::{
    Bitboard, Fields, Game, Keys, Purpose, Result, Rng, Search, Seat, Seed, View as _,
};

const SAMPLE: &str = "A:B10-F10,B:G5-G8,C:B2-D2,C:D6-D8,S:F2-H2,S:G9-I9,P:A3-B3,P:E5-F5,P:J7-J8";

fn keys(text: &str) -> Keys {
    let mut keys = Keys::default();
    for (key, value) in text.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        keys.set(key, value);
    }
    keys
}

/// Reads rules such as `classic size=6x6`.
fn try_game(text: &str) -> Result<Rules> {
    Rules::new(text.split(' ').next().unwrap(), Seat::One, &keys(text))
}

pub(super) fn game(text: &str) -> Rules {
    try_game(text).unwrap()
}

pub(super) fn rng(seed: u128) -> Rng {
    Seed(seed).stream(Purpose::Deal, 0, 0)
}

fn seat_one(rules: &str, layout: &str) -> View {
    let game = game(rules);
    game.view(Seat::One, &game.read_layout(Seat::One, layout).unwrap())
}

fn search() -> Search<'static> {
    Search::new(Seed(1))
}

/// Plays `E5 result=miss` as a seat would, and gives the answer's fields.
fn fire(view: &mut View, line: &str) -> Result<Fields> {
    let chosen = view.read_move(line.split(' ').next().unwrap())?;
    let answer = view.read_answer(&chosen, &keys(line))?;
    view.check_answer(&chosen, &answer)?;
    view.state.play(&chosen, &answer);
    let mut fields = Fields::new();
    view.add_answer(&answer, &mut fields);
    Ok(fields)
}

/// Every legal layout, from coordinates and not from the bitboard geometry under test.
pub(super) fn every_layout(game: &Rules) -> Vec<Occupancy> {
    let (rules, grid) = (game, game.grid());
    let gap = usize::from(!rules.geometry.touch);
    let clash = |one: Bitboard, other: Bitboard| {
        one.into_iter().any(|a| {
            other.into_iter().any(|b| {
                grid.column(a).abs_diff(grid.column(b)) <= gap
                    && grid.row(a).abs_diff(grid.row(b)) <= gap
            })
        })
    };
    let mut layouts = vec![Vec::new()];
    for ship in rules.fleet().ships() {
        let mut placements = Vec::new();
        for (start, (across, down)) in
            grid.all().into_iter().flat_map(|s| [(s, (1, 0)), (s, (0, 1))])
        {
            let at = |step| (grid.column(start) + step * across, grid.row(start) + step * down);
            let (column, row) = at(ship.length - 1);
            if column < grid.columns() && row < grid.rows() {
                placements.push((0..ship.length).map(at).map(|(c, r)| grid.square(c, r)).collect());
            }
        }
        let grow = |ships: &Vec<Bitboard>| -> Vec<_> {
            let fits = |next: &&Bitboard| !ships.iter().any(|&placed| clash(placed, **next));
            placements.iter().filter(fits).map(|&next| [&ships[..], &[next]].concat()).collect()
        };
        layouts = layouts.iter().flat_map(grow).collect();
    }
    let mut layouts: Vec<_> =
        layouts.into_iter().map(|ships| Occupancy::new(rules, ships)).collect();
    layouts.sort_by(|one, other| one.ships().cmp(other.ships()));
    layouts.dedup();
    layouts
}
