//! The moves that the tactical search adds around our flag: raids on it, and races to stop them.

use super::duels::Foe;
use super::field::{Field, THEM, US};
use super::fort::Gate;
use super::scene::Scene;
use crate::game::{Bitboard, SquareIndex};
use crate::stratego::moves::RawMove;
use crate::stratego::rank::Rank;

/// The kinds of foe that may be able to reach the flag, as sets of bits.
#[derive(Debug, Default)]
pub(super) struct Raiders {
    miners: u64,
    walkers: u64,
    scouts: u64,
}

impl Raiders {
    pub fn among(foes: &[Foe]) -> Self {
        let kinds = |least: f32, wanted: fn(Rank) -> bool| {
            let likely = foes.iter().enumerate().filter(|(_, foe)| foe.chance(wanted) > least);
            likely.fold(0, |kinds, (kind, _)| kinds | 1 << kind)
        };
        Self {
            miners: kinds(0.1, |rank| rank == Rank::Miner),
            walkers: kinds(0.1, Rank::is_movable),
            scouts: kinds(0.03, |rank| rank == Rank::Scout),
        }
    }
}

impl Scene<'_> {
    /// Where the piece on `from` steps in a race for a gate that can end within `depth` plies.
    #[inline]
    pub fn race(&self, field: &Field, side: usize, from: SquareIndex, depth: u8) -> Bitboard {
        let (reach, mut ends) = (usize::from(depth / 2 + 1).min(Gate::RACE), Bitboard::EMPTY);
        for gate in self.fort.gates.iter().filter(|gate| gate.within(reach + 1).contains(from)) {
            let kinds = if gate.is_bomb { self.raiders.miners } else { self.raiders.walkers };
            let steps = gate.steps(from);
            let raids = |&at: &SquareIndex| kinds >> field.kind(at) & 1 == 1;
            let mut raiders = (gate.within(reach) & field.sides[THEM]).into_iter().filter(raids);
            // A guard races only while it has a hope of being in time.
            if steps > 0
                && raiders
                    .any(|at| if side == US { steps <= gate.steps(at) + 1 } else { at == from })
            {
                ends |= gate.within(steps - 1);
            }
        }
        ends
    }

    /// The enemies that may be scouts, and the squares from which one could take the flag. Both are
    /// empty while the flag is closed in.
    fn snipers(&self, field: &Field) -> (Bitboard, Bitboard) {
        let empty = !field.occupied();
        match self.fort.flag {
            Some(flag) if self.fort.gate_squares.intersects(empty) => {
                let may_be_scout =
                    |&at: &SquareIndex| self.raiders.scouts >> field.kind(at) & 1 == 1;
                let scouts = (field.sides[THEM] & field.movable).into_iter().filter(may_be_scout);
                (scouts.collect(), self.terrain.slides(flag, empty))
            }
            _ => (Bitboard::EMPTY, Bitboard::EMPTY),
        }
    }

    /// The squares on which a piece of ours would screen the flag from a scout.
    pub fn screens(&self, field: &Field) -> Bitboard {
        match self.snipers(field) {
            (scouts, _) if scouts.is_empty() => Bitboard::EMPTY,
            (scouts, sights) if scouts.intersects(sights) => sights,
            _ => self.fort.gate_squares,
        }
    }

    /// Calls `visit` with each slide that would bring our flag into an enemy scout's sight.
    pub fn dashes(&self, field: &Field, mut visit: impl FnMut(RawMove)) {
        let ((scouts, sights), empty) = (self.snipers(field), !field.occupied());
        for from in scouts - sights {
            let ends = self.terrain.slides(from, empty) & empty & sights;
            ends.into_iter().for_each(|to| visit(RawMove { from, to }));
        }
    }
}
