//! Static exchange evaluation: the expected gain of the strikes that follow on one square.

use super::combat::{Branch, OwnPiece, Survivor};
use super::context::SearchContext;
use super::position::{SearchPosition, THEM, US};
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;

impl SearchContext<'_> {
    /// What the exchange on `played.to` goes on to bring, once our strike has ended in `branch`.
    pub fn exchange(
        &self,
        position: &SearchPosition,
        own: OwnPiece,
        played: RawMove,
        branch: &Branch,
    ) -> f32 {
        match branch.survivor {
            Survivor::Own => self.risk(position, own.shown(), played.to, played.from.bit()),
            _ => 0.0,
        }
    }

    /// The expected gain of our strike, with the exchange that follows.
    pub fn attack_value(&self, position: &SearchPosition, own: OwnPiece, played: RawMove) -> f32 {
        let odds = &self.matchup(own, position.kind(played.to)).attack;
        let exchanges =
            odds.branches().iter().map(|b| b.chance * self.exchange(position, own, played, b));
        odds.mean + exchanges.sum::<f32>()
    }

    /// The expected gain, at most 0, of the chance that the enemy on `played.from` strikes `own`.
    /// The pieces on `gone` have left their squares.
    fn threat_value(
        &self,
        position: &SearchPosition,
        own: OwnPiece,
        played: RawMove,
        gone: Bitboard,
    ) -> f32 {
        let (odds, gone) =
            (&self.matchup(own, position.kind(played.from)).threat, gone | played.from.bit());
        let value = |branch: &Branch| match branch.survivor {
            Survivor::Enemy(rank) if own.rank() != Rank::Flag => {
                branch.gain + self.recapture(position, rank, played.to, gone)
            }
            _ => branch.gain,
        };
        odds.branches().iter().map(|branch| branch.chance * value(branch).min(0.0)).sum()
    }

    /// The expected gain, at most 0, from all the enemies that could strike `own` on `to`.
    pub fn risk(
        &self,
        position: &SearchPosition,
        own: OwnPiece,
        to: SquareIndex,
        gone: Bitboard,
    ) -> f32 {
        let (mut risk, mut survival) = (0.0, 1.0);
        let mut worst: f32 = 0.0;
        for from in (self.terrain.neighbours(to) & position.sides[THEM]) - gone {
            let threat = &self.matchup(own, position.kind(from)).threat;
            if threat.mean < 0.0 && self.forbidden(position, THEM) != Some(RawMove { from, to }) {
                let value = self.threat_value(position, own, RawMove { from, to }, gone);
                (risk, worst) = (risk + survival * value, worst.min(value));
                survival *= 1.0 - threat.defeat;
            }
        }
        worst.min(risk)
    }

    /// What we gain from an enemy of `rank` that has just taken `to`.
    fn recapture(
        &self,
        position: &SearchPosition,
        rank: Rank,
        to: SquareIndex,
        gone: Bitboard,
    ) -> f32 {
        let mut best =
            if self.flag_zone.entrance_squares.contains(to) { -self.flag_zone.breach } else { 0.0 };
        for from in (self.terrain.neighbours(to) & position.sides[US] & position.movable) - gone {
            let own = position.own(from);
            if let [branch] = self.matchup(own, rank.index()).attack.branches()
                && branch.gain > best
            {
                best = best.max(match branch.survivor {
                    Survivor::Own => {
                        branch.gain + self.risk(position, own.shown(), to, gone | from.bit())
                    }
                    Survivor::Nobody => branch.gain,
                    Survivor::Enemy(_) => best,
                });
            }
        }
        best
    }
}
