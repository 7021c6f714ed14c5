//! What `fogline bench` measures below the protocol.

use super::board::Board;
use super::layout::Layout;
use super::moveset::MoveSet;
use super::rules::{Rules, Variant};
use super::{Stratego, solo};
use crate::game::{Purpose, Search, Seat, Seed};

/// The setups that `new` deals for a seed.
fn dealt(variant: Variant, seed: Seed) -> [Layout; 2] {
    Seat::BOTH
        .map(|seat| Layout::deal(variant, seat, &mut seed.stream(Purpose::Deal, seat as u64, 0)))
}

/// Plays a game of `classic` under all its rules, each move drawn evenly from the legal ones, and
/// gives its length.
pub(crate) fn random_game(seed: Seed) -> usize {
    let (variant, mut rng) = (Variant::Classic, seed.stream(Purpose::Search, 0, 0));
    let mut board = Board::empty(Rules::of(variant));
    for (seat, layout) in Seat::BOTH.into_iter().zip(dealt(variant, seed)) {
        board.set_up(seat, layout.pieces().map(|(square, rank)| (square, Some(rank))));
    }
    let mut moves = MoveSet::new();
    while board.public_ending().is_none() {
        moves.fill(&board);
        let Some(played) = moves.get(rng.below(moves.len())) else { break };
        let strikes = board.occupied().contains(played.to);
        let rank = |square| board.piece(square).rank;
        let ranks = if strikes { rank(played.from).zip(rank(played.to)) } else { None };
        board.play(played, ranks.map(|(attacker, defender)| variant.strike(attacker, defender)));
    }
    board.history().len()
}

/// Whether the `solo` game of a seed can be won by a player who sees every piece.
pub(crate) fn solo_is_winnable(seed: Seed) -> bool {
    let truth = Stratego { rules: Rules::of(Variant::Solo) }.start(&dealt(Variant::Solo, seed));
    solo::wins_with_sight(truth.of(Seat::One), truth.of(Seat::Two), &Search::new(seed))
}
