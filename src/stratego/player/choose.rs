//! The player for the variants in which both sides move.
//!
//! A move's score is what a selective alpha-beta search finds that it gains, with strikes on hidden
//! pieces at their expected value, plus the positional evaluation of what lies beyond the horizon.

use super::context::SearchContext;
use super::evaluation::Evaluator;
use super::root::{Root, RootMove};
use super::weights::Weights;
use super::win;
use crate::game::{Candidate, Choice, Level, Search};
use crate::stratego::belief::BeliefModel;
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::view::View;

/// The nodes of a move without limits: a few milliseconds.
const DEFAULT_NODES: u64 = 40_000;

/// What sets the levels apart.
struct Strength {
    model: BeliefModel,
    depth: u8,
    /// The most points by which a move is misjudged.
    noise: f32,
}

impl Strength {
    fn of(level: Level) -> Self {
        match level {
            Level::Random | Level::Easy => {
                Self { model: BeliefModel::Counting, depth: 0, noise: 25.0 }
            }
            Level::Medium => Self { model: BeliefModel::Counting, depth: 0, noise: 4.0 },
            Level::Hard => Self { model: BeliefModel::Bayesian, depth: 30, noise: 0.004 },
        }
    }
}

/// Searches `among` until a limit or a `depth`, and passes each finished depth to `report`.
pub(super) fn iterative_deepening<'a>(
    evaluator: &Evaluator<'a>,
    among: &[RawMove],
    (search, depth): (&'a Search, u8),
    mut report: impl FnMut(&Root),
) -> Root<'a> {
    let (strength, mut rng) = (Strength::of(search.level), search.rng(0));
    let context = evaluator.context;
    let root_moves = among.iter().map(|&played| {
        RootMove::new(
            context,
            played,
            evaluator.score_move(played),
            strength.noise * rng.unit() as f32,
        )
    });
    let mut root =
        Root::new(context, search, root_moves.collect(), search.node_limit(DEFAULT_NODES));
    let forced = among.len() == 1 && !search.explained;
    let is_decided = forced || evaluator.wins(root.best().played) && root.leaders().len() == 1;
    while root.depth < depth.min(strength.depth) && !is_decided && root.deepen() {
        report(&root);
    }
    root
}

/// The best of `among`, which is not empty.
pub(in crate::stratego) fn choose(
    view: &View,
    among: &[RawMove],
    search: &Search,
    weights: &Weights,
    report: &mut dyn FnMut(&Choice<Move>),
) -> Choice<Move> {
    let context = SearchContext::new(view, Strength::of(search.level).model, weights);
    let evaluator = Evaluator::new(&context);
    let describe = |root: &Root| {
        let (best, named) = (root.best(), |played| view.board.terrain.named_move(played));
        let score = |leader: &RootMove| points(context.material.balance + leader.score);
        let line = |leader: &RootMove| root.line(leader).into_iter().map(named).collect();
        let candidate = |leader: &RootMove| Candidate {
            line: line(leader),
            ..Candidate::new(named(leader.played), score(leader))
        };
        Choice {
            depth: Some(u32::from(root.depth) + 1),
            score: Some(score(best)),
            win: search.explained.then(|| win::chance(&evaluator, best.played, best.sober_score())),
            line: line(best),
            candidates: root.leaders().iter().take(search.multipv()).map(candidate).collect(),
            why: Some(evaluator.why(best.played).into()),
            ..Choice::new(named(best.played), root.nodes)
        }
    };
    describe(&iterative_deepening(&evaluator, among, (search, u8::MAX), |root| {
        if search.open_ended {
            report(&describe(root));
        }
    }))
}

pub(super) fn points(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}
