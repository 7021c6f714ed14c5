//! What a session can be asked to do.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Salt;
use crate::game::{Keys, Level, Numbering, Seat, Seed};

/// The arguments of `new`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NewGame {
    /// The game's name, such as `seabattle`.
    pub game: String,
    /// The variant, or the game's default.
    pub variant: Option<String>,
    /// The seat to hold, or `None` to referee.
    pub seat: Option<Seat>,
    /// Who moves first.
    pub first: Seat,
    /// The seed, or one from the operating system.
    pub seed: Option<Seed>,
    /// Rule keys that override the variant's.
    pub rules: Keys,
}

impl NewGame {
    /// The default variant of `game`, refereed, with seat 1 to start.
    pub fn new(game: impl Into<String>) -> Self {
        let (game, rules) = (game.into(), Keys::default());
        Self { game, variant: None, seat: None, first: Seat::One, seed: None, rules }
    }
}

/// What `setup` does.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Setup {
    /// Reports the layout, and changes nothing.
    Report,
    /// Sets this layout.
    Layout(String),
    /// Sets this layout, whose ranks are numbered in a given way.
    Numbered(String, Numbering),
    /// Deals again.
    Random,
    /// Sets one that is hard to play against.
    Strong,
}

/// The arguments of `move`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// The move as typed.
    pub text: String,
    /// What is said of its answer: `result`, `ship`, `attacker`, `defender`.
    pub claim: Keys,
    /// How the ranks of `claim` are numbered.
    pub numbering: Numbering,
    /// The seat that must be on turn.
    pub seat: Option<Seat>,
    /// The number that this ply must have.
    pub ply: Option<usize>,
    /// Whether to accept an answer that no enemy setup could have given.
    pub force: bool,
}

impl Play {
    /// A move with nothing said of its answer.
    pub fn new(text: impl Into<String>) -> Self {
        let (claim, numbering) = Default::default();
        Self { text: text.into(), claim, numbering, seat: None, ply: None, force: false }
    }
}

/// The arguments of `amend`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Amendment {
    /// The ply that was answered wrongly, counted from 1.
    pub ply: usize,
    /// The right answer.
    pub claim: Keys,
    /// Whether to accept a contradiction.
    pub force: bool,
}

impl Amendment {
    /// The answer to `ply` was `claim`.
    pub fn new(ply: usize, claim: Keys) -> Self {
        Self { ply, claim, force: false }
    }
}

/// The arguments of `moves`. The default lists them all.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct MoveFilter {
    /// The square from which they must start.
    pub from: Option<String>,
}

/// How far `undo` goes back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Undo {
    /// This many moves. A resignation or `end` counts as one.
    Steps(usize),
    /// To where this seat was last on turn.
    ToTurnOf(Seat),
}

/// Whose knowledge `view` and `board` show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// What one seat knows.
    Seat(Seat),
    /// What both know.
    Public,
}

/// The arguments of `board`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Whose picture.
    pub viewer: Option<Viewer>,
    /// Whether to show both sides.
    pub reveal: bool,
    /// Whether to show what was seen earlier and is hidden again.
    pub recall: bool,
    /// The number of moves after which to show the game, if not all.
    pub ply: Option<usize>,
}

/// All that the seat held has seen, and no more.
impl Default for Drawing {
    fn default() -> Self {
        Self { viewer: None, reveal: false, recall: true, ply: None }
    }
}

/// The arguments of `view`.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// Whose knowledge.
    pub viewer: Option<Viewer>,
    /// Whether to give both sides.
    pub reveal: bool,
    /// The number of moves after which to give the game, if not all.
    pub ply: Option<usize>,
}

/// The arguments of a bare `position`.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct PositionQuery {
    /// The seat whose knowledge is given.
    pub seat: Option<Seat>,
    /// Whether to give all that a referee needs.
    pub reveal: bool,
}

/// The arguments of `sample`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    /// The seat whose beliefs are drawn from.
    pub seat: Option<Seat>,
    /// How many hidden sides to draw: at most 10,000.
    pub count: usize,
}

impl Sampling {
    /// So many draws, for the seat held.
    pub fn new(count: usize) -> Self {
        Self { seat: None, count }
    }
}

/// The arguments of `odds` and `count`.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Inquiry {
    /// The seat whose knowledge is used.
    pub seat: Option<Seat>,
}

/// The arguments of `auto`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Autoplay {
    /// The most moves to play: 1 or more.
    pub plies: usize,
    /// The limits of each search.
    pub limits: Limits,
}

impl Autoplay {
    /// Up to `plies` moves, each with the usual amount of work.
    pub fn new(plies: usize) -> Self {
        Self { plies, limits: Limits::default() }
    }
}

/// The keys of `go`. With none set, the engine spends a fixed amount of work.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The most time for this move.
    pub movetime: Option<Duration>,
    /// What is left on the mover's clock.
    pub time: Option<Duration>,
    /// What the clock gains with each move.
    pub increment: Option<Duration>,
    /// The most work, in the game's own unit.
    pub nodes: Option<u64>,
    /// The level, if not that of the option.
    pub level: Option<Level>,
    /// The only moves to consider.
    pub moves: Option<Vec<String>>,
    /// Whether the reply should carry the player's notes on its choice.
    pub explain: bool,
    /// How many of the best moves the reply should list, with their scores.
    pub multipv: Option<usize>,
    /// The most bytes for the search's tables. Only a server sets it.
    pub(crate) memory: Option<usize>,
}

/// The arguments of `review` that say which moves to judge.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scope {
    /// Whose moves. `None` is the seat held, or seat 1 for a referee.
    pub seat: Option<Seat>,
    /// The plies to look at, counted from 1.
    pub plies: RangeInclusive<usize>,
}

/// The whole game.
impl Default for Scope {
    fn default() -> Self {
        Self { seat: None, plies: 1..=usize::MAX }
    }
}

/// The arguments of `verify`: what the other side gave before and after the game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The reply to its `commit`.
    pub commitment: String,
    /// The layout from its `reveal`.
    pub layout: String,
    /// The salt from its `reveal`.
    pub salt: Salt,
}

impl Proof {
    /// A proof from its three parts.
    pub fn new(commitment: impl Into<String>, layout: impl Into<String>, salt: Salt) -> Self {
        Self { commitment: commitment.into(), layout: layout.into(), salt }
    }
}
