//! Where the pieces stand, with whatever ranks the holder knows, and how they got there.

use std::hint::select_unpredictable;

use super::rank::{ByRank, Outcome, Rank, Strike};
use super::repetition::Trail;
use super::rules::Rules;
use super::terrain::Terrain;
use crate::game::{Bitboard, Ending, Reason, Seat, SquareIndex};

/// A piece's way from one square to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Move {
    pub from: SquareIndex,
    pub to: SquareIndex,
}

/// What the holder of a board knows of one piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[repr(align(4))]
pub(crate) struct Piece {
    /// Where it was set up, which tells it from every other piece.
    pub home: SquareIndex,
    pub rank: Option<Rank>,
    pub moved: bool,
    /// Whether a strike or a slide has shown its rank to both sides.
    pub shown: bool,
}

impl Piece {
    fn showing(self, rank: Rank) -> Self {
        Self { rank: Some(rank), shown: true, ..self }
    }

    /// Its rank, if both sides know it.
    pub fn shown_rank(self) -> Option<Rank> {
        self.rank.filter(|_| self.shown)
    }

    /// Whether it is known to be neither a bomb nor the flag.
    pub fn is_mobile(self) -> bool {
        self.rank.map_or(self.moved, Rank::moves)
    }
}

/// A move that was played, with all that it overwrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Step {
    pub seat: Seat,
    pub played: Move,
    pub strike: Option<Strike>,
    pub mover: Piece,
    /// The piece that was struck; without a strike it means nothing.
    pub target: Piece,
    pub trail: Trail,
}

/// A game in progress. A seat's board has no rank that the seat has not seen.
#[derive(Debug, Clone)]
pub(crate) struct Board {
    pub rules: Rules,
    pub terrain: &'static Terrain,
    turn: Seat,
    sides: [Bitboard; 2],
    /// The pieces that are known to be able to move, and those known to be scouts.
    mobile: Bitboard,
    scouts: Bitboard,
    /// Only the entries of occupied squares mean anything.
    cells: [Piece; SquareIndex::LIMIT],
    lost: [ByRank<u8>; 2],
    pub(super) trail: Trail,
    history: Vec<Step>,
}

impl Board {
    pub fn empty(rules: Rules) -> Self {
        Self {
            rules,
            terrain: rules.variant.terrain(),
            turn: rules.first,
            sides: [Bitboard::EMPTY; 2],
            mobile: Bitboard::EMPTY,
            scouts: Bitboard::EMPTY,
            cells: [Piece::default(); SquareIndex::LIMIT],
            lost: [[0; Rank::COUNT]; 2],
            trail: Trail::default(),
            history: Vec::new(),
        }
    }

    /// Replaces one side's pieces, before the first move.
    pub fn set_up(
        &mut self,
        seat: Seat,
        pieces: impl Iterator<Item = (SquareIndex, Option<Rank>)>,
    ) {
        self.side(seat).into_iter().for_each(|square| self.lift(seat, square));
        for (home, rank) in pieces {
            self.put(seat, home, Piece { home, rank, moved: false, shown: false });
        }
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    pub fn side(&self, seat: Seat) -> Bitboard {
        self.sides[seat.index()]
    }

    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    pub fn mobile(&self, seat: Seat) -> Bitboard {
        self.side(seat) & self.mobile
    }

    pub fn scouts(&self) -> Bitboard {
        self.scouts
    }

    pub fn owner(&self, square: SquareIndex) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.side(seat).contains(square))
    }

    /// The piece on an occupied square.
    pub fn piece(&self, square: SquareIndex) -> Piece {
        self.cells[square.index()]
    }

    /// The squares of `seat` whose pieces are `wanted`.
    pub fn select(&self, seat: Seat, wanted: impl Fn(Piece) -> bool) -> Bitboard {
        self.side(seat).into_iter().filter(|&square| wanted(self.piece(square))).collect()
    }

    pub fn lost(&self, seat: Seat) -> &ByRank<u8> {
        &self.lost[seat.index()]
    }

    pub fn history(&self) -> &[Step] {
        &self.history
    }

    pub fn is_slide(&self, played: Move) -> bool {
        !self.terrain.neighbours(played.from).contains(played.to)
    }

    /// The ending by the flag or by a limit, which both sides see alike.
    pub fn public_ending(&self) -> Option<Ending> {
        let last = self.history.last()?;
        if last.strike.is_some_and(|strike| strike.outcome == Outcome::Flag) {
            return Some(Ending::win(last.seat, Reason::Flag));
        }
        let reached = |limit: u32, plies: usize| limit != 0 && plies >= limit as usize;
        let over = reached(self.rules.max_plies, self.history.len())
            || reached(self.rules.max_quiet, self.trail.quiet as usize);
        over.then_some(Ending::draw(Reason::Limit))
    }

    /// The ending, given a way to tell whether a side has a move.
    pub fn ending(&self, can_move: impl Fn(Seat) -> bool) -> Option<Ending> {
        self.public_ending().or_else(|| {
            let waiter = self.turn.other();
            if can_move(self.turn) {
                None
            } else if self.rules.is_solo() || can_move(waiter) {
                Some(Ending::win(waiter, Reason::NoMoves))
            } else {
                Some(Ending::draw(Reason::NoMoves))
            }
        })
    }

    /// Plays a move of the side on turn.
    #[inline]
    pub fn play(&mut self, played: Move, strike: Option<Strike>) {
        let (seat, Move { from, to }) = (self.turn, played);
        let (mover, target) = (self.piece(from), self.piece(to));
        self.history.push(Step { seat, played, strike, mover, target, trail: self.trail });
        self.extend_trail(played, strike.is_some());
        let mover = Piece { moved: true, ..mover };
        match strike {
            None => self.shift(seat, played, mover),
            Some(strike) => {
                self.lift(seat, from);
                self.lift(seat.other(), to);
                self.count_losses(seat, strike, 1);
                if !strike.outcome.attacker_falls() {
                    self.put(seat, to, mover.showing(strike.attacker));
                } else if !strike.outcome.defender_falls() {
                    self.put(seat.other(), to, target.showing(strike.defender));
                }
            }
        }
        if !self.rules.is_solo() {
            self.turn = seat.other();
        }
    }

    pub fn undo(&mut self) {
        let Some(Step { seat, played, strike, mover, target, trail }) = self.history.pop() else {
            return;
        };
        self.lift(seat, played.to);
        self.put(seat, played.from, mover);
        if let Some(strike) = strike {
            self.put(seat.other(), played.to, target);
            self.count_losses(seat, strike, -1);
        }
        self.trail = trail;
        self.turn = seat;
    }

    fn count_losses(&mut self, attacker: Seat, strike: Strike, change: i8) {
        let mut count = |seat: Seat, rank: Rank| {
            let lost = &mut self.lost[seat.index()][rank.index()];
            *lost = lost.wrapping_add_signed(change);
        };
        if strike.outcome.attacker_falls() {
            count(attacker, strike.attacker);
        }
        if strike.outcome.defender_falls() {
            count(attacker.other(), strike.defender);
        }
    }

    /// Moves a piece to an empty square. Most moves are such, so this avoids branches.
    #[inline]
    fn shift(&mut self, seat: Seat, played: Move, piece: Piece) {
        let (from, to) = (played.from.bit(), played.to.bit());
        let piece = select_unpredictable(self.is_slide(played), piece.showing(Rank::Scout), piece);
        let scout = select_unpredictable(piece.rank == Some(Rank::Scout), to, Bitboard::EMPTY);
        self.cells[played.to.index()] = piece;
        self.sides[seat.index()] ^= from | to;
        self.mobile = (self.mobile - from) | to;
        self.scouts = (self.scouts - from) | scout;
    }

    #[inline]
    fn lift(&mut self, seat: Seat, square: SquareIndex) {
        let others = !square.bit();
        self.sides[seat.index()] &= others;
        self.mobile &= others;
        self.scouts &= others;
    }

    #[inline]
    fn put(&mut self, seat: Seat, square: SquareIndex, piece: Piece) {
        let bit_if = |wanted| select_unpredictable(wanted, square.bit(), Bitboard::EMPTY);
        self.cells[square.index()] = piece;
        self.sides[seat.index()] |= square.bit();
        self.mobile |= bit_if(piece.is_mobile());
        self.scouts |= bit_if(piece.rank == Some(Rank::Scout));
    }
}
