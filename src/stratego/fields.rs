//! The fields of `view`: enough to draw a game with no rules code.

use super::answer::add_answer;
use super::board::{Board, Piece, Step};
use super::picture::UNKNOWN;
use super::rank::Rank;
use crate::game::{Axis, Bitboard, Fields, Keyword, Seat, Value};

/// `r4`, or `bX`.
fn code(seat: Seat, rank: Option<Rank>) -> String {
    format!("{}{}", ["r", "b"][seat.index()], rank.map_or(UNKNOWN, Rank::word))
}

fn fallen(step: &Step) -> impl Iterator<Item = String> {
    step.strike.into_iter().flat_map(|strike| {
        let attacker = strike.outcome.attacker_falls().then_some((step.seat, strike.attacker));
        let defender =
            strike.outcome.defender_falls().then_some((step.seat.other(), strike.defender));
        attacker.into_iter().chain(defender).map(|(seat, rank)| code(seat, Some(rank)))
    })
}

pub(crate) fn square_list(board: &Board, squares: Bitboard) -> Value {
    Value::list(board.terrain.printed(squares).map(|square| board.name(square)))
}

/// The game, with the rank that `known` gives each piece.
pub(crate) fn describe(board: &Board, known: impl Fn(Piece) -> Option<Rank>) -> Fields {
    let (terrain, variant) = (board.terrain, board.rules.variant);
    let both = |wanted: fn(Piece) -> bool| {
        square_list(board, board.select(Seat::One, wanted) | board.select(Seat::Two, wanted))
    };
    let pieces = terrain.printed(board.occupied()).filter_map(|square| {
        Some((board.name(square), code(board.owner(square)?, known(board.piece(square)))))
    });
    let ranks = variant.ranks().map(|rank| (rank.word(), rank.name()));
    let army = variant.army().iter().map(|corps| (corps.label(), u32::from(corps.count)));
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
        .with("captured", Value::list(board.history().iter().flat_map(fallen)));
    if let Some(step) = board.history().last() {
        let mut last =
            Fields::new().with("seat", step.seat).with("move", board.write_move(step.played));
        add_answer(step.strike, &mut last);
        fields.add("last", last);
    }
    fields
}
