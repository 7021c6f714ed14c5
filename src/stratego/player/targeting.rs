//! Plans too long for the search: how well our pieces stand for the targets that suit them.

use super::duels::Own;
use super::field::{Field, THEM, US};
use super::scene::Scene;
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;

/// The longest walk that is planned.
const HORIZON: usize = 36;

/// The extra steps for passing an own piece that must make way, and for passing a stronger enemy.
const CROWD_DELAY: usize = 2;
const DANGER_DELAY: usize = 5;

/// The share of a prize that counts from so many steps away. It falls fast nearby, so that one
/// errand is finished before the next, and never flattens, so that far pieces still find the way.
const NEARNESS: [f32; HORIZON] = {
    let (mut shares, mut steps, mut near) = ([0.0; HORIZON], 0, 0.5);
    while steps < HORIZON {
        shares[steps] = near + 0.5 * (HORIZON - steps) as f32 / HORIZON as f32;
        near *= 0.75;
        steps += 1;
    }
    shares
};

/// What one kind of own piece is after, and where it should not tread.
struct Appetite {
    prizes: [f32; SquareIndex::LIMIT],
    greatest: f32,
    danger: Bitboard,
}

/// A piece's best few targets, each with its prize at that distance.
type Targets = [(f32, SquareIndex); 3];

pub(super) struct Plan<'a> {
    scene: &'a Scene<'a>,
    /// By [`Own::moved`].
    appetites: Vec<Option<Appetite>>,
}

impl<'a> Plan<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut plan = Self { scene, appetites: (0..Own::COUNT).map(|_| None).collect() };
        let (field, catches) = (&scene.field, catches(scene));
        for from in field.sides[US] & field.movable {
            let own = field.own(from).moved();
            plan.appetites[usize::from(own.0)].get_or_insert_with(|| {
                let (mut prizes, mut hunters) = ([0.0; SquareIndex::LIMIT], Bitboard::EMPTY);
                for to in field.sides[THEM] {
                    // Even a poor strike draws a little, so that the least poor is at hand.
                    let value = scene.attack_value(field, own, RawMove { from, to });
                    let pairing = scene.pairing(own, field.kind(to));
                    let hopeless =
                        pairing.attack.defeat > 0.99 && !scene.foes[field.kind(to)].hidden;
                    let prize = (value + (value * value + 4.0).sqrt()) / 2.0;
                    prizes[to.index()] = prize * catches[to.index()] * f32::from(!hopeless);
                    if pairing.threat.defeat > 0.45 {
                        hunters |= to.bit();
                    }
                }
                let greatest = prizes.into_iter().fold(0.0, f32::max);
                Appetite { prizes, greatest, danger: scene.terrain.adjacent(hunters) }
            });
        }
        plan
    }

    /// Floods outward from a piece, and keeps the best targets that it meets.
    fn targets(&self, field: &Field, from: SquareIndex) -> Targets {
        let (terrain, own) = (self.scene.terrain, field.own(from));
        let mut best = Targets::default();
        let Some(appetite) = &self.appetites[usize::from(own.moved().0)] else { return best };
        let (empty, crowd) = (!field.occupied(), field.sides[US] & field.movable);
        let mut arrivals = [Bitboard::EMPTY; 8];
        let mut unseen = (empty | crowd | field.sides[THEM]) - from.bit();
        let mut next = if own.rank() == Rank::Scout {
            terrain.slides(from, empty)
        } else {
            terrain.neighbours(from)
        };
        let mut last_arrival = 0;
        for (steps, nearness) in NEARNESS.into_iter().enumerate() {
            next &= unseen;
            unseen = unseen - next;
            for target in next & field.sides[THEM] {
                let prize = appetite.prizes[target.index()] * nearness;
                if prize > best[2].0 {
                    best[2] = (prize, target);
                    best.sort_by(|one, other| other.0.total_cmp(&one.0));
                }
            }
            if !next.is_empty() {
                last_arrival = steps + DANGER_DELAY;
            }
            if steps > last_arrival || appetite.greatest * nearness <= best[2].0 {
                break;
            }
            arrivals[(steps + DANGER_DELAY) % 8] |= next & (empty | crowd) & appetite.danger;
            arrivals[(steps + CROWD_DELAY) % 8] |= (next & crowd) - appetite.danger;
            let front =
                std::mem::take(&mut arrivals[steps % 8]) | ((next & empty) - appetite.danger);
            next = terrain.adjacent(front);
        }
        best
    }

    /// The enemy that the piece on `from` is heading for.
    pub fn goal(&self, field: &Field, from: SquareIndex) -> Option<SquareIndex> {
        let (prize, target) = self.targets(field, from)[0];
        (prize > 0.0).then_some(target)
    }

    /// The sum of each piece's prize, when the best placed choose first and a target is shared.
    pub fn promise(&self, field: &Field) -> f32 {
        let pieces = (field.sides[US] & field.movable).into_iter();
        let mut all: Vec<Targets> = pieces.map(|from| self.targets(field, from)).collect();
        all.sort_by(|one, other| other[0].0.total_cmp(&one[0].0));
        let (mut shares, mut sum) = ([1.0; SquareIndex::LIMIT], 0.0);
        let pincer = 1.0 / (1.0 + self.scene.weights.crowding);
        for targets in all {
            let left = targets.map(|(prize, target)| (prize * shares[target.index()], target));
            let (prize, target) =
                left.into_iter().fold(left[0], |a, b| if b.0 > a.0 { b } else { a });
            // It takes two to corner a piece that runs, and one to strike a piece that does not.
            let runs = self.scene.board.piece(target).moved;
            shares[target.index()] *= if runs { pincer } else { 0.2 };
            sum += prize;
        }
        sum * self.scene.weights.plan
    }
}

/// For each enemy, the chance that it is still there when a hunter arrives.
fn catches(scene: &Scene) -> [f32; SquareIndex::LIMIT] {
    const MEMORY: usize = 120;
    let (board, mut escapes) = (scene.board, [0.0; SquareIndex::LIMIT]);
    for pair in board.history().windows(2).rev().take(MEMORY) {
        let [ours, theirs] = pair else { continue };
        if theirs.seat != scene.seat
            && scene.geometry.distance(ours.played.to, theirs.played.from) <= 2
        {
            escapes[theirs.mover.home.index()] += 1.0;
        }
    }
    std::array::from_fn(|square| match board.piece(SquareIndex::new(square)) {
        piece if piece.moved => scene.weights.catch / (1.0 + escapes[piece.home.index()] / 5.0),
        _ => 1.0,
    })
}
