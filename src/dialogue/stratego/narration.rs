//! Moves and endings in words.

use crate::game::{Ending, Reason, Seat, Tint};
use crate::session::Ply;
use crate::stratego::{Move, Outcome, Rank, Rules, Strike, StrikeResult, colour};
use crate::terminal::Screen;

/// `RED` or `BLUE`, in that colour.
pub(super) fn side_name(screen: Screen, seat: Seat) -> String {
    screen.tinted(colour(seat), [Tint::Red, Tint::Blue][seat.index()])
}

/// `Major (4)`, since sets number the ranks both ways, or `piece` for a rank that is not known.
pub(super) fn piece_name(rank: impl Into<Option<Rank>>) -> String {
    rank.into().map_or_else(|| "piece".to_owned(), |rank| format!("{} ({rank})", rank.name()))
}

/// A move in words. One without a strike names the piece only if its `rank` is given.
pub(super) fn ply(screen: Screen, ply: &Ply<Rules>, rank: Option<Rank>) -> Vec<String> {
    let Move { from, to } = ply.chosen;
    let [mover, other] = [ply.seat, ply.seat.other()].map(|seat| side_name(screen, seat));
    let Outcome::Strike(strike @ Strike { result, .. }) = ply.answer else {
        return vec![format!("{mover}'s {} moves from {from} to {to}.", piece_name(rank))];
    };
    let attacker = format!("{mover}'s {}", piece_name(strike.attacker));
    let defender = format!("{other}'s {}", piece_name(strike.defender));
    let effect = match (result, strike.defender) {
        (StrikeResult::Win, Rank::Bomb) => format!("{attacker} defuses {defender}."),
        (StrikeResult::Win | StrikeResult::Flag, _) => format!("{attacker} captures {defender}."),
        (StrikeResult::Loss, Rank::Bomb) => format!("{attacker} is blown up by {defender}."),
        (StrikeResult::Loss, _) => format!("{attacker} is captured by {defender}."),
        (StrikeResult::Tie, _) => format!("{attacker} and {defender} are equal: both fall."),
    };
    vec![format!("{attacker} moves from {from} to {to}, and strikes."), effect]
}

/// Who won, and why, as it is told to `player`.
pub(super) fn ending(screen: Screen, player: Seat, ending: Ending) -> String {
    let Some(won) = ending.winner else {
        return match ending.reason {
            Reason::NoMoves => "Neither side can move: the game is a draw.".to_owned(),
            Reason::Agreed => "The two sides have agreed to a draw.".to_owned(),
            _ => "The game has reached its limit, and is a draw.".to_owned(),
        };
    };
    let [winner, loser] = [won, won.other()].map(|seat| side_name(screen, seat));
    let cause = match ending.reason {
        Reason::Flag => format!("{winner} has captured the flag, and wins."),
        Reason::NoMoves => format!("{loser} has no move left, so {winner} wins."),
        Reason::Time => format!("{loser} has run out of time, so {winner} wins."),
        _ => format!("{loser} gives up, so {winner} wins by forfeit."),
    };
    format!("{} {cause}", if won == player { "Congratulations!" } else { "Game over." })
}
