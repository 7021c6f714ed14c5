//! A variant with its house rules.

use std::fmt;
use std::str::FromStr;

use super::variant::Variant;
use crate::game::{
    Bitboard, Code, Error, Fields, Keys, Result, Seat, Topic, read_flag, read_number, serde_as_text,
};

pub(super) const TWO_SQUARES: &str = "two-squares";
pub(super) const CHASE: &str = "chase";
pub(super) const MAX_PLIES: &str = "max-plies";
pub(super) const MAX_QUIET: &str = "max-quiet";
pub(super) const FREE: &str = "free";

pub(super) const RULE_KEYS: &[Topic] = &[
    (TWO_SQUARES, "turns in a row on which a piece may cross one boundary; 0 for any"),
    (CHASE, "yes or no: whether a side that keeps chasing may not repeat a position"),
    (MAX_PLIES, "plies until the game is drawn; 0 for no limit"),
    (MAX_QUIET, "plies without a strike until the game is drawn; 0 for no limit"),
    (FREE, "yes or no: whether a position's pieces may stand anywhere without having moved"),
];

/// The keys that record format 1 lacks, with their defaults.
pub(super) const LATER_RULES: &[(&str, bool)] = &[(FREE, false)];

/// A variant with its house rules. It is the [`Game`](crate::game::Game) of Stratego.
///
/// Its text is the keys of `new stratego`, without those that are at their default. A variant's
/// bare name is read too.
///
/// ```
/// use fogline::stratego::{Rules, Variant};
///
/// let rules = Rules::from(Variant::Classic).with_two_squares(5)?.with_chase(false);
/// assert_eq!(rules.to_string(), "variant=classic two-squares=5 chase=no");
/// assert_eq!("classic chase=no two-squares=5".parse(), Ok(rules));
/// assert!(rules.with_two_squares(101).is_err());
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) variant: Variant,
    pub(super) first: Seat,
    pub(super) two_squares: u8,
    pub(super) chase: bool,
    pub(super) max_plies: u32,
    pub(super) max_quiet: u32,
    pub(super) free: bool,
}

/// The variant with the default of every rule.
impl From<Variant> for Rules {
    fn from(variant: Variant) -> Self {
        let (two_squares, chase, max_plies, max_quiet) =
            if variant == Variant::Solo { (0, false, 0, 0) } else { (3, true, 2000, 200) };
        Self { variant, first: Seat::One, two_squares, chase, max_plies, max_quiet, free: false }
    }
}

impl From<&Self> for Rules {
    fn from(rules: &Self) -> Self {
        *rules
    }
}

impl Rules {
    const MOST_CROSSINGS: u32 = 100;
    const MOST_PLIES: u32 = 1_000_000;

    /// The variant.
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The seat that moves first.
    pub const fn first(&self) -> Seat {
        self.first
    }

    /// The most turns in a row on which one piece may cross the same boundary, or 0 for any number.
    pub const fn two_squares(&self) -> u32 {
        self.two_squares as u32
    }

    /// Whether a side that keeps chasing may not repeat a position.
    pub const fn chase(&self) -> bool {
        self.chase
    }

    /// The length at which the game is drawn, or 0 for no limit.
    pub const fn max_plies(&self) -> u32 {
        self.max_plies
    }

    /// The plies without a strike at which the game is drawn, or 0 for no limit.
    pub const fn max_quiet(&self) -> u32 {
        self.max_quiet
    }

    /// Whether the pieces of a [`Diagram`](super::Diagram) may stand anywhere without having moved.
    pub const fn free(&self) -> bool {
        self.free
    }

    /// The same, with or without [`free`](Self::free) setups, which need the 10x10 board.
    pub fn with_free(self, free: bool) -> Result<Self> {
        if free && self.variant.is_small() {
            let message = format!("{FREE}=yes needs the 10x10 board, which {} lacks", self.variant);
            return Err(Code::BadArgument.because(message));
        }
        Ok(Self { free, ..self })
    }

    /// Where a piece of `seat` may have begun.
    pub(super) fn zone(&self, seat: Seat) -> Bitboard {
        if self.free { self.variant.terrain().land } else { self.variant.zone(seat) }
    }

    /// Where its flag may stand.
    pub(super) fn flag_zone(&self, seat: Seat) -> Bitboard {
        if self.free { self.zone(seat) } else { self.variant.flag_zone(seat) }
    }

    /// The same, with another [`first`](Self::first). In `solo` it must be RED.
    pub fn with_first(self, first: Seat) -> Result<Self> {
        if self.is_solo() && first != Seat::One {
            return Err(Code::BadArgument.because("first must be 1 in solo, where only RED moves"));
        }
        Ok(Self { first, ..self })
    }

    /// The same, with another [`two_squares`](Self::two_squares), of at most 100.
    pub fn with_two_squares(self, turns: u32) -> Result<Self> {
        Ok(Self { two_squares: at_most(TWO_SQUARES, turns, Self::MOST_CROSSINGS)? as u8, ..self })
    }

    /// The same, with or without the [`chase`](Self::chase) rule.
    #[must_use]
    pub const fn with_chase(self, chase: bool) -> Self {
        Self { chase, ..self }
    }

    /// The same, with another [`max_plies`](Self::max_plies), of at most 1,000,000.
    pub fn with_max_plies(self, plies: u32) -> Result<Self> {
        Ok(Self { max_plies: at_most(MAX_PLIES, plies, Self::MOST_PLIES)?, ..self })
    }

    /// The same, with another [`max_quiet`](Self::max_quiet), of at most 1,000,000.
    pub fn with_max_quiet(self, plies: u32) -> Result<Self> {
        Ok(Self { max_quiet: at_most(MAX_QUIET, plies, Self::MOST_PLIES)?, ..self })
    }

    /// The same, with those of [`RULE_KEYS`] that are among `keys`.
    pub(super) fn with_keys(self, keys: &Keys) -> Result<Self> {
        let number = |key, default, most| {
            keys.get(key).map_or(Ok(default), |text| read_number(key, text, 0..=most))
        };
        Ok(Self {
            two_squares: number(TWO_SQUARES, self.two_squares(), Self::MOST_CROSSINGS)? as u8,
            chase: keys.get(CHASE).map_or(Ok(self.chase), |text| read_flag(CHASE, text))?,
            max_plies: number(MAX_PLIES, self.max_plies, Self::MOST_PLIES)?,
            max_quiet: number(MAX_QUIET, self.max_quiet, Self::MOST_PLIES)?,
            ..self.with_free(keys.get(FREE).map_or(Ok(self.free), |text| read_flag(FREE, text))?)?
        })
    }

    /// Reads the rules at the head of the text of `owner`, and gives the keys of the whole text.
    /// Besides the rules', it may have only `more`.
    pub(super) fn read(text: &str, owner: &str, more: &[&str]) -> Result<(Self, Keys)> {
        let mut keys = Keys::read_with_variant(text)?;
        let known = ["variant", "first"].into_iter().chain(RULE_KEYS.iter().map(|topic| topic.0));
        keys.refuse_unknown(owner, known.chain(more.iter().copied()))?;
        let variant: Variant = keys.require("variant")?.parse()?;
        let first = keys.take("first").map_or(Ok(Seat::One), |seat| seat.parse())?;
        Ok((Self::from(variant).with_first(first)?.with_keys(&keys)?, keys))
    }

    pub(super) fn fields(&self) -> Fields {
        let fields = Fields::new()
            .with(TWO_SQUARES, self.two_squares())
            .with(CHASE, self.chase)
            .with(MAX_PLIES, self.max_plies)
            .with(MAX_QUIET, self.max_quiet);
        if self.free { fields.with(FREE, true) } else { fields }
    }

    /// The ply at which a limit draws the game, unless a strike follows that of `last_strike`.
    pub(super) fn draw_ply(&self, last_strike: usize) -> usize {
        let after =
            |ply: usize, limit: u32| if limit == 0 { usize::MAX } else { ply + limit as usize };
        after(0, self.max_plies).min(after(last_strike, self.max_quiet))
    }

    pub(super) const fn is_solo(&self) -> bool {
        matches!(self.variant, Variant::Solo)
    }
}

fn at_most(key: &str, number: u32, most: u32) -> Result<u32> {
    if number > most {
        let message = format!("{key} must be a number from 0 to {most}, not {number}");
        return Err(Code::BadArgument.because(message));
    }
    Ok(number)
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "variant={}", self.variant)?;
        if self.first != Seat::One {
            write!(f, " first={}", self.first)?;
        }
        let (fields, defaults) = (self.fields(), Self::from(self.variant).fields());
        let mut changed = fields.iter().filter(|&(key, value)| defaults.get(key) != Some(value));
        changed.try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, "stratego", &[]).map(|(rules, _)| rules)
    }
}

serde_as_text!(Rules);
