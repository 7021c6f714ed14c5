//! The state of `solo` without the walking: the ranks left, and the squares they can strike.

use std::cmp::Reverse;

use crate::game::{Bitboard, SquareIndex};
use crate::stratego::outcome::StrikeResult;
use crate::stratego::rank::Rank;
use crate::stratego::terrain::SMALL;
use crate::stratego::variant::Variant;

/// BLUE's ten squares are the first of the board, and its back row is the first five.
pub(super) const BACK_ROW: Bitboard = Bitboard(0b11111);

/// BLUE's squares, the middle ones first, since they open the most ways.
const SQUARE_ORDER: [usize; 10] = [2, 1, 3, 0, 4, 7, 6, 8, 5, 9];

/// How many squares, and how many ranks for each, a position's strikes are chosen from.
#[derive(Debug, Clone, Copy)]
pub(super) struct BeamWidth {
    pub squares: usize,
    pub ranks: usize,
}

impl BeamWidth {
    /// Leaves nothing out.
    pub const FULL: Self = Self { squares: 10, ranks: 6 };
}

#[derive(Debug, Clone, Copy)]
pub(super) struct SoloState {
    /// BLUE's pieces, and the ranks of those that are known.
    pub unknown: Bitboard,
    pub known: Bitboard,
    pub ranks: [Rank; 10],
    /// How many pieces of each rank RED can bring to bear.
    pub army: [u8; Rank::COUNT],
    /// For each rank group of BLUE, how many pieces have not been seen.
    pub unseen: [u8; 6],
}

/// A rank of ours, and the square that it strikes.
pub(super) type Attack = (Rank, SquareIndex);

fn result(attacker: Rank, defender: Rank) -> StrikeResult {
    Variant::Solo.strike(attacker, defender).result
}

impl SoloState {
    fn own_ranks(&self) -> impl Iterator<Item = Rank> + Clone {
        Rank::all().filter(|rank| self.army[rank.index()] > 0)
    }

    /// The pieces of BLUE that can be walked up to.
    fn frontier(&self) -> Bitboard {
        let pieces = self.unknown | self.known;
        SMALL.adjacent(SMALL.land - pieces) & pieces
    }

    /// The strikes on known pieces that cost nothing.
    pub fn free_captures(&self) -> impl Iterator<Item = Attack> {
        (self.frontier() & self.known).into_iter().flat_map(move |square| {
            let wins =
                move |&rank: &Rank| !result(rank, self.ranks[square.index()]).captures_attacker();
            self.own_ranks().filter(wins).map(move |rank| (rank, square))
        })
    }

    /// The known pieces that RED can never remove.
    fn invincible(&self) -> Bitboard {
        let is_captured_by =
            |square: SquareIndex, own| result(own, self.ranks[square.index()]).captures_defender();
        self.known
            .into_iter()
            .filter(|&square| !self.own_ranks().any(|own| is_captured_by(square, own)))
            .collect()
    }

    /// The strikes that may gain something, the most promising first.
    pub fn attacks(&self, width: BeamWidth) -> Vec<Attack> {
        let (targets, back) = (self.frontier() - self.invincible(), self.unknown & BACK_ROW);
        let ways_in = back | (self.unknown & SMALL.adjacent(back));
        let squares = [targets & ways_in, targets - ways_in].into_iter().flat_map(|group| {
            SQUARE_ORDER
                .into_iter()
                .map(SquareIndex::new)
                .filter(move |&square| group.contains(square))
        });
        let mut attacks = Vec::new();
        for square in squares.take(width.squares) {
            let helps = |&rank: &Rank| {
                !self.known.contains(square)
                    || result(rank, self.ranks[square.index()]).captures_defender()
            };
            let first = attacks.len();
            attacks.extend(self.own_ranks().filter(helps).map(|rank| (rank, square)));
            if attacks.len() > first + width.ranks {
                attacks[first..]
                    .sort_by_cached_key(|&attack| Reverse(self.heuristic(attack).to_bits()));
                attacks.truncate(first + width.ranks);
            }
        }
        attacks
    }

    /// For move ordering, and never negative: the chance to survive, and more for a piece that
    /// will not be missed.
    pub fn heuristic(&self, (rank, square): Attack) -> f64 {
        let survives =
            self.defenders(square).filter(|&(other, _)| !result(rank, other).captures_attacker());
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
            let flag = f64::from(BACK_ROW.contains(square) && self.unseen[5] > 0)
                / (self.unknown & BACK_ROW).len().max(1) as f64;
            let each = (1.0 - flag) / f64::from(self.unseen[..5].iter().sum::<u8>().max(1));
            for (group, &unseen) in Variant::Solo.army().iter().zip(&self.unseen) {
                let ranks = &mut chances[group.first.index()..=group.last.index()];
                ranks.fill(each * f64::from(unseen) / ranks.len() as f64);
            }
            chances[Rank::Flag.index()] = flag;
        }
        Rank::all().zip(chances).filter(|&(_, chance)| chance > 0.0)
    }

    /// The state after a strike and the free captures that follow, or `None` if the flag is taken.
    pub fn after(mut self, (attacker, square): Attack, defender: Rank) -> Option<Self> {
        let result = result(attacker, defender);
        if result == StrikeResult::Flag {
            return None;
        }
        for (group, unseen) in Variant::Solo.army().iter().zip(&mut self.unseen) {
            let is_seen = self.unknown.contains(square) && group.contains(defender);
            *unseen = unseen.saturating_sub(is_seen.into());
        }
        self.unknown = self.unknown - square.bit();
        self.known = if result.captures_defender() {
            self.known - square.bit()
        } else {
            self.known | square.bit()
        };
        self.ranks[square.index()] = defender;
        let left = &mut self.army[attacker.index()];
        *left = left.saturating_sub(result.captures_attacker().into());
        let capture = self.free_captures().next();
        capture.map_or(Some(self), |attack| self.after(attack, self.ranks[attack.1.index()]))
    }

    /// The same for states that differ only in the ranks of their invincible pieces.
    pub fn key(&self) -> (u64, u64) {
        let digits =
            |digits: &[u8]| digits.iter().fold(0, |key, &digit| key << 3 | u64::from(digit));
        let mut cells = (self.unknown.0 << 50 | self.known.0 << 40) as u64;
        for square in self.known - self.invincible() {
            cells |= (self.ranks[square.index()] as u64 + 1) << (4 * square.index());
        }
        (cells, digits(&self.army) << 18 | digits(&self.unseen))
    }
}
