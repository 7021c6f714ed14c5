//! The board as text.

use super::board::Board;
use super::rank::Rank;
use super::rules::colour;
use super::terrain::Terrain;
use crate::game::{Axis, Bitboard, Keyword, Picture, Seat, SquareIndex, Tint};

/// A piece whose rank is not shown.
pub(crate) const UNKNOWN: &str = "X";

fn tint(seat: Seat) -> Tint {
    match seat {
        Seat::One => Tint::Red,
        Seat::Two => Tint::Blue,
    }
}

/// The framed and labelled grid, with `cell` giving one character for each square of land.
pub(crate) fn frame(
    terrain: &Terrain,
    cell: impl Fn(SquareIndex) -> (&'static str, Tint),
) -> Picture {
    let grid = terrain.grid;
    let margin = grid.label(Axis::Row, grid.rows() - 1).len();
    let columns: Vec<String> = grid.labels(Axis::Column).collect();
    let border = format!("{:margin$} +{}+", "", "-".repeat(2 * grid.columns() + 1));
    let mut picture = Picture::new();
    picture.line(format!("{:margin$}   {}", "", columns.join(" ")));
    picture.line(border.clone());
    for row in terrain.printed_rows() {
        picture.line(format!("{:>margin$} | ", grid.label(Axis::Row, row)));
        for square in terrain.row(row) {
            let (symbol, tint) =
                if terrain.land.contains(square) { cell(square) } else { ("~", Tint::Water) };
            picture.push(symbol, tint);
            picture.push(" ", Tint::Plain);
        }
        picture.push("|", Tint::Plain);
    }
    picture.line(border);
    picture
}

/// The pieces, each with the rank that `shown` gives it.
pub(crate) fn draw(board: &Board, shown: impl Fn(Seat, SquareIndex) -> Option<Rank>) -> Picture {
    frame(board.terrain, |square| match board.owner(square) {
        Some(seat) => (shown(seat, square).map_or(UNKNOWN, Rank::word), tint(seat)),
        None => (" ", Tint::Plain),
    })
}

/// Adds a line that tells the sides apart without colour, by naming the squares of `seat`.
pub(crate) fn add_key(picture: &mut Picture, board: &Board, seat: Seat) {
    let squares = match stretches(board, board.side(seat)) {
        stretches if stretches.is_empty() => "no square".to_owned(),
        stretches => stretches.join(" "),
    };
    picture.line("");
    picture.push(colour(seat), tint(seat));
    picture.push(format!(" is on {squares}; the rest is "), Tint::Plain);
    picture.push(colour(seat.other()), tint(seat.other()));
    picture.push(".", Tint::Plain);
}

/// Names `squares`, joining neighbours in a row as `A1-A5`.
fn stretches(board: &Board, squares: Bitboard) -> Vec<String> {
    let grid = board.terrain.grid;
    let squares: Vec<SquareIndex> = board.terrain.printed(squares).collect();
    let joined =
        squares.chunk_by(|&a, &b| grid.row(a) == grid.row(b) && a.index() + 1 == b.index());
    let name = |stretch: &[SquareIndex]| match *stretch {
        [first, .., last] => format!("{}-{}", grid.name(first), grid.name(last)),
        _ => grid.name(stretch[0]),
    };
    joined.map(name).collect()
}
