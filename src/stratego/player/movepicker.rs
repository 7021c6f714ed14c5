//! The moves that the tactical search looks at: strikes, and steps that start or meet a threat.

use super::duels::Holder;
use super::field::{Field, THEM, US};
use super::scene::Scene;
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;

/// From this chance on, an enemy's strike is played out. A less likely one is only paid for.
const SURE: f32 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// Any move far from the fighting.
    Pass,
    Walk(RawMove),
    /// A strike, and the ending of it that is searched further.
    Strike(RawMove, Holder),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Try {
    pub action: Action,
    /// Our gain, with what the endings that are not searched add to it.
    pub gain: f32,
    /// The higher, the sooner it is tried.
    pub promise: f32,
}

impl Try {
    pub fn new(action: Action, gain: f32) -> Self {
        Self { action, gain, promise: 0.0 }
    }
}

impl Field {
    pub fn after(&self, side: usize, action: Action) -> Self {
        match action {
            Action::Pass => self.passed(side),
            Action::Walk(played) => self.walked(side, played),
            Action::Strike(played, holder) => self.struck(side, played, holder),
        }
    }
}

impl Scene<'_> {
    /// Calls `visit` with each move of `side` onto an enemy next to it.
    #[inline]
    fn contacts(&self, field: &Field, side: usize, mut visit: impl FnMut(RawMove)) {
        let foes = field.sides[side ^ 1];
        let able = if side == US { field.sides[US] & field.movable } else { field.sides[THEM] };
        let banned = self.banned(field, side);
        for from in self.terrain.adjacent(foes) & able {
            let strikes = (self.terrain.neighbours(from) & foes).into_iter();
            strikes
                .map(|to| RawMove { from, to })
                .filter(|&s| Some(s) != banned)
                .for_each(&mut visit);
        }
    }

    /// Our gain if `side` makes its best strike, or none, and the search ends there.
    pub fn settle(&self, field: &Field, side: usize) -> f32 {
        if side == THEM {
            return self.worst_risk(field, field.risked).0;
        }
        let mut best: f32 = 0.0;
        self.contacts(field, US, |played| {
            let own = field.own(played.from);
            if self.pairing(own, field.kind(played.to)).attack.mean > best {
                best = best.max(self.attack_value(field, own, played) * self.hope(field, played));
            }
        });
        best
    }

    /// The share of its gain that a strike counts for below the root. If a gamble that is only
    /// planned counted in full, the search would always put it off.
    fn hope(&self, field: &Field, played: RawMove) -> f32 {
        if self.foes[field.kind(played.to)].hidden { self.weights.hope.min(1.0) } else { 1.0 }
    }

    /// The greatest risk to any piece of ours but those on `exempt`, and that piece.
    fn worst_risk(&self, field: &Field, exempt: Bitboard) -> (f32, Bitboard) {
        let mut worst = self.snipe(field);
        for square in (self.terrain.adjacent(field.sides[THEM]) & field.sides[US]) - exempt {
            let risk = self.risk(field, field.own(square), square, Bitboard::EMPTY);
            if risk < worst.0 {
                worst = (risk, square.bit());
            }
        }
        worst
    }

    /// Our strike as a move of the search.
    pub fn attack(&self, field: &Field, played: RawMove) -> Try {
        let own = field.own(played.from);
        let likeliest = &self.pairing(own, field.kind(played.to)).attack.branches()[0];
        let promise = self.attack_value(field, own, played);
        // The search will meet the likeliest ending's sequel for itself.
        let gain = promise - self.sequel(field, own, played, likeliest);
        Try { action: Action::Strike(played, likeliest.holder), gain, promise }
    }

    /// Adds the moves of `side`, and gives the piece whose risk its quiet moves have paid for.
    pub fn options(&self, field: &Field, side: usize, depth: u8, tries: &mut Vec<Try>) -> Bitboard {
        let mut threatened = Bitboard::EMPTY;
        self.contacts(field, side ^ 1, |RawMove { from, to }| {
            if self.wants(field, side ^ 1, from, to, false) {
                threatened |= to.bit();
            }
        });
        let (gain, risked) = if side == US {
            self.add_attacks(field, threatened, tries);
            (0.0, Bitboard::EMPTY)
        } else {
            self.add_raids(field, tries)
        };
        tries.push(Try::new(Action::Pass, gain));
        let banned = self.banned(field, side);
        let empty = self.terrain.land - field.occupied();
        let mut cover = self.terrain.adjacent(threatened);
        if side == US {
            cover |= self.screens(field);
        } else if depth >= 2 {
            self.dashes(field, |slide| tries.push(Try::new(Action::Walk(slide), gain)));
        }
        for from in field.sides[side] & field.movable & self.terrain.adjacent(empty) {
            let (ends, promise) = if threatened.contains(from) {
                (empty, 1.0)
            } else {
                (cover | self.errands(field, side, from, depth), -1.0)
            };
            let moves = (self.terrain.neighbours(from) & empty & ends).into_iter();
            let allowed = moves.map(|to| RawMove { from, to }).filter(|&step| Some(step) != banned);
            tries.extend(allowed.map(|step| Try { promise, ..Try::new(Action::Walk(step), gain) }));
        }
        risked
    }

    fn add_attacks(&self, field: &Field, threatened: Bitboard, tries: &mut Vec<Try>) {
        self.contacts(field, US, |played| {
            let duel = &self.pairing(field.own(played.from), field.kind(played.to)).attack;
            let desperate = threatened.contains(played.from)
                || self.terrain.neighbours(played.to).intersects(threatened);
            if duel.mean > 0.0 || desperate && duel.defeat < 1.0 {
                let mut tried = self.attack(field, played);
                let doubt = tried.promise.max(0.0) * (1.0 - self.hope(field, played));
                (tried.gain, tried.promise) = (tried.gain - doubt, tried.promise - doubt);
                tries.push(tried);
            }
        });
    }

    /// Adds the enemy's sure strikes, and gives the worst of the others with its victim.
    fn add_raids(&self, field: &Field, tries: &mut Vec<Try>) -> (f32, Bitboard) {
        let mut exempt = field.risked;
        self.contacts(field, THEM, |played| {
            let duel = &self.pairing(field.own(played.to), field.kind(played.from)).threat;
            if let [likeliest, ..] = duel.branches()
                && duel.defeat.max(likeliest.chance) >= SURE
            {
                let action = Action::Strike(played, likeliest.holder);
                tries.push(Try { promise: -duel.mean, ..Try::new(action, duel.mean) });
                exempt |= played.to.bit();
            }
        });
        self.worst_risk(field, exempt)
    }

    /// Where a piece has reason to step: toward prey or a gate that it can reach in the plies
    /// left, or anywhere when a hunter is near.
    #[inline]
    fn errands(&self, field: &Field, side: usize, from: SquareIndex, depth: u8) -> Bitboard {
        if depth < 2 {
            return Bitboard::EMPTY;
        }
        let mut ends = self.race(field, side, from, depth);
        let radius = usize::from(depth / 2 + 1).min(4);
        for other in self.geometry.within(radius, from) & field.sides[side ^ 1] {
            let distance = self.geometry.distance(from, other);
            if self.wants(field, side, from, other, distance > 2) {
                ends |= self.geometry.within(distance - 1, other);
            }
            let is_hunter = distance == 2 && depth >= 3 && field.movable.contains(other);
            if is_hunter && self.wants(field, side ^ 1, other, from, true) {
                return !Bitboard::EMPTY;
            }
        }
        ends
    }
}
