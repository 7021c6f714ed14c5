//! Positional evaluation. It is costly, so it is only a bonus for each root move.

use super::context::SearchContext;
use super::movepicker::ScoredMove;
use super::position::{SearchMove, SearchPosition, THEM, US};
use super::safety::Safety;
use super::targeting::Targeting;
use crate::game::SquareIndex;
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;

/// The bonus for taking what can only be the flag: more than any line can gain or lose.
const WIN_BONUS: f32 = 2_000.0;

pub(super) struct Evaluator<'a> {
    pub context: &'a SearchContext<'a>,
    pub targeting: Targeting<'a>,
    pub safety: Safety<'a>,
    /// The evaluation of the root.
    baseline: f32,
    /// Our moves since the last strike, each as the piece's home and where it went.
    visits: Vec<(SquareIndex, SquareIndex)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(context: &'a SearchContext) -> Self {
        let quiet_plies = context.board.repetition().quiet_plies.min(1_000) as usize;
        let quiet = context.board.history().iter().rev().take(quiet_plies);
        let ours = quiet.filter(|entry| entry.seat == context.seat);
        let visits = ours.map(|entry| (entry.mover.home, entry.played.to)).collect();
        let (targeting, safety) = (Targeting::new(context), Safety::new(context));
        let mut evaluator = Self { context, targeting, safety, baseline: 0.0, visits };
        evaluator.baseline = evaluator.evaluate(&context.position);
        evaluator
    }

    fn evaluate(&self, position: &SearchPosition) -> f32 {
        self.targeting.score(position)
            - self.safety.piece_danger(position)
            - self.safety.flag_danger(position)
    }

    /// Whether a move takes what can only be the flag.
    pub fn wins(&self, played: RawMove) -> bool {
        self.context.flag_chance(&self.context.position, played.to) > 0.999
    }

    /// A legal move as the search plays it, and its bonus.
    pub fn score_move(&self, played: RawMove) -> (ScoredMove, f32) {
        let (context, position) = (self.context, &self.context.position);
        if position.sides[THEM].contains(played.to) {
            let scored = context.attack(position, played);
            let immediate = (scored.priority + 1.0).clamp(0.0, 20.0);
            let bonus = context.weights.seize * immediate - self.safety.unguarding_cost(played);
            return (scored, if self.wins(played) { WIN_BONUS } else { bonus });
        }
        let own = position.own(played.from);
        let gain = if context.board.is_slide(played) {
            -context.material.own.loss(Rank::Scout, own.is_hidden(), false)
        } else {
            0.0
        };
        let progress = self.evaluate(&position.after_quiet(US, played)) - self.baseline;
        let quiet = context.board.repetition().quiet_plies as f32;
        let first_move_penalty =
            f32::from(own.is_unmoved()) * context.weights.stir / (1.0 + quiet / 20.0);
        (
            ScoredMove::new(SearchMove::Quiet(played), gain),
            progress - first_move_penalty - self.repetition_penalty(played),
        )
    }

    /// The cost of returning to a square. With a lead it grows until a piece that is chased for
    /// ever is given up, so that the others can move.
    fn repetition_penalty(&self, played: RawMove) -> f32 {
        let visit = (self.context.board.piece(played.from).home, played.to);
        let times = self.visits.iter().filter(|&&earlier| earlier == visit).count() as f32;
        let cost = self.context.weights.rut * times * (1.0 + times / 3.0);
        if self.context.material.lead > -0.15 { cost } else { cost.min(2.0) }
    }
}
