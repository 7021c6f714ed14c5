//! How many ships, on average, stand in the way of a placement.

use super::puzzle::Placement;
use crate::game::SquareIndex;
use crate::seabattle::geometry::{Geometry, Heading, Run};

type Map = [f32; SquareIndex::LIMIT];

/// What ships of uncertain place claim.
///
/// A ship's claim meets a run in one unbroken stretch, which has one more square than it has joints
/// between squares. So squares less joints, summed along the run, counts the ships that meet it.
#[derive(Clone)]
pub(super) struct Traffic {
    squares: Map,
    /// By heading: squares less the joints that lead on from them.
    ends: [Map; 2],
}

impl Traffic {
    pub const NONE: Self =
        Self { squares: [0.0; SquareIndex::LIMIT], ends: [[0.0; SquareIndex::LIMIT]; 2] };

    /// Adds a ship that lies there with this chance.
    #[inline]
    pub fn add(&mut self, geometry: &Geometry, ship: &Placement, chance: f32) {
        if geometry.touch {
            let crosswise = 1 - ship.run.heading as usize;
            for square in ship.run.squares() {
                self.squares[square.index()] += chance;
                self.ends[crosswise][square.index()] += chance;
            }
            self.ends[ship.run.heading as usize][ship.run.last().index()] += chance;
            return;
        }
        let claim = geometry.halo(ship.squares);
        claim.into_iter().for_each(|square| self.squares[square.index()] += chance);
        for heading in [Heading::Across, Heading::Down] {
            let ends = claim - geometry.starts(claim, 2, heading);
            ends.into_iter().for_each(|end| self.ends[heading as usize][end.index()] += chance);
        }
    }

    /// Adds a multiple of other traffic.
    pub fn merge(&mut self, other: &Self, times: f32) {
        let own = self.ends.iter_mut().chain([&mut self.squares]);
        for (map, more) in own.zip(other.ends.iter().chain([&other.squares])) {
            map.iter_mut().zip(more).for_each(|(sum, more)| *sum += more * times);
        }
    }

    /// How many ships a run can expect to clash with.
    #[inline]
    pub fn meeting(&self, run: Run) -> f32 {
        let ends = &self.ends[run.heading as usize];
        let inner = run.squares().take(run.length() - 1).map(|square| ends[square.index()]);
        inner.sum::<f32>() + self.squares[run.last().index()]
    }

    /// The chance that a run is clear of this traffic, if it is that of so many like ships.
    #[inline]
    pub fn clearance(&self, run: Run, ships: usize) -> f32 {
        /// What is possible must never weigh nothing.
        const LEAST: f32 = 0.002;
        let each = (1.0 - self.meeting(run) / ships.max(1) as f32).max(LEAST);
        (1..ships).fold(each, |all, _| all * each).max(LEAST * LEAST)
    }
}
