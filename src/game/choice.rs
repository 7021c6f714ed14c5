//! What a player hands back: its choice of a move, or its appraisal of one.

use std::borrow::Cow;

use super::Fields;

/// A player's choice, final or so far.
///
/// `analyze` and `go explain=yes` print whatever is set, in this order.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move.
    pub best: M,
    /// The work done, in the game's own unit.
    pub nodes: u64,
    /// How many plies deep the search is complete.
    pub depth: Option<u32>,
    /// The evaluation for the mover, in the game's own unit.
    pub score: Option<f64>,
    /// The chance that the move succeeds, such as that of a hit.
    pub chance: Option<f64>,
    /// The mover's chance of winning against an equal, with a draw as half.
    pub win: Option<f64>,
    /// The principal variation, which starts with the move. It is empty if there is none.
    pub line: Vec<M>,
    /// The reason, in words for people.
    pub why: Option<Cow<'static, str>>,
    /// Anything else that the player has to say.
    pub notes: Fields,
    /// The best few moves, the chosen one first, if the search [asks](super::Search::multipv).
    pub candidates: Vec<Candidate<M>>,
}

/// One of the best moves of a search.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub played: M,
    /// What it is worth, on one scale with the other candidates of that search.
    pub score: f64,
    /// Its principal variation, which starts with the move. It is empty if there is none.
    pub line: Vec<M>,
}

impl<M> Candidate<M> {
    /// A candidate without a line.
    pub fn new(played: M, score: f64) -> Self {
        Self { played, score, line: Vec::new() }
    }
}

impl<M> Choice<M> {
    /// A choice that is not explained.
    pub fn new(best: M, nodes: u64) -> Self {
        let (depth, score, chance, win, line, why, notes, candidates) = Default::default();
        Self { best, nodes, depth, score, chance, win, line, why, notes, candidates }
    }

    /// The same choice, with its moves in another form.
    pub(crate) fn map<T>(&self, convert: impl Fn(&M) -> T) -> Choice<T> {
        let Self { nodes, depth, score, chance, win, .. } = *self;
        let convert_line = |line: &[M]| line.iter().map(&convert).collect();
        let (best, line) = (convert(&self.best), convert_line(&self.line));
        let candidates = self.candidates.iter().map(|Candidate { played, score, line }| {
            Candidate { played: convert(played), score: *score, line: convert_line(line) }
        });
        let candidates = candidates.collect();
        let (why, notes) = (self.why.clone(), self.notes.clone());
        Choice { best, nodes, depth, score, chance, win, line, why, notes, candidates }
    }
}

/// One move of a review, measured in the game's own unit.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Appraisal<M> {
    /// The engine's choice.
    pub best: M,
    /// How much less the played move promised than the engine's: never negative.
    pub cost: f64,
    /// How much more the played move brought than it promised.
    pub luck: f64,
    /// What `cost` and `luck` count, in the plural: `hits`.
    pub unit: &'static str,
    /// The mover's chance of winning before the move.
    pub win: Option<f64>,
    /// The reason for the engine's choice, in words for people.
    pub why: Option<Cow<'static, str>>,
}

impl<M> Appraisal<M> {
    /// An appraisal without a chance of winning or a reason.
    pub fn new(best: M, cost: f64, luck: f64, unit: &'static str) -> Self {
        Self { best, cost, luck, unit, win: None, why: None }
    }
}
