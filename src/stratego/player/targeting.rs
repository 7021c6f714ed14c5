//! The evaluation's tropism term: how near our pieces stand to the targets that suit them.

use super::combat::OwnPiece;
use super::context::SearchContext;
use super::position::{SearchPosition, THEM, US};
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;

/// The longest walk that is planned.
const HORIZON: usize = 36;

/// The extra steps for passing an own piece that must make way, and for passing a stronger enemy.
const FRIEND_DELAY: usize = 2;
const DANGER_DELAY: usize = 5;

/// The share of a target's value that counts at each distance. It falls fast nearby, so that one
/// attack is finished before the next, and never flattens, so that far pieces still find the way.
const PROXIMITY: [f32; HORIZON] = {
    let (mut shares, mut steps, mut near) = ([0.0; HORIZON], 0, 0.5);
    while steps < HORIZON {
        shares[steps] = near + 0.5 * (HORIZON - steps) as f32 / HORIZON as f32;
        near *= 0.75;
        steps += 1;
    }
    shares
};

/// What each enemy is worth as a target to one kind of own piece, and where that is in danger.
struct TargetMap {
    values: [f32; SquareIndex::LIMIT],
    greatest: f32,
    danger: Bitboard,
}

/// A piece's best few targets, each with its value at that distance.
type Targets = [(f32, SquareIndex); 3];

pub(super) struct Targeting<'a> {
    context: &'a SearchContext<'a>,
    /// By [`OwnPiece::moved`].
    maps: Vec<Option<TargetMap>>,
}

impl<'a> Targeting<'a> {
    pub fn new(context: &'a SearchContext) -> Self {
        let mut targeting = Self { context, maps: (0..OwnPiece::COUNT).map(|_| None).collect() };
        let (position, catch_chances) = (&context.position, catch_chances(context));
        for from in position.sides[US] & position.movable {
            let own = position.own(from).moved();
            targeting.maps[usize::from(own.0)].get_or_insert_with(|| {
                let (mut values, mut attackers) = ([0.0; SquareIndex::LIMIT], Bitboard::EMPTY);
                for to in position.sides[THEM] {
                    let gain = context.attack_value(position, own, RawMove { from, to });
                    let matchup = context.matchup(own, position.kind(to));
                    let hopeless =
                        matchup.attack.defeat > 0.99 && !context.enemies[position.kind(to)].hidden;
                    // A smooth rectifier: even a poor strike attracts a little.
                    let value = (gain + (gain * gain + 4.0).sqrt()) / 2.0;
                    values[to.index()] = value * catch_chances[to.index()] * f32::from(!hopeless);
                    if matchup.threat.defeat > 0.45 {
                        attackers |= to.bit();
                    }
                }
                let greatest = values.into_iter().fold(0.0, f32::max);
                TargetMap { values, greatest, danger: context.terrain.adjacent(attackers) }
            });
        }
        targeting
    }

    /// The best targets of a piece, by a flood fill with delays (Dial's algorithm).
    fn targets(&self, position: &SearchPosition, from: SquareIndex) -> Targets {
        let (terrain, own) = (self.context.terrain, position.own(from));
        let mut best = Targets::default();
        let Some(map) = &self.maps[usize::from(own.moved().0)] else { return best };
        let (empty, friends) = (!position.occupied(), position.sides[US] & position.movable);
        let mut arrivals = [Bitboard::EMPTY; 8];
        let mut unseen = (empty | friends | position.sides[THEM]) - from.bit();
        let mut next = if own.rank() == Rank::Scout {
            terrain.slides(from, empty)
        } else {
            terrain.neighbours(from)
        };
        let mut last_arrival = 0;
        for (steps, proximity) in PROXIMITY.into_iter().enumerate() {
            next &= unseen;
            unseen = unseen - next;
            for target in next & position.sides[THEM] {
                let value = map.values[target.index()] * proximity;
                if value > best[2].0 {
                    best[2] = (value, target);
                    best.sort_by(|one, other| other.0.total_cmp(&one.0));
                }
            }
            if !next.is_empty() {
                last_arrival = steps + DANGER_DELAY;
            }
            if steps > last_arrival || map.greatest * proximity <= best[2].0 {
                break;
            }
            arrivals[(steps + DANGER_DELAY) % 8] |= next & (empty | friends) & map.danger;
            arrivals[(steps + FRIEND_DELAY) % 8] |= (next & friends) - map.danger;
            let front = std::mem::take(&mut arrivals[steps % 8]) | ((next & empty) - map.danger);
            next = terrain.adjacent(front);
        }
        best
    }

    /// The enemy that the piece on `from` is heading for.
    pub fn goal(&self, position: &SearchPosition, from: SquareIndex) -> Option<SquareIndex> {
        let (value, target) = self.targets(position, from)[0];
        (value > 0.0).then_some(target)
    }

    /// Greedy assignment: the best placed pieces choose first, and a taken target counts less.
    pub fn score(&self, position: &SearchPosition) -> f32 {
        let pieces = (position.sides[US] & position.movable).into_iter();
        let mut all: Vec<Targets> = pieces.map(|from| self.targets(position, from)).collect();
        all.sort_by(|one, other| other[0].0.total_cmp(&one[0].0));
        let (mut shares, mut sum) = ([1.0; SquareIndex::LIMIT], 0.0);
        let second_attacker = 1.0 / (1.0 + self.context.weights.crowding);
        for targets in all {
            let left = targets.map(|(value, target)| (value * shares[target.index()], target));
            let (value, target) =
                left.into_iter().fold(left[0], |a, b| if b.0 > a.0 { b } else { a });
            // It takes two to corner a piece that runs, and one to strike a piece that does not.
            let runs = self.context.board.piece(target).moved;
            shares[target.index()] *= if runs { second_attacker } else { 0.2 };
            sum += value;
        }
        sum * self.context.weights.plan
    }
}

/// For each enemy, the chance that it is still there when an attacker arrives.
fn catch_chances(context: &SearchContext) -> [f32; SquareIndex::LIMIT] {
    const RECENT_PLIES: usize = 120;
    let (board, mut escapes) = (context.board, [0.0; SquareIndex::LIMIT]);
    for pair in board.history().windows(2).rev().take(RECENT_PLIES) {
        let [ours, theirs] = pair else { continue };
        if theirs.seat != context.seat
            && context.distances.distance(ours.played.to, theirs.played.from) <= 2
        {
            escapes[theirs.mover.home.index()] += 1.0;
        }
    }
    std::array::from_fn(|square| match board.piece(SquareIndex::new(square)) {
        piece if piece.moved => context.weights.catch / (1.0 + escapes[piece.home.index()] / 5.0),
        _ => 1.0,
    })
}
