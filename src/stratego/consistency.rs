//! Whether some legal enemy setup could have given a move and its outcome.

use super::board::Board;
use super::moves::RawMove;
use super::outcome::Strike;
use super::piece_counts::PieceCounts;
use super::rank::Rank;
use crate::game::{Code, Result, Seat, SquareIndex};

pub(super) fn contradiction<T>(message: String) -> Result<T> {
    Err(Code::Contradiction.because(message))
}

/// Fails when none could, by what `seat` knows on its `board`.
pub(super) fn check(
    board: &Board,
    seat: Seat,
    played: RawMove,
    strike: Option<Strike>,
) -> Result<()> {
    let enemy = seat.other();
    if board.turn() == seat {
        return strike
            .map_or(Ok(()), |strike| check_rank(board, enemy, played.to, strike.defender));
    }
    let (slides, piece) = (board.is_slide(played), board.piece(played.from));
    match strike.map(|strike| strike.attacker) {
        Some(rank) if slides && rank != Rank::Scout => contradiction(format!(
            "only a scout moves more than one square, so the attacker is not {}",
            rank.long_label()
        )),
        Some(rank) => check_rank(board, enemy, played.from, rank),
        None if slides => check_rank(board, enemy, played.from, Rank::Scout),
        None if piece.is_movable() => Ok(()),
        None => check_counts(PieceCounts::of(board, enemy).with_move(played.from), || {
            format!("{} cannot move", board.describe(played.from))
        }),
    }
}

fn check_rank(board: &Board, enemy: Seat, square: SquareIndex, rank: Rank) -> Result<()> {
    let (piece, name) = (board.piece(square), board.terrain.named(square));
    let denial = || format!("the piece on {name} cannot be {}", rank.long_label());
    let refuse = |cause: &str| contradiction(format!("{}: {cause}", denial()));
    match piece.rank {
        Some(known) if known == rank => Ok(()),
        Some(known) => refuse(&format!("it was seen to be {}", known.long_label())),
        None if piece.moved && !rank.is_movable() => refuse("it has moved"),
        None if rank == Rank::Flag && !board.rules.flag_zone(enemy).contains(square) => {
            refuse("the flag stands on the back row")
        }
        None => check_counts(PieceCounts::of(board, enemy).with_rank(square, rank), denial),
    }
}

fn check_counts(counts: PieceCounts, denial: impl Fn() -> String) -> Result<()> {
    let Some(inconsistency) = counts.inconsistency() else { return Ok(()) };
    contradiction(format!("{}: {}", denial(), counts.explain(inconsistency)))
}
