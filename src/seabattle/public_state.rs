//! What both seats know: the shots so far, and whose turn it is.

use std::sync::Arc;

use super::findings::{Damage, Findings};
use super::moves::{self, Move};
use super::one_or_many::OneOrMany;
use super::outcome::{Answer, Outcome, Ply};
use super::rules::{Rules, Shots};
use crate::game::{Bitboard, Code, Ending, Reason, Result, Seat, SquareIndex};

/// A shot in the history, with what it takes to undo it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct ShotRecord {
    pub seat: Seat,
    pub square: SquareIndex,
    pub outcome: Outcome,
    starts_move: bool,
    /// Whether the square had been fired at before, so that nothing changed.
    is_repeat: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct PublicState {
    pub rules: Rules,
    /// If the game starts from a position: what was known then of each seat's grid.
    opening: Option<Arc<[Findings; 2]>>,
    turn: Seat,
    ply: usize,
    damage: [Damage; 2],
    shots: Vec<ShotRecord>,
}

impl PublicState {
    pub fn new(rules: Rules) -> Self {
        let (opening, damage, shots) = Default::default();
        Self { turn: rules.first(), rules, opening, ply: 0, damage, shots }
    }

    /// A game that starts with so much known of the grids of seat 1 and seat 2.
    pub fn at(rules: Rules, opening: [Findings; 2], turn: Seat) -> Self {
        let damage = [opening[0].damage, opening[1].damage];
        Self { opening: Some(Arc::new(opening)), damage, turn, ..Self::new(rules) }
    }

    /// What was known of the grid of `owner` at ply 0, if the game starts from a position.
    pub fn opening(&self, owner: Seat) -> Option<&Findings> {
        self.opening.as_ref().map(|opening| &opening[owner.index()])
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Every shot of both seats, in order.
    pub fn shots(&self) -> &[ShotRecord] {
        &self.shots
    }

    pub fn history(&self) -> impl DoubleEndedIterator<Item = Ply> {
        self.shots.chunk_by(|_, next| !next.starts_move).map(|shots| Ply {
            seat: shots[0].seat,
            played: Move::from_indices(self.rules.grid(), shots.iter().map(|shot| shot.square)),
            answer: Answer::of(shots.iter().map(|shot| shot.outcome)),
        })
    }

    /// What the other seat has done to the grid of `owner`.
    pub fn damage(&self, owner: Seat) -> &Damage {
        &self.damage[owner.index()]
    }

    /// The ships of `owner` that the other seat does not know to have sunk.
    ///
    /// Forced answers can sink too many ships, or leave some afloat with no square to lie on.
    pub fn afloat(&self, owner: Seat) -> usize {
        let (damage, fleet) = (self.damage(owner), self.rules.fleet());
        if damage.fired == self.rules.grid().all()
            || !self.rules.sinks() && damage.hits.len() >= fleet.area()
        {
            return 0;
        }
        let unplaced = self.opening(owner).map_or(0, |findings| findings.unplaced.len());
        fleet.ships().len().saturating_sub(damage.sinks.len() + unplaced)
    }

    pub fn ending(&self) -> Option<Ending> {
        let loser = Seat::BOTH.into_iter().find(|&seat| self.afloat(seat) == 0)?;
        Some(Ending::win(loser.other(), Reason::FleetSunk))
    }

    pub fn check_playing(&self) -> Result<()> {
        match self.ending() {
            None => Ok(()),
            Some(ending) => Err(Code::GameOver.because(format!("the game has ended in {ending}"))),
        }
    }

    /// Fails unless the game goes on, with `seat` on turn.
    pub fn check_turn(&self, seat: Seat) -> Result<()> {
        self.check_playing()?;
        if seat != self.turn {
            let message = format!("seat {} is on turn, not seat {seat}", self.turn);
            return Err(Code::NotYourTurn.because(message));
        }
        Ok(())
    }

    /// The squares at which the seat on turn may fire.
    pub fn targets(&self) -> Bitboard {
        let all = self.rules.grid().all();
        if self.rules.repeat() { all } else { all - self.damage(self.turn.other()).fired }
    }

    /// How many squares the next move has.
    pub fn shots_due(&self) -> usize {
        match self.rules.shots() {
            Shots::Fixed(1) => 1,
            Shots::Fixed(shots) => shots.min(self.targets().len()),
            Shots::Afloat => self.afloat(self.turn).min(self.targets().len()),
        }
    }

    /// Reads a square at which the seat on turn may fire.
    pub fn read_target(&self, text: &str) -> Result<Move> {
        let square = self.rules.grid().read(text)?;
        self.check_target(square).map(|()| self.rules.grid().named(square).into())
    }

    /// Reads a legal move of the seat on turn.
    pub fn read_move(&self, text: &str) -> Result<Move> {
        let grid = self.rules.grid();
        let squares = self.check_squares(moves::words(text).map(|word| grid.read(word)))?;
        Ok(Move::from_indices(grid, squares.iter().copied()))
    }

    /// Checks a move of the seat on turn.
    pub fn check_move(&self, chosen: &Move) -> Result<()> {
        let grid = self.rules.grid();
        self.check_squares(chosen.squares().iter().map(|&square| grid.locate(square))).map(drop)
    }

    fn check_target(&self, square: SquareIndex) -> Result<()> {
        if !self.targets().contains(square) {
            let name = self.rules.grid().named(square);
            let message = format!("{name} has been fired at already: choose another square");
            return Err(Code::IllegalMove.because(message));
        }
        Ok(())
    }

    fn check_squares(
        &self,
        squares: impl Iterator<Item = Result<SquareIndex>>,
    ) -> Result<OneOrMany<SquareIndex>> {
        let mut seen = Bitboard::EMPTY;
        let check = |square: Result<SquareIndex>| {
            let square = square?;
            self.check_target(square)?;
            if seen.contains(square) {
                return Err(moves::repeated(self.rules.grid().named(square)));
            }
            seen |= square.bit();
            Ok(square)
        };
        let squares: OneOrMany<_> = squares.map(check).collect::<Result<_>>()?;
        let (needed, given) = (self.shots_due(), squares.len());
        if given != needed || given == 0 {
            return Err(Code::IllegalMove.because(match needed {
                1 => format!("this move is one square, not {given}"),
                _ => format!("this move is a salvo of {needed} squares with commas, not {given}"),
            }));
        }
        Ok(squares)
    }

    /// Plays a move without checking it. A shot off the board is left out.
    pub fn play(&mut self, chosen: &Move, answer: &Answer) {
        let (seat, before) = (self.turn, self.shots.len());
        let damage = &mut self.damage[seat.other().index()];
        let mut any_hit = false;
        for (square, &outcome) in chosen.indices(self.rules.grid()).zip(answer.outcomes()) {
            let (starts_move, is_repeat) =
                (self.shots.len() == before, damage.fired.contains(square));
            if !is_repeat {
                damage.toggle(square, outcome);
            }
            any_hit |= outcome.is_hit();
            self.shots.push(ShotRecord { seat, square, outcome, starts_move, is_repeat });
        }
        if self.shots.len() > before {
            self.ply += 1;
            let goes_on = self.rules.solo() || self.rules.again() && any_hit;
            self.turn = if goes_on { seat } else { seat.other() };
        }
    }

    pub fn undo(&mut self) {
        while let Some(shot) = self.shots.pop() {
            if !shot.is_repeat {
                self.damage[shot.seat.other().index()].toggle(shot.square, shot.outcome);
            }
            if shot.starts_move {
                (self.turn, self.ply) = (shot.seat, self.ply - 1);
                return;
            }
        }
    }
}
