//! Moves and their answers.

use std::ops::Deref;

use super::fleet::ShipCode;
use crate::game::{Code, Keyword, Result, Seat, SquareIndex, keywords, shown};

keywords! {
    /// What a shot did.
    pub(super) enum Outcome {
        Miss = "miss",
        Hit = "hit",
        Sink = "sink",
    }
}

impl Outcome {
    /// Reads the word, its first letter, or `sunk`.
    pub fn read_spoken(text: &str) -> Result<Self> {
        let short = [("m", Self::Miss), ("h", Self::Hit), ("s", Self::Sink), ("sunk", Self::Sink)];
        let short = || short.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        Self::find(text).or_else(|| short().map(|&(_, outcome)| outcome)).ok_or_else(|| {
            Code::BadArgument
                .because(format!("result must be miss, hit or sink, not {}", shown(text)))
        })
    }
}

/// The answer to one shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Report {
    pub(super) outcome: Outcome,
    /// The ship that was struck, where the rules announce it.
    pub(super) ship: Option<ShipCode>,
}

impl Report {
    pub(super) const MISS: Self = Self { outcome: Outcome::Miss, ship: None };
}

/// A shot that has been fired.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shot {
    pub by: Seat,
    pub square: SquareIndex,
    pub report: Report,
    /// Whether it is the first shot of its move.
    pub opens_move: bool,
    /// Whether the square had been fired at before, so that nothing changed.
    pub repeats: bool,
}

/// The squares of a move, or their reports. The usual single one needs no allocation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Volley<T> {
    One(T),
    /// Never of length one.
    Many(Box<[T]>),
}

impl<T> Deref for Volley<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Many(all) => all,
        }
    }
}

impl<T> FromIterator<T> for Volley<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().fuse();
        match (items.next(), items.next()) {
            (Some(only), None) => Self::One(only),
            (first, second) => Self::Many(first.into_iter().chain(second).chain(items).collect()),
        }
    }
}
