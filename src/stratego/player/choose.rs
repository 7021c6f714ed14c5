//! The player for the variants in which both sides move.
//!
//! A move's score is what a short search finds that it gains, with strikes on unknown pieces
//! counted by their chances, plus what it does for plans that lie beyond the search.

use super::root::{Candidate, Root};
use super::scene::Scene;
use super::strategy::Strategy;
use super::weights::Weights;
use crate::game::{Appraisal, Choice, Level, Search};
use crate::stratego::belief::BeliefModel;
use crate::stratego::moves::{Move, RawMove};
use crate::stratego::outcome::Strike;
use crate::stratego::view::View;

/// The nodes of a move without limits: a few milliseconds.
const USUAL_NODES: u64 = 40_000;

/// What sets the levels apart.
struct Skill {
    model: BeliefModel,
    depth: u8,
    /// The most points by which a move is misjudged.
    noise: f32,
}

impl Skill {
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

/// Searches `among` until a limit, and passes each finished depth to `report`.
fn think<'a>(
    scene: &'a Scene,
    strategy: &Strategy,
    among: &[RawMove],
    search: &'a Search,
    mut report: impl FnMut(&Root),
) -> Root<'a> {
    let (skill, mut rng) = (Skill::of(search.level), search.rng(0));
    let candidates = among.iter().map(|&played| {
        let (tried, bonus) = strategy.weigh(played);
        Candidate::new(scene, played, tried, bonus + skill.noise * rng.unit() as f32)
    });
    let mut root = Root::new(scene, search, candidates.collect(), search.node_limit(USUAL_NODES));
    let forced = among.len() == 1 && !search.open_ended;
    let settled = forced || strategy.wins(root.best().played);
    while root.depth < skill.depth && !settled && root.deepen() {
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
    let scene = Scene::new(view, Skill::of(search.level).model, weights);
    let strategy = Strategy::new(&scene);
    let describe = |root: &Root| {
        let (best, named) = (root.best(), |played| view.board.terrain.named_move(played));
        Choice {
            depth: Some(u32::from(root.depth) + 1),
            score: Some(points(scene.worth.balance + best.score)),
            line: root.line().into_iter().map(named).collect(),
            why: Some(strategy.why(best.played).into()),
            ..Choice::new(named(best.played), root.nodes)
        }
    };
    describe(&think(&scene, &strategy, among, search, |root| {
        if search.open_ended {
            report(&describe(root));
        }
    }))
}

/// Compares a legal move with the best, and its strike's result with what was to be expected.
pub(in crate::stratego) fn appraise(
    view: &View,
    among: &[RawMove],
    (played, strike): (RawMove, Option<Strike>),
    search: &Search,
) -> Appraisal<Move> {
    let weights = Weights::of(view.board.rules.variant);
    let scene = Scene::new(view, Skill::of(search.level).model, &weights);
    let mut root = think(&scene, &Strategy::new(&scene), among, search, |_| {});
    let best = root.best().played;
    let scores = (best != played).then(|| root.score_of(best).zip(root.score_of(played)));
    let cost = scores.flatten().map_or(0.0, |(best, played)| (best - played).max(0.0));
    let luck = strike.map_or(0.0, |strike| {
        let (own, foe) = (scene.field.own(played.from), scene.field.kind(played.to));
        let ending = scene.umpire().ending(own, &scene.foes[foe], strike.defender, true);
        ending.gain - scene.pairing(own, foe).attack.mean
    });
    Appraisal::new(view.board.terrain.named_move(best), points(cost), points(luck), "points")
}

fn points(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}
