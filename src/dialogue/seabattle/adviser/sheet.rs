//! All that the player has entered, whether or not it can be true.

use std::mem;

use crate::game::{Result, Square};
use crate::seabattle::{Diagram, Outcome, Rules, ShipCode, Sunk, View};
use crate::session::{GameState, Positions};

/// Marks whose order is not known, and then shots whose order is. That order can tell which squares
/// a sunk ship had, so it is kept as long as a game's moves can hold it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Sheet {
    start: Diagram,
    shots: Vec<(Square, Outcome)>,
}

impl Sheet {
    pub fn new(rules: &Rules) -> Self {
        Self { start: Diagram::new(rules), shots: Vec::new() }
    }

    /// The seat's own shots so far, in a game of `rules`.
    pub fn of(view: &View, rules: &Rules) -> Self {
        let mut opening = view.clone();
        while opening.undo().is_some() {}
        let (opening, mut sheet) = (opening.diagram(), Self::new(rules));
        let start = &mut sheet.start;
        (start.hits, start.misses, start.sunk) = (opening.hits, opening.misses, opening.sunk);
        for shot in view.shots().filter(|shot| shot.seat == view.seat()) {
            // A repeated shot is answered as a miss, whatever is there.
            if !sheet.is_in_start(shot.square) && sheet.number_of(shot.square).is_none() {
                sheet.shots.push((shot.square, shot.outcome));
            }
        }
        sheet
    }

    /// The sheet as it was before each of its shots.
    pub fn earlier(&self) -> impl Iterator<Item = Self> {
        let upto = |count| Self { start: self.start.clone(), shots: self.shots[..count].to_vec() };
        (0..self.shots.len()).map(upto)
    }

    /// Every mark, in no order.
    pub fn board(&self) -> Diagram {
        let mut board = self.start.clone();
        self.shots.iter().for_each(|&(square, outcome)| mark(&mut board, square, outcome));
        board
    }

    /// A sheet of `board` alone. If that names no sunk ship, those that still fit are kept.
    pub fn redrawn(&self, mut board: Diagram) -> Self {
        if board.sunk.is_empty() {
            let is_hit = |square| board.hits.contains_key(&square);
            let fits = |ship: &Sunk| ship.squares().count() > 0 && ship.squares().all(is_hit);
            board.sunk = self.board().sunk.into_iter().filter(fits).collect();
        }
        Self { start: board, shots: Vec::new() }
    }

    /// Enters the next shot, or a new answer for an earlier one.
    pub fn answer(&mut self, square: Square, outcome: Outcome) {
        let rules = &self.start.rules;
        let is_a_move = rules.names().announces(outcome.kind()) == outcome.ship().is_some();
        match self.number_of(square) {
            // An earlier square that is now called sunk need not be the one that sank the ship.
            Some(at) if is_a_move && (!outcome.is_sunk() || at + 1 == self.shots.len()) => {
                self.shots[at].1 = outcome;
            }
            None if is_a_move && !self.is_in_start(square) => self.shots.push((square, outcome)),
            _ => {
                self.forget_order();
                if !outcome.is_sunk() {
                    self.clear(square);
                }
                mark(&mut self.start, square, outcome);
            }
        }
    }

    /// Enters one of a list of shots. A hit on a sunk ship leaves it sunk.
    pub fn list(&mut self, square: Square, outcome: Outcome) {
        self.forget_order();
        if !outcome.is_hit() {
            self.clear(square);
        }
        mark(&mut self.start, square, outcome);
    }

    /// Enters a sunk ship, in place of what was said of its squares.
    pub fn sink(&mut self, code: Option<ShipCode>, ends: [Square; 2]) {
        self.forget_order();
        let squares: Vec<Square> = Sunk::Between(code, ends).squares().collect();
        let overlaps = |other: &mut Sunk| other.squares().any(|it| squares.contains(&it));
        let replaced: Vec<Sunk> = self.start.sunk.extract_if(.., overlaps).collect();
        let named = replaced.iter().find_map(|ship| match ship {
            Sunk::On(code, _) => *code,
            _ => None,
        });
        for square in squares {
            self.start.misses.remove(&square);
            let hit = self.start.hits.entry(square).or_default();
            *hit = hit.filter(|_| code.is_none());
        }
        self.start.sunk.push(Sunk::Between(code.or(named), ends));
    }

    /// Takes out a shot, and with it the sinking of a ship that lay there.
    pub fn clear(&mut self, square: Square) {
        self.shots.retain(|&(fired, _)| fired != square);
        self.start.hits.remove(&square);
        self.start.misses.remove(&square);
        self.start.sunk.retain(|ship| ship.squares().all(|own| own != square));
    }

    /// Plays it all on a game that has had no shot. If only the order is impossible, as when a shot
    /// was entered late, the order is given up.
    pub fn replay(&mut self, blank: &GameState<Rules>) -> Result<GameState<Rules>> {
        self.play_on(blank.clone()).or_else(|_| {
            let unordered = Self { start: self.board(), shots: Vec::new() };
            unordered.play_on(blank.clone()).inspect(|_| *self = unordered)
        })
    }

    fn play_on(&self, mut game: GameState<Rules>) -> Result<GameState<Rules>> {
        if self.start != Diagram::new(&self.start.rules) {
            game.set_position(None, &self.start.keys())?;
        }
        for &(square, outcome) in &self.shots {
            game.play_answered(square.into(), outcome.into(), false)?;
        }
        Ok(game)
    }

    fn forget_order(&mut self) {
        for (square, outcome) in mem::take(&mut self.shots) {
            mark(&mut self.start, square, outcome);
        }
    }

    fn number_of(&self, square: Square) -> Option<usize> {
        self.shots.iter().position(|&(fired, _)| fired == square)
    }

    fn is_in_start(&self, square: Square) -> bool {
        self.start.hits.contains_key(&square) || self.start.misses.contains(&square)
    }
}

fn mark(board: &mut Diagram, square: Square, outcome: Outcome) {
    if !outcome.is_hit() {
        board.misses.insert(square);
        return;
    }
    board.misses.remove(&square);
    let named = board.hits.entry(square).or_default();
    *named = outcome.ship().or(*named);
    if let Outcome::Sunk(code) = outcome {
        match board.sunk.iter_mut().find(|ship| ship.squares().any(|own| own == square)) {
            Some(Sunk::Between(known, _) | Sunk::On(known, _)) => *known = code.or(*known),
            _ => board.sunk.push(Sunk::On(code, square)),
        }
    }
}
