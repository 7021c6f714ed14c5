//! Set-wise move generation: all of a side's legal moves as eight bitboards, for playouts and perft.

use std::array::from_fn;

use super::board::Board;
use super::moves::RawMove;
use super::terrain::{DIRECTIONS, LARGE, SMALL, Terrain};
use crate::game::{Bitboard, SquareIndex};

/// Legal moves that can be counted and picked from without being listed.
pub(super) struct MoveSet<'a> {
    board: &'a Board,
    /// Where the moves end, by direction. No two moves in one direction end on the same square.
    steps: [Bitboard; DIRECTIONS],
    slides: [Bitboard; DIRECTIONS],
    /// The running total of the steps, up to each direction and with it.
    step_totals: [usize; DIRECTIONS],
    len: usize,
}

impl<'a> MoveSet<'a> {
    /// The moves of the side on turn, whose ranks `board` must hold.
    #[inline]
    pub fn new(board: &'a Board) -> Self {
        // A copy for each board turns the shifts and masks into constants.
        let (mut steps, mut slides) = if board.rules.variant.is_small() {
            pseudo_legal(&SMALL, board)
        } else {
            pseudo_legal(&LARGE, board)
        };
        if board.may_repeat(board.turn()) {
            (steps, slides) = (legal(board, steps), legal(board, slides));
        }
        let mut len = 0;
        let step_totals = from_fn(|direction| {
            len += steps[direction].len();
            len
        });
        len += slides.iter().map(|ends| ends.len()).sum::<usize>();
        Self { board, steps, slides, step_totals, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The move at `index`, in the order of distance, then direction, then the square reached.
    #[inline]
    pub fn get(&self, index: usize) -> Option<RawMove> {
        let [first, second, third, steps] = self.step_totals;
        if index >= steps {
            return self.slide(index - steps);
        }
        // Counting has no branch to mispredict.
        let direction = [first, second, third].iter().filter(|&&total| total <= index).count();
        let to = self.steps[direction].nth(index - [0, first, second, third][direction])?;
        Some(RawMove { from: self.board.terrain.origin(to, direction, 1), to })
    }

    /// Advances all scouts a square at a time, until `index` slides have been passed.
    fn slide(&self, mut index: usize) -> Option<RawMove> {
        let (board, terrain) = (self.board, self.board.terrain);
        let (scouts, empty) = (board.side(board.turn()) & board.scouts(), !board.occupied());
        let mut heads: [Bitboard; DIRECTIONS] =
            from_fn(|direction| terrain.step(scouts, direction));
        for distance in 2..terrain.grid.columns() {
            heads = from_fn(|direction| terrain.step(heads[direction] & empty, direction));
            for (direction, (&heads, &slides)) in heads.iter().zip(&self.slides).enumerate() {
                let ends = heads & slides;
                match index.checked_sub(ends.len()) {
                    Some(rest) => index = rest,
                    None => {
                        let to = ends.nth(index)?;
                        return Some(RawMove { from: terrain.origin(to, direction, distance), to });
                    }
                }
            }
        }
        None
    }
}

/// The ends of the steps and of the slides, before the rules against repetition.
#[inline(always)]
fn pseudo_legal(
    terrain: &Terrain,
    board: &Board,
) -> ([Bitboard; DIRECTIONS], [Bitboard; DIRECTIONS]) {
    let (own, empty) = (board.side(board.turn()), !board.occupied());
    let (movable, scouts) = (board.movable(board.turn()), own & board.scouts());
    let (mut steps, mut slides) = ([Bitboard::EMPTY; _], [Bitboard::EMPTY; _]);
    for (direction, ends) in steps.iter_mut().enumerate() {
        *ends = terrain.step(movable, direction) - own;
    }
    if !scouts.is_empty() {
        for (direction, ends) in slides.iter_mut().enumerate() {
            *ends = terrain.long_slides(scouts, empty, direction) - own;
        }
    }
    (steps, slides)
}

/// `ends` without the moves that a rule against repetition forbids.
#[cold]
fn legal(board: &Board, ends: [Bitboard; DIRECTIONS]) -> [Bitboard; DIRECTIONS] {
    from_fn(|direction| {
        let is_legal = |&to: &SquareIndex| {
            let mut behind = (1..).map(|distance| board.terrain.origin(to, direction, distance));
            let from = behind.find(|&square| board.occupied().contains(square));
            from.is_some_and(|from| {
                board.forbidding_rule(board.turn(), RawMove { from, to }).is_none()
            })
        };
        ends[direction].into_iter().filter(is_legal).collect()
    })
}
