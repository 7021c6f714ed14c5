//! Distance maps, and the table of distances on the empty board.

use std::sync::LazyLock;

use super::terrain::Terrain;
use super::variant::Variant;
use crate::game::{Bitboard, SquareIndex};

/// Steps from some squares to each other one.
pub(super) type Distances = [u8; SquareIndex::LIMIT];

/// Farther than any walk.
pub(super) const FAR: u8 = 60;

/// Breadth-first search: the moves from `start` to each square, going only over `open` ones.
/// `expand` makes one move.
pub(super) fn distances(
    start: Bitboard,
    open: Bitboard,
    expand: impl Fn(Bitboard) -> Bitboard,
) -> Distances {
    let mut distances = [FAR; SquareIndex::LIMIT];
    let (mut front, mut unseen, mut steps) = (start, open - start, 0);
    while !front.is_empty() && steps < FAR {
        front.into_iter().for_each(|square| distances[square.index()] = steps);
        front = expand(front) & unseen;
        unseen = unseen - front;
        steps += 1;
    }
    distances
}

pub(super) struct DistanceTable {
    distances: Vec<Distances>,
    within: [[Bitboard; Self::REACH + 1]; SquareIndex::LIMIT],
}

impl DistanceTable {
    /// The greatest radius of [`Self::within`].
    pub const REACH: usize = 5;

    pub fn of(variant: Variant) -> &'static Self {
        static SMALL: LazyLock<DistanceTable> =
            LazyLock::new(|| DistanceTable::new(Variant::Mini.terrain()));
        static LARGE: LazyLock<DistanceTable> =
            LazyLock::new(|| DistanceTable::new(Variant::Duel.terrain()));
        if variant.is_small() { &SMALL } else { &LARGE }
    }

    fn new(terrain: &Terrain) -> Self {
        let squares = terrain.grid.all().into_iter();
        let step = |front| terrain.adjacent(front);
        let distances = squares.map(|from| distances(from.bit(), terrain.land, step)).collect();
        let within = std::array::from_fn(|from| {
            let grow = |area: Bitboard, _| area | terrain.adjacent(area);
            std::array::from_fn(|radius| (0..radius).fold(SquareIndex::new(from).bit(), grow))
        });
        Self { distances, within }
    }

    pub fn distance(&self, from: SquareIndex, to: SquareIndex) -> usize {
        self.distances[from.index()][to.index()].into()
    }

    pub fn within(&self, radius: usize, of: SquareIndex) -> Bitboard {
        self.within[of.index()][radius]
    }
}
