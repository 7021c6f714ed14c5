//! All of a side's legal moves at once, as a few bitboards.

use super::board::{Board, Move};
use super::terrain::{LARGE, SMALL, Terrain};
use crate::game::{Bitboard, Square};

/// The moves that go the same way and the same distance.
#[derive(Debug, Clone, Copy, Default)]
struct Group {
    ends: Bitboard,
    /// What the moves add to a square's index.
    offset: isize,
    /// How many moves the groups before this one hold.
    first: usize,
}

impl Group {
    fn ending_on(&self, to: Square) -> Move {
        Move { from: Square::new(to.index().wrapping_add_signed(-self.offset)), to }
    }
}

/// Legal moves that can be counted and picked from without being listed.
#[derive(Debug, Clone)]
pub(crate) struct MoveSet {
    /// Four directions, and nine distances.
    groups: [Group; 36],
    used: usize,
    count: usize,
}

impl MoveSet {
    pub fn new() -> Self {
        Self { groups: [Group::default(); _], used: 0, count: 0 }
    }

    /// Replaces the set with the moves of the side on turn, whose ranks `board` must hold.
    pub fn fill(&mut self, board: &Board) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has the one feature that the function is compiled for.
            return unsafe { self.fill_with_popcnt(board) };
        }
        self.fill_anywhere(board);
    }

    /// A portable build counts bits in software. This gains 7% in `fogline bench stratego-moves`.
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
        let walkers = terrain.steps(board.mobile(seat));
        let mut sliders = terrain.steps(own & board.scouts());
        (self.used, self.count) = (0, 0);
        for (ends, stride) in walkers.into_iter().zip(terrain.strides()) {
            self.add(ends - own, stride);
        }
        // All four directions advance together, which leaves one branch to predict.
        for distance in 2..terrain.grid.columns() as isize {
            sliders = std::array::from_fn(|way| terrain.steps(sliders[way] & empty)[way] - own);
            if (sliders[0] | sliders[1] | sliders[2] | sliders[3]).is_empty() {
                break;
            }
            for (ends, stride) in sliders.into_iter().zip(terrain.strides()) {
                self.add(ends, stride * distance);
            }
        }
        if board.may_repeat(seat) {
            self.drop_repetitions(board);
        }
        for group in &mut self.groups[..self.used] {
            group.first = self.count;
            self.count += group.ends.len();
        }
    }

    #[inline]
    fn add(&mut self, ends: Bitboard, offset: isize) {
        self.groups[self.used] = Group { ends, offset, first: 0 };
        self.used += usize::from(!ends.is_empty());
    }

    #[cold]
    fn drop_repetitions(&mut self, board: &Board) {
        let (groups, used) = (self.groups, std::mem::take(&mut self.used));
        for group in &groups[..used] {
            let is_legal =
                |&to: &Square| board.repetition(board.turn(), group.ending_on(to)).is_none();
            self.add(group.ends.into_iter().filter(is_legal).collect(), group.offset);
        }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        let groups = self.groups[..self.used].iter();
        groups.flat_map(|group| group.ends.into_iter().map(|to| group.ending_on(to)))
    }

    /// The move that [`Self::iter`] gives at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        let begun = self.groups[..self.used].iter().filter(|group| group.first <= index).count();
        let group = &self.groups[begun.checked_sub(1)?];
        group.ends.into_iter().nth(index - group.first).map(|to| group.ending_on(to))
    }
}
