//! The fields of `view`, which are enough to draw a game with no rules code, and those of `odds`.

use super::belief::Beliefs;
use super::board::Board;
use super::diagram::code;
use super::layout::Layout;
use super::moves::Ply;
use super::piece::PieceState;
use super::rank::{HIDDEN, Rank};
use crate::game::{Axis, Bitboard, Fields, Keyword, Seat, Value};

/// `1/A4-A5/move`, or `2/B7-B6/win/4/6` with the attacker's rank and then the defender's.
fn history_entry(Ply { seat, played, outcome }: Ply) -> String {
    let mut entry = [seat.word(), &played.name(), outcome.word()].join("/");
    if let Some(strike) = outcome.strike() {
        entry.extend(["/", strike.attacker.word(), "/", strike.defender.word()]);
    }
    entry
}

fn square_list(board: &Board, squares: Bitboard) -> Value {
    Value::list(board.terrain.printed(squares).map(|square| board.terrain.grid.name(square)))
}

/// The game, with the rank that `known` gives each piece.
pub(super) fn describe(board: &Board, known: impl Fn(PieceState) -> Option<Rank>) -> Fields {
    let (terrain, variant) = (board.terrain, board.rules.variant);
    let both = |wanted: fn(PieceState) -> bool| {
        square_list(board, board.select(Seat::One, wanted) | board.select(Seat::Two, wanted))
    };
    let pieces = terrain.printed(board.occupied()).filter_map(|square| {
        let rank = known(board.piece(square)).map_or(HIDDEN, Rank::word);
        Some((terrain.grid.name(square), code(board.owner(square)?, rank)))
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
        .with("captured", Value::list(board.casualties().map(|(seat, it)| code(seat, it))))
        .with("history", Value::list(board.plies().map(history_entry)));
    if let Some(ply) = board.plies().next_back() {
        let mut last = Fields::new().with("seat", ply.seat).with("move", ply.played.name());
        ply.outcome.add_to(&mut last);
        fields.add("last", last);
    }
    fields
}

/// What only a seat gets: its setup rows, and its layout unless a position has replaced that.
pub(super) fn own(board: &Board, seat: Seat, layout: Option<&Layout>) -> Fields {
    let mut fields = describe(board, |piece| piece.rank);
    fields.add("zone", square_list(board, board.rules.variant.zone(seat)));
    fields.add_some("layout", layout.map(Layout::to_string));
    fields
}

/// For each hidden piece, the chance of each rank that it may have.
pub(super) fn chances(beliefs: &Beliefs) -> Fields {
    let by_rank = |square| -> Fields {
        beliefs.ranks(square).map(|(rank, chance)| (rank.word(), chance)).collect()
    };
    beliefs.hidden().map(|square| (square.to_string(), by_rank(square))).collect()
}
