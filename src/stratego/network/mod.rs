//! The learned judgement: a policy over moves, a value, and beliefs about hidden ranks.

mod conduct;
mod embedded;
pub(super) mod inference;
pub(super) mod input;
pub(super) mod policy;
pub(super) mod ranks;
mod scene;
pub(super) mod simd;
pub(super) mod value;
mod walk;

use std::borrow::Cow;

pub(super) use conduct::Memory;
use inference::Network;
use input::Input;
use simd::{WIDTH, vectorized};

use super::board::Board;
use super::moves::RawMove;
use super::rank::{ByRank, Rank};
use crate::game::Seat;

/// What a result loses for each ply that it lies ahead, or a won game would never need finishing.
pub(super) const DISCOUNT: f32 = 0.9995;

type PolicyNetwork = Network<WIDTH, 1>;
type ValueNetwork = Network<{ 2 * WIDTH }, 1>;
type RankNetwork = Network<WIDTH, { Rank::COUNT }>;

/// The three networks of a variant.
#[derive(Clone)]
pub(super) struct Networks {
    policy: PolicyNetwork,
    value: ValueNetwork,
    ranks: RankNetwork,
}

/// Room for the networks' work, so that a rollout allocates little.
#[derive(Default)]
pub(super) struct Scratch {
    input: Input,
    outputs: Vec<[f32; 1]>,
}

impl Networks {
    /// For each network in a file: the bytes of its rows, and then those of its dense layers.
    const PARTS: [[usize; 2]; 3] = [
        [policy::FEATURES * WIDTH, 2 * PolicyNetwork::DENSE],
        [value::FEATURES * WIDTH, 2 * ValueNetwork::DENSE],
        [ranks::FEATURES * WIDTH, 2 * RankNetwork::DENSE],
    ];

    /// `None` if the file's size is not that of these features. Borrowed rows are not copied.
    pub fn read(file: Cow<'static, [u8]>) -> Option<Self> {
        if file.len() != Self::PARTS.as_flattened().iter().sum::<usize>() {
            return None;
        }
        let mut end = 0;
        let [policy, value, ranks] = Self::PARTS.map(|[rows, dense]| {
            let (start, middle) = (end, end + rows);
            end = middle + dense;
            let rows = match &file {
                Cow::Borrowed(file) => Cow::Borrowed(file[start..middle].as_chunks().0),
                Cow::Owned(file) => Cow::Owned(file[start..middle].as_chunks().0.to_vec()),
            };
            (rows, &file[middle..end])
        });
        Some(Self {
            policy: Network::new(policy.0, policy.1),
            value: Network::new(value.0, value.1),
            ranks: Network::new(ranks.0, ranks.1),
        })
    }

    /// The log of each move's chance of being played, up to a common term.
    pub fn logits<'a>(
        &self,
        board: &Board,
        memory: &Memory,
        moves: &[RawMove],
        scratch: &'a mut Scratch,
    ) -> &'a mut [f32] {
        vectorized(
            #[inline(always)]
            |instructions| {
                policy::describe(board, memory, moves, &mut scratch.input);
                self.policy.each(instructions, &scratch.input, &mut scratch.outputs);
            },
        );
        scratch.outputs.as_flattened_mut()
    }

    /// The mover's chance of winning a game that goes on, on a board that has every rank.
    pub fn value(&self, board: &Board, scratch: &mut Scratch) -> f32 {
        sigmoid(vectorized(
            #[inline(always)]
            |instructions| {
                value::describe(board, &mut scratch.input);
                self.value.pooled(instructions, &scratch.input, board.side(board.turn()).len())
            },
        ))
    }

    /// For each hidden piece of `seat`: the log of how much likelier than by counting each rank is.
    pub fn rank_logits(&self, board: &Board, seat: Seat, memory: &Memory) -> Vec<ByRank<f32>> {
        let (mut input, mut logits) = (Input::default(), Vec::new());
        ranks::describe(board, seat, memory, &mut input);
        vectorized(
            #[inline(always)]
            |instructions| self.ranks.each(instructions, &input, &mut logits),
        );
        logits
    }
}

pub(super) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Turns logits into chances.
pub(super) fn softmax(logits: &mut [f32]) {
    let most = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - most).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|chance| *chance /= sum);
}

/// The item on which a number from 0 to 1 falls, when `chances` are laid end to end.
pub(super) fn draw(chances: &[f32], unit: f64) -> usize {
    let mut spare = unit as f32;
    let found = chances.iter().position(|chance| {
        spare -= chance;
        spare < 0.0
    });
    found.unwrap_or(chances.len() - 1)
}
