//! For each enemy piece, the chance of each rank.
//!
//! A piece's weights come from where it was set up and how it has behaved. They are then scaled
//! until each piece is one piece, and the army is the one that is left.

mod conduct;
pub(super) mod habits;
mod odds;

use conduct::{Conduct, Dossier};

use super::board::Board;
use super::census::Census;
use super::rank::{ByRank, Rank};
use super::rules::Variant;
use crate::game::{Bitboard, Seat, SquareIndex};

const BOMB: usize = Rank::Bomb.index();
const FLAG: usize = Rank::Flag.index();

/// What a belief is drawn from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Insight {
    /// Only what is certain: the army, the ranks seen, and who has moved.
    Counting,
    /// Also how people set up, and how each piece has behaved.
    Reading,
}

/// The chances of the ranks of one side's pieces, by the square that each stands on.
#[derive(Debug, Clone)]
pub(crate) struct Belief {
    variant: Variant,
    census: Census,
    chances: [ByRank<f64>; SquareIndex::LIMIT],
}

impl Belief {
    /// What the holder of `board` should believe of the pieces of `seat`.
    pub fn of(board: &Board, seat: Seat, insight: Insight) -> Self {
        let (variant, census) = (board.rules.variant, Census::of(board, seat));
        let mut belief =
            Self { variant, census, chances: [[0.0; Rank::COUNT]; SquareIndex::LIMIT] };
        for square in board.side(seat) {
            belief.chances[square.index()] = match board.piece(square).rank {
                Some(known) => std::array::from_fn(|rank| f64::from(rank == known.index())),
                None => belief.possible(seat, square),
            };
        }
        if insight == Insight::Reading && !board.rules.is_solo() {
            belief.read(board, seat);
        }
        belief.balance();
        belief
    }

    pub fn chances(&self, square: SquareIndex) -> &ByRank<f64> {
        &self.chances[square.index()]
    }

    pub fn unknown(&self) -> Bitboard {
        self.census.moved | self.census.unmoved
    }

    /// Weights that are 0 for the ranks which an unknown piece cannot have.
    fn possible(&self, seat: Seat, square: SquareIndex) -> ByRank<f64> {
        let census = &self.census;
        let moved = census.moved.contains(square);
        let flag_places = census.unmoved & self.variant.flag_zone(seat);
        let mut weights = census.pool();
        for rank in Rank::all() {
            let fits = match rank {
                Rank::Flag => flag_places.contains(square),
                _ if flag_places == square.bit() && weights[FLAG] > 0.0 => false,
                Rank::Bomb => !moved,
                _ => moved || census.sleepers() > 0,
            };
            weights[rank.index()] *= f64::from(fits);
        }
        if weights.iter().all(|&weight| weight == 0.0) {
            // Only after a forced answer that cannot be true.
            weights[Rank::Sergeant.index()] = 1.0;
        }
        weights
    }

    fn read(&mut self, board: &Board, seat: Seat) {
        let (variant, dossier) = (self.variant, Dossier::of(board, seat));
        let by_habit = |home| habits::liking(variant, seat, home);
        let habit_trust = self.weigh(board, &dossier, [0.15, 0.8, 0.05], by_habit);
        for sign in Conduct::SIGNS {
            let by_sign = |home| sign(dossier.piece(home), variant);
            self.weigh(board, &dossier, [0.15, 0.6, 0.25], by_sign);
        }
        if variant == Variant::Classic {
            self.expect_fort(board, seat, &dossier, habit_trust);
        }
    }

    /// Applies a model as far as the ranks seen so far bear it out, and gives the chance that it
    /// holds at all. So a side that sets up at random, or bluffs, soon stops misleading.
    ///
    /// `prior` has the chances that the enemy ignores the model, follows it, and follows it twice
    /// as strictly.
    fn weigh(
        &mut self,
        board: &Board,
        dossier: &Dossier,
        prior: [f64; 3],
        model: impl Fn(SquareIndex) -> ByRank<f64>,
    ) -> f64 {
        let army = self.variant.muster();
        let ratios = |home: SquareIndex| {
            let (model, moved) = (model(home), dossier.piece(home).moved);
            let total = |each: &ByRank<f64>| -> f64 {
                let ranks = Rank::all().filter(|rank| rank.moves() || !moved).map(Rank::index);
                ranks.map(|rank| army[rank] * each[rank]).sum()
            };
            let even = [1.0; Rank::COUNT];
            [even, model, model.map(|likelihood| likelihood * likelihood)].map(|likelihoods| {
                let scale = total(&even) / total(&likelihoods);
                likelihoods.map(|likelihood| 0.04 + 0.96 * likelihood * scale)
            })
        };
        let mut trust = prior;
        for home in dossier.homes {
            if let Some(rank) = dossier.piece(home).rank {
                let ratios = ratios(home);
                trust = std::array::from_fn(|way| trust[way] * ratios[way][rank.index()]);
            }
        }
        let sum: f64 = trust.iter().sum();
        let trust: [f64; 3] = std::array::from_fn(|way| 0.9 * trust[way] / sum + 0.1 * prior[way]);
        for square in self.unknown() {
            let ratios = ratios(board.piece(square).home);
            for (rank, weight) in self.chances[square.index()].iter_mut().enumerate() {
                *weight *=
                    trust.iter().zip(&ratios).map(|(trust, by)| trust * by[rank]).sum::<f64>();
            }
        }
        1.0 - trust[0]
    }

    /// Most flags are walled in by bombs, so each points to the other.
    fn expect_fort(&mut self, board: &Board, seat: Seat, dossier: &Dossier, trust: f64) {
        let (terrain, unmoved) = (board.terrain, self.census.unmoved);
        let bombs_unseen = self.census.pool()[BOMB];
        let mut walled = [0.0; SquareIndex::LIMIT];
        for square in unmoved {
            let wall = terrain.neighbours(square) & dossier.homes;
            let fit = wall.into_iter().map(|home| match dossier.piece(home).rank {
                Some(Rank::Bomb) => 2.2,
                _ if unmoved.contains(home) => 1.1,
                _ => 0.0,
            });
            let has_bombs = (wall & unmoved).len() as f64 <= bombs_unseen;
            let at_back = habits::advance(self.variant, seat, square) == 0;
            let usual = trust * if at_back { 0.8 } else { 0.4 };
            let inside = usual * fit.product::<f64>() * f64::from(has_bombs);
            self.chances[square.index()][FLAG] *= inside + 1.0 - usual;
            walled[square.index()] = inside / (inside + 1.0 - usual);
        }
        self.balance();
        for square in unmoved {
            let forts = (terrain.neighbours(square) & unmoved).into_iter();
            let guards: f64 = forts.map(|at| self.chances(at)[FLAG] * walled[at.index()]).sum();
            self.chances[square.index()][BOMB] *= 1.0 + 2.0 * guards / (1.05 - guards.min(1.0));
        }
    }

    /// Scales by rank and by piece in turn (Sinkhorn's method), until both sums are right.
    fn balance(&mut self) {
        const ROUNDS: usize = 40;
        let (army, unknown) = (self.variant.army(), self.unknown());
        let mut scale = [1.0; Rank::COUNT];
        for _ in 0..ROUNDS {
            let mut totals = [0.0; Rank::COUNT];
            for square in unknown {
                let row = &mut self.chances[square.index()];
                row.iter_mut().zip(scale).for_each(|(weight, scale)| *weight *= scale);
                let share = row.iter().sum::<f64>().recip();
                for (weight, total) in row.iter_mut().zip(&mut totals) {
                    *weight *= share;
                    *total += *weight;
                }
            }
            for corps in army {
                let found: f64 = corps.ranks().map(|rank| totals[rank.index()]).sum();
                let wanted = f64::from(self.census.unseen(corps));
                let factor = if found * wanted > 0.0 { wanted / found } else { 1.0 };
                corps.ranks().for_each(|rank| scale[rank.index()] = factor.clamp(0.01, 100.0));
            }
            if scale.iter().all(|scale| (scale - 1.0).abs() < 1e-7) {
                break;
            }
        }
    }
}
