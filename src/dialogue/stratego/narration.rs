//! Moves and endings in words.

use crate::dialogue::context::Context;
use crate::game::{Ending, Error, Numbering, Reason, Seat, Tint};
use crate::session::Ply;
use crate::stratego::{Move, Outcome, Rank, Rules, Strike, StrikeResult, colour};
use crate::terminal::Screen;

/// `RED` or `BLUE`, in that colour.
pub(super) fn side_name(screen: Screen, seat: Seat) -> String {
    screen.tinted(colour(seat), [Tint::Red, Tint::Blue][seat.index()])
}

/// `Major (4)`, since sets number the ranks both ways, or `piece` for a rank that is not known.
pub(super) fn piece_name(rank: impl Into<Option<Rank>>, numbering: Numbering) -> String {
    let name = |rank: Rank| format!("{} ({})", rank.name(), rank.symbol(numbering));
    rank.into().map_or_else(|| "piece".to_owned(), name)
}

/// An error of the rules, which call a rank `4 (Major)` and a group `rank 3-7`, in a numbering.
pub(super) fn renumbered(error: &Error, rules: &Rules, numbering: Numbering) -> Error {
    let labels = |numbering| {
        let ranks = Rank::all().map(move |it| format!("{} ({})", it.symbol(numbering), it.name()));
        let groups = rules.variant().army().iter().filter_map(move |group| {
            let mut symbols = group.ranks().map(|rank| rank.symbol(numbering));
            Some(format!("rank {}-{}", symbols.next()?, symbols.next_back()?))
        });
        ranks.chain(groups)
    };
    let pairs = labels(Numbering::Classic).zip(labels(numbering));
    let message =
        pairs.fold(error.message().to_owned(), |text, (old, new)| text.replace(&old, &new));
    error.code().because(message)
}

/// A move in words. One without a strike names the piece only if its `rank` is given.
pub(super) fn ply(context: &Context<Rules>, ply: &Ply<Rules>, rank: Option<Rank>) -> Vec<String> {
    let (screen, numbering) = (context.console.screen, context.metadata.numbering);
    let Move { from, to } = ply.chosen;
    let [mover, other] = [ply.seat, ply.seat.other()].map(|seat| side_name(screen, seat));
    let Outcome::Strike(strike @ Strike { result, .. }) = ply.answer else {
        return vec![format!(
            "{mover}'s {} moves from {from} to {to}.",
            piece_name(rank, numbering)
        )];
    };
    let attacker = format!("{mover}'s {}", piece_name(strike.attacker, numbering));
    let defender = format!("{other}'s {}", piece_name(strike.defender, numbering));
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
