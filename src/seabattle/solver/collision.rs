//! The expected number of ships that collide with a placement.

use super::cover::Placement;
use crate::game::SquareIndex;
use crate::seabattle::geometry::{Geometry, Orientation, Segment};

type Map = [f32; SquareIndex::LIMIT];

/// The squares that ships of uncertain place block, in expectation.
///
/// What a ship blocks meets a segment in one unbroken stretch, whose Euler characteristic (squares
/// less the joints between them) is 1. So squares less joints, summed along the segment, counts the
/// ships that meet it.
#[derive(Clone)]
pub(super) struct CollisionField {
    squares: Map,
    /// By orientation: squares less the joints that lead on from them.
    ends: [Map; 2],
}

impl CollisionField {
    pub const NONE: Self =
        Self { squares: [0.0; SquareIndex::LIMIT], ends: [[0.0; SquareIndex::LIMIT]; 2] };

    /// Adds a ship that lies there with this chance.
    #[inline]
    pub fn add(&mut self, geometry: &Geometry, ship: &Placement, chance: f32) {
        if geometry.touch {
            let crosswise = 1 - ship.segment.orientation as usize;
            for square in ship.segment.squares() {
                self.squares[square.index()] += chance;
                self.ends[crosswise][square.index()] += chance;
            }
            self.ends[ship.segment.orientation as usize][ship.segment.last().index()] += chance;
            return;
        }
        let blocked = geometry.dilate(ship.squares);
        blocked.into_iter().for_each(|square| self.squares[square.index()] += chance);
        for orientation in [Orientation::Horizontal, Orientation::Vertical] {
            let ends = blocked - geometry.starts(blocked, 2, orientation);
            ends.into_iter().for_each(|end| self.ends[orientation as usize][end.index()] += chance);
        }
    }

    /// Adds a multiple of another field.
    pub fn merge(&mut self, other: &Self, times: f32) {
        let own = self.ends.iter_mut().chain([&mut self.squares]);
        for (map, more) in own.zip(other.ends.iter().chain([&other.squares])) {
            map.iter_mut().zip(more).for_each(|(sum, more)| *sum += more * times);
        }
    }

    /// How many ships a segment can expect to collide with.
    #[inline]
    pub fn expected_collisions(&self, segment: Segment) -> f32 {
        let ends = &self.ends[segment.orientation as usize];
        let inner = segment.squares().take(segment.length() - 1).map(|square| ends[square.index()]);
        inner.sum::<f32>() + self.squares[segment.last().index()]
    }

    /// The chance that a segment collides with none, if the field is that of so many like ships.
    #[inline]
    pub fn chance_clear(&self, segment: Segment, ships: usize) -> f32 {
        /// What is possible must never weigh nothing.
        const FLOOR: f32 = 0.002;
        let each = (1.0 - self.expected_collisions(segment) / ships.max(1) as f32).max(FLOOR);
        (1..ships).fold(each, |all, _| all * each).max(FLOOR * FLOOR)
    }
}
