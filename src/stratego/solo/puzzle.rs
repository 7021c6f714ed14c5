//! `solo` without the walking: which piece strikes which square, and the chance of winning by it.

use std::collections::HashMap;

use crate::game::{Bitboard, Search, Square};
use crate::stratego::rank::{Outcome, Rank};
use crate::stratego::rules::Variant;
use crate::stratego::terrain::SMALL;

/// BLUE's ten squares are the first of the board, and the back row is the first five.
const ZONE: Bitboard = Bitboard(0b11111_11111);
pub(super) const BACK: Bitboard = Bitboard(0b11111);

/// BLUE's squares, the middle ones first, since they open the most ways.
const BY_PROMISE: [usize; 10] = [2, 1, 3, 0, 4, 7, 6, 8, 5, 9];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Unknown,
    Known(Rank),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Puzzle {
    pub cells: [Cell; 10],
    /// How many pieces of each rank RED can bring to bear.
    pub army: [u8; Rank::COUNT],
    /// For each corps of BLUE, how many pieces have not been seen.
    pub unseen: [u8; 6],
}

/// A rank of ours, and the square that it strikes.
pub(super) type Blow = (Rank, Square);

pub(super) fn outcome(attacker: Rank, defender: Rank) -> Outcome {
    Variant::Solo.strike(attacker, defender).outcome
}

impl Puzzle {
    fn squares(&self, wanted: Cell) -> Bitboard {
        ZONE.into_iter().filter(|square| self.cells[square.index()] == wanted).collect()
    }

    pub fn ranks(&self) -> impl Iterator<Item = Rank> + Clone {
        Rank::all().filter(|rank| self.army[rank.index()] > 0)
    }

    /// The pieces of BLUE that can be walked up to.
    fn frontier(&self) -> Bitboard {
        let open = self.squares(Cell::Open);
        (SMALL.around(open | (SMALL.land - ZONE)) & ZONE) - open
    }

    /// The strikes on known pieces that cost nothing.
    pub fn gifts(&self) -> impl Iterator<Item = Blow> {
        let known =
            self.frontier().into_iter().filter_map(|square| match self.cells[square.index()] {
                Cell::Known(rank) => Some((square, rank)),
                _ => None,
            });
        known.flat_map(|(square, defender)| {
            let wins = move |&rank: &Rank| !outcome(rank, defender).attacker_falls();
            self.ranks().filter(wins).map(move |rank| (rank, square))
        })
    }

    /// The strikes that may gain something, on the `width` most promising squares.
    pub fn blows(&self, width: usize) -> impl Iterator<Item = Blow> {
        let (frontier, unknown) = (self.frontier(), self.squares(Cell::Unknown));
        let ways_in = (unknown & BACK) | (unknown & SMALL.around(unknown & BACK));
        let helps = |rank: Rank, square: Square| match self.cells[square.index()] {
            Cell::Known(defender) => outcome(rank, defender).defender_falls(),
            _ => true,
        };
        let squares = [frontier & ways_in, frontier - ways_in].into_iter().flat_map(|group| {
            BY_PROMISE.into_iter().map(Square::new).filter(move |&square| group.contains(square))
        });
        let useful = squares.filter(move |&square| self.ranks().any(|rank| helps(rank, square)));
        useful.take(width).flat_map(move |square| {
            self.ranks().filter(move |&rank| helps(rank, square)).map(move |rank| (rank, square))
        })
    }

    /// What the piece on `square` may be, with the chances.
    pub fn defenders(&self, square: Square) -> impl Iterator<Item = (Rank, f64)> + use<> {
        let mut chances = [0.0; Rank::COUNT];
        if let Cell::Known(rank) = self.cells[square.index()] {
            chances[rank.index()] = 1.0;
        } else {
            let places = (self.squares(Cell::Unknown) & BACK).len().max(1);
            let flag = f64::from(BACK.contains(square)) / places as f64;
            let others = f64::from(self.unseen[..5].iter().sum::<u8>().max(1));
            for (corps, &unseen) in Variant::Solo.army().iter().zip(&self.unseen) {
                let share =
                    (1.0 - flag) * f64::from(unseen) / others / corps.ranks().count() as f64;
                corps.ranks().for_each(|rank| chances[rank.index()] = share);
            }
            chances[Rank::Flag.index()] = flag;
        }
        Rank::all().zip(chances).filter(|&(_, chance)| chance > 0.0)
    }

    /// The puzzle after a strike and all the gifts that follow, or `None` once the flag is taken.
    pub fn after(mut self, (attacker, square): Blow, defender: Rank) -> Option<Self> {
        let (cell, outcome) = (&mut self.cells[square.index()], outcome(attacker, defender));
        if outcome == Outcome::Flag {
            return None;
        }
        for (corps, unseen) in Variant::Solo.army().iter().zip(&mut self.unseen) {
            let is_seen = *cell == Cell::Unknown && corps.ranks.contains(&defender);
            *unseen = unseen.saturating_sub(is_seen.into());
        }
        *cell = if outcome.defender_falls() { Cell::Open } else { Cell::Known(defender) };
        let left = &mut self.army[attacker.index()];
        *left = left.saturating_sub(outcome.attacker_falls().into());
        let gift = self.gifts().next();
        match gift.map(|blow| (blow, self.cells[blow.1.index()])) {
            Some((blow, Cell::Known(defender))) => self.after(blow, defender),
            _ => Some(self),
        }
    }

    /// The same for puzzles that differ only in the ranks of pieces which RED can never remove.
    fn key(&self) -> u128 {
        let cells = self.cells.iter().map(|&cell| match cell {
            Cell::Open => 12,
            Cell::Unknown => 13,
            Cell::Known(rank) if self.ranks().any(|own| outcome(own, rank).defender_falls()) => {
                rank as u8
            }
            Cell::Known(_) => 14,
        });
        let digits = cells.chain(self.army).chain(self.unseen);
        digits.fold(0, |key, digit| key << 4 | u128::from(digit))
    }
}

/// Expectimax, which below the first strike looks at only `width` squares.
pub(super) struct Solver<'a> {
    width: usize,
    search: &'a Search<'a>,
    allowance: u64,
    pub nodes: u64,
    solved: HashMap<u128, f64>,
}

impl<'a> Solver<'a> {
    /// The width at which nothing is left out.
    pub const FULL: usize = 10;

    pub fn new(width: usize, search: &'a Search, allowance: u64) -> Self {
        Self { width, search, allowance, nodes: 0, solved: HashMap::new() }
    }

    /// The chance of winning, which is 1 for `None`. `None` when the search is cut short.
    pub fn value(&mut self, puzzle: Option<Puzzle>) -> Option<f64> {
        let Some(puzzle) = puzzle else { return Some(1.0) };
        let key = puzzle.key();
        if let Some(&value) = self.solved.get(&key) {
            return Some(value);
        }
        if self.nodes >= self.allowance || self.nodes % 64 == 0 && self.search.interrupted() {
            return None;
        }
        self.nodes += 1;
        let mut best = 0.0;
        for blow in puzzle.blows(self.width) {
            best = self.value_of(&puzzle, blow, best)?.max(best);
        }
        self.solved.insert(key, best);
        Some(best)
    }

    /// The chance of winning by `blow`. It is exact only when above `bar`.
    pub fn value_of(&mut self, puzzle: &Puzzle, blow: Blow, bar: f64) -> Option<f64> {
        let mut most = 1.0;
        for (defender, chance) in puzzle.defenders(blow.1) {
            if most <= bar {
                break;
            }
            most -= chance * (1.0 - self.value(puzzle.after(blow, defender))?);
        }
        Some(most)
    }
}
