//! Strong setups: of a few sound ones, that which the value network likes best.

use crate::game::{Rng, Seat};
use crate::stratego::layout::Layout;
use crate::stratego::network::{Networks, Scratch};
use crate::stratego::position::Position;
use crate::stratego::variant::Variant;

/// More would be stronger against the network itself, and easier for others to guess.
const CANDIDATES: usize = 6;

impl Layout {
    /// A setup for `seat` that is hard to play against, and another for each stream.
    ///
    /// A few are found by simulated annealing, and the one that promises most against the others
    /// is taken.
    pub fn strong(variant: Variant, seat: Seat, rng: &mut Rng) -> Self {
        let mut sound = || Self::annealed(variant, seat, 1.0, rng);
        if variant == Variant::Solo {
            return sound();
        }
        let candidates: Vec<Self> = (0..CANDIDATES).map(|_| sound().promoted(seat)).collect();
        let (networks, mut scratch) = (Networks::of(variant), Scratch::default());
        let mut value = |own: Self, enemy: &Self| {
            let layouts = Seat::BOTH.map(|side| if side == seat { own } else { enemy.flipped() });
            let board = Position::of_legal(variant.into(), layouts).board;
            let movers = networks.value(&board, &mut scratch);
            if board.turn() == seat { movers } else { 1.0 - movers }
        };
        let total =
            |&own: &Self| (candidates.iter().map(|enemy| value(own, enemy)).sum::<f32>(), own);
        let best = candidates.iter().map(total).max_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or(candidates[0], |(_, layout)| layout)
    }
}
