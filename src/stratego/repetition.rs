//! The two-squares rule and the chase rule.

use super::board::{Board, Move, Step};
use crate::game::{Bitboard, Seat, SquareIndex};

/// What the rules against repetition remember. It is saved with each move, for undo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Trail {
    /// A hash of which individual piece stands where. It is compared only between strikes.
    pub position: u64,
    /// Plies since the last strike.
    pub quiet: u32,
    /// For each side, how many positions before this one are in its chase set.
    chased: [u32; 2],
    /// For each side, how many of its moves in a row one piece has made to and fro.
    shuttled: [u8; 2],
    /// For each side, its last move. Before it has one, a move that goes nowhere.
    last: [Move; 2],
}

/// The rule that forbids a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repetition {
    TwoSquares,
    Chase,
}

/// The hash of the piece from `home` standing on `square`: a multiply-xorshift mix.
pub(super) fn key(home: SquareIndex, square: SquareIndex) -> u64 {
    let mixed =
        ((home.index() << 8 | square.index()) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}

impl Move {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// Its ends, lowest first.
    fn span(self) -> (SquareIndex, SquareIndex) {
        (self.from.min(self.to), self.from.max(self.to))
    }

    /// Whether the piece that played `last` now goes back the way it came, for any distance.
    #[inline]
    fn turns_back(self, last: Self, width: usize) -> bool {
        let is_level = |step: Self| step.from.index().abs_diff(step.to.index()) < width;
        (self.from == last.to)
            & (is_level(self) == is_level(last))
            & ((self.from < self.to) != (last.from < last.to))
    }
}

impl Trail {
    /// A chase that returns to a position in fewer plies only reverses its last move.
    const SHORTEST_CHASE: u32 = 3;

    /// A side's last move, and how many times in a row it has gone to and fro.
    pub fn shuttle(&self, seat: Seat) -> (Move, u8) {
        (self.last[seat.index()], self.shuttled[seat.index()])
    }
}

impl Board {
    /// Adds a move of the side on turn to the trail, before the pieces have moved.
    #[inline]
    pub(super) fn extend_trail(&mut self, played: Move, strikes: bool) {
        let (own, other) = (self.turn().index(), self.turn().other().index());
        let kept = |count: u32, keep: bool| count.saturating_add(1) * u32::from(keep & !strikes);
        let pursues = self.terrain.neighbours(played.to).intersects(self.side(self.turn().other()));
        let position = self.position_after(played);
        let trail = &mut self.trail;
        let pursuer = trail.last[other];
        let flees = (pursuer.from != pursuer.to)
            & self.terrain.neighbours(pursuer.to).contains(played.from);
        let shuttles = played.turns_back(trail.last[own], self.terrain.grid.columns());
        trail.position = position;
        trail.quiet = kept(trail.quiet, true);
        trail.chased[own] = kept(trail.chased[own], pursues);
        trail.chased[other] = kept(trail.chased[other], flees);
        trail.shuttled[own] = (trail.shuttled[own] * u8::from(shuttles)).saturating_add(1);
        trail.last[own] = played;
    }

    #[inline]
    pub fn position_after(&self, played: Move) -> u64 {
        let home = self.piece(played.from).home;
        self.trail.position ^ key(home, played.from) ^ key(home, played.to)
    }

    /// Whether either rule could forbid any move of `seat`. It seldom can.
    #[inline]
    pub fn may_repeat(&self, seat: Seat) -> bool {
        self.is_shuttling(seat) | self.is_chasing(seat)
    }

    /// The rule, if any, that forbids `seat` an otherwise legal move.
    #[inline]
    pub fn repetition(&self, seat: Seat, played: Move) -> Option<Repetition> {
        if self.is_shuttling(seat) && self.crosses_again(seat, played) {
            Some(Repetition::TwoSquares)
        } else if self.is_chasing(seat) && self.chases_in_a_circle(seat, played) {
            Some(Repetition::Chase)
        } else {
            None
        }
    }

    fn is_shuttling(&self, seat: Seat) -> bool {
        let most = self.rules.two_squares;
        (most != 0) & (self.trail.shuttled[seat.index()] >= most)
    }

    fn is_chasing(&self, seat: Seat) -> bool {
        self.rules.chase & (self.trail.chased[seat.index()] >= Trail::SHORTEST_CHASE)
    }

    /// Whether one boundary lies on this move and on all of the last few, which share its line.
    fn crosses_again(&self, seat: Seat, played: Move) -> bool {
        if !played.turns_back(self.trail.last[seat.index()], self.terrain.grid.columns()) {
            return false;
        }
        let own = self.history().iter().rev().filter(|step| step.seat == seat);
        let spans = own.take(self.rules.two_squares.into()).map(|step| step.played.span());
        let (low, high) = spans.fold(played.span(), |(a, b), (c, d)| (a.max(c), b.min(d)));
        low < high
    }

    fn chases_in_a_circle(&self, seat: Seat, played: Move) -> bool {
        let enemies: Bitboard = self.side(seat.other());
        if enemies.contains(played.to)
            || !self.terrain.neighbours(played.to).intersects(enemies)
            || played == self.trail.last[seat.index()].reversed()
        {
            return false;
        }
        let position = self.position_after(played);
        let set = self.history().iter().rev().take(self.trail.chased[seat.index()] as usize);
        set.map(|step: &Step| step.trail.position).any(|earlier| earlier == position)
    }
}
