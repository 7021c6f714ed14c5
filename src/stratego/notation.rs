//! Reading and writing moves, with a message for each way in which one can be wrong.

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{all_consuming, recognize};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::board::{Board, Move};
use super::rank::Rank;
use super::repetition::Repetition;
use super::rules::colour;
use crate::game::{Code, Result, Seat, SquareIndex, shown};

fn square(text: &str) -> IResult<&str, &str> {
    let letter = || satisfy(char::is_alphabetic);
    alt((recognize((letter(), digit1)), recognize((digit1, letter())))).parse(text)
}

/// Splits `D2-C2`, `d2c2`, `D2 C2` or `D2xC2` into its squares.
fn two_squares(text: &str) -> IResult<&str, (&str, &str)> {
    let gap = || take_while(|c: char| matches!(c, '-' | ',' | '–') || c.is_whitespace());
    let plain = separated_pair(square, gap(), square);
    let striking = separated_pair(square, (gap(), one_of("xX×"), gap()), square);
    alt((all_consuming(plain), all_consuming(striking))).parse(text)
}

fn illegal<T>(message: String) -> Result<T> {
    Err(Code::IllegalMove.because(message))
}

impl Board {
    pub fn name(&self, square: SquareIndex) -> String {
        self.terrain.grid.name(square)
    }

    pub fn write_move(&self, played: Move) -> String {
        let mut text = String::with_capacity(8);
        self.terrain.grid.push_name(played.from, &mut text);
        text.push('-');
        self.terrain.grid.push_name(played.to, &mut text);
        text
    }

    /// Reads a move of the side on turn. A piece of unknown rank may do what any rank may.
    pub fn read_move(&self, text: &str) -> Result<Move> {
        let Ok((_, (from, to))) = two_squares(text.trim()) else {
            return Err(Code::BadSquare.because(format!(
                "{} is not a move: give the piece's square and then its new one, such as {}",
                shown(text),
                if self.rules.variant.is_small() { "D2-C2" } else { "A4-A5" },
            )));
        };
        let played = Move { from: self.terrain.grid.read(from)?, to: self.terrain.grid.read(to)? };
        let seat = self.turn();
        self.check_piece(seat, played.from)?;
        if !self.reach(seat, played.from, self.may_slide(played.from)).contains(played.to) {
            return illegal(self.why_out_of_reach(seat, played));
        }
        match self.repetition(seat, played) {
            None => Ok(played),
            Some(rule) => illegal(format!("{} {}", self.write_move(played), self.broken(rule))),
        }
    }

    /// The legal moves of the piece on a square, or why it has none.
    pub fn moves_from(&self, seat: Seat, text: &str) -> Result<Vec<Move>> {
        let from = self.terrain.grid.read(text)?;
        self.check_piece(seat, from)?;
        let moves: Vec<Move> = self.moves_of(seat, from.bit(), self.scouts()).collect();
        if !moves.is_empty() {
            return Ok(moves);
        }
        let banned = self.reach(seat, from, false).first();
        let cause = match banned.and_then(|to| self.repetition(seat, Move { from, to })) {
            Some(rule) => format!("its move {}", self.broken(rule)),
            None => "every way is blocked, so choose another piece".to_owned(),
        };
        illegal(format!("{} has nowhere to go: {cause}", self.describe(from)))
    }

    /// `the Major on D1`, or `the piece on D1`.
    pub fn describe(&self, square: SquareIndex) -> String {
        let kind = self.piece(square).rank.map_or("piece", Rank::name);
        format!("the {kind} on {}", self.name(square))
    }

    fn may_slide(&self, from: SquareIndex) -> bool {
        self.rules.variant.has_scouts()
            && self.piece(from).rank.is_none_or(|rank| rank == Rank::Scout)
    }

    fn check_piece(&self, seat: Seat, from: SquareIndex) -> Result<()> {
        let refuse = |fault: &str| {
            illegal(format!("{} {fault}: choose one of {}'s pieces", self.name(from), colour(seat)))
        };
        let fixed =
            |fault: &str| illegal(format!("{} {fault}: choose another piece", self.name(from)));
        match (self.owner(from), self.piece(from).rank) {
            (None, _) if !self.terrain.land.contains(from) => refuse("is a lake"),
            (None, _) => refuse("is empty"),
            (Some(owner), _) if owner != seat => refuse("holds an enemy piece"),
            (_, Some(Rank::Bomb)) => fixed("is a bomb, and bombs never move"),
            (_, Some(Rank::Flag)) => fixed("is the flag, and the flag never moves"),
            _ => Ok(()),
        }
    }

    fn why_out_of_reach(&self, seat: Seat, played: Move) -> String {
        let (grid, Move { from, to }) = (self.terrain.grid, played);
        let (text, piece, end) = (self.write_move(played), self.describe(from), self.name(to));
        if from == to {
            format!("{piece} is already there: give a square next to it")
        } else if grid.row(from) != grid.row(to) && grid.column(from) != grid.column(to) {
            format!("{text} is diagonal: pieces move only up, down, left or right")
        } else if !self.terrain.land.contains(to) {
            format!("{end} is a lake, which no piece may enter")
        } else if self.is_slide(played) && !self.may_slide(from) {
            format!("{text} is more than one square: {piece} moves one square at a time")
        } else if self.side(seat).contains(to) {
            format!(
                "{}'s own piece is in the way on {end}: choose an empty square or an enemy",
                colour(seat)
            )
        } else {
            format!("{text} is blocked: a scout slides only over empty squares, and never a lake")
        }
    }

    fn broken(&self, rule: Repetition) -> String {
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
