//! `solo` without the walking: which piece strikes which square, and the chance of winning by it.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::game::{Bitboard, Search, SquareIndex};
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::Rank;
use crate::stratego::terrain::SMALL;
use crate::stratego::variant::Variant;

/// BLUE's ten squares are the first of the board, and its back row is the first five.
pub(super) const BACK: Bitboard = Bitboard(0b11111);

/// BLUE's squares, the middle ones first, since they open the most ways.
const BY_PROMISE: [usize; 10] = [2, 1, 3, 0, 4, 7, 6, 8, 5, 9];

/// How many squares, and how many ranks for each, a position's strikes are chosen from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Breadth {
    pub squares: usize,
    pub ranks: usize,
}

impl Breadth {
    /// Leaves nothing out.
    pub const FULL: Self = Self { squares: 10, ranks: 6 };
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Puzzle {
    /// BLUE's pieces, and the ranks of those that are known.
    pub unknown: Bitboard,
    pub known: Bitboard,
    pub ranks: [Rank; 10],
    /// How many pieces of each rank RED can bring to bear.
    pub army: [u8; Rank::COUNT],
    /// For each corps of BLUE, how many pieces have not been seen.
    pub unseen: [u8; 6],
}

/// A rank of ours, and the square that it strikes.
pub(super) type Blow = (Rank, SquareIndex);

pub(super) fn outcome(attacker: Rank, defender: Rank) -> StrikeResult {
    Variant::Solo.strike(attacker, defender).result
}

impl Puzzle {
    fn own_ranks(&self) -> impl Iterator<Item = Rank> + Clone {
        Rank::all().filter(|rank| self.army[rank.index()] > 0)
    }

    /// The pieces of BLUE that can be walked up to.
    fn frontier(&self) -> Bitboard {
        let pieces = self.unknown | self.known;
        SMALL.adjacent(SMALL.land - pieces) & pieces
    }

    /// The strikes on known pieces that cost nothing.
    pub fn gifts(&self) -> impl Iterator<Item = Blow> {
        (self.frontier() & self.known).into_iter().flat_map(move |square| {
            let wins =
                move |&rank: &Rank| !outcome(rank, self.ranks[square.index()]).captures_attacker();
            self.own_ranks().filter(wins).map(move |rank| (rank, square))
        })
    }

    /// The known pieces that RED can never remove.
    fn walls(&self) -> Bitboard {
        let falls =
            |square: SquareIndex, own| outcome(own, self.ranks[square.index()]).captures_defender();
        self.known
            .into_iter()
            .filter(|&square| !self.own_ranks().any(|own| falls(square, own)))
            .collect()
    }

    /// The strikes that may gain something, the most promising first.
    pub fn blows(&self, breadth: Breadth) -> Vec<Blow> {
        let (targets, back) = (self.frontier() - self.walls(), self.unknown & BACK);
        let ways_in = back | (self.unknown & SMALL.adjacent(back));
        let squares = [targets & ways_in, targets - ways_in].into_iter().flat_map(|group| {
            BY_PROMISE
                .into_iter()
                .map(SquareIndex::new)
                .filter(move |&square| group.contains(square))
        });
        let mut blows = Vec::new();
        for square in squares.take(breadth.squares) {
            let helps = |&rank: &Rank| {
                !self.known.contains(square)
                    || outcome(rank, self.ranks[square.index()]).captures_defender()
            };
            let first = blows.len();
            blows.extend(self.own_ranks().filter(helps).map(|rank| (rank, square)));
            if blows.len() > first + breadth.ranks {
                blows[first..].sort_by_cached_key(|&blow| Reverse(self.appeal(blow).to_bits()));
                blows.truncate(first + breadth.ranks);
            }
        }
        blows
    }

    /// A rule of thumb, never negative: the chance to survive, and more for a piece that will not
    /// be missed.
    pub fn appeal(&self, (rank, square): Blow) -> f64 {
        let survives =
            self.defenders(square).filter(|&(other, _)| !outcome(rank, other).captures_attacker());
        let safety: f64 = survives.map(|(_, chance)| chance).sum();
        let worth = match rank {
            Rank::Miner => 3.0,
            Rank::Marshal | Rank::General => 2.0,
            _ => 1.0,
        };
        (1.0 + safety) / (1.0 + worth * (1.0 - safety))
    }

    /// What the piece on `square` may be, with the chances.
    pub fn defenders(&self, square: SquareIndex) -> impl Iterator<Item = (Rank, f64)> + use<> {
        let mut chances = [0.0; Rank::COUNT];
        if self.known.contains(square) {
            chances[self.ranks[square.index()].index()] = 1.0;
        } else {
            let flag = f64::from(BACK.contains(square)) / (self.unknown & BACK).len().max(1) as f64;
            let each = (1.0 - flag) / f64::from(self.unseen[..5].iter().sum::<u8>().max(1));
            for (group, &unseen) in Variant::Solo.army().iter().zip(&self.unseen) {
                let ranks = &mut chances[group.first.index()..=group.last.index()];
                ranks.fill(each * f64::from(unseen) / ranks.len() as f64);
            }
            chances[Rank::Flag.index()] = flag;
        }
        Rank::all().zip(chances).filter(|&(_, chance)| chance > 0.0)
    }

    /// The puzzle after a strike and all the gifts that follow, or `None` once the flag is taken.
    pub fn after(mut self, (attacker, square): Blow, defender: Rank) -> Option<Self> {
        let outcome = outcome(attacker, defender);
        if outcome == StrikeResult::Flag {
            return None;
        }
        for (group, unseen) in Variant::Solo.army().iter().zip(&mut self.unseen) {
            let is_seen = self.unknown.contains(square) && group.contains(defender);
            *unseen = unseen.saturating_sub(is_seen.into());
        }
        self.unknown = self.unknown - square.bit();
        self.known = if outcome.captures_defender() {
            self.known - square.bit()
        } else {
            self.known | square.bit()
        };
        self.ranks[square.index()] = defender;
        let left = &mut self.army[attacker.index()];
        *left = left.saturating_sub(outcome.captures_attacker().into());
        let gift = self.gifts().next();
        gift.map_or(Some(self), |blow| self.after(blow, self.ranks[blow.1.index()]))
    }

    /// The same for puzzles that differ only in the ranks of their walls.
    fn key(&self) -> (u64, u64) {
        let digits =
            |digits: &[u8]| digits.iter().fold(0, |key, &digit| key << 3 | u64::from(digit));
        let mut cells = (self.unknown.0 << 50 | self.known.0 << 40) as u64;
        for square in self.known - self.walls() {
            cells |= (self.ranks[square.index()] as u64 + 1) << (4 * square.index());
        }
        (cells, digits(&self.army) << 18 | digits(&self.unseen))
    }
}

/// Expectimax, over the strikes within a breadth.
pub(super) struct Solver<'a> {
    breadth: Breadth,
    search: &'a Search<'a>,
    pub allowance: u64,
    pub nodes: u64,
    solved: HashMap<(u64, u64), f64>,
}

impl<'a> Solver<'a> {
    pub fn new(breadth: Breadth, search: &'a Search, allowance: u64) -> Self {
        Self { breadth, search, allowance, nodes: 0, solved: HashMap::new() }
    }

    /// The chance of winning, which is 1 for `None`. `None` when the search is cut short.
    pub fn value(&mut self, puzzle: Option<Puzzle>) -> Option<f64> {
        let Some(puzzle) = puzzle else { return Some(1.0) };
        let key = puzzle.key();
        if let Some(&value) = self.solved.get(&key) {
            return Some(value);
        }
        if self.nodes >= self.allowance
            || self.nodes.is_multiple_of(64) && self.search.interrupted()
        {
            return None;
        }
        self.nodes += 1;
        let mut best = 0.0;
        for blow in puzzle.blows(self.breadth) {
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
