//! The board as text, and beliefs as heat maps.

use super::belief::Beliefs;
use super::board::Board;
use super::rank::{HIDDEN, Rank};
use super::terrain::Terrain;
use super::variant::colour;
use crate::game::{Axis, Bitboard, Numbering, Picture, Seat, SquareIndex, Tint};

/// What `seat` sees. Without `recall`, enemy ranks that were shown are hidden again.
pub(super) fn for_seat(board: &Board, seat: Seat, recall: bool, numbering: Numbering) -> Picture {
    let mut picture = draw(board, numbering, |owner, square| {
        board.piece(square).rank.filter(|_| recall || owner == seat)
    });
    if recall && !board.select(seat.other(), |piece| piece.shown).is_empty() {
        add_key(&mut picture, board, seat.other());
    }
    picture
}

/// What both seats see.
pub(super) fn for_spectator(board: &Board, recall: bool) -> Picture {
    let shown = |_, square| board.piece(square).shown_rank().filter(|_| recall);
    let mut picture = draw(board, Numbering::Classic, shown);
    add_key(&mut picture, board, Seat::Two);
    picture
}

/// A board that has every rank, as `seat` would have it drawn.
pub(super) fn revealed(board: &Board, seat: Seat, numbering: Numbering) -> Picture {
    let mut picture = draw(board, numbering, |_, square| board.piece(square).rank);
    add_key(&mut picture, board, seat.other());
    picture
}

/// Where the enemy's flag, bombs and two top ranks are likely to be.
pub(super) fn heat_maps(board: &Board, beliefs: &Beliefs) -> Picture {
    let mut picture = Picture::new();
    for (title, ranks) in [
        ("The flag", &[Rank::Flag][..]),
        ("A bomb", &[Rank::Bomb]),
        ("The Marshal or General", &[Rank::Marshal, Rank::General]),
    ] {
        picture.line(title);
        picture.append(frame(board.terrain, 1, |square| match board.owner(square) {
            Some(owner) if owner == beliefs.seat() => {
                let chance = ranks.iter().map(|rank| beliefs.at(square)[rank.index()]).sum();
                (tenths(chance), Tint::Heat(chance))
            }
            Some(_) => (".", Tint::Plain),
            None => (" ", Tint::Plain),
        }));
    }
    picture.line("Chances in tenths; * is certain, - is impossible, . is your own piece.");
    picture
}

/// A chance in tenths, rounded down, with a mark of its own for none and for certainty.
fn tenths(chance: f64) -> &'static str {
    const DIGITS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "*"];
    if chance == 0.0 { "-" } else { DIGITS[((chance * 10.0 + 1e-5) as usize).min(10)] }
}

fn tint(seat: Seat) -> Tint {
    match seat {
        Seat::One => Tint::Red,
        Seat::Two => Tint::Blue,
    }
}

/// The framed and labelled grid, with `cell` giving up to `width` characters for each square of land.
fn frame(
    terrain: &Terrain,
    width: usize,
    cell: impl Fn(SquareIndex) -> (&'static str, Tint),
) -> Picture {
    let grid = terrain.grid;
    let margin = grid.label(Axis::Row, grid.rows() - 1).len();
    let columns: Vec<String> =
        grid.labels(Axis::Column).map(|it| format!("{it:>width$}")).collect();
    let border = format!("{:margin$} +{}+", "", "-".repeat((width + 1) * grid.columns() + 1));
    let mut picture = Picture::new();
    picture.line(format!("{:margin$}   {}", "", columns.join(" ")));
    picture.line(border.clone());
    for row in terrain.printed_rows() {
        picture.line(format!("{:>margin$} | ", grid.label(Axis::Row, row)));
        for square in terrain.row(row) {
            let (symbol, tint) =
                if terrain.land.contains(square) { cell(square) } else { ("~", Tint::Water) };
            picture.push(format!("{symbol:>width$}"), tint);
            picture.push(" ", Tint::Plain);
        }
        picture.push("|", Tint::Plain);
    }
    picture.line(border);
    picture
}

/// The pieces, each with the rank that `shown` gives it.
fn draw(
    board: &Board,
    numbering: Numbering,
    shown: impl Fn(Seat, SquareIndex) -> Option<Rank>,
) -> Picture {
    let symbol = |rank: Rank| rank.symbol(numbering);
    frame(board.terrain, symbol(Rank::Marshal).len(), |square| match board.owner(square) {
        Some(seat) => (shown(seat, square).map_or(HIDDEN, symbol), tint(seat)),
        None => (" ", Tint::Plain),
    })
}

/// Adds a line that tells the sides apart without colour, by naming the squares of `seat`.
fn add_key(picture: &mut Picture, board: &Board, seat: Seat) {
    let squares = match runs(board, board.side(seat)) {
        runs if runs.is_empty() => "no square".to_owned(),
        runs => runs.join(" "),
    };
    picture.line("");
    picture.push(colour(seat), tint(seat));
    picture.push(format!(" is on {squares}; the rest is "), Tint::Plain);
    picture.push(colour(seat.other()), tint(seat.other()));
    picture.push(".", Tint::Plain);
}

/// Names `squares`, joining neighbours in a row as `A1-A5`.
fn runs(board: &Board, squares: Bitboard) -> Vec<String> {
    let grid = board.terrain.grid;
    let squares: Vec<SquareIndex> = board.terrain.printed(squares).collect();
    let joined =
        squares.chunk_by(|&a, &b| grid.row(a) == grid.row(b) && a.index() + 1 == b.index());
    let name = |run: &[SquareIndex]| match *run {
        [first, .., last] => format!("{}-{}", grid.name(first), grid.name(last)),
        _ => grid.name(run[0]),
    };
    joined.map(name).collect()
}
