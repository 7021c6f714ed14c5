//! The twelve ranks, and what happens when one strikes another.

use crate::game::{Keyword, keywords};

keywords! {
    /// The kind of a piece, strongest first.
    #[derive(PartialOrd, Ord)]
    pub(crate) enum Rank {
        Marshal = "1",
        General = "2",
        Colonel = "3",
        Major = "4",
        Captain = "5",
        Lieutenant = "6",
        Sergeant = "7",
        Miner = "8",
        Scout = "9",
        Spy = "S",
        Bomb = "B",
        Flag = "F",
    }
}

/// One entry for each rank, by [`Rank::index`].
pub(crate) type ByRank<T> = [T; Rank::COUNT];

impl Rank {
    pub const COUNT: usize = 12;

    pub const fn index(self) -> usize {
        self as usize
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    pub const fn moves(self) -> bool {
        !matches!(self, Self::Bomb | Self::Flag)
    }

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
    pub fn legend(self) -> String {
        format!("{self} ({})", self.name())
    }
}

keywords! {
    /// How a strike ends for the attacker.
    pub(crate) enum Outcome {
        Win = "win",
        Loss = "loss",
        Tie = "tie",
        Flag = "flag",
    }
}

impl Outcome {
    /// `spy_beats` is the weakest rank that the spy defeats by attacking it.
    pub const fn of(attacker: Rank, defender: Rank, spy_beats: Rank) -> Self {
        match (attacker, defender) {
            (_, Rank::Flag) => Self::Flag,
            (Rank::Miner, Rank::Bomb) => Self::Win,
            (_, Rank::Bomb) => Self::Loss,
            (Rank::Spy, _) if defender.index() <= spy_beats.index() => Self::Win,
            _ if attacker.index() < defender.index() => Self::Win,
            _ if attacker.index() == defender.index() => Self::Tie,
            _ => Self::Loss,
        }
    }

    pub const fn attacker_falls(self) -> bool {
        matches!(self, Self::Loss | Self::Tie)
    }

    pub const fn defender_falls(self) -> bool {
        !matches!(self, Self::Loss)
    }
}

/// What both sides hear when one piece moves onto another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Strike {
    pub attacker: Rank,
    pub defender: Rank,
    pub outcome: Outcome,
}
