//! A captured piece, of which a position may tell less than a strike does.

use std::fmt;

use super::rank::{HIDDEN, Rank};
use super::variant::RankGroup;

/// What is known of a piece that has been captured. It prints as `4`, `3-7` or `X`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Casualty {
    /// Its rank.
    Rank(Rank),
    /// Only its part of the army, as far as that follows on the 5x5 board.
    Group(RankGroup),
    /// Only that it is not the flag.
    Unknown,
}

impl Casualty {
    /// A piece of this part of the army.
    pub(super) fn of(group: RankGroup) -> Self {
        if group.first == group.last { Self::Rank(group.first) } else { Self::Group(group) }
    }

    /// Its rank, if that is known.
    pub const fn rank(self) -> Option<Rank> {
        match self {
            Self::Rank(rank) => Some(rank),
            Self::Group(_) | Self::Unknown => None,
        }
    }

    /// A rank that counts toward the same part of the army.
    pub(super) const fn counts_as(self) -> Option<Rank> {
        match self {
            Self::Group(group) => Some(group.first),
            _ => self.rank(),
        }
    }
}

impl fmt::Display for Casualty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rank(rank) => rank.fmt(f),
            Self::Group(group) => f.pad(&group.label()),
            Self::Unknown => f.pad(HIDDEN),
        }
    }
}
