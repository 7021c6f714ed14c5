//! For each enemy piece, the chance of each rank.
//!
//! Counting gives the ranks that a piece can have, and a network weighs them by where it was set up
//! and how it has behaved. Sinkhorn scaling then makes each piece one piece, and the army the one
//! that is left.

use std::fmt;

use super::board::Board;
use super::network::{Memory, Networks};
use super::piece_counts::PieceCounts;
use super::rank::{ByRank, Rank};
use super::variant::Variant;
use crate::game::{Seat, Square, SquareIndex};

const FLAG: usize = Rank::Flag.index();

/// The chance of each rank for each enemy piece, from [`View::beliefs`](super::View::beliefs).
///
/// The chances of one piece add up to 1, and those of one rank to about the number that is left.
///
/// ```
/// use fogline::stratego::{Position, Rank, Variant};
/// use fogline::{Seat, Seed};
///
/// let beliefs = Position::deal(Variant::Solo, Seed(1)).view(Seat::One).beliefs();
/// // The flag is on one of the five squares of the back row.
/// assert!((beliefs.chance("A3".parse()?, Rank::Flag) - 0.2).abs() < 1e-6);
/// assert_eq!(beliefs.chance("B3".parse()?, Rank::Flag), 0.0);
/// assert_eq!(beliefs.likeliest("B3".parse()?), Some(Rank::Bomb));
/// # Ok::<(), fogline::Error>(())
/// ```
#[derive(Clone)]
pub struct Beliefs {
    variant: Variant,
    seat: Seat,
    counts: PieceCounts,
    /// By the square that each piece stands on.
    chances: [ByRank<f64>; SquareIndex::LIMIT],
    /// The same for each captured piece of unknown rank.
    lost: ByRank<f64>,
}

impl fmt::Debug for Beliefs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |square| (square, self.ranks(square).collect::<Vec<_>>());
        f.debug_map().entries(self.hidden().map(entry)).finish()
    }
}

impl Beliefs {
    /// The side whose pieces these are about.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether the chances are exact rather than estimated. They are in `solo`, where the enemy
    /// is dealt at random and never moves.
    pub fn is_exact(&self) -> bool {
        self.variant == Variant::Solo
    }

    /// The squares of the enemies whose rank has not been seen, row by row as the board is printed.
    pub fn hidden(&self) -> impl Iterator<Item = Square> {
        self.variant.terrain().printed_names(self.counts.hidden())
    }

    /// The chance that an enemy of this rank is on a square: 1 if it was seen, and 0 if no enemy
    /// is there.
    pub fn chance(&self, square: Square, rank: Rank) -> f64 {
        self.variant.terrain().grid.find(square).map_or(0.0, |square| self.at(square)[rank.index()])
    }

    /// The ranks that the enemy on a square may have, strongest first, each with its chance.
    pub fn ranks(&self, square: Square) -> impl Iterator<Item = (Rank, f64)> {
        let chances = Rank::all().map(move |rank| (rank, self.chance(square, rank)));
        chances.filter(|&(_, chance)| chance > 0.0)
    }

    /// The likeliest rank of the enemy on a square, or `None` if no enemy is there.
    pub fn likeliest(&self, square: Square) -> Option<Rank> {
        self.ranks(square).max_by(|one, other| one.1.total_cmp(&other.1)).map(|(rank, _)| rank)
    }

    /// What the holder of `board` can tell of the pieces of `seat` by counting alone: from the army,
    /// the ranks seen, and who has moved.
    pub(super) fn counted(board: &Board, seat: Seat) -> Self {
        let (variant, counts) = (board.rules.variant, PieceCounts::of(board, seat));
        let mut beliefs =
            Self { variant, seat, counts, chances: [[0.0; _]; _], lost: lost_weights(&counts) };
        for square in board.side(seat) {
            beliefs.chances[square.index()] = match board.piece(square).rank {
                Some(known) => std::array::from_fn(|rank| f64::from(rank == known.index())),
                None => beliefs.possible(square),
            };
        }
        beliefs.normalise();
        beliefs
    }

    /// The same by a network, which has learned a correction to the chances that counting gives.
    pub(super) fn learned(board: &Board, seat: Seat, networks: &Networks, memory: &Memory) -> Self {
        // It learned from moves that were drawn from the policy, and those that a player searches
        // for say more. These are fitted on games of `level=hard`.
        let power = match board.rules.variant {
            Variant::Solo | Variant::Mini => 1.0,
            Variant::Barrage | Variant::Duel => 1.6,
            Variant::Classic => 1.15,
        };
        Self::sharpened(board, seat, (networks, memory), power)
    }

    /// With the correction for a piece that has moved raised to a power.
    pub(super) fn sharpened(
        board: &Board,
        seat: Seat,
        (networks, memory): (&Networks, &Memory),
        power: f32,
    ) -> Self {
        let mut beliefs = Self::counted(board, seat);
        let logits = networks.rank_logits(board, seat, memory);
        for (square, logits) in beliefs.counts.hidden().into_iter().zip(logits) {
            let power = if board.piece(square).moved { power } else { 1.0 };
            for (weight, logit) in beliefs.chances[square.index()].iter_mut().zip(logits) {
                *weight *= f64::from(power * logit).clamp(-8.0, 8.0).exp();
            }
        }
        beliefs.normalise();
        beliefs
    }

    pub(super) fn at(&self, square: SquareIndex) -> &ByRank<f64> {
        &self.chances[square.index()]
    }

    pub(super) fn counts(&self) -> &PieceCounts {
        &self.counts
    }

    /// The chances of a captured piece of unknown rank.
    pub(super) fn of_lost(&self) -> &ByRank<f64> {
        &self.lost
    }

    /// Weights that are 0 for the ranks which an unknown piece cannot have.
    fn possible(&self, square: SquareIndex) -> ByRank<f64> {
        let counts = &self.counts;
        let moved = counts.moved.contains(square);
        let flag_places = counts.unmoved & counts.flag_zone;
        let mut weights = counts.expected_unseen();
        for rank in Rank::all() {
            let fits = match rank {
                Rank::Flag => flag_places.contains(square),
                _ if flag_places == square.bit() && weights[FLAG] > 0.0 => false,
                Rank::Bomb => !moved,
                _ => moved || counts.movable_unmoved() > 0,
            };
            weights[rank.index()] *= f64::from(fits);
        }
        if weights.iter().all(|&weight| weight == 0.0) {
            // Only after a forced answer that cannot be true.
            weights[Rank::Sergeant.index()] = 1.0;
        }
        weights
    }

    /// Sinkhorn scaling: by rank and by piece in turn, until both sums are right.
    fn normalise(&mut self) {
        const ROUNDS: usize = 40;
        let (army, hidden) = (self.variant.army(), self.counts.hidden());
        let mut scale = [1.0; Rank::COUNT];
        for _ in 0..ROUNDS {
            let mut totals = [0.0; Rank::COUNT];
            for square in hidden {
                let row = &mut self.chances[square.index()];
                row.iter_mut().zip(scale).for_each(|(weight, scale)| *weight *= scale);
                let share = row.iter().sum::<f64>().recip();
                for (weight, total) in row.iter_mut().zip(&mut totals) {
                    *weight *= share;
                    *total += *weight;
                }
            }
            if self.counts.lost > 0 {
                self.lost.iter_mut().zip(scale).for_each(|(weight, scale)| *weight *= scale);
                let sum = self.lost.iter().sum::<f64>().max(f64::MIN_POSITIVE);
                for (weight, total) in self.lost.iter_mut().zip(&mut totals) {
                    *weight /= sum;
                    *total += *weight * f64::from(self.counts.lost);
                }
            }
            for group in army {
                let found: f64 = group.ranks().map(|rank| totals[rank.index()]).sum();
                let wanted = f64::from(self.counts.unseen(group));
                let factor = if found * wanted > 0.0 { wanted / found } else { 1.0 };
                group.ranks().for_each(|rank| scale[rank.index()] = factor.clamp(0.01, 100.0));
            }
            if scale.iter().all(|scale| (scale - 1.0).abs() < 1e-7) {
                break;
            }
        }
    }
}

/// The weights for a captured piece of unknown rank.
fn lost_weights(counts: &PieceCounts) -> ByRank<f64> {
    /// Only miners take bombs, so far fewer of them go. This is a guess.
    const BOMB_WEIGHT: f64 = 0.25;
    let mut weights = counts.expected_unseen();
    for rank in Rank::all() {
        weights[rank.index()] *= match rank {
            Rank::Flag => 0.0,
            Rank::Bomb => BOMB_WEIGHT,
            _ => f64::from(counts.movable_unmoved() > 0),
        };
    }
    weights
}
