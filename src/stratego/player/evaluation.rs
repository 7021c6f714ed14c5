//! What a move is worth beyond its tactics, and the words for it.

use super::field::{Field, THEM, US};
use super::options::{Action, Try};
use super::plan::Plan;
use super::safety::Safety;
use super::scene::Scene;
use crate::game::SquareIndex;
use crate::stratego::moves::RawMove;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::Rank;

/// The bonus for taking what can only be the flag: more than any line can gain or lose.
const VICTORY: f32 = 2_000.0;

pub(super) struct Strategy<'a> {
    scene: &'a Scene<'a>,
    plan: Plan<'a>,
    safety: Safety<'a>,
    /// The worth of the position as it stands.
    standing: f32,
    /// Our moves since the last strike, each as the piece's home and where it went.
    visits: Vec<(SquareIndex, SquareIndex)>,
}

impl<'a> Strategy<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let quiet = scene
            .board
            .history()
            .iter()
            .rev()
            .take(scene.board.repetition().quiet_plies.min(1_000) as usize);
        let ours = quiet.filter(|step| step.seat == scene.seat);
        let visits = ours.map(|step| (step.mover.home, step.played.to)).collect();
        let (plan, safety) = (Plan::new(scene), Safety::new(scene));
        let mut strategy = Self { scene, plan, safety, standing: 0.0, visits };
        strategy.standing = strategy.judge(&scene.field);
        strategy
    }

    fn judge(&self, field: &Field) -> f32 {
        self.plan.promise(field) - self.safety.peril(field) - self.safety.flag_danger(field)
    }

    /// Whether a move takes what can only be the flag.
    pub fn wins(&self, played: RawMove) -> bool {
        self.scene.flag_chance(&self.scene.field, played.to) > 0.999
    }

    /// A legal move as the search plays it, and its bonus.
    pub fn weigh(&self, played: RawMove) -> (Try, f32) {
        let (scene, field) = (self.scene, &self.scene.field);
        if field.sides[THEM].contains(played.to) {
            let tried = scene.attack(field, played);
            let seized = (tried.promise + 1.0).clamp(0.0, 20.0);
            let bonus = scene.weights.seize * seized - self.safety.desertion(played);
            return (tried, if self.wins(played) { VICTORY } else { bonus });
        }
        let own = field.own(played.from);
        let gain = if scene.board.is_slide(played) {
            -scene.worth.own.loss(Rank::Scout, own.is_hidden(), false)
        } else {
            0.0
        };
        let progress = self.judge(&field.walked(US, played)) - self.standing;
        let quiet = scene.board.repetition().quiet_plies as f32;
        let stir = f32::from(own.is_unmoved()) * scene.weights.stir / (1.0 + quiet / 20.0);
        (Try::new(Action::Walk(played), gain), progress - stir - self.rut(played))
    }

    /// The cost of going round in circles. With a lead it grows until a piece that is chased for
    /// ever is given up, so that the others can move.
    fn rut(&self, played: RawMove) -> f32 {
        let visit = (self.scene.board.piece(played.from).home, played.to);
        let times = self.visits.iter().filter(|&&earlier| earlier == visit).count() as f32;
        let cost = self.scene.weights.rut * times * (1.0 + times / 3.0);
        if self.scene.worth.lead > -0.15 { cost } else { cost.min(2.0) }
    }

    /// A few words on what a move is for.
    pub fn why(&self, played: RawMove) -> String {
        let (scene, field) = (self.scene, &self.scene.field);
        if field.sides[THEM].contains(played.to) {
            return self.why_strike(played).to_owned();
        }
        let after = field.walked(US, played);
        let relief = scene.settle(&after, THEM) - scene.settle(field, THEM);
        let guarding = self.safety.flag_danger(field) - self.safety.flag_danger(&after);
        let sheltering = self.safety.peril(field) - self.safety.peril(&after);
        let advancing = self.plan.promise(&after) - self.plan.promise(field);
        let is_nearer = |&goal: &SquareIndex| {
            scene.geometry.distance(played.to, goal) < scene.geometry.distance(played.from, goal)
        };
        if relief > 1.0 {
            "meets a threat".to_owned()
        } else if guarding > advancing.max(sheltering).max(0.0) {
            "guards the way to the flag".to_owned()
        } else if sheltering > advancing.max(0.0) {
            "keeps a piece out of danger".to_owned()
        } else if let Some(goal) = self.plan.goal(&after, played.to).filter(is_nearer) {
            format!("heads for {}", scene.board.describe(goal))
        } else if advancing > 0.0 {
            "clears the way for an attack".to_owned()
        } else {
            "waits, and risks little".to_owned()
        }
    }

    fn why_strike(&self, played: RawMove) -> &'static str {
        let (field, variant) = (&self.scene.field, self.scene.board.rules.variant);
        let (own, foe) = (field.own(played.from).rank(), &self.scene.foes[field.kind(played.to)]);
        let chance = |outcome| foe.chance(|rank| variant.strike(own, rank).result == outcome);
        if chance(StrikeResult::Flag) > 0.25 {
            "this may be the flag"
        } else if own == Rank::Miner && foe.chances[Rank::Bomb.index()] > 0.5 {
            if foe.hidden {
                "this is probably a bomb, which a miner defuses"
            } else {
                "defuses a bomb"
            }
        } else if chance(StrikeResult::Win) > 0.5 {
            if foe.hidden { "the odds favour this strike" } else { "takes a piece that it beats" }
        } else if foe.hidden {
            "finds out what this piece is"
        } else if chance(StrikeResult::Tie) > 0.5 {
            "trades equal pieces"
        } else {
            "gives up a piece, for want of better"
        }
    }
}
