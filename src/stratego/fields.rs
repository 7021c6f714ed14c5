//! The fields of `view`, which are enough to draw a game with no rules code, and those of `odds`.

use super::belief::Beliefs;
use super::board::{Board, HistoryEntry};
use super::layout::HIDDEN;
use super::piece::PieceState;
use super::rank::Rank;
use crate::game::{Axis, Bitboard, Fields, Keyword, Seat, Value};

/// `r4`, or `bX`.
fn code(seat: Seat, rank: Option<Rank>) -> String {
    format!("{}{}", ["r", "b"][seat.index()], rank.map_or(HIDDEN, Rank::word))
}

fn captures(entry: &HistoryEntry) -> impl Iterator<Item = String> {
    entry.strike.into_iter().flat_map(|strike| {
        let attacker = strike.result.captures_attacker().then_some((entry.seat, strike.attacker));
        let defender =
            strike.result.captures_defender().then_some((entry.seat.other(), strike.defender));
        attacker.into_iter().chain(defender).map(|(seat, rank)| code(seat, Some(rank)))
    })
}

pub(super) fn square_list(board: &Board, squares: Bitboard) -> Value {
    Value::list(board.terrain.printed(squares).map(|square| board.terrain.grid.name(square)))
}

/// The game, with the rank that `known` gives each piece.
pub(super) fn describe(board: &Board, known: impl Fn(PieceState) -> Option<Rank>) -> Fields {
    let (terrain, variant) = (board.terrain, board.rules.variant);
    let both = |wanted: fn(PieceState) -> bool| {
        square_list(board, board.select(Seat::One, wanted) | board.select(Seat::Two, wanted))
    };
    let pieces = terrain.printed(board.occupied()).filter_map(|square| {
        Some((terrain.grid.name(square), code(board.owner(square)?, known(board.piece(square)))))
    });
    let ranks = variant.ranks().map(|rank| (rank.word(), rank.name()));
    let army = variant.army().iter().map(|group| (group.label(), group.count()));
    let rows = terrain.printed_rows().map(|row| terrain.grid.label(Axis::Row, row));
    let mut fields = Fields::new()
        .with("columns", Value::list(terrain.grid.labels(Axis::Column)))
        .with("rows", Value::list(rows))
        .with("lakes", square_list(board, terrain.lakes()))
        .with("ranks", ranks.collect::<Fields>())
        .with("army", army.collect::<Fields>())
        .with("pieces", pieces.collect::<Fields>())
        .with("moved", both(|piece| piece.moved))
        .with("shown", both(|piece| piece.shown))
        .with("captured", Value::list(board.history().iter().flat_map(captures)));
    if let Some(ply) = board.plies().next_back() {
        let mut last = Fields::new().with("seat", ply.seat).with("move", ply.played.name());
        ply.outcome.add_to(&mut last);
        fields.add("last", last);
    }
    fields
}

/// For each hidden piece, the chance of each rank that it may have.
pub(super) fn chances(beliefs: &Beliefs) -> Fields {
    let by_rank = |square| -> Fields {
        beliefs.ranks(square).map(|(rank, chance)| (rank.word(), chance)).collect()
    };
    beliefs.hidden().map(|square| (square.to_string(), by_rank(square))).collect()
}
