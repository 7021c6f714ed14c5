//! Another program's game, as the requests that rebuild it.

use super::Request;
use crate::game::{Game, Seat, Seed};
use crate::session::{NewGame, Play, Setup};
use crate::stratego::{ImportedGame, Rules};

pub(super) fn requests(game: &ImportedGame) -> impl Iterator<Item = Request> {
    let (position, rules) = (game.position(), game.position().rules());
    // A fixed seed, so that a file always gets the same record and the same review.
    let (variant, seed) = (Some(rules.variant().to_string()), Some(Seed(0)));
    let mut new = NewGame { variant, seed, ..NewGame::new(Rules::ABOUT.name) };
    rules.rule_fields().iter().for_each(|(key, value)| new.rules.set(key, value.to_string()));
    let setup =
        |seat| Some(Request::Setup(Some(seat), Setup::Layout(position.layout(seat)?.to_string())));
    let moves = position.history().map(|ply| Request::Move(Play::new(ply.played.to_string())));
    let free = game.opening().map(|keys| Request::SetPosition(None, keys));
    let opening = [Some(Request::New(new)), setup(Seat::One), setup(Seat::Two), free];
    opening.into_iter().flatten().chain(moves).chain(game.ending().map(Request::End))
}
