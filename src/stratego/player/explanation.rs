//! The reason for a move, in words: whichever term of the evaluation it serves most.

use super::evaluation::Evaluator;
use super::position::{THEM, US};
use crate::game::SquareIndex;
use crate::stratego::moves::RawMove;
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::Rank;

impl Evaluator<'_> {
    /// A few words on what a move is for.
    pub fn why(&self, played: RawMove) -> String {
        let (context, position) = (self.context, &self.context.position);
        if position.sides[THEM].contains(played.to) {
            return self.why_strike(played).to_owned();
        }
        let after = position.after_quiet(US, played);
        let relief = context.quiescence(&after, THEM) - context.quiescence(position, THEM);
        let guarding = self.safety.flag_danger(position) - self.safety.flag_danger(&after);
        let protecting = self.safety.piece_danger(position) - self.safety.piece_danger(&after);
        let advancing = self.targeting.score(&after) - self.targeting.score(position);
        let is_nearer = |&goal: &SquareIndex| {
            context.distances.distance(played.to, goal)
                < context.distances.distance(played.from, goal)
        };
        if relief > 1.0 {
            "meets a threat".to_owned()
        } else if guarding > advancing.max(protecting).max(0.0) {
            "guards the way to the flag".to_owned()
        } else if protecting > advancing.max(0.0) {
            "keeps a piece out of danger".to_owned()
        } else if let Some(goal) = self.targeting.goal(&after, played.to).filter(is_nearer) {
            format!("heads for {}", context.board.describe(goal))
        } else if advancing > 0.0 {
            "clears the way for an attack".to_owned()
        } else {
            "waits, and risks little".to_owned()
        }
    }

    fn why_strike(&self, played: RawMove) -> &'static str {
        let (position, variant) = (&self.context.position, self.context.board.rules.variant);
        let (own, enemy) =
            (position.own(played.from).rank(), &self.context.enemies[position.kind(played.to)]);
        let chance = |result| enemy.chance(|rank| variant.strike(own, rank).result == result);
        if chance(StrikeResult::Flag) > 0.25 {
            "this may be the flag"
        } else if own == Rank::Miner && enemy.chances[Rank::Bomb.index()] > 0.5 {
            if enemy.hidden {
                "this is probably a bomb, which a miner defuses"
            } else {
                "defuses a bomb"
            }
        } else if chance(StrikeResult::Win) > 0.5 {
            if enemy.hidden { "the odds favour this strike" } else { "takes a piece that it beats" }
        } else if enemy.hidden {
            "finds out what this piece is"
        } else if chance(StrikeResult::Tie) > 0.5 {
            "trades equal pieces"
        } else {
            "gives up a piece, for want of better"
        }
    }
}
