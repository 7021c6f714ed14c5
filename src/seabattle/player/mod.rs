//! The shooters.

mod built_in;
mod casual;
mod deepen;
mod endgame;
mod hunt;
mod salvo;
mod score;
#[cfg(feature = "cli")]
pub(super) mod tuning;
mod weights;

pub use self::built_in::BuiltIn;
pub(super) use self::built_in::{candidates, random_move};
use self::score::{Outlook, Weights};
use super::budget::Budget;
use super::moves::Move;
use super::one_or_many::OneOrMany;
use super::solver::{self, Belief, Chances, Evidence, Puzzle};
use crate::game::{Bitboard, Choice, Grid, Level, Rng, Search, SquareIndex};

/// The steps that reading the evidence may take. Ordinary positions need under a hundredth.
const READING_STEPS: u64 = 20_000_000;

/// A mark for each square. The highest is fired at.
type Marks = [f64; SquareIndex::LIMIT];

/// The move, final or so far.
type Shots = Choice<Move>;

/// What the evidence implies.
struct Reading<'a> {
    puzzle: Puzzle<'a>,
    belief: Belief,
    weights: &'static Weights,
}

/// A level's first opinion of every square.
#[derive(Clone)]
struct Hunch {
    chances: Chances,
    marks: Marks,
}

impl<'a> Reading<'a> {
    /// `None` when no layout fits, or when that is too much work to tell.
    fn new(evidence: &Evidence<'a>, search: &Search, budget: &mut Budget) -> Option<Self> {
        let puzzle = Puzzle::new(evidence)?;
        let belief = Belief::new(&puzzle, search.prior, budget).ok()??;
        Some(Self { puzzle, belief, weights: weights::under(evidence.rules) })
    }

    fn hunch(&self, search: &Search, rng: &mut Rng) -> Hunch {
        let chances = self.belief.chances();
        let marks = match search.level {
            Level::Easy => casual::easy(&chances, &self.belief.wounded, rng),
            Level::Medium => casual::medium(&chances, &self.belief.wounded, rng),
            _ => Outlook::new(&self.puzzle, &self.belief).marks(self.weights, rng),
        };
        Hunch { chances, marks }
    }

    fn reason(&self, square: SquareIndex, chance: f64) -> &'static str {
        match self.belief.wounded[square] {
            wounded if wounded > score::CERTAIN => "a certain hit",
            wounded if wounded > chance / 2.0 => "follows up a hit",
            _ => "hunts for a new ship",
        }
    }
}

/// Picks `shots` squares out of `among`, which has enough.
pub(super) fn choose(
    evidence: &Evidence,
    among: Bitboard,
    shots: usize,
    search: &Search,
    report: &mut dyn FnMut(&Shots),
) -> Shots {
    let mut budget = Budget::within(search, READING_STEPS);
    let Some(reading) = Reading::new(evidence, search, &mut budget) else {
        return by_density(evidence, among, shots, search);
    };
    let (mut rng, is_hard) = (search.rng(0), search.level == Level::Hard);
    let hunch = reading.hunch(search, &mut rng);
    let ranked: Vec<_> = highest(&hunch.marks, among, evidence.unfired()).collect();
    let best: OneOrMany<_> = if is_hard && shots > 1 {
        let wanted = (among, shots);
        salvo::spread(evidence, hunch.clone(), wanted, search, &mut budget, &mut rng)
            .into_iter()
            .collect()
    } else {
        ranked[..shots].iter().copied().collect()
    };
    let why = match *best {
        [only] => reading.reason(only, hunch.chances[only]),
        _ => "a salvo",
    };
    let mut choice = explained(evidence.rules.grid(), &best, budget.spent(), &hunch.chances, why);
    if is_hard && shots == 1 {
        deepen::improve(evidence, &reading, (&ranked, &hunch.marks), search, &mut choice, report);
    }
    if search.open_ended && search.nodes.is_none() && search.deadline.is_none() {
        refine(&reading.puzzle, search, &mut choice, report);
    }
    choice
}

/// The baseline, and the rule of thumb for evidence that no layout fits.
pub(super) fn by_density(
    evidence: &Evidence,
    among: Bitboard,
    shots: usize,
    search: &Search,
) -> Shots {
    let marks = casual::density(evidence, &mut search.rng(0));
    let squares = highest(&marks, among, evidence.unfired()).take(shots);
    let best = Move::from_indices(evidence.rules.grid(), squares);
    Choice { why: Some("a rule of thumb".into()), ..Choice::new(best, 1) }
}

/// Keeps an analysis without limits going, by sampling for a finer `chance`.
fn refine(puzzle: &Puzzle, search: &Search, choice: &mut Shots, report: &mut dyn FnMut(&Shots)) {
    /// What drawing one layout costs, in steps.
    const DRAW: u64 = 200;
    report(choice);
    let (spent, grid) = (choice.nodes, puzzle.geometry.grid);
    _ = solver::sample(puzzle, search.prior, search, |tally| {
        if let Some(chances) = tally.chances(puzzle)
            && tally.drawn.is_power_of_two()
            && tally.drawn >= 1 << 15
        {
            choice.nodes = spent + DRAW * tally.drawn;
            choice.chance = Some(mean_chance(grid, &choice.best, &chances));
            choice.notes = Default::default();
            report(choice);
        }
        false
    });
}

fn explained(
    grid: Grid,
    squares: &[SquareIndex],
    nodes: u64,
    chances: &Chances,
    why: &'static str,
) -> Shots {
    let best = Move::from_indices(grid, squares.iter().copied());
    let chance = Some(mean_chance(grid, &best, chances));
    Choice { chance, why: Some(why.into()), ..Choice::new(best, nodes) }
}

/// The chance of a hit, or for a salvo the average over its squares.
fn mean_chance(grid: Grid, chosen: &Move, chances: &Chances) -> f64 {
    chosen.indices(grid).map(|square| chances[square]).sum::<f64>() / chosen.squares().len() as f64
}

/// The squares by their marks, best first. One that has been fired at comes after all others.
fn highest(
    marks: &Marks,
    among: Bitboard,
    unfired: Bitboard,
) -> impl Iterator<Item = SquareIndex> + use<> {
    let mut squares: Vec<SquareIndex> = (among & unfired).into_iter().collect();
    squares.sort_by(|one, other| marks[other.index()].total_cmp(&marks[one.index()]));
    squares.into_iter().chain(among - unfired)
}
