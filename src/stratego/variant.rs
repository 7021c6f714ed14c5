//! The variants: their boards and their armies.

use super::outcome::{Strike, StrikeResult};
use super::rank::{ByRank, Rank};
use super::terrain::{LARGE, SMALL, Terrain};
use crate::game::{Bitboard, Keyword, Numbering, Seat, Square, keyword_notation, keywords};

keywords! {
    /// A board, an army and a way to take turns.
    ///
    /// ```
    /// use fogline::Seat;
    /// use fogline::stratego::{Rank, StrikeResult, Variant};
    ///
    /// let duel: Variant = "duel".parse()?;
    /// assert_eq!((duel.army_size(), duel.setup_zone(Seat::One).count()), (10, 30));
    /// assert_eq!(duel.strike(Rank::Spy, Rank::Marshal).result, StrikeResult::Win);
    /// # Ok::<(), fogline::Error>(())
    /// ```
    #[non_exhaustive]
    pub enum Variant {
        /// 5x5, ten pieces a side. BLUE never moves.
        Solo = "solo",
        /// 5x5, ten pieces a side.
        Mini = "mini",
        /// 10x10, forty pieces a side.
        Classic = "classic",
        /// 10x10, eight pieces a side.
        Barrage = "barrage",
        /// 10x10, ten pieces a side.
        Duel = "duel",
    }
}

keyword_notation!(Variant, "variant");

/// A part of an army: so many pieces, each of any of some ranks.
///
/// Only on the 5x5 board has a group more than one rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RankGroup {
    pub(super) first: Rank,
    pub(super) last: Rank,
    pub(super) count: u8,
}

impl RankGroup {
    /// The ranks that its pieces may have, strongest first.
    pub fn ranks(&self) -> impl DoubleEndedIterator<Item = Rank> + Clone + use<> {
        Rank::ALL[self.first.index()..=self.last.index()].iter().copied()
    }

    /// How many pieces it has.
    pub const fn count(&self) -> usize {
        self.count as usize
    }

    pub(super) fn contains(&self, rank: Rank) -> bool {
        (self.first..=self.last).contains(&rank)
    }

    /// `8`, or `3-7`.
    pub(super) fn label(&self) -> String {
        let Self { first, last, .. } = self;
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    }

    /// `8 (Miner)`, or `3-7`.
    pub(super) fn long_label(&self) -> String {
        self.label_in(Numbering::Classic)
    }

    pub(super) fn label_in(&self, numbering: Numbering) -> String {
        match [self.first, self.last].map(|rank| rank.symbol(numbering)) {
            [first, last] if first != last => format!("{first}-{last}"),
            _ => self.first.label_in(numbering),
        }
    }
}

macro_rules! army {
    ($($first:ident $(..= $last:ident)?: $count:literal),+) => {
        &[$(RankGroup { first: Rank::$first, last: army!(@last $first $($last)?), count: $count }),+]
    };
    (@last $only:ident) => { Rank::$only };
    (@last $first:ident $last:ident) => { Rank::$last };
}

const SMALL_ARMY: &[RankGroup] =
    army![Marshal..=General: 1, Colonel..=Sergeant: 3, Miner: 1, Spy: 1, Bomb: 3, Flag: 1];
const CLASSIC_ARMY: &[RankGroup] = army![
    Marshal: 1, General: 1, Colonel: 2, Major: 3, Captain: 4, Lieutenant: 4, Sergeant: 4,
    Miner: 5, Scout: 8, Spy: 1, Bomb: 6, Flag: 1
];
const BARRAGE_ARMY: &[RankGroup] =
    army![Marshal: 1, General: 1, Miner: 1, Scout: 2, Spy: 1, Bomb: 1, Flag: 1];
const DUEL_ARMY: &[RankGroup] =
    army![Marshal: 1, General: 1, Miner: 2, Scout: 2, Spy: 1, Bomb: 2, Flag: 1];

impl Variant {
    /// Every variant.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// How many squares each side of the board has: 5 or 10.
    pub fn side(self) -> usize {
        self.terrain().grid.columns()
    }

    /// The squares on which a piece can stand, row by row as the board is printed.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.terrain().printed_names(self.terrain().land)
    }

    /// The other squares of the board, in the same order.
    pub fn lakes(self) -> impl Iterator<Item = Square> {
        self.terrain().printed_names(self.terrain().lakes())
    }

    /// The squares on which `seat` sets up, in the same order.
    pub fn setup_zone(self, seat: Seat) -> impl Iterator<Item = Square> {
        self.terrain().printed_names(self.zone(seat))
    }

    /// Each side's army, strongest first.
    pub const fn army(self) -> &'static [RankGroup] {
        match self {
            Self::Solo | Self::Mini => SMALL_ARMY,
            Self::Classic => CLASSIC_ARMY,
            Self::Barrage => BARRAGE_ARMY,
            Self::Duel => DUEL_ARMY,
        }
    }

    /// How many pieces each side starts with.
    pub fn army_size(self) -> usize {
        self.army().iter().map(RankGroup::count).sum()
    }

    /// The ranks that an army can have, strongest first.
    pub fn ranks(self) -> impl Iterator<Item = Rank> + Clone {
        self.army().iter().flat_map(RankGroup::ranks)
    }

    /// What happens when one rank strikes another. On 5x5 the spy also beats the General.
    pub const fn strike(self, attacker: Rank, defender: Rank) -> Strike {
        let spy_beats = if self.is_small() { Rank::General } else { Rank::Marshal };
        Strike { attacker, defender, result: StrikeResult::of(attacker, defender, spy_beats) }
    }

    pub(crate) const fn is_small(self) -> bool {
        matches!(self, Self::Solo | Self::Mini)
    }

    pub(super) fn terrain(self) -> &'static Terrain {
        if self.is_small() { &SMALL } else { &LARGE }
    }

    /// A number for each group, shared evenly among its ranks.
    pub(super) fn per_rank(self, count: impl Fn(&RankGroup) -> u8) -> ByRank<f64> {
        let mut shares = [0.0; Rank::COUNT];
        for group in self.army() {
            let share = f64::from(count(group)) / group.ranks().count() as f64;
            group.ranks().for_each(|rank| shares[rank.index()] = share);
        }
        shares
    }

    /// How many pieces of each rank an army has, on average.
    pub(super) fn expected_counts(self) -> ByRank<f64> {
        self.per_rank(|group| group.count)
    }

    pub(super) const fn has_scouts(self) -> bool {
        !self.is_small()
    }

    pub(super) const fn setup_rows(self) -> usize {
        match self {
            Self::Solo | Self::Mini => 2,
            Self::Duel => 3,
            Self::Classic | Self::Barrage => 4,
        }
    }

    /// The `rows` rows at the edge where `seat` sets up.
    pub(super) fn back_rows(self, seat: Seat, rows: usize) -> Bitboard {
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
    pub(super) fn zone(self, seat: Seat) -> Bitboard {
        self.back_rows(seat, self.setup_rows())
    }

    /// Whether an army has a piece on every square of its zone.
    pub(super) fn fills_zone(self) -> bool {
        self.army_size() == self.setup_rows() * self.side()
    }

    /// Where the flag of `seat` may stand.
    pub(super) fn flag_zone(self, seat: Seat) -> Bitboard {
        if self.is_small() { self.back_rows(seat, 1) } else { self.zone(seat) }
    }
}

/// `RED` or `BLUE`.
pub(crate) const fn colour(seat: Seat) -> &'static str {
    match seat {
        Seat::One => "RED",
        Seat::Two => "BLUE",
    }
}
