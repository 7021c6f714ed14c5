//! The move picker. The search is selective: it looks at strikes, at steps that make or meet a
//! threat, and at one null move that stands for all others.

use super::context::SearchContext;
use super::position::{SearchMove, SearchPosition, THEM, US};
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;

/// From this chance on, an enemy's strike is played out. A less likely one is only paid for.
const LIKELY: f32 = 0.55;

#[derive(Debug, Clone, Copy)]
pub(super) struct ScoredMove {
    pub kind: SearchMove,
    /// Our gain, with what the branches that are not searched add to it.
    pub gain: f32,
    /// The higher, the sooner it is tried.
    pub priority: f32,
}

impl ScoredMove {
    pub fn new(kind: SearchMove, gain: f32) -> Self {
        Self { kind, gain, priority: 0.0 }
    }
}

/// Brings the best of `moves` to the front: one step of a lazy selection sort.
/// The transposition table's move goes first.
#[inline]
pub(super) fn pick_next(moves: &mut [ScoredMove], table_move: Option<SearchMove>) -> ScoredMove {
    let priority = |scored: &ScoredMove| {
        if Some(scored.kind) == table_move { f32::INFINITY } else { scored.priority }
    };
    let better = |best: usize, at: usize| {
        if priority(&moves[at]) > priority(&moves[best]) { at } else { best }
    };
    let best = (1..moves.len()).fold(0, better);
    moves.swap(0, best);
    moves[0]
}

impl SearchContext<'_> {
    /// Our strike as a move of the search.
    pub fn attack(&self, position: &SearchPosition, played: RawMove) -> ScoredMove {
        let own = position.own(played.from);
        let likeliest = &self.matchup(own, position.kind(played.to)).attack.branches()[0];
        let priority = self.attack_value(position, own, played);
        // The search will meet the likeliest branch's exchange for itself.
        let gain = priority - self.exchange(position, own, played, likeliest);
        ScoredMove { kind: SearchMove::Strike(played, likeliest.survivor), gain, priority }
    }

    /// Adds the moves of `side`, and gives the piece whose risk its quiet moves have paid for.
    pub fn generate_moves(
        &self,
        position: &SearchPosition,
        side: usize,
        depth: u8,
        moves: &mut Vec<ScoredMove>,
    ) -> Bitboard {
        let mut threatened = Bitboard::EMPTY;
        self.for_each_strike(position, side ^ 1, |RawMove { from, to }| {
            if self.would_strike(position, side ^ 1, from, to, false) {
                threatened |= to.bit();
            }
        });
        let (gain, risk_counted) = if side == US {
            self.add_own_strikes(position, threatened, moves);
            (0.0, Bitboard::EMPTY)
        } else {
            self.add_enemy_strikes(position, moves)
        };
        moves.push(ScoredMove::new(SearchMove::Null, gain));
        let forbidden = self.forbidden(position, side);
        let empty = self.terrain.land - position.occupied();
        let mut cover = self.terrain.adjacent(threatened);
        if side == US {
            cover |= self.interpositions(position);
        } else if depth >= 2 {
            self.for_each_slide_at_flag(position, |slide| {
                moves.push(ScoredMove::new(SearchMove::Quiet(slide), gain))
            });
        }
        for from in position.sides[side] & position.movable & self.terrain.adjacent(empty) {
            let (ends, priority) = if threatened.contains(from) {
                (empty, 1.0)
            } else {
                (cover | self.useful_steps(position, side, from, depth), -1.0)
            };
            let steps = (self.terrain.neighbours(from) & empty & ends).into_iter();
            let allowed =
                steps.map(|to| RawMove { from, to }).filter(|&step| Some(step) != forbidden);
            moves.extend(allowed.map(|step| ScoredMove {
                priority,
                ..ScoredMove::new(SearchMove::Quiet(step), gain)
            }));
        }
        risk_counted
    }

    fn add_own_strikes(
        &self,
        position: &SearchPosition,
        threatened: Bitboard,
        moves: &mut Vec<ScoredMove>,
    ) {
        self.for_each_strike(position, US, |played| {
            let odds = &self.matchup(position.own(played.from), position.kind(played.to)).attack;
            let is_desperado = threatened.contains(played.from)
                || self.terrain.neighbours(played.to).intersects(threatened);
            if odds.mean > 0.0 || is_desperado && odds.defeat < 1.0 {
                let mut scored = self.attack(position, played);
                let discount =
                    scored.priority.max(0.0) * (1.0 - self.gamble_discount(position, played));
                (scored.gain, scored.priority) =
                    (scored.gain - discount, scored.priority - discount);
                moves.push(scored);
            }
        });
    }

    /// Adds the enemy's likely strikes, and gives the worst of the others with its victim.
    fn add_enemy_strikes(
        &self,
        position: &SearchPosition,
        moves: &mut Vec<ScoredMove>,
    ) -> (f32, Bitboard) {
        let mut exempt = position.risk_counted;
        self.for_each_strike(position, THEM, |played| {
            let odds = &self.matchup(position.own(played.to), position.kind(played.from)).threat;
            if let [likeliest, ..] = odds.branches()
                && odds.defeat.max(likeliest.chance) >= LIKELY
            {
                let kind = SearchMove::Strike(played, likeliest.survivor);
                moves.push(ScoredMove { priority: -odds.mean, ..ScoredMove::new(kind, odds.mean) });
                exempt |= played.to.bit();
            }
        });
        self.worst_risk(position, exempt)
    }

    /// Where a piece has reason to step: toward a victim or an entrance to our flag that it can
    /// reach in the plies left, or anywhere when an attacker is near.
    #[inline]
    fn useful_steps(
        &self,
        position: &SearchPosition,
        side: usize,
        from: SquareIndex,
        depth: u8,
    ) -> Bitboard {
        if depth < 2 {
            return Bitboard::EMPTY;
        }
        let mut ends = self.race(position, side, from, depth);
        let radius = usize::from(depth / 2 + 1).min(4);
        for other in self.distances.within(radius, from) & position.sides[side ^ 1] {
            let distance = self.distances.distance(from, other);
            if self.would_strike(position, side, from, other, distance > 2) {
                ends |= self.distances.within(distance - 1, other);
            }
            let is_attacker = distance == 2 && depth >= 3 && position.movable.contains(other);
            if is_attacker && self.would_strike(position, side ^ 1, other, from, true) {
                return !Bitboard::EMPTY;
            }
        }
        ends
    }
}
