//! A layout as text: as the protocol prints it, and as people write it.

use std::fmt;
use std::str::FromStr;

use super::layout::Layout;
use super::rank::{HIDDEN, Rank, TEN, read_numbered};
use super::variant::{Variant, colour};
use crate::game::{
    Bitboard, Code, Error, Numbering, Result, Seat, Square, one_of, read_cells, serde_as_text,
    split_cells,
};

fn refuse(message: String) -> Error {
    Code::BadLayout.because(message)
}

fn is_empty_square(symbol: &str) -> bool {
    matches!(symbol, "." | "-")
}

impl Layout {
    /// Reads a legal setup for `seat` as `setup` does. Commas or spaces may part its pieces or
    /// rows, and one that has a `10` is modern whatever `numbering` says.
    ///
    /// ```
    /// use fogline::stratego::{Layout, Variant};
    /// use fogline::{Numbering, Seat};
    ///
    /// let layout = Layout::read(Variant::Mini, Seat::One, "7 B 3 S 5, B 9 F 6 B", Numbering::Modern)?;
    /// assert_eq!(layout.to_string(), "4B8S6/B2F5B");
    /// assert_eq!(layout.numbered(Numbering::Modern), "7 B 3 S 5/B 9 F 6 B");
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn read(variant: Variant, seat: Seat, text: &str, numbering: Numbering) -> Result<Self> {
        let layout = read_army(variant, seat, text, numbering)?;
        layout.check(variant, seat).map(|()| layout)
    }

    /// Its text in a numbering. Modern symbols have spaces between them.
    pub fn numbered(&self, numbering: Numbering) -> String {
        let gap = if numbering == Numbering::Modern { " " } else { "" };
        let cells = self.rows().flatten().map(|cell| cell.map(|rank| rank.symbol(numbering)));
        write_rows(self.variant(), cells, gap)
    }
}

/// Checks the shape and the army.
fn read_army(variant: Variant, seat: Seat, text: &str, numbering: Numbering) -> Result<Layout> {
    let symbols = read_symbols(variant, text)?;
    read_numbered(numbering, symbols.contains(&TEN), |numbering| {
        let read = |&symbol: &&str| match Rank::with_symbol(symbol, numbering) {
            None if !is_empty_square(symbol) => {
                let symbols = one_of(variant.ranks().map(|rank| rank.symbol(numbering)));
                Err(refuse(format!("{symbol} is not a rank: use {symbols}, and . for no piece")))
            }
            cell => Ok(cell),
        };
        let cells: Vec<_> = symbols.iter().map(read).collect::<Result<_>>()?;
        let layout = Layout::from_cells(variant, cells);
        layout.check_army(variant, seat, numbering).map(|()| layout)
    })
}

/// A symbol for each square of a setup zone, in printed order.
fn read_symbols(variant: Variant, text: &str) -> Result<Vec<&str>> {
    let (rows, columns) = (variant.setup_rows(), variant.side());
    read_cells(text, (columns, rows), Some(TEN)).map_err(|fault| {
        refuse(format!(
            "a {variant} layout is {rows} rows of {columns} squares, joined by /, and {fault}"
        ))
    })
}

fn write_rows(
    variant: Variant,
    cells: impl Iterator<Item = Option<&'static str>>,
    gap: &str,
) -> String {
    let mut text = String::new();
    for (index, symbol) in cells.enumerate() {
        if index > 0 {
            text.push_str(if index.is_multiple_of(variant.side()) { "/" } else { gap });
        }
        text.push_str(symbol.unwrap_or("."));
    }
    text
}

/// The setup rows of `seat`, with `X` on `squares`.
pub(super) fn write_outline(variant: Variant, seat: Seat, squares: Bitboard) -> String {
    let zone = variant.terrain().printed(variant.zone(seat));
    write_rows(variant, zone.map(|square| squares.contains(square).then_some(HIDDEN)), "")
}

/// Reads where the pieces of `seat` stand, from a layout with `X` for each.
pub(super) fn read_outline(variant: Variant, seat: Seat, text: &str) -> Result<Vec<Square>> {
    if split_cells(text, None).any(|symbol| Rank::with_symbol(symbol, Numbering::Classic).is_some())
    {
        let side = colour(seat);
        let message = format!("this seat may not know {side}'s ranks: give X for each piece");
        return Err(Code::Hidden.because(message));
    }
    let cells = variant.setup_zone(seat).zip(read_symbols(variant, text)?);
    let read = |(square, symbol)| match symbol {
        _ if is_empty_square(symbol) => None,
        "X" | "x" => Some(Ok(square)),
        _ => Some(Err(refuse(format!(
            "{symbol} means nothing here: give X for a piece, . for none"
        )))),
    };
    cells.filter_map(read).collect()
}

/// Tells the variant by the number of squares, and `classic` from `barrage` by how full they are.
impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let symbols = || split_cells(text, Some(TEN));
        let variant = match symbols().count() {
            ..20 => Variant::Mini,
            20..35 => Variant::Duel,
            _ if symbols().filter(|it| is_empty_square(it)).count() > 20 => Variant::Barrage,
            _ => Variant::Classic,
        };
        read_army(variant, Seat::One, text, Numbering::Classic)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.numbered(Numbering::Classic))
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}

serde_as_text!(Layout);
