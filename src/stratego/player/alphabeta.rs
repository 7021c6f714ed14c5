//! The tactical search. A move's score is what a selective alpha-beta search finds that it gains,
//! with strikes on hidden pieces at their expected value, plus the positional evaluation of what
//! lies beyond the horizon.

use super::evaluation::Evaluator;
use super::root::{DEEPEST, Root, RootMove};
use crate::game::Search;
use crate::stratego::moves::RawMove;
#[cfg(feature = "train")]
use {
    super::{context::SearchContext, material::Material, weights::Weights},
    crate::game::Seat,
    crate::stratego::{belief::Beliefs, board::Board, view::View},
};

/// How hard it looks.
#[derive(Debug, Clone, Copy)]
pub(in crate::stratego) struct Effort {
    pub nodes: u64,
    pub depth: u8,
    /// The most points by which a move is misjudged.
    pub noise: f32,
}

impl Effort {
    /// As deep as so many nodes go. Its noise only breaks ties.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, depth: DEEPEST, noise: 0.004 }
    }

    /// No further than the enemy's next strike.
    #[cfg(feature = "train")]
    pub const fn careless(noise: f32) -> Self {
        Self { nodes: 0, depth: 0, noise }
    }
}

/// Searches `among` until a limit, and passes each finished depth to `report`. The `pinned` moves
/// get exact scores.
pub(super) fn iterative_deepening<'a>(
    evaluator: &Evaluator<'a>,
    (among, pinned): (&[RawMove], &[RawMove]),
    (search, effort): (&'a Search, Effort),
    mut report: impl FnMut(&Root),
) -> Root<'a> {
    let (context, mut rng) = (evaluator.context, search.rng(0));
    let root_moves = among.iter().map(|&played| {
        let noise = effort.noise * rng.unit() as f32;
        RootMove::new(
            context,
            played,
            evaluator.score_move(played),
            noise,
            pinned.contains(&played),
        )
    });
    let mut root = Root::new(context, search, root_moves.collect(), effort.nodes);
    let is_forced = among.len() == 1 && !search.explained;
    let is_decided = is_forced || evaluator.wins(root.best().played);
    while root.depth < effort.depth && !is_decided && root.deepen() {
        report(&root);
    }
    root
}

/// The best of `among` by this search alone, and the mover's lead in points after it.
#[cfg(feature = "train")]
pub(in crate::stratego) fn best(
    view: &View,
    beliefs: &Beliefs,
    among: &[RawMove],
    (search, effort): (&Search, Effort),
    weights: &Weights,
) -> (RawMove, f32) {
    let (context, search) = (SearchContext::new(view, beliefs, weights), search.unexplained());
    let root =
        iterative_deepening(&Evaluator::new(&context), (among, &[]), (&search, effort), |_| {});
    (root.best().played, context.material.balance + root.best().sober_score())
}

/// RED's lead in points, on a board that has every rank.
#[cfg(feature = "train")]
pub(in crate::stratego) fn balance(board: &Board) -> f32 {
    let (beliefs, weights) = (Beliefs::counted(board, Seat::Two), Weights::of(board.rules.variant));
    Material::new(board, Seat::One, &beliefs, &weights).balance
}
