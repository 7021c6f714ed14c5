//! Checking a move, with a message for each way in which one can be wrong.
//!
//! A piece of unknown rank may do what any rank may, and no message names an enemy's rank.

use super::board::Board;
use super::moves::{Move, RawMove};
use super::rank::Rank;
use super::repetition::Repetition;
use super::variant::colour;
use crate::game::{Code, Ending, Error, Result, Seat, SquareIndex};

fn illegal<T>(message: String) -> Result<T> {
    Err(Code::IllegalMove.because(message))
}

pub(super) fn game_over(ending: Ending) -> Error {
    Code::GameOver.because(format!("the game has ended in {ending}"))
}

impl Board {
    /// Reads a legal move of the side on turn.
    pub fn read_move(&self, text: &str) -> Result<Move> {
        let example = if self.rules.variant.is_small() { "D2-C2" } else { "A4-A5" };
        let (grid, (from, to)) = (self.terrain.grid, Move::split(text, example)?);
        let played = RawMove { from: grid.read(from)?, to: grid.read(to)? };
        let played = self.terrain.named_move(played);
        self.check_move(played).map(|_| played)
    }

    /// Fails unless the side on turn can make this move. It does not ask whether the game is over.
    #[inline]
    pub fn check_move(&self, played: Move) -> Result<RawMove> {
        match self.terrain.find_move(played) {
            Some(found) if self.is_plainly_legal(found) => Ok(found),
            _ => self.check_in_full(played),
        }
    }

    /// True of nearly all legal moves, and of no others.
    #[inline(always)]
    fn is_plainly_legal(&self, played: RawMove) -> bool {
        let (seat, RawMove { from, to }) = (self.turn(), played);
        let reaches = !self.is_slide(played)
            || self.scouts().contains(from)
                && self.rules.variant.has_scouts()
                && self.terrain.slides(from, !self.occupied()).contains(to);
        reaches
            && self.movable(seat).contains(from)
            && !self.side(seat).contains(to)
            && !self.may_repeat(seat)
    }

    #[cold]
    fn check_in_full(&self, named: Move) -> Result<RawMove> {
        let (seat, played) = (self.turn(), self.terrain.locate_move(named)?);
        self.check_piece(seat, played.from)?;
        if !self.targets(seat, played.from, self.may_slide(played.from)).contains(played.to) {
            return illegal(self.why_out_of_reach(seat, played));
        }
        let refuse = |rule| illegal(format!("{named} {}", self.violation(rule)));
        self.forbidding_rule(seat, played).map_or(Ok(played), refuse)
    }

    /// The legal moves of the piece of `seat` on a square, or why it has none.
    pub fn moves_from(&self, seat: Seat, from: SquareIndex) -> Result<Vec<Move>> {
        self.check_piece(seat, from)?;
        let moves = self.moves_of(seat, from.bit(), self.scouts());
        let moves: Vec<Move> = moves.map(|legal| self.terrain.named_move(legal)).collect();
        if !moves.is_empty() {
            return Ok(moves);
        }
        let forbidden = self.targets(seat, from, false).first();
        let cause = match forbidden.and_then(|to| self.forbidding_rule(seat, RawMove { from, to }))
        {
            Some(rule) => format!("its move {}", self.violation(rule)),
            None => "every way is blocked, so choose another piece".to_owned(),
        };
        illegal(format!("{} has nowhere to go: {cause}", self.describe(from)))
    }

    fn may_slide(&self, from: SquareIndex) -> bool {
        self.rules.variant.has_scouts()
            && self.piece(from).rank.is_none_or(|rank| rank == Rank::Scout)
    }

    fn check_piece(&self, seat: Seat, from: SquareIndex) -> Result<()> {
        let name = self.terrain.named(from);
        let not_own = |fault: &str| {
            illegal(format!("{name} {fault}: choose one of {}'s pieces", colour(seat)))
        };
        let immovable = |fault: &str| illegal(format!("{name} {fault}: choose another piece"));
        match (self.owner(from), self.piece(from).rank) {
            (None, _) if !self.terrain.land.contains(from) => not_own("is a lake"),
            (None, _) => not_own("is empty"),
            (Some(owner), _) if owner != seat => not_own("holds an enemy piece"),
            (_, Some(Rank::Bomb)) => immovable("is a bomb, and bombs never move"),
            (_, Some(Rank::Flag)) => immovable("is the flag, and the flag never moves"),
            _ => Ok(()),
        }
    }

    fn why_out_of_reach(&self, seat: Seat, played: RawMove) -> String {
        let (grid, RawMove { from, to }) = (self.terrain.grid, played);
        let (named, piece) = (self.terrain.named_move(played), self.describe(from));
        if from == to {
            format!("{piece} is already there: give a square next to it")
        } else if grid.row(from) != grid.row(to) && grid.column(from) != grid.column(to) {
            format!("{named} is diagonal: pieces move only up, down, left or right")
        } else if !self.terrain.land.contains(to) {
            format!("{} is a lake, which no piece may enter", named.to)
        } else if self.is_slide(played) && !self.may_slide(from) {
            format!("{named} is more than one square: {piece} moves one square at a time")
        } else if self.side(seat).contains(to) {
            format!(
                "{}'s own piece is in the way on {}: choose an empty square or an enemy",
                colour(seat),
                named.to
            )
        } else {
            format!("{named} is blocked: a scout slides only over empty squares, and never a lake")
        }
    }

    fn violation(&self, rule: Repetition) -> String {
        match rule {
            Repetition::TwoSquares => format!(
                "breaks the two-squares rule: a piece may go to and fro between the same squares \
                 on at most {} turns in a row",
                self.rules.two_squares
            ),
            Repetition::Chase => {
                "breaks the chase rule: a side that keeps chasing may not repeat a position"
                    .to_owned()
            }
        }
    }
}
