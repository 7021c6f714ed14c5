//! The variants, their armies, and the rule keys.

use std::ops::RangeInclusive;

use super::rank::{ByRank, Outcome, Rank, Strike};
use super::terrain::{LARGE, SMALL, Terrain};
use crate::game::{
    Bitboard, Code, Fields, Keys, Keyword, Result, Seat, keywords, read_flag, read_keyword,
    read_number,
};

keywords! {
    /// A board, an army and a way to take turns.
    pub(crate) enum Variant {
        Solo = "solo",
        Mini = "mini",
        Classic = "classic",
        Barrage = "barrage",
        Duel = "duel",
    }
}

/// A part of an army: `count` pieces, each of any of `ranks`.
#[derive(Debug)]
pub(crate) struct Corps {
    pub ranks: RangeInclusive<Rank>,
    pub count: u8,
}

impl Corps {
    pub fn ranks(&self) -> impl Iterator<Item = Rank> + Clone {
        Rank::ALL[self.ranks.start().index()..=self.ranks.end().index()].iter().copied()
    }

    /// `8`, or `3-7`.
    pub fn label(&self) -> String {
        let (first, last) = (self.ranks.start(), self.ranks.end());
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    }

    /// `8 (Miner)`, or `3-7`.
    pub fn legend(&self) -> String {
        let first = self.ranks.start();
        if first == self.ranks.end() { first.legend() } else { self.label() }
    }
}

macro_rules! army {
    ($($first:ident $(..= $last:ident)?: $count:literal),+) => {
        &[$(Corps { ranks: Rank::$first..=army!(@last $first $($last)?), count: $count }),+]
    };
    (@last $only:ident) => { Rank::$only };
    (@last $first:ident $last:ident) => { Rank::$last };
}

const SMALL_ARMY: &[Corps] =
    army![Marshal..=General: 1, Colonel..=Sergeant: 3, Miner: 1, Spy: 1, Bomb: 3, Flag: 1];
const CLASSIC_ARMY: &[Corps] = army![
    Marshal: 1, General: 1, Colonel: 2, Major: 3, Captain: 4, Lieutenant: 4, Sergeant: 4,
    Miner: 5, Scout: 8, Spy: 1, Bomb: 6, Flag: 1
];
const BARRAGE_ARMY: &[Corps] =
    army![Marshal: 1, General: 1, Miner: 1, Scout: 2, Spy: 1, Bomb: 1, Flag: 1];
const DUEL_ARMY: &[Corps] =
    army![Marshal: 1, General: 1, Miner: 2, Scout: 2, Spy: 1, Bomb: 2, Flag: 1];

impl Variant {
    pub const fn is_small(self) -> bool {
        matches!(self, Self::Solo | Self::Mini)
    }

    pub fn terrain(self) -> &'static Terrain {
        if self.is_small() { &SMALL } else { &LARGE }
    }

    pub const fn army(self) -> &'static [Corps] {
        match self {
            Self::Solo | Self::Mini => SMALL_ARMY,
            Self::Classic => CLASSIC_ARMY,
            Self::Barrage => BARRAGE_ARMY,
            Self::Duel => DUEL_ARMY,
        }
    }

    pub fn army_size(self) -> usize {
        self.army().iter().map(|corps| usize::from(corps.count)).sum()
    }

    /// A number for each corps, shared evenly among its ranks.
    pub fn spread(self, count: impl Fn(&Corps) -> u8) -> ByRank<f64> {
        let mut shares = [0.0; Rank::COUNT];
        for corps in self.army() {
            let share = f64::from(count(corps)) / corps.ranks().count() as f64;
            corps.ranks().for_each(|rank| shares[rank.index()] = share);
        }
        shares
    }

    /// How many pieces of each rank an army has, on average.
    pub fn muster(self) -> ByRank<f64> {
        self.spread(|corps| corps.count)
    }

    /// The ranks that an army can have.
    pub fn ranks(self) -> impl Iterator<Item = Rank> + Clone {
        self.army().iter().flat_map(Corps::ranks)
    }

    pub const fn has_scouts(self) -> bool {
        !self.is_small()
    }

    pub const fn setup_rows(self) -> usize {
        match self {
            Self::Solo | Self::Mini => 2,
            Self::Duel => 3,
            Self::Classic | Self::Barrage => 4,
        }
    }

    /// The `rows` rows at the edge where `seat` sets up.
    pub fn rear(self, seat: Seat, rows: usize) -> Bitboard {
        let grid = self.terrain().grid;
        let squares = rows * grid.columns();
        let lowest = Bitboard((1 << squares) - 1);
        if (seat == Seat::Two) == self.is_small() {
            lowest
        } else {
            lowest << (grid.area() - squares)
        }
    }

    /// Where `seat` sets up.
    pub fn zone(self, seat: Seat) -> Bitboard {
        self.rear(seat, self.setup_rows())
    }

    /// Where the flag of `seat` may stand.
    pub fn flag_zone(self, seat: Seat) -> Bitboard {
        if self.is_small() { self.rear(seat, 1) } else { self.zone(seat) }
    }

    pub const fn strike(self, attacker: Rank, defender: Rank) -> Strike {
        let spy_beats = if self.is_small() { Rank::General } else { Rank::Marshal };
        Strike { attacker, defender, outcome: Outcome::of(attacker, defender, spy_beats) }
    }
}

/// `RED` or `BLUE`.
pub(crate) const fn colour(seat: Seat) -> &'static str {
    match seat {
        Seat::One => "RED",
        Seat::Two => "BLUE",
    }
}

/// A variant with its rule keys. A number that is 0 is turned off.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rules {
    pub variant: Variant,
    pub first: Seat,
    pub two_squares: u8,
    pub chase: bool,
    pub max_plies: u32,
    pub max_quiet: u32,
}

impl Rules {
    const MOST_CROSSINGS: u8 = 100;
    const MOST_PLIES: u32 = 1_000_000;

    /// A variant with the default of every key.
    pub const fn of(variant: Variant) -> Self {
        let first = Seat::One;
        match variant {
            Variant::Solo => {
                Self { variant, first, two_squares: 0, chase: false, max_plies: 0, max_quiet: 0 }
            }
            _ => Self {
                variant,
                first,
                two_squares: 3,
                chase: true,
                max_plies: 2000,
                max_quiet: 200,
            },
        }
    }

    pub fn read(variant: &str, first: Seat, keys: &Keys) -> Result<Self> {
        let mut rules = Self { first, ..Self::of(read_keyword("variant", variant)?) };
        if rules.is_solo() && first != Seat::One {
            return Err(Code::BadArgument.because("first must be 1 in solo, where only RED moves"));
        }
        if let Some(text) = keys.get("two-squares") {
            rules.two_squares = read_number("two-squares", text, 0..=Self::MOST_CROSSINGS)?;
        }
        if let Some(text) = keys.get("chase") {
            rules.chase = read_flag("chase", text)?;
        }
        for (key, limit) in
            [("max-plies", &mut rules.max_plies), ("max-quiet", &mut rules.max_quiet)]
        {
            if let Some(text) = keys.get(key) {
                *limit = read_number(key, text, 0..=Self::MOST_PLIES)?;
            }
        }
        Ok(rules)
    }

    pub fn fields(&self) -> Fields {
        Fields::new()
            .with("two-squares", u32::from(self.two_squares))
            .with("chase", self.chase)
            .with("max-plies", self.max_plies)
            .with("max-quiet", self.max_quiet)
    }

    pub const fn is_solo(&self) -> bool {
        matches!(self.variant, Variant::Solo)
    }
}
