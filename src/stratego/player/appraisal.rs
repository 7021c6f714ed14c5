//! What a review charges for a move, and credits to luck.

use std::time::Instant;

use super::choose::{iterative_deepening, points};
use super::context::SearchContext;
use super::evaluation::Evaluator;
use super::root::RootMove;
use super::weights::Weights;
use super::win;
use crate::game::{Appraisal, Search};
use crate::stratego::belief::BeliefModel;
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::outcome::Strike;
use crate::stratego::view::View;

/// Smaller differences only steer the engine toward its plan, and change from depth to depth.
const LEAST_COST: f32 = 2.0;

/// About a Marshal. The search's scores for a flag go far beyond, to force its hand, and one
/// guess at a raid on it would outweigh a whole game's mistakes.
const GREATEST_COST: f32 = 100.0;

/// Compares a legal move with the best, and its strike's result with what was to be expected.
pub(in crate::stratego) fn appraise(
    view: &View,
    among: &[RawMove],
    (played, strike): (RawMove, Option<Strike>),
    search: &Search,
) -> Appraisal<Move> {
    let weights = Weights::of(view.board.rules.variant);
    let context = SearchContext::new(view, BeliefModel::Bayesian, &weights);
    let evaluator = Evaluator::new(&context);
    // The comparisons need time too.
    let now = Instant::now();
    let halfway = search.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
    let hurried = search.with_deadline(halfway);
    let root = iterative_deepening(&evaluator, among, (&hurried, u8::MAX), |_| {});
    let (best, score, limits) =
        (root.best().played, root.best().sober_score(), (search, root.depth));
    let win = win::chance(&evaluator, best, score);

    let gap = if best == played { 0.0 } else { lead(&evaluator, [best, played], limits) };
    // The game is wholly at stake when the two chances lie on either side of even.
    let closest = win::chance(&evaluator, played, score - gap).max(0.5).min(win);
    let stake = (4.0 * closest * (1.0 - closest)) as f32;
    let charge = |gap: f32| Some(stake * gap.min(GREATEST_COST)).filter(|&it| it >= LEAST_COST);
    let cost = charge(gap).and_then(|_| charge(gap - already_charged(view, best, limits)));

    let luck = strike.map_or(0.0, |strike| {
        let (own, enemy) = (context.position.own(played.from), context.position.kind(played.to));
        let branch =
            context.combat_model().branch(own, &context.enemies[enemy], strike.defender, true);
        branch.gain - context.matchup(own, enemy).attack.mean
    });
    let (why, best) = (Some(evaluator.why(best).into()), view.board.terrain.named_move(best));
    let appraisal = Appraisal::new(best, points(cost.unwrap_or(0.0)), points(luck), "points");
    Appraisal { win: Some(win), why, ..appraisal }
}

/// By how much the first move scores above the second, with both searched to the same depth.
fn lead(evaluator: &Evaluator, moves: [RawMove; 2], (search, depth): (&Search, u8)) -> f32 {
    let both = search.with_multipv(2);
    let root = iterative_deepening(evaluator, &moves, (&both, depth), |_| {});
    let signed = |it: &RootMove| it.sober_score() * if it.played == moves[0] { 1.0 } else { -1.0 };
    root.leaders().iter().map(signed).sum()
}

/// By how much `best` was better than the seat's previous move too, if nothing has been struck
/// since. An oversight that the enemy does not punish is one mistake, however long it stands.
fn already_charged(view: &View, best: RawMove, (search, depth): (&Search, u8)) -> f32 {
    let [.., own, _] = view.board.history() else { return 0.0 };
    if view.board.repetition().quiet_plies < 2 || own.played == best {
        return 0.0;
    }
    let mut earlier = view.clone();
    (0..2).for_each(|_| _ = earlier.undo());
    if !earlier.board.legal_moves().any(|legal| legal == best) {
        return 0.0;
    }
    let weights = Weights::of(view.board.rules.variant);
    let context = SearchContext::new(&earlier, BeliefModel::Bayesian, &weights);
    lead(&Evaluator::new(&context), [best, own.played], (search, depth)).max(0.0)
}
