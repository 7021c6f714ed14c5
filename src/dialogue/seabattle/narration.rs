//! Shots and endings in words.

use crate::game::{Ending, Reason, Seat, Square, Tint};
use crate::seabattle::{Outcome, Rules};
use crate::session::Ply;
use crate::terminal::Screen;

pub(super) const BOOM: &str = "* * * * B O O M * * * *";

pub(super) fn shots_of(ply: &Ply<Rules>) -> impl Iterator<Item = (Square, Outcome)> {
    ply.chosen.squares().iter().copied().zip(ply.answer.outcomes().iter().copied())
}

/// A move that a referee has answered, as it is told to `player`.
pub(super) fn shots(screen: Screen, player: Seat, ply: &Ply<Rules>) -> Vec<String> {
    let is_own = ply.seat == player;
    let (who, whose) = if is_own { ("You fire", "the") } else { ("Your opponent fires", "your") };
    let mut lines = Vec::new();
    if !is_own && shots_of(ply).any(|(_, outcome)| outcome.is_hit()) {
        lines.push(screen.tinted(BOOM, Tint::Red));
    }
    lines.extend(shots_of(ply).map(|(square, outcome)| {
        let effect = match outcome {
            Outcome::Miss => "a miss.".to_owned(),
            Outcome::Hit(None) => "a hit!".to_owned(),
            Outcome::Hit(Some(ship)) => format!("a hit on {whose} {}!", ship.name()),
            Outcome::Sunk(None) => "a hit, and a ship sinks!".to_owned(),
            Outcome::Sunk(Some(ship)) => format!("a hit, and {whose} {} sinks!", ship.name()),
        };
        let tint = if outcome.is_hit() { Tint::Red } else { Tint::Plain };
        format!("{who} at {square}: {}", screen.tinted(&effect, tint))
    }));
    lines
}

/// Who won, and why, as it is told to `player`.
pub(super) fn ending(screen: Screen, player: Seat, ending: Ending) -> Vec<String> {
    let won = ending.winner == Some(player);
    let cause = match (ending.reason, won) {
        (Reason::Agreed, _) => "The two sides have agreed to a draw.",
        _ if ending.winner.is_none() => "The game is a draw.",
        (Reason::FleetSunk, true) => "You have sunk the whole enemy fleet.",
        (Reason::FleetSunk, false) => "Your opponent has sunk your whole fleet.",
        (Reason::Time, true) => "Your opponent has run out of time.",
        (Reason::Time, false) => "You have run out of time.",
        (_, true) => "Your opponent forfeits the game.",
        (_, false) => "You forfeit the game.",
    };
    match won {
        true => vec![format!("Congratulations! {cause}")],
        false => vec![screen.tinted("GAME OVER", Tint::Red), cause.to_owned()],
    }
}
