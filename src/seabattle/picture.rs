//! The drawing of `board`: both grids, and the ships afloat.

use super::board::Board;
use super::occupancy::Occupancy;
use super::public_state::PublicState;
use crate::game::{Picture, Seat};

/// As `seat` sees the game. `ships` has its own fleet and the enemy's, if they are to be drawn.
/// Without either it is a spectator's picture.
pub(super) fn draw(state: &PublicState, seat: Seat, ships: [Option<&Occupancy>; 2]) -> Picture {
    let (titles, sides) = match ships {
        [None, None] => (["SEAT 1", "SEAT 2"], ["Seat 1", "Seat 2"]),
        _ => (["PRIMARY", "TRACKING"], ["Player", "Opponent"]),
    };
    let owners = [seat, seat.other()];
    let mut picture = Picture::new();
    for ((title, owner), ships) in titles.into_iter().zip(owners).zip(ships) {
        picture.line(title);
        picture.line("");
        picture.append(Board::new(&state.rules, state.damage(owner), ships).picture());
        picture.line("");
    }
    let [near, far] = owners.map(|owner| state.afloat(owner));
    picture.line(format!("{}: {near}, {}: {far}.", sides[0], sides[1]));
    picture
}
