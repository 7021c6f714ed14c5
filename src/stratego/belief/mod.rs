//! For each enemy piece, the chance of each rank.
//!
//! A prior from where a piece was set up is multiplied by the likelihood of how it has behaved.
//! Sinkhorn scaling then makes each piece one piece, and the army the one that is left.

mod behaviour;
pub(super) mod prior;

use std::fmt;

use behaviour::{PieceHistories, PieceHistory};

use super::board::Board;
#[cfg(feature = "train")]
use super::network::{Memory, Networks};
use super::piece_counts::PieceCounts;
use super::rank::{ByRank, Rank};
use super::variant::Variant;
use crate::game::{Seat, Square, SquareIndex};

const BOMB: usize = Rank::Bomb.index();
const FLAG: usize = Rank::Flag.index();

/// What beliefs are drawn from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BeliefModel {
    /// Only what is certain: the army, the ranks seen, and who has moved.
    Counting,
    /// Also how people set up, and how each piece has behaved.
    Bayesian,
}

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

    /// What the holder of `board` should believe of the pieces of `seat`.
    pub(super) fn of(board: &Board, seat: Seat, model: BeliefModel) -> Self {
        let (variant, counts) = (board.rules.variant, PieceCounts::of(board, seat));
        let mut beliefs =
            Self { variant, seat, counts, chances: [[0.0; _]; _], lost: lost_weights(&counts) };
        for square in board.side(seat) {
            beliefs.chances[square.index()] = match board.piece(square).rank {
                Some(known) => std::array::from_fn(|rank| f64::from(rank == known.index())),
                None => beliefs.possible(square),
            };
        }
        if model == BeliefModel::Bayesian && !board.rules.is_solo() {
            beliefs.apply_evidence(board);
        }
        beliefs.normalise();
        beliefs
    }

    /// The same by a network, which has learned a correction to the chances that counting gives.
    #[cfg(feature = "train")]
    pub(super) fn learned(board: &Board, seat: Seat, networks: &Networks) -> Self {
        let mut beliefs = Self::of(board, seat, BeliefModel::Counting);
        let logits = networks.rank_logits(board, seat, &Memory::of(board));
        for (square, logits) in beliefs.counts.hidden().into_iter().zip(logits) {
            for (weight, logit) in beliefs.chances[square.index()].iter_mut().zip(logits) {
                *weight *= f64::from(logit).clamp(-8.0, 8.0).exp();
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

    fn apply_evidence(&mut self, board: &Board) {
        let (variant, seat) = (self.variant, self.seat);
        let histories = PieceHistories::of(board, seat);
        let by_setup = |home| match histories.strays.contains(home) {
            true => [1.0; Rank::COUNT],
            false => prior::rank_ratios(variant, seat, home),
        };
        let prior_trust = self.apply_model(board, &histories, [0.15, 0.8, 0.05], by_setup);
        for likelihood in PieceHistory::LIKELIHOODS {
            let by_behaviour = |home| likelihood(histories.piece(home), variant);
            self.apply_model(board, &histories, [0.15, 0.6, 0.25], by_behaviour);
        }
        if variant == Variant::Classic {
            self.expect_bombs_round_flag(board, &histories, prior_trust);
        }
    }

    /// Bayesian model averaging: applies a model as far as the ranks seen so far bear it out, and
    /// gives the chance that it holds at all. So a side that sets up at random, or bluffs, soon
    /// stops misleading.
    ///
    /// `prior` has the chances that the enemy ignores the model, follows it, and follows it twice
    /// as strictly.
    fn apply_model(
        &mut self,
        board: &Board,
        histories: &PieceHistories,
        prior: [f64; 3],
        model: impl Fn(SquareIndex) -> ByRank<f64>,
    ) -> f64 {
        let army = self.variant.expected_counts();
        let ratios = |home: SquareIndex| {
            let (model, moved) = (model(home), histories.piece(home).moved);
            let total = |each: &ByRank<f64>| -> f64 {
                let ranks = Rank::all().filter(|rank| rank.is_movable() || !moved).map(Rank::index);
                ranks.map(|rank| army[rank] * each[rank]).sum()
            };
            let even = [1.0; Rank::COUNT];
            [even, model, model.map(|likelihood| likelihood * likelihood)].map(|likelihoods| {
                let scale = total(&even) / total(&likelihoods);
                likelihoods.map(|likelihood| 0.04 + 0.96 * likelihood * scale)
            })
        };
        let mut posterior = prior;
        for home in histories.homes {
            if let Some(rank) = histories.piece(home).rank {
                let ratios = ratios(home);
                posterior = std::array::from_fn(|way| posterior[way] * ratios[way][rank.index()]);
            }
        }
        let sum: f64 = posterior.iter().sum();
        let trust: [f64; 3] =
            std::array::from_fn(|way| 0.9 * posterior[way] / sum + 0.1 * prior[way]);
        for square in self.counts.hidden() {
            let ratios = ratios(board.piece(square).home);
            for (rank, weight) in self.chances[square.index()].iter_mut().enumerate() {
                *weight *=
                    trust.iter().zip(&ratios).map(|(trust, by)| trust * by[rank]).sum::<f64>();
            }
        }
        1.0 - trust[0]
    }

    /// Most flags are walled in by bombs, so each is evidence for the other.
    fn expect_bombs_round_flag(&mut self, board: &Board, histories: &PieceHistories, trust: f64) {
        let (terrain, unmoved) = (board.terrain, self.counts.unmoved);
        let bombs_unseen = self.counts.expected_unseen()[BOMB];
        let mut walled = [0.0; SquareIndex::LIMIT];
        for square in unmoved {
            let wall = terrain.neighbours(square) & self.variant.zone(self.seat);
            let fit = wall.into_iter().map(|home| match histories.piece(home).rank {
                Some(Rank::Bomb) => 2.2,
                _ if unmoved.contains(home) => 1.1,
                _ => 0.0,
            });
            let has_bombs = (wall & unmoved).len() as f64 <= bombs_unseen;
            let at_back = prior::relative_row(self.variant, self.seat, square) == 0;
            let usual = trust * if at_back { 0.8 } else { 0.4 };
            let inside = usual * fit.product::<f64>() * f64::from(has_bombs);
            self.chances[square.index()][FLAG] *= inside + 1.0 - usual;
            walled[square.index()] = inside / (inside + 1.0 - usual);
        }
        self.normalise();
        for square in unmoved {
            let beside = (terrain.neighbours(square) & unmoved).into_iter();
            let guards: f64 = beside.map(|at| self.at(at)[FLAG] * walled[at.index()]).sum();
            self.chances[square.index()][BOMB] *= 1.0 + 2.0 * guards / (1.05 - guards.min(1.0));
        }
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
