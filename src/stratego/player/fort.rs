//! The ways to our flag, and how much an enemy on each square threatens it.

use super::geometry::{Distances, distances};
use super::weights::Weights;
use crate::game::{Bitboard, Seat, Square};
use crate::stratego::board::Board;
use crate::stratego::rank::{ByRank, Rank};

pub(super) struct Fort {
    /// The squares next to the flag.
    pub gates: Bitboard,
    /// The loss when an enemy takes one of them and cannot be driven off.
    pub breach: f32,
    /// Steps to the flag for a miner, and for a piece that must go round bombs.
    through_bombs: Distances,
    round_bombs: Distances,
    menace: f32,
}

impl Fort {
    pub fn new(board: &Board, seat: Seat, weights: &Weights) -> Self {
        let terrain = board.terrain;
        let [flag, bombs] = [Rank::Flag, Rank::Bomb]
            .map(|rank| board.select(seat, |piece| piece.rank == Some(rank)));
        // The fewer pieces could be the flag, the more surely an intruder heads for it.
        let decoys = board.select(seat, |piece| !piece.moved && !piece.shown).len();
        let exposure = (4.0 / decoys.max(4) as f32).sqrt();
        Self {
            gates: terrain.around(flag),
            breach: 200.0 * exposure,
            through_bombs: distances(terrain, flag, terrain.land),
            round_bombs: distances(terrain, flag, terrain.land - bombs),
            menace: weights.menace * exposure,
        }
    }

    /// The steps from `square` to the flag, bombs or no bombs.
    pub fn distance(&self, square: Square) -> f32 {
        self.through_bombs[square.index()].into()
    }

    /// The danger to the flag from an enemy on `square`, for each rank that it may have.
    pub fn menace(&self, square: Square) -> ByRank<f32> {
        let by =
            |steps: &Distances| self.menace * 0.8_f32.powi(i32::from(steps[square.index()]) - 1);
        let mut menace = [by(&self.round_bombs); Rank::COUNT];
        menace[Rank::Miner.index()] = by(&self.through_bombs);
        menace[Rank::Bomb.index()..].fill(0.0);
        menace
    }
}
