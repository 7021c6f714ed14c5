//! Where one side's ships lie, by the names of their squares.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::fleet::{Fleet, Ship, ShipCode};
use super::rules::Rules;
use crate::game::{Bitboard, Code, Error, Grid, Result, Square, serde_as_text, shown};

/// One ship, and the straight line of squares that it lies on. It prints as `C:B2-D2`, or `P:A1`.
///
/// ```
/// use fogline::seabattle::{Placement, Ship};
///
/// let cruiser = Ship::new('C', 3).unwrap();
/// let placement = Placement::down(cruiser, "B2".parse()?).unwrap();
/// assert_eq!(placement, "C:B4-B2".parse()?);
/// assert!(placement.contains("B3".parse()?));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    code: ShipCode,
    /// The top or left end, and the other.
    ends: [Square; 2],
}

impl Placement {
    /// A ship between two ends, in either order. It fails with `bad-layout` if it would be bent.
    pub fn new(code: ShipCode, one: Square, other: Square) -> Result<Self> {
        Self::straight(code, one, other).ok_or_else(|| bent(code, &format!("{one}-{other}")))
    }

    /// A ship that runs to the right from `first`, or `None` if that passes column Z.
    pub fn across(ship: Ship, first: Square) -> Option<Self> {
        Self::straight(ship.code, first, first.offset(ship.length as isize - 1, 0)?)
    }

    /// A ship that runs down from `first`, or `None` if that passes row 26.
    pub fn down(ship: Ship, first: Square) -> Option<Self> {
        Self::straight(ship.code, first, first.offset(0, ship.length as isize - 1)?)
    }

    /// Its code and length.
    pub fn ship(self) -> Ship {
        Ship { code: self.code, length: self.ends[0].distance(self.ends[1]) + 1 }
    }

    /// Its top or left end, and then the other.
    pub fn ends(self) -> [Square; 2] {
        self.ends
    }

    /// Its squares, from the top or left end.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.ends[0].up_to(self.ends[1])
    }

    /// Whether it lies on this square.
    pub fn contains(self, square: Square) -> bool {
        let [first, last] = self.ends;
        first.distance(square) + square.distance(last) == first.distance(last)
    }

    fn straight(code: ShipCode, one: Square, other: Square) -> Option<Self> {
        one.is_in_line_with(other).then(|| Self { code, ends: [one.min(other), one.max(other)] })
    }

    /// The ship on these squares, unless there are none.
    pub(super) fn from_mask(grid: Grid, code: ShipCode, squares: Bitboard) -> Option<Self> {
        let ends = [squares.first()?, squares.into_iter().last()?];
        Some(Self { code, ends: ends.map(|end| grid.named(end)) })
    }

    /// Its squares, if the fleet has such a ship and the board such squares.
    pub(super) fn mask(self, rules: &Rules) -> Result<Bitboard> {
        self.check_length(rules, || self.span())?;
        let off_board = |error| fault(self.code, &self.span(), &format!(": {error}"));
        self.ends
            .iter()
            .try_for_each(|&end| rules.grid().locate(end).map(drop))
            .map_err(off_board)?;
        Ok(self.squares().filter_map(|square| rules.grid().find(square)).collect())
    }

    /// Reads a ship of the fleet on squares of the board. An error has the squares as typed.
    pub(crate) fn read(rules: &Rules, text: &str) -> Result<Self> {
        let read_code = |text: &str| {
            let code = ShipCode::find(text.trim()).filter(|&it| rules.fleet().get(it).is_some());
            code.ok_or_else(|| no_such_ship(rules, text))
        };
        let read_square = |text: &str| rules.grid().read(text).map(|at| rules.grid().named(at));
        let (placement, span) = Self::parse(text, &read_code, &read_square)?;
        placement.check_length(rules, || span.to_owned()).map(|()| placement)
    }

    /// Gives the placement, and the part of the text that has its ends.
    fn parse<'a>(
        text: &'a str,
        read_code: &dyn Fn(&str) -> Result<ShipCode>,
        read_square: &dyn Fn(&str) -> Result<Square>,
    ) -> Result<(Self, &'a str)> {
        let Some((code, span)) = text.trim().split_once(':') else {
            let text = shown(text.trim());
            let message = format!("{text} is not a ship's code and its ends, such as A:B10-F10");
            return Err(Code::BadLayout.because(message));
        };
        let code = read_code(code)?;
        let end = |text: &str| {
            read_square(text.trim()).map_err(|error| fault(code, span, &format!(": {error}")))
        };
        let (one, other) = span.split_once('-').unwrap_or((span, span));
        let placement = Self::straight(code, end(one)?, end(other)?);
        Ok((placement.ok_or_else(|| bent(code, span))?, span))
    }

    fn check_length(self, rules: &Rules, span: impl Fn() -> String) -> Result<()> {
        let ship = rules.fleet().get(self.code);
        let needed = ship.ok_or_else(|| no_such_ship(rules, &self.code.to_string()))?.length;
        let given = self.ship().length;
        if given == needed {
            return Ok(());
        }
        let how = if given > needed { "long" } else { "short" };
        Err(fault(
            self.code,
            &span(),
            &format!(" is too {how}: its length is {needed}, not {given}"),
        ))
    }

    /// `B2-D2`, or `A1`.
    fn span(self) -> String {
        let ([first, last], mut span) = (self.ends, String::new());
        first.push_name(&mut span);
        if last != first {
            span.push('-');
            last.push_name(&mut span);
        }
        span
    }

    /// The error for two ships that share a square, or else touch.
    pub(super) fn clash(self, other: Self) -> Error {
        let other_ship = format!("{} at {}", other.code.described(), other.span());
        let how = if self.overlaps(other) {
            format!(" overlaps {other_ship}: ships may not share a square")
        } else {
            format!(" touches {other_ship}: with touch=no not even corners may meet")
        };
        fault(self.code, &self.span(), &how)
    }

    fn overlaps(self, other: Self) -> bool {
        self.squares().any(|square| other.contains(square))
    }
}

fn fault(code: ShipCode, span: &str, how: &str) -> Error {
    Code::BadLayout.because(format!("{} at {}{how}", code.described(), shown(span)))
}

fn bent(code: ShipCode, span: &str) -> Error {
    fault(code, span, " is bent: its ends must share a row or a column")
}

fn no_such_ship(rules: &Rules, code: &str) -> Error {
    let (code, fleet) = (shown(code), rules.fleet());
    Code::BadLayout.because(format!("there is no ship {code}: the fleet is {fleet}"))
}

fn as_bad_layout(error: Error) -> Error {
    error.recoded(Code::BadLayout)
}

impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read_code = |code: &str| code.trim().parse().map_err(as_bad_layout);
        Ok(Self::parse(text, &read_code, &Square::from_str)?.0)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.code, self.span())
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One side's secret: a [`Placement`] for each ship of some fleet, no two on one square.
///
/// [`Position::new`](super::Position::new) and [`View::new`](super::View::new) check it against
/// the rules' fleet and board.
///
/// ```
/// use fogline::seabattle::Layout;
///
/// let layout: Layout = "p:b3-a3, C:A1-C1".parse()?;
/// assert_eq!(layout.to_string(), "C:A1-C1,P:A3-B3");
/// assert_eq!(layout.ship_on("B1".parse()?), Some("C:A1-C1".parse()?));
/// assert!("C:A1-C1,P:C1-C2".parse::<Layout>().is_err());
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Layout(Arc<[Placement]>);

impl Layout {
    /// A layout of these ships. It fails with `bad-layout` if they overlap, or are no [`Fleet`].
    pub fn new(placements: impl IntoIterator<Item = Placement>) -> Result<Self> {
        let mut placed: Vec<Placement> = Vec::new();
        for placement in placements {
            if let Some(&other) = placed.iter().find(|other| other.overlaps(placement)) {
                return Err(placement.clash(other));
            }
            placed.push(placement);
        }
        Fleet::new(placed.iter().map(|placement| placement.ship())).map_err(as_bad_layout)?;
        Ok(Self::sorted(placed))
    }

    /// Takes placements that [`Self::new`] would accept.
    pub(super) fn sorted(mut placements: Vec<Placement>) -> Self {
        placements.sort_unstable_by_key(|placement| {
            let first = placement.ends[0];
            (Reverse(placement.ship().length), placement.code, first.number(), first.letter())
        });
        Self(placements.into())
    }

    /// Its ships: the longest first, then by code, then in reading order.
    pub fn placements(&self) -> &[Placement] {
        &self.0
    }

    /// The ship that lies on a square.
    pub fn ship_on(&self, square: Square) -> Option<Placement> {
        self.0.iter().copied().find(|placement| placement.contains(square))
    }
}

/// Placements in the order given, with commas.
pub(super) fn write(placements: impl Iterator<Item = Placement>) -> String {
    placements.map(|placement| placement.to_string()).collect::<Vec<_>>().join(",")
}

/// Reads the ships in any order, either end first, in either case.
impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.split(',').map(str::parse).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&write(self.0.iter().copied()))
    }
}

serde_as_text!(Placement, Layout);
