//! The legal moves of single pieces, without allocation.

use super::board::{Board, Move};
use crate::game::{Bitboard, Seat, SquareIndex};

impl Board {
    /// Where the piece of `seat` on `from` can go, before the rules against repetition.
    #[inline]
    pub fn reach(&self, seat: Seat, from: SquareIndex, slides: bool) -> Bitboard {
        let reach = if slides {
            self.terrain.slides(from, !self.occupied())
        } else {
            self.terrain.neighbours(from)
        };
        reach - self.side(seat)
    }

    /// The legal moves of `pieces`, which belong to `seat`, if those among `scouts` can slide.
    pub fn moves_of(
        &self,
        seat: Seat,
        pieces: Bitboard,
        scouts: Bitboard,
    ) -> impl Iterator<Item = Move> {
        let free = pieces & self.terrain.around(self.terrain.land - self.side(seat));
        let moves = free.into_iter().flat_map(move |from| {
            let reach = self.reach(seat, from, scouts.contains(from));
            reach.into_iter().map(move |to| Move { from, to })
        });
        moves.filter(move |&played| self.repetition(seat, played).is_none())
    }

    /// Whether a piece that is known to be mobile has a legal move.
    #[inline]
    pub fn has_move(&self, seat: Seat) -> bool {
        if self.may_repeat(seat) {
            return self.moves_of(seat, self.mobile(seat), self.scouts()).next().is_some();
        }
        !(self.terrain.around(self.mobile(seat)) - self.side(seat)).is_empty()
    }
}
