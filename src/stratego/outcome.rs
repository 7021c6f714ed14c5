//! What comes of a move, and the rules of combat.

use std::fmt;

use super::rank::Rank;
use crate::game::{Fields, Keyword, keyword_notation, keywords};

keywords! {
    /// How a strike ends for the attacker.
    pub enum StrikeResult {
        /// The defender is captured, and the attacker takes its square.
        Win = "win",
        /// The attacker is captured.
        Loss = "loss",
        /// Both are captured.
        Tie = "tie",
        /// The defender is the flag, so the game is won.
        Flag = "flag",
    }
}

keyword_notation!(StrikeResult, "result");

impl StrikeResult {
    /// `spy_beats` is the weakest rank that the spy defeats by attacking it.
    pub(super) const fn of(attacker: Rank, defender: Rank, spy_beats: Rank) -> Self {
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

    /// Whether the attacker leaves the board.
    pub const fn captures_attacker(self) -> bool {
        matches!(self, Self::Loss | Self::Tie)
    }

    /// Whether the defender leaves the board.
    pub const fn captures_defender(self) -> bool {
        !matches!(self, Self::Loss)
    }
}

/// One piece's move onto another. [`Variant::strike`](super::Variant::strike) works one out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strike {
    /// The rank of the piece that moved.
    pub attacker: Rank,
    /// The rank of the piece that it struck.
    pub defender: Rank,
    /// How it ended.
    pub result: StrikeResult,
}

/// What both sides hear after a move. Its text and its serde form are the protocol's fields.
///
/// ```
/// use fogline::stratego::{Outcome, Rank, Variant};
///
/// let outcome = Outcome::Strike(Variant::Classic.strike(Rank::Miner, Rank::Bomb));
/// assert_eq!(outcome.to_string(), "result=win attacker=8 defender=B");
/// assert_eq!("result=move".parse(), Ok(Outcome::Quiet));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The piece went to an empty square.
    Quiet,
    /// It struck an enemy, which shows both ranks.
    Strike(Strike),
}

impl Outcome {
    /// The `result` of a move without a strike.
    pub(super) const QUIET: &str = "move";

    /// The strike, if there was one.
    pub const fn strike(self) -> Option<Strike> {
        match self {
            Self::Quiet => None,
            Self::Strike(strike) => Some(strike),
        }
    }

    /// Its field `result`.
    pub(super) fn word(self) -> &'static str {
        self.strike().map_or(Self::QUIET, |strike| strike.result.word())
    }

    pub(super) fn add_to(self, fields: &mut Fields) {
        fields.add("result", self.word());
        if let Self::Strike(strike) = self {
            fields.add("attacker", strike.attacker.word());
            fields.add("defender", strike.defender.word());
        }
    }
}

impl From<Option<Strike>> for Outcome {
    fn from(strike: Option<Strike>) -> Self {
        strike.map_or(Self::Quiet, Self::Strike)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = Fields::new();
        self.add_to(&mut fields);
        fields.fmt(f)
    }
}
