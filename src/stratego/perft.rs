//! Perft: the number of move sequences of a given length.

use super::board::Board;
use super::moves::RawMove;
use super::moveset::MoveSet;
use crate::game::{Result, Search, check_perft_depth};

/// Counts on a board that has every rank, until `search` is interrupted.
pub(super) fn perft(mut board: Board, depth: u32, search: &Search) -> Result<u64> {
    check_perft_depth(depth)?;
    count(&mut board, depth, search)
}

/// Make and unmake, with bulk counting at the last ply.
fn count(board: &mut Board, depth: u32, search: &Search) -> Result<u64> {
    match depth {
        0 => Ok(1),
        _ if board.public_ending().is_some() => Ok(0),
        1 => Ok(MoveSet::new(board).len() as u64),
        _ => {
            let moves: Vec<RawMove> = board.legal_moves().collect();
            search.proceed()?;
            moves.into_iter().try_fold(0, |nodes, played| {
                board.play(played, board.judge(played, board));
                let below = count(board, depth - 1, search);
                board.undo();
                Ok(nodes + below?)
            })
        }
    }
}
