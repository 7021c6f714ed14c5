//! Move generation piece by piece, in the order of the squares and without allocation.

use super::board::Board;
use super::moves::{Move, RawMove};
use super::repetition::Repetition;
use crate::game::{Bitboard, Seat, SquareIndex};

impl Board {
    /// Where the piece of `seat` on `from` can go, before the rules against repetition.
    #[inline]
    pub fn targets(&self, seat: Seat, from: SquareIndex, slides: bool) -> Bitboard {
        let attacks = if slides {
            self.terrain.slides(from, !self.occupied())
        } else {
            self.terrain.neighbours(from)
        };
        attacks - self.side(seat)
    }

    /// The legal moves of `pieces`, which belong to `seat`, if those among `scouts` can slide.
    pub fn moves_of(
        &self,
        seat: Seat,
        pieces: Bitboard,
        scouts: Bitboard,
    ) -> impl Iterator<Item = RawMove> {
        let unblocked = pieces & self.terrain.adjacent(self.terrain.land - self.side(seat));
        let moves = unblocked.into_iter().flat_map(move |from| {
            let targets = self.targets(seat, from, scouts.contains(from));
            targets.into_iter().map(move |to| RawMove { from, to })
        });
        let may_repeat = self.may_repeat(seat);
        moves.filter(move |&played| !may_repeat || self.forbidding_rule(seat, played).is_none())
    }

    /// The legal moves of the side on turn, whose ranks the board must hold.
    pub fn legal_moves(&self) -> impl Iterator<Item = RawMove> {
        self.moves_of(self.turn(), self.movable(self.turn()), self.scouts())
    }

    /// The same, by their names.
    pub fn move_list(&self) -> Vec<Move> {
        /// Few positions have more moves.
        const USUAL: usize = 64;
        let mut moves = Vec::with_capacity(USUAL);
        self.legal_moves().for_each(|legal| moves.push(self.terrain.named_move(legal)));
        moves
    }

    /// Whether a piece that is known to be movable has a legal move.
    #[inline]
    pub fn has_move(&self, seat: Seat) -> bool {
        // The piece that moved last can nearly always move again.
        let last = self.repetition().last_moves[seat.index()].to;
        let moves_again =
            self.movable(seat).contains(last) & !self.targets(seat, last, false).is_empty();
        moves_again & !self.may_repeat(seat) || self.finds_move(seat)
    }

    fn finds_move(&self, seat: Seat) -> bool {
        self.moves_of(seat, self.movable(seat), self.scouts()).next().is_some()
    }

    /// Whether either rule against repetition could forbid any move of `seat`. It seldom can.
    #[inline]
    pub fn may_repeat(&self, seat: Seat) -> bool {
        let state = self.repetition();
        state.is_shuttling(&self.rules, seat) | state.is_chasing(&self.rules, seat)
    }

    /// The rule, if any, that forbids `seat` an otherwise legal move.
    pub fn forbidding_rule(&self, seat: Seat, played: RawMove) -> Option<Repetition> {
        let state = self.repetition();
        if state.is_shuttling(&self.rules, seat) && self.crosses_again(seat, played) {
            Some(Repetition::TwoSquares)
        } else if state.is_chasing(&self.rules, seat) && self.repeats_chase(seat, played) {
            Some(Repetition::Chase)
        } else {
            None
        }
    }

    /// Whether one boundary lies on this move and on all of the last few, which share its line.
    fn crosses_again(&self, seat: Seat, played: RawMove) -> bool {
        if !self.repetition().turns_back(self.terrain, seat, played) {
            return false;
        }
        let span = |RawMove { from, to }| (from.min(to), from.max(to));
        let own = self.history().iter().rev().filter(|entry| entry.seat == seat);
        let spans = own.take(self.rules.two_squares.into()).map(|entry| span(entry.played));
        let (low, high) = spans.fold(span(played), |(a, b), (c, d)| (a.max(c), b.min(d)));
        low < high
    }

    fn repeats_chase(&self, seat: Seat, played: RawMove) -> bool {
        let (state, enemies) = (self.repetition(), self.side(seat.other()));
        if enemies.contains(played.to)
            || !self.terrain.neighbours(played.to).intersects(enemies)
            || played == state.last_moves[seat.index()].reversed()
        {
            return false;
        }
        let hash = state.hash_after(self.piece(played.from).home, played);
        let mut chase =
            self.history().iter().rev().take(state.chase_lengths[seat.index()] as usize);
        chase.any(|entry| entry.repetition.hash == hash)
    }
}
