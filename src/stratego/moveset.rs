//! All of a side's legal moves at once, as a few bitboards.

use super::board::{Board, Move};
use super::terrain::{LARGE, SMALL, Terrain};
use crate::game::{Bitboard, SquareIndex};

const WAYS: usize = 4;
const FARTHEST: usize = 9;

/// Legal moves that can be counted and picked from without being listed.
#[derive(Debug, Clone)]
pub(crate) struct MoveSet {
    /// Where the moves end, by ring and direction. Ring 0 holds single steps, ring 1 slides of two.
    ends: [[Bitboard; WAYS]; FARTHEST],
    /// How many moves come before those of each entry of `ends`.
    before: [[usize; WAYS]; FARTHEST],
    strides: [isize; WAYS],
    /// How many rings are in use.
    rings: usize,
    count: usize,
}

impl MoveSet {
    pub fn new() -> Self {
        let (ends, before) = Default::default();
        Self { ends, before, strides: [0; _], rings: 0, count: 0 }
    }

    /// Replaces the set with the moves of the side on turn, whose ranks `board` must hold.
    #[inline]
    pub fn fill(&mut self, board: &Board) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has the one feature that the function is compiled for.
            return unsafe { self.fill_with_popcnt(board) };
        }
        self.fill_anywhere(board);
    }

    /// A portable build counts bits in software. This gains 16% in `fogline bench stratego-moves`.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt")]
    fn fill_with_popcnt(&mut self, board: &Board) {
        self.fill_anywhere(board);
    }

    #[inline(always)]
    fn fill_anywhere(&mut self, board: &Board) {
        // A copy for each board turns the shifts and masks into constants.
        if board.rules.variant.is_small() {
            self.fill_on(&SMALL, board);
        } else {
            self.fill_on(&LARGE, board);
        }
    }

    #[inline(always)]
    fn fill_on(&mut self, terrain: &Terrain, board: &Board) {
        let seat = board.turn();
        let (own, empty) = (board.side(seat), !board.occupied());
        self.strides = terrain.strides();
        let mut count = self.set(0, terrain.steps(board.mobile(seat)).map(|ends| ends - own), 0);
        let (mut sliders, mut rings) = (terrain.steps(own & board.scouts()), 1);
        // All four directions advance together, which leaves one branch to predict.
        while rings < FARTHEST {
            sliders = std::array::from_fn(|way| terrain.steps(sliders[way] & empty)[way] - own);
            if (sliders[0] | sliders[1] | sliders[2] | sliders[3]).is_empty() {
                break;
            }
            count = self.set(rings, sliders, count);
            rings += 1;
        }
        (self.rings, self.count) = (rings, count);
        if board.may_repeat(seat) {
            self.drop_repetitions(board);
        }
    }

    /// Stores the moves of one distance after `count` others, and gives the new count.
    #[inline(always)]
    fn set(&mut self, ring: usize, ends: [Bitboard; WAYS], mut count: usize) -> usize {
        self.ends[ring] = ends;
        for (before, ends) in self.before[ring].iter_mut().zip(ends) {
            *before = count;
            count += ends.len();
        }
        count
    }

    #[cold]
    fn drop_repetitions(&mut self, board: &Board) {
        self.count = (0..self.rings).fold(0, |count, ring| {
            let legal = std::array::from_fn(|way| {
                let repeats = |to| board.repetition(board.turn(), self.ending_on(to, ring, way));
                self.ends[ring][way].into_iter().filter(|&to| repeats(to).is_none()).collect()
            });
            self.set(ring, legal, count)
        });
    }

    fn ending_on(&self, to: SquareIndex, ring: usize, way: usize) -> Move {
        let offset = self.strides[way] * (ring as isize + 1);
        Move { from: SquareIndex::new(to.index().wrapping_add_signed(-offset)), to }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        let groups = (0..self.rings).flat_map(|ring| (0..WAYS).map(move |way| (ring, way)));
        groups.flat_map(move |(ring, way)| {
            self.ends[ring][way].into_iter().map(move |to| self.ending_on(to, ring, way))
        })
    }

    /// The move that [`Self::iter`] gives at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        // Counting over all of a fixed range has no branch to mispredict.
        let has_begun = |ring: usize| (ring < self.rings) & (self.before[ring][0] <= index);
        let ring = (1..FARTHEST).filter(|&ring| has_begun(ring)).count();
        let way = self.before[ring][1..].iter().filter(|&&before| before <= index).count();
        let to = self.ends[ring][way].nth(index - self.before[ring][way])?;
        Some(self.ending_on(to, ring, way))
    }
}
