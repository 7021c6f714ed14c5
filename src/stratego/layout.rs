//! One side's setup: reading, checking, writing and dealing it.

use super::rank::Rank;
use super::rules::{Variant, colour};
use crate::game::{Bitboard, Code, Error, Keyword, Result, Rng, Seat, SquareIndex, one_of, shown};

/// A legal setup of one side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Layout {
    pieces: Vec<(SquareIndex, Rank)>,
}

fn refuse(message: impl Into<String>) -> Error {
    Code::BadLayout.because(message)
}

impl Layout {
    /// Checks pieces that stand on different squares of the seat's zone.
    pub fn new(variant: Variant, seat: Seat, mut pieces: Vec<(SquareIndex, Rank)>) -> Result<Self> {
        pieces.sort_unstable();
        let layout = Self { pieces };
        let (muster, mut counts) = (variant.muster(), [0; Rank::COUNT]);
        layout.pieces().for_each(|(_, rank)| counts[rank.index()] += 1);
        if let Some((_, stray)) = layout.pieces().find(|(_, rank)| muster[rank.index()] == 0.0) {
            return Err(refuse(format!("a {variant} army has no {}", stray.legend())));
        }
        let miscounts: Vec<String> = (variant.army().iter())
            .filter_map(|corps| {
                let found: usize = corps.ranks().map(|rank| counts[rank.index()]).sum();
                let needed = usize::from(corps.count);
                (found != needed)
                    .then(|| format!("{needed} of rank {}, not {found}", corps.legend()))
            })
            .collect();
        if !miscounts.is_empty() {
            return Err(refuse(format!("a {variant} army has {}", miscounts.join("; "))));
        }
        if !layout.squares(|rank| rank == Rank::Flag).intersects(variant.flag_zone(seat)) {
            return Err(refuse("on the 5x5 board the flag must stand on the back row"));
        }
        let steps = variant.terrain().around(layout.squares(Rank::moves));
        if (steps - layout.squares(|_| true)).is_empty() {
            let side = colour(seat);
            return Err(refuse(format!(
                "this leaves {side} no move: take a bomb off the front row"
            )));
        }
        Ok(layout)
    }

    pub fn read(variant: Variant, seat: Seat, text: &str) -> Result<Self> {
        let read_piece = |(square, symbol): (SquareIndex, char)| match read_symbol(symbol) {
            Some(rank) => Ok((square, rank)),
            None => {
                let symbols = one_of(variant.ranks().map(Rank::word));
                Err(refuse(format!("{symbol} is not a rank: use {symbols}, and . for no piece")))
            }
        };
        let pieces = read_cells(variant, seat, text)?.into_iter().map(read_piece);
        Self::new(variant, seat, pieces.collect::<Result<_>>()?)
    }

    /// Each legal layout is as likely. What a stream deals is frozen.
    pub fn deal(variant: Variant, seat: Seat, rng: &mut Rng) -> Self {
        loop {
            let mut ranks = Vec::new();
            for corps in variant.army() {
                let choice: Vec<Rank> = corps.ranks().collect();
                ranks.extend((0..corps.count).map(|_| choice[rng.below(choice.len())]));
            }
            let mut squares: Vec<SquareIndex> = variant.zone(seat).into_iter().collect();
            rng.shuffle(&mut squares);
            if let Ok(layout) = Self::new(variant, seat, squares.into_iter().zip(ranks).collect()) {
                return layout;
            }
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (SquareIndex, Rank)> {
        self.pieces.iter().copied()
    }

    pub fn squares(&self, wanted: impl Fn(Rank) -> bool) -> Bitboard {
        self.pieces().filter(|&(_, rank)| wanted(rank)).map(|(square, _)| square).collect()
    }

    /// The setup rows as printed, with `symbol` for each piece.
    pub fn write(&self, variant: Variant, seat: Seat, symbol: fn(Rank) -> &'static str) -> String {
        let terrain = variant.terrain();
        let mut text = String::new();
        for square in terrain.printed(variant.zone(seat)) {
            if terrain.grid.column(square) == 0 && !text.is_empty() {
                text.push('/');
            }
            let piece = self.pieces().find(|&(at, _)| at == square);
            text.push_str(piece.map_or(".", |(_, rank)| symbol(rank)));
        }
        text
    }
}

/// Reads where the pieces of `seat` stand, from a layout with `X` for each.
pub(crate) fn read_outline(variant: Variant, seat: Seat, text: &str) -> Result<Bitboard> {
    let side = colour(seat);
    if text.chars().any(|symbol| read_symbol(symbol).is_some()) {
        let message = format!("this seat may not know {side}'s ranks: give X for each piece");
        return Err(Code::Hidden.because(message));
    }
    let cells = read_cells(variant, seat, text)?;
    if let Some((_, stray)) = cells.iter().find(|(_, symbol)| !symbol.eq_ignore_ascii_case(&'X')) {
        return Err(refuse(format!("{stray} means nothing here: give X for a piece, . for none")));
    }
    let (needed, found) = (variant.army_size(), cells.len());
    if found != needed {
        return Err(refuse(format!("{side} has {needed} pieces in {variant}, not {found}")));
    }
    Ok(cells.into_iter().map(|(square, _)| square).collect())
}

fn read_symbol(symbol: char) -> Option<Rank> {
    Rank::find(symbol.encode_utf8(&mut [0; 4]))
}

/// The squares of the seat's zone that are not empty, each with its symbol.
fn read_cells(variant: Variant, seat: Seat, text: &str) -> Result<Vec<(SquareIndex, char)>> {
    let terrain = variant.terrain();
    let (rows, columns) = (variant.setup_rows(), terrain.grid.columns());
    let shape = format!("a {variant} layout is {rows} rows of {columns} squares, joined by /");
    let found = text.split('/').count();
    if found != rows {
        return Err(refuse(format!("{shape}, and this has {found}")));
    }
    if let Some(row) = text.split('/').find(|row| row.chars().count() != columns) {
        return Err(refuse(format!("{shape}, and {} has {}", shown(row), row.chars().count())));
    }
    let cells = terrain.printed(variant.zone(seat)).zip(text.chars().filter(|&c| c != '/'));
    Ok(cells.filter(|&(_, symbol)| symbol != '.').collect())
}
