//! What both seats know: the shots so far, and whose turn it is.

use std::sync::Arc;

use super::rules::{Rules, Shots};
use super::shot::{Outcome, Report, Shot, Volley};
use crate::game::{Bitboard, Code, Ending, Reason, Result, Seat, SquareIndex};

/// What has happened to one side's waters.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Damage {
    pub fired: Bitboard,
    pub hits: Bitboard,
    pub sinks: Bitboard,
}

impl Damage {
    /// Marks a shot at a fresh square, or takes its mark away again.
    pub fn toggle(&mut self, square: SquareIndex, outcome: Outcome) {
        self.fired ^= square.bit();
        if outcome != Outcome::Miss {
            self.hits ^= square.bit();
        }
        if outcome == Outcome::Sink {
            self.sinks ^= square.bit();
        }
    }
}

/// The public part of a game.
#[derive(Debug, Clone)]
pub(super) struct Position {
    pub rules: Arc<Rules>,
    turn: Seat,
    damage: [Damage; 2],
    shots: Vec<Shot>,
}

impl Position {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { turn: rules.first, rules, damage: Default::default(), shots: Vec::new() }
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Every shot of both seats, in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// What the other seat has done to the waters of `owner`.
    pub fn damage(&self, owner: Seat) -> &Damage {
        &self.damage[owner.index()]
    }

    /// Forced answers can sink too many ships, or leave some afloat with no square to lie on.
    pub fn afloat(&self, owner: Seat) -> usize {
        let damage = self.damage(owner);
        if damage.fired == self.rules.grid().all() {
            return 0;
        }
        self.rules.fleet.len().saturating_sub(damage.sinks.len())
    }

    pub fn ending(&self) -> Option<Ending> {
        let loser = Seat::BOTH.into_iter().find(|&seat| self.afloat(seat) == 0)?;
        Some(Ending::win(loser.other(), Reason::FleetSunk))
    }

    /// The squares at which the seat on turn may fire.
    pub fn targets(&self) -> Bitboard {
        let all = self.rules.grid().all();
        if self.rules.repeat { all } else { all - self.damage(self.turn.other()).fired }
    }

    /// How many squares the next move has.
    pub fn volley_size(&self) -> usize {
        match self.rules.shots {
            Shots::Fixed(1) => 1,
            Shots::Fixed(shots) => shots.min(self.targets().len()),
            Shots::Afloat => self.afloat(self.turn).min(self.targets().len()),
        }
    }

    /// Reads a square at which the seat on turn may fire.
    pub fn read_target(&self, text: &str) -> Result<SquareIndex> {
        let square = self.rules.grid().read(text)?;
        if !self.targets().contains(square) {
            let name = self.rules.grid().name(square);
            let message = format!("{name} has been fired at already: choose another square");
            return Err(Code::IllegalMove.because(message));
        }
        Ok(square)
    }

    /// Reads the squares of a move, which commas or spaces separate.
    pub fn read_move(&self, text: &str) -> Result<Volley<SquareIndex>> {
        let mut aimed = Bitboard::EMPTY;
        let read_next = |text| {
            let square = self.read_target(text)?;
            if aimed.contains(square) {
                let name = self.rules.grid().name(square);
                let message = format!("{name} is in the move twice: its squares must differ");
                return Err(Code::IllegalMove.because(message));
            }
            aimed |= square.bit();
            Ok(square)
        };
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let squares: Volley<SquareIndex> = words.map(read_next).collect::<Result<_>>()?;
        let (needed, given) = (self.volley_size(), squares.len());
        if given != needed {
            return Err(Code::IllegalMove.because(match needed {
                1 => format!("this move is one square, not {given}"),
                _ => format!("this move is a salvo of {needed} squares with commas, not {given}"),
            }));
        }
        Ok(squares)
    }

    pub fn play(&mut self, squares: &[SquareIndex], reports: &[Report]) {
        let by = self.turn;
        let damage = &mut self.damage[by.other().index()];
        for (at, (&square, &report)) in squares.iter().zip(reports).enumerate() {
            let repeats = damage.fired.contains(square);
            if !repeats {
                damage.toggle(square, report.outcome);
            }
            self.shots.push(Shot { by, square, report, opens_move: at == 0, repeats });
        }
        let struck = || reports.iter().any(|report| report.outcome != Outcome::Miss);
        if !(self.rules.again && struck()) {
            self.turn = by.other();
        }
    }

    pub fn undo(&mut self) {
        while let Some(shot) = self.shots.pop() {
            if !shot.repeats {
                self.damage[shot.by.other().index()].toggle(shot.square, shot.report.outcome);
            }
            if shot.opens_move {
                self.turn = shot.by;
                return;
            }
        }
    }
}
