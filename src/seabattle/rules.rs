//! The variants and the rule keys.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use super::budget::{Budget, Exhausted};
use super::fleet::Fleet;
use super::geometry::Geometry;
use super::outcome::OutcomeKind;
use super::packing::{NODE_COST, pack};
use crate::game::{
    Axis, Bitboard, Code, Error, Fields, Grid, Keys, Keyword, Result, Seat, Square, SquareIndex,
    Topic, Value, keyword_notation, keywords, read_flag, read_keyword, read_number, serde_as_text,
    shown,
};

/// Nodes of the search for a first layout, before the fleet is refused.
///
/// What this accepts is frozen. `load` packs a record's fleet again, so a search in another order
/// or with fewer nodes must still fit every fleet that this one fits.
const PACKING_NODES: u64 = 200_000;

pub(super) const VARIANTS: &[Topic] = &[
    ("standard", "nine ships, and a sink names none"),
    ("classic", "five ships, and a sink names the ship"),
    ("salvo", "as classic, with a shot a move for each of your ships afloat"),
    ("russian", "ten ships that may not touch, and a hit earns another move"),
];

pub(super) const RULE_KEYS: &[Topic] = &[
    ("size", "columns by rows, such as 10x10: at most 26 a side and 128 squares"),
    ("fleet", "each ship's code and length, such as A5,B4,C3,S3,P2, or only the lengths"),
    ("touch", "yes or no: whether ships may touch, even at a corner"),
    ("names", "never, sink or hit: when an answer gives the ship's code"),
    ("again", "yes or no: whether a hit or a sink earns another move"),
    ("repeat", "yes or no: whether a square may be fired at again"),
    ("shots", "the squares in a move: a number, or afloat for one a ship"),
    ("solo", "yes or no: whether only the first seat fires, for advice and practice"),
    ("sinks", "yes or no: whether a shot that sinks a ship is answered sink, and not hit"),
];

pub(super) const LATER_RULES: &[(&str, bool)] = &[("solo", false), ("sinks", true)];

keywords! {
    /// A named set of [`Rules`]. All are played on 10x10.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Variant {
        /// Nine ships, and no answer names one.
        #[default]
        Standard = "standard",
        /// Five ships, and a sink names the ship.
        Classic = "classic",
        /// As classic, with a shot a move for each of the mover's ships afloat.
        Salvo = "salvo",
        /// Ten ships that may not touch, and a hit earns another move.
        Russian = "russian",
    }
}

impl Variant {
    /// Every variant, the default first.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }
}

keywords! {
    /// Which answers also give the ship's code.
    #[non_exhaustive]
    pub enum Names {
        /// None.
        Never = "never",
        /// Sinks.
        Sink = "sink",
        /// Hits and sinks.
        Hit = "hit",
    }
}

impl Names {
    pub(crate) fn announces(self, kind: OutcomeKind) -> bool {
        matches!(
            (self, kind),
            (Self::Hit, OutcomeKind::Hit) | (Self::Hit | Self::Sink, OutcomeKind::Sink)
        )
    }
}

keyword_notation!(Variant, "variant");
keyword_notation!(Names, "names");

/// How many squares make a move, while that many are open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shots {
    /// This many, from 1 to 128.
    Fixed(usize),
    /// One for each of the mover's own ships afloat.
    Afloat,
}

impl FromStr for Shots {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("afloat") {
            return Ok(Self::Afloat);
        }
        let shots = read_number("shots", text, 1..=SquareIndex::LIMIT);
        shots.map(Self::Fixed).map_err(|_| bad_shots(&shown(text)))
    }
}

impl fmt::Display for Shots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(shots) => shots.fmt(f),
            Self::Afloat => f.pad("afloat"),
        }
    }
}

/// A variant with any house rules. Its fleet is known to fit its board.
///
/// It prints as the keys of `new seabattle` that differ from the variant. A variant's bare name is
/// read too.
///
/// ```
/// use fogline::seabattle::{Names, Rules, Variant};
///
/// let rules = Rules::from(Variant::Classic).with_size(8, 8)?.with_names(Names::Hit);
/// assert_eq!(rules.to_string(), "variant=classic size=8x8 names=hit");
/// assert_eq!("variant=classic size=8x8 names=hit".parse(), Ok(rules.clone()));
/// assert!(rules.with_size(4, 4).is_err());
/// # Ok::<(), fogline::Error>(())
/// ```
///
/// Each `with_` must leave rules that can be played, so enlarge the board before the fleet, and
/// shrink the fleet before the board. Parsing checks all keys together.
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    variant: Variant,
    pub(super) geometry: Geometry,
    fleet: Fleet,
    names: Names,
    again: bool,
    repeat: bool,
    shots: Shots,
    solo: bool,
    sinks: bool,
    first: Seat,
    /// One legal layout in fleet order, which proves that the fleet fits.
    pub(super) packed: Arc<[Bitboard]>,
}

impl Rules {
    /// The variant that these rules started from.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The board's width.
    pub fn columns(&self) -> usize {
        self.grid().columns()
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.grid().rows()
    }

    /// The board's squares, row by row from A1.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.geometry.names(self.grid().all())
    }

    /// The ships that each side has.
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// Whether ships may meet at a side or a corner.
    pub fn touch(&self) -> bool {
        self.geometry.touch
    }

    /// Which answers name the ship.
    pub fn names(&self) -> Names {
        self.names
    }

    /// Whether a move that hits is followed by another of the same seat.
    pub fn again(&self) -> bool {
        self.again
    }

    /// Whether a square may be fired at again, for a miss.
    pub fn repeat(&self) -> bool {
        self.repeat
    }

    /// How many squares make a move.
    pub fn shots(&self) -> Shots {
        self.shots
    }

    /// Whether only the [first](Self::first) seat fires.
    pub fn solo(&self) -> bool {
        self.solo
    }

    /// Whether the shooter is told of a sink. If not, it is answered as any other hit.
    pub fn sinks(&self) -> bool {
        self.sinks
    }

    /// The seat that moves first.
    pub fn first(&self) -> Seat {
        self.first
    }

    /// The same on another board, of at most 26 squares a side and 128 in all, if the fleet fits.
    pub fn with_size(self, columns: usize, rows: usize) -> Result<Self> {
        let grid = Grid::new(columns, rows, Axis::Column);
        let grid = grid.ok_or_else(|| bad_size(&format!("{columns}x{rows}")))?;
        Self { geometry: Geometry::new(grid, self.touch()), ..self }.checked()
    }

    /// The same with another fleet, if it fits.
    pub fn with_fleet(self, fleet: Fleet) -> Result<Self> {
        Self { fleet, ..self }.checked()
    }

    /// The same with another value of [`Self::touch`], if the fleet then fits.
    pub fn with_touch(self, touch: bool) -> Result<Self> {
        Self { geometry: Geometry::new(self.grid(), touch), ..self }.checked()
    }

    /// The same with another value of [`Self::shots`], if that is in range.
    pub fn with_shots(self, shots: Shots) -> Result<Self> {
        match shots {
            Shots::Fixed(count) if !(1..=SquareIndex::LIMIT).contains(&count) => {
                Err(bad_shots(&count.to_string()))
            }
            _ => Ok(Self { shots, ..self }),
        }
    }

    /// The same with another value of [`Self::names`].
    #[must_use]
    pub fn with_names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// The same with another value of [`Self::again`].
    #[must_use]
    pub fn with_again(self, again: bool) -> Self {
        Self { again, ..self }
    }

    /// The same with another value of [`Self::repeat`].
    #[must_use]
    pub fn with_repeat(self, repeat: bool) -> Self {
        Self { repeat, ..self }
    }

    /// The same with another value of [`Self::solo`].
    #[must_use]
    pub fn with_solo(self, solo: bool) -> Self {
        Self { solo, ..self }
    }

    /// The same with another value of [`Self::sinks`].
    #[must_use]
    pub fn with_sinks(self, sinks: bool) -> Self {
        Self { sinks, ..self }
    }

    /// The same, but this seat moves first.
    #[must_use]
    pub fn with_first(self, first: Seat) -> Self {
        Self { first, ..self }
    }

    pub(crate) fn grid(&self) -> Grid {
        self.geometry.grid
    }

    /// Whether a move may be several squares.
    pub(super) fn has_salvoes(&self) -> bool {
        self.shots != Shots::Fixed(1)
    }

    /// A variant's values, with the fleet not yet [packed](Self::checked).
    fn preset(variant: Variant) -> Self {
        const GRID: Grid = Grid::new(10, 10, Axis::Column).unwrap();
        let (fleet, names) = match variant {
            Variant::Standard => ("A5,B4,C3,C3,S3,S3,P2,P2,P2", Names::Never),
            Variant::Classic | Variant::Salvo => ("A5,B4,C3,S3,P2", Names::Sink),
            Variant::Russian => ("B4,C3,C3,D2,D2,D2,P1,P1,P1,P1", Names::Never),
        };
        Self {
            variant,
            geometry: Geometry::new(GRID, variant != Variant::Russian),
            fleet: fleet.parse().expect("a variant has a fleet"),
            names,
            again: variant == Variant::Russian,
            repeat: false,
            shots: if variant == Variant::Salvo { Shots::Afloat } else { Shots::Fixed(1) },
            solo: false,
            sinks: true,
            first: Seat::One,
            packed: Arc::default(),
        }
    }

    /// Packs the fleet, or fails if it does not fit.
    fn checked(self) -> Result<Self> {
        let refuse = |fault: &str| {
            let apart = if self.touch() { "" } else { " with touch=no" };
            let (fleet, size) = (&self.fleet, self.size());
            Code::BadArgument.because(format!(
                "the fleet {fleet} {fault} a board of {size}{apart}: use a larger size, or fewer \
                 or shorter ships"
            ))
        };
        let lengths = self.fleet.ships().iter().map(|ship| ship.length as u8).collect();
        let budget = &mut Budget::new(PACKING_NODES * NODE_COST);
        let mut unassigned = pack(&self.geometry, self.grid().all(), lengths, budget)
            .map_err(|Exhausted| refuse("is too tight for the search to fit it on"))?
            .ok_or_else(|| refuse("cannot fit on"))?;
        let packed = self.fleet.ships().iter().filter_map(|ship| {
            let at = unassigned.iter().position(|squares| squares.len() == ship.length)?;
            Some(unassigned.swap_remove(at))
        });
        Ok(Self { packed: packed.collect(), ..self })
    }

    /// A variant, with whichever rule keys are among `keys`.
    pub(super) fn read(variant: Variant, first: Seat, keys: &Keys) -> Result<Self> {
        let preset = Self::preset(variant);
        let flag = |key, usual| keys.get(key).map_or(Ok(usual), |text| read_flag(key, text));
        let grid = keys.get("size").map_or(Ok(preset.grid()), read_size)?;
        let rules = Self {
            geometry: Geometry::new(grid, flag("touch", preset.touch())?),
            fleet: keys.get("fleet").map_or(Ok(preset.fleet), str::parse)?,
            names: keys.get("names").map_or(Ok(preset.names), str::parse)?,
            again: flag("again", preset.again)?,
            repeat: flag("repeat", preset.repeat)?,
            shots: keys.get("shots").map_or(Ok(preset.shots), str::parse)?,
            solo: flag("solo", preset.solo)?,
            sinks: flag("sinks", preset.sinks)?,
            first,
            ..preset
        };
        rules.checked()
    }

    /// Reads the rules out of the text of `owner`, whose `others` keys are for the caller.
    pub(super) fn from_keys(keys: &Keys, owner: &str, others: &[&str]) -> Result<Self> {
        let known = RULE_KEYS.iter().map(|&(key, _)| key).chain(["variant", "first"]);
        keys.refuse_unknown(owner, known.chain(others.iter().copied()))?;
        let variant = keys.get("variant").map_or(Ok(Variant::default()), str::parse)?;
        let first = keys.get("first").map_or(Ok(Seat::One), |text| read_keyword("first", text))?;
        Self::read(variant, first, keys)
    }

    /// The value of the `size` key.
    fn size(&self) -> String {
        format!("{}x{}", self.columns(), self.rows())
    }

    /// The keys that say what is hidden.
    pub(super) fn board_fields(&self) -> Fields {
        Fields::new()
            .with("size", self.size())
            .with("fleet", Value::list(self.fleet.ships().iter().map(ToString::to_string)))
            .with("touch", self.touch())
            .with("names", self.names.word())
    }

    /// Every rule key but those of [`LATER_RULES`] that are at their default.
    pub(super) fn fields(&self) -> Fields {
        let mut fields = self
            .board_fields()
            .with("again", self.again)
            .with("repeat", self.repeat)
            .with("shots", self.shots.to_string());
        for (&(key, default), value) in LATER_RULES.iter().zip([self.solo, self.sinks]) {
            fields.add_some(key, (value != default).then_some(value));
        }
        fields
    }
}

fn read_size(text: &str) -> Result<Grid> {
    let side = |text: &str| read_number("size", text.trim(), 1..=Grid::LONGEST_SIDE).ok();
    let sides = text.split_once(['x', 'X', '×', '*']);
    let grid =
        sides.and_then(|(columns, rows)| Grid::new(side(columns)?, side(rows)?, Axis::Column));
    grid.ok_or_else(|| bad_size(&shown(text)))
}

fn bad_size(given: &str) -> Error {
    Code::BadArgument.because(format!(
        "size must be columns by rows, such as 10x10, with 1 to {} a side and at most {} squares, \
         not {given}",
        Grid::LONGEST_SIDE,
        SquareIndex::LIMIT,
    ))
}

fn bad_shots(given: &str) -> Error {
    let most = SquareIndex::LIMIT;
    let message = format!("shots must be afloat or a number from 1 to {most}, not {given}");
    Code::BadArgument.because(message)
}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.variant, self.columns(), self.rows(), self.touch(), &self.fleet).hash(state);
        (self.names, self.again, self.repeat, self.shots, self.solo, self.sinks, self.first)
            .hash(state);
    }
}

impl Default for Rules {
    fn default() -> Self {
        Variant::default().into()
    }
}

impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        Self::preset(variant).checked().expect("a variant's fleet fits")
    }
}

impl From<&Self> for Rules {
    fn from(rules: &Self) -> Self {
        rules.clone()
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_keys(&Keys::read_with_variant(text)?, "seabattle", &[])
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "variant={}", self.variant)?;
        let (own, preset) = (self.fields(), Self::preset(self.variant).fields());
        for (key, value) in own.iter().filter(|&(key, value)| preset.get(key) != Some(value)) {
            write!(f, " {key}={value}")?;
        }
        if self.first != Seat::One {
            write!(f, " first={}", self.first)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

serde_as_text!(Shots, Rules);
