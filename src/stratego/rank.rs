//! The twelve ranks.

use std::str::FromStr;

use crate::game::{Error, Keyword, Result, keywords, read_keyword, serde_as_text};

keywords! {
    /// The kind of a piece. It prints as its symbol, and ranks sort from the Marshal to the flag.
    ///
    /// ```
    /// use fogline::stratego::Rank;
    ///
    /// assert_eq!(("8".parse()?, "miner".parse()?), (Rank::Miner, Rank::Miner));
    /// assert_eq!((Rank::Spy.to_string().as_str(), Rank::Spy.name()), ("S", "Spy"));
    /// assert_eq!(Rank::all().filter(|rank| rank.is_movable()).count(), 10);
    /// # Ok::<(), fogline::Error>(())
    /// ```
    #[derive(PartialOrd, Ord)]
    pub enum Rank {
        /// `1`, the strongest.
        Marshal = "1",
        /// `2`.
        General = "2",
        /// `3`.
        Colonel = "3",
        /// `4`.
        Major = "4",
        /// `5`.
        Captain = "5",
        /// `6`.
        Lieutenant = "6",
        /// `7`.
        Sergeant = "7",
        /// `8`. It alone survives striking a bomb.
        Miner = "8",
        /// `9`. It slides over any number of empty squares.
        Scout = "9",
        /// `S`, the weakest. It beats the Marshal when it strikes first.
        Spy = "S",
        /// `B`. It never moves, and removes any attacker but a miner.
        Bomb = "B",
        /// `F`. It never moves, and whoever strikes it wins.
        Flag = "F",
    }
}

/// One entry for each rank, by [`Rank::index`].
pub(super) type ByRank<T> = [T; Rank::COUNT];

impl Rank {
    /// How many ranks there are.
    pub const COUNT: usize = 12;

    /// From 0 for the Marshal to 11 for the flag, for arrays with an entry for each rank.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Every rank, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// Whether it is neither a bomb nor the flag.
    pub const fn is_movable(self) -> bool {
        !matches!(self, Self::Bomb | Self::Flag)
    }

    /// Its name in English, such as `Marshal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Marshal => "Marshal",
            Self::General => "General",
            Self::Colonel => "Colonel",
            Self::Major => "Major",
            Self::Captain => "Captain",
            Self::Lieutenant => "Lieutenant",
            Self::Sergeant => "Sergeant",
            Self::Miner => "Miner",
            Self::Scout => "Scout",
            Self::Spy => "Spy",
            Self::Bomb => "Bomb",
            Self::Flag => "Flag",
        }
    }

    /// `4 (Major)`, since sets number the ranks both ways.
    pub(super) fn long_label(self) -> String {
        format!("{self} ({})", self.name())
    }
}

/// Reads a symbol or a name, in either case.
impl FromStr for Rank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::all().find(|rank| rank.name().eq_ignore_ascii_case(text));
        named.map_or_else(|| read_keyword("a rank", text), Ok)
    }
}

serde_as_text!(Rank);
