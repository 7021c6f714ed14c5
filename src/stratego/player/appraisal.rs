//! What a review charges for a move, and credits to luck.

use std::time::Instant;

use super::choose::{DEFAULT_NODES, choose};
use super::context::SearchContext;
use super::judgement::{Judgement, Situation};
use super::race::{Entrant, Race};
use super::rollout::Worlds;
use super::win::{POINTS, rounded};
use crate::game::{Appraisal, Level, Search};
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::outcome::Strike;
use crate::stratego::view::View;

/// A smaller loss in the chance of winning is the engine's taste, and changes with the seed.
const LEAST_LOSS: f64 = 0.02;

/// Compares a legal move with the best, and its strike's result with what was to be expected.
pub(in crate::stratego) fn appraise(
    view: &View,
    among: &[RawMove],
    (played, strike): (RawMove, Option<Strike>),
    search: &Search,
) -> Appraisal<Move> {
    let judgement = Judgement::of(view.board.rules.variant);
    let (situation, search) = (Situation::new(view, &judgement), &search.with_level(Level::Hard));
    // The comparison needs time too.
    let now = Instant::now();
    let halfway = search.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
    let choice = choose(view, among, &search.with_deadline(halfway), &judgement, &mut |_| {});
    let best = view.board.terrain.find_move(choice.best).filter(|&best| best != played);
    let loss = best.and_then(|best| {
        let loss = Some(lead(&situation, [best, played], search)).filter(|&it| it >= LEAST_LOSS)?;
        Some(loss - already_charged(&situation, best, search)).filter(|&it| it >= LEAST_LOSS)
    });
    // The slope of the score in an even game. So a move costs little once the game is decided.
    let cost = 4.0 * POINTS * loss.unwrap_or(0.0);
    let luck = strike.map_or(0.0, |strike| luck(&situation, played, strike));
    let appraisal = Appraisal::new(choice.best, rounded(cost), rounded(luck), "points");
    Appraisal { win: choice.win, why: choice.why, ..appraisal }
}

/// How much more often the first move wins than the second, less one standard error.
fn lead(situation: &Situation, moves: [RawMove; 2], search: &Search) -> f64 {
    let Some(worlds) = Worlds::new(situation) else { return 0.0 };
    let entrants = moves.map(|played| Entrant::new(played, 0.0)).into();
    let mut race = Race::new(entrants, search, &situation.judgement.weights);
    while race.advance(&worlds, search.node_limit(DEFAULT_NODES)) {}
    let second = race.entrants.iter().find(|it| it.played == moves[1]);
    second.map_or(0.0, |second| race.deficit(second) - race.error())
}

/// By how much `best` was better than the seat's previous move too, if nothing has been struck
/// since. An oversight that the enemy does not punish is one mistake, however long it stands.
fn already_charged(now: &Situation, best: RawMove, search: &Search) -> f64 {
    let [.., own, _] = now.view.board.history() else { return 0.0 };
    if now.view.board.repetition().quiet_plies < 2 || own.played == best {
        return 0.0;
    }
    let mut earlier = now.view.clone();
    (0..2).for_each(|_| _ = earlier.undo());
    if !earlier.board.legal_moves().any(|legal| legal == best) {
        return 0.0;
    }
    lead(&Situation::new(&earlier, now.judgement), [best, own.played], search).max(0.0)
}

/// The material and knowledge that a strike brought, beyond its mean.
fn luck(situation: &Situation, played: RawMove, strike: Strike) -> f64 {
    let context =
        SearchContext::new(situation.view, &situation.beliefs, &situation.judgement.weights);
    let (own, enemy) = (context.position.own(played.from), context.position.kind(played.to));
    let branch = context.combat_model().branch(own, &context.enemies[enemy], strike.defender, true);
    (branch.gain - context.matchup(own, enemy).attack.mean).into()
}
