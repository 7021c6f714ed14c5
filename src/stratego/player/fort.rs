//! The ways to our flag, and how much an enemy on each square threatens them.

use super::geometry::{Distances, distances};
use super::weights::Weights;
use crate::game::{Bitboard, Seat, Square};
use crate::stratego::board::Board;
use crate::stratego::rank::{ByRank, Rank};

/// The share of its menace that an intruder keeps for each step that it has to go.
const FADING: f32 = 0.85;

/// A square next to the flag. An enemy that takes it must be struck at once.
pub(super) struct Gate {
    is_bomb: bool,
    /// The steps to it for an enemy miner, and for any piece that must go round our bombs.
    through_bombs: Distances,
    round_bombs: Distances,
    /// The menace of an enemy that stands on it.
    menace: f32,
}

impl Gate {
    /// The steps from `square` for a guard, or an enemy that is no miner.
    pub fn steps(&self, square: Square) -> f32 {
        self.round_bombs[square.index()].into()
    }

    /// The danger from an enemy on `square`, for each rank that it may have.
    pub fn menace(&self, square: Square) -> ByRank<f32> {
        let by = |steps: &Distances| self.menace * FADING.powi(steps[square.index()].into());
        let mut menace = [f32::from(!self.is_bomb) * by(&self.round_bombs); Rank::COUNT];
        // The way through another bomb is likelier to be blocked, or never tried.
        menace[Rank::Miner.index()] = by(&self.round_bombs).max(by(&self.through_bombs) / 2.0);
        menace[Rank::Bomb.index()..].fill(0.0);
        menace
    }
}

pub(super) struct Fort {
    pub gates: Vec<Gate>,
    pub gate_squares: Bitboard,
    /// The loss when an enemy takes a gate and cannot be driven off.
    pub breach: f32,
}

impl Fort {
    pub fn new(board: &Board, seat: Seat, lead: f32, weights: &Weights) -> Self {
        let terrain = board.terrain;
        let [flag, bombs] = [Rank::Flag, Rank::Bomb]
            .map(|rank| board.select(seat, |piece| piece.rank == Some(rank)));
        // The fewer pieces could be the flag, the more surely an intruder heads for it.
        let decoys = board.select(seat, |piece| !piece.moved && !piece.shown).len();
        let exposure = (6.0 / decoys.max(6) as f32).sqrt();
        let gate_squares = terrain.around(flag);
        let gate = |square: Square| Gate {
            is_bomb: bombs.contains(square),
            through_bombs: distances(terrain, square.bit(), terrain.land - flag),
            round_bombs: distances(terrain, square.bit(), terrain.land - flag - bombs),
            // With a lead, a raid on the flag is the one way left to lose.
            menace: weights.menace * exposure * (1.0 + 2.0 * lead.max(0.0)),
        };
        let gates = gate_squares.into_iter().map(gate).collect();
        Self { gates, gate_squares, breach: 200.0 * exposure }
    }

    /// The greatest danger to any gate from an enemy on `square`, for each rank.
    pub fn menace(&self, square: Square) -> ByRank<f32> {
        self.gates.iter().map(|gate| gate.menace(square)).fold([0.0; Rank::COUNT], |most, more| {
            std::array::from_fn(|rank| most[rank].max(more[rank]))
        })
    }
}
