//! Draws the hidden ranks, so that each army is a legal one and each piece keeps its chances.

use super::belief::Beliefs;
use super::casualty::Casualty;
use super::diagram::Diagram;
use super::rank::{ByRank, Rank};
use super::rounding::{COLUMNS, round};
use super::variant::{RankGroup, Variant};
use crate::game::{Code, Error, Result, Rng};

pub(super) struct Sampler {
    army: &'static [RankGroup],
    /// How many pieces of each part of the army are to be found a place.
    unseen: [f64; COLUMNS],
    /// For each hidden piece in printed order, and then each captured one of unknown rank.
    by_rank: Vec<ByRank<f64>>,
    by_group: Vec<[f64; COLUMNS]>,
}

fn no_army() -> Error {
    Code::Contradiction.because("no army fits the ranks seen, since one was forced: undo it")
}

impl Sampler {
    pub fn new(variant: Variant, beliefs: &Beliefs) -> Result<Self> {
        let (army, counts) = (variant.army(), beliefs.counts());
        if counts.inconsistency().is_some() {
            return Err(no_army());
        }
        let hidden = variant.terrain().printed(counts.hidden()).map(|square| *beliefs.at(square));
        let by_rank: Vec<_> = hidden.chain(vec![*beliefs.of_lost(); counts.lost.into()]).collect();
        let per_group = |each: &dyn Fn(&RankGroup) -> f64| {
            std::array::from_fn(|group| army.get(group).map_or(0.0, each))
        };
        let summed = |chances: &ByRank<f64>| {
            per_group(&|group| group.ranks().map(|rank| chances[rank.index()]).sum())
        };
        let by_group = by_rank.iter().map(summed).collect();
        Ok(Self {
            army,
            unseen: per_group(&|group| counts.unseen(group).into()),
            by_rank,
            by_group,
        })
    }

    /// A rank for each hidden piece in printed order, and then for each captured one without.
    pub fn draw(&self, rng: &mut Rng) -> Result<Vec<Rank>> {
        const ATTEMPTS: usize = 1_000;
        (0..ATTEMPTS).find_map(|_| self.attempt(rng)).ok_or_else(no_army)
    }

    /// `known`, with a rank for each piece that has none.
    pub fn fill(&self, known: &Diagram, rng: &mut Rng) -> Result<Diagram> {
        let (mut diagram, mut ranks) = (known.clone(), self.draw(rng)?.into_iter());
        for piece in &mut diagram.pieces {
            piece.rank = piece.rank.or_else(|| ranks.next());
        }
        let lost = diagram.captured.iter_mut().flatten().filter(|it| it.1 == Casualty::Unknown);
        lost.zip(ranks).for_each(|(lost, rank)| lost.1 = Casualty::Rank(rank));
        Ok(diagram)
    }

    /// A rank for each row, unless the rounding has left the army one off.
    fn attempt(&self, rng: &mut Rng) -> Option<Vec<Rank>> {
        // Rows that are rounded together seldom get the same rank, so neighbours must not be.
        let mut order: Vec<usize> = (0..self.by_group.len()).collect();
        rng.shuffle(&mut order);
        let mut entries: Vec<_> = order.iter().map(|&row| self.by_group[row]).collect();
        round(&mut entries, rng);
        let (mut ranks, mut left) = (vec![Rank::Flag; order.len()], self.unseen);
        for (&row, entries) in order.iter().zip(&entries) {
            let group = entries.iter().position(|&entry| entry == 1.0)?;
            left[group] -= 1.0;
            let mut spare = rng.unit() * self.by_group[row][group];
            ranks[row] = self.army[group].ranks().find(|rank| {
                spare -= self.by_rank[row][rank.index()];
                spare < 0.0
            })?;
        }
        (left == [0.0; COLUMNS]).then_some(ranks)
    }
}
