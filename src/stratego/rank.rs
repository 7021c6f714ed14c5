//! The twelve ranks.

use std::str::FromStr;

use crate::game::{
    Code, Error, Keyword, Numbering, Result, keywords, one_of, serde_as_text, shown,
};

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

/// The one symbol of two characters. A text that has it can only be modern.
pub(super) const TEN: &str = "10";

/// The symbol of a piece whose rank is not shown.
pub(super) const HIDDEN: &str = "X";

/// Reads a text in `numbering`, or as modern if it `has_ten`. Where only the other numbering would
/// make sense of it, the error says so.
pub(super) fn read_numbered<T>(
    numbering: Numbering,
    has_ten: bool,
    read: impl Fn(Numbering) -> Result<T>,
) -> Result<T> {
    let (other, hint) = match numbering {
        _ if has_ten => return read(Numbering::Modern),
        Numbering::Classic => (Numbering::Modern, "with the Scout as 2: add numbering=modern"),
        Numbering::Modern => (Numbering::Classic, "with the Marshal as 1: use numbering=classic"),
    };
    read(numbering).map_err(|error| match read(other) {
        Ok(_) => error.code().because(format!("{error}; it would be right {hint}")),
        Err(_) => error,
    })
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

    /// Its symbol in a numbering.
    ///
    /// ```
    /// use fogline::Numbering::Modern;
    /// use fogline::stratego::Rank;
    ///
    /// assert_eq!(Rank::Marshal.symbol(Modern), "10");
    /// assert_eq!((Rank::read("2", Modern)?, Rank::read("1", Modern)?), (Rank::Scout, Rank::Spy));
    /// # Ok::<(), fogline::Error>(())
    /// ```
    pub fn symbol(self, numbering: Numbering) -> &'static str {
        const MODERN: ByRank<&str> = ["10", "9", "8", "7", "6", "5", "4", "3", "2", "S", "B", "F"];
        match numbering {
            Numbering::Classic => self.word(),
            Numbering::Modern => MODERN[self.index()],
        }
    }

    /// Reads a symbol of a numbering, or a name, in either case.
    pub fn read(text: &str, numbering: Numbering) -> Result<Self> {
        let named = || Self::all().find(|rank| rank.name().eq_ignore_ascii_case(text));
        Self::with_symbol(text, numbering).or_else(named).ok_or_else(|| {
            let symbols = one_of(Self::all().map(|rank| rank.symbol(numbering)));
            let hint = if text == TEN {
                ": for a set whose Marshal is 10, add numbering=modern"
            } else {
                ""
            };
            let message = format!("a rank is its name, or {symbols}, not {}{hint}", shown(text));
            Code::BadArgument.because(message)
        })
    }

    pub(super) fn with_symbol(text: &str, numbering: Numbering) -> Option<Self> {
        match (text, numbering) {
            ("1", Numbering::Modern) => Some(Self::Spy),
            _ => Self::all().find(|rank| rank.symbol(numbering).eq_ignore_ascii_case(text)),
        }
    }

    /// `4 (Major)`, since sets number the ranks both ways.
    pub(super) fn long_label(self) -> String {
        self.label_in(Numbering::Classic)
    }

    pub(super) fn label_in(self, numbering: Numbering) -> String {
        format!("{} ({})", self.symbol(numbering), self.name())
    }
}

/// Reads a symbol or a name, in either case.
impl FromStr for Rank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, Numbering::Classic)
    }
}

serde_as_text!(Rank);
