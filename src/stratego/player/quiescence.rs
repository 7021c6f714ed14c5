//! Quiescence: the value at the horizon, where a side may stand pat or start its best exchange.

use super::context::SearchContext;
use super::position::{SearchPosition, THEM, US};
use crate::game::Bitboard;
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;

impl SearchContext<'_> {
    /// Calls `visit` with each move of `side` onto an enemy next to it.
    #[inline]
    pub fn for_each_strike(
        &self,
        position: &SearchPosition,
        side: usize,
        mut visit: impl FnMut(RawMove),
    ) {
        let enemies = position.sides[side ^ 1];
        let able =
            if side == US { position.sides[US] & position.movable } else { position.sides[THEM] };
        let forbidden = self.forbidden(position, side);
        for from in self.terrain.adjacent(enemies) & able {
            let strikes = (self.terrain.neighbours(from) & enemies).into_iter();
            strikes
                .map(|to| RawMove { from, to })
                .filter(|&s| Some(s) != forbidden)
                .for_each(&mut visit);
        }
    }

    /// Our gain if `side` makes its best strike, or none, and the search ends there.
    pub fn quiescence(&self, position: &SearchPosition, side: usize) -> f32 {
        if side == THEM {
            return self.worst_risk(position, position.risk_counted).0;
        }
        let mut best: f32 = 0.0;
        self.for_each_strike(position, US, |played| {
            let own = position.own(played.from);
            if self.matchup(own, position.kind(played.to)).attack.mean > best {
                best = best.max(
                    self.attack_value(position, own, played)
                        * self.gamble_discount(position, played),
                );
            }
        });
        best
    }

    /// The share of its gain that a strike counts for below the root. If a gamble that is only
    /// planned counted in full, the search would always put it off.
    pub fn gamble_discount(&self, position: &SearchPosition, played: RawMove) -> f32 {
        if self.enemies[position.kind(played.to)].hidden { self.weights.hope.min(1.0) } else { 1.0 }
    }

    /// The greatest risk to any piece of ours but those on `exempt`, and that piece.
    pub fn worst_risk(&self, position: &SearchPosition, exempt: Bitboard) -> (f32, Bitboard) {
        let mut worst = self.scout_risk(position);
        for square in (self.terrain.adjacent(position.sides[THEM]) & position.sides[US]) - exempt {
            let risk = self.risk(position, position.own(square), square, Bitboard::EMPTY);
            if risk < worst.0 {
                worst = (risk, square.bit());
            }
        }
        worst
    }

    /// The worst that an enemy scout can do from afar, and to whom.
    fn scout_risk(&self, position: &SearchPosition) -> (f32, Bitboard) {
        let (mut worst, empty) = ((0.0, Bitboard::EMPTY), !position.occupied());
        let spy_moved = self.terrain.adjacent(self.scout_targets - position.sides[US]);
        for square in
            ((self.scout_targets | spy_moved) & position.sides[US]) - position.risk_counted
        {
            let own = position.own(square);
            if matches!(own.rank(), Rank::Flag | Rank::Spy)
                && self.terrain.neighbours(square).intersects(empty)
            {
                for from in self.terrain.slides(square, empty) & position.sides[THEM] {
                    let value = self.matchup(own, position.kind(from)).scout_risk;
                    if value < worst.0 {
                        worst = (value, square.bit());
                    }
                }
            }
        }
        worst
    }
}
