//! What the three models learn from one game: the gradients of their losses.

use super::episode::{Actor, Episode, Step, sign};
use super::models::Models;
use super::tally::Tally;
use crate::game::{Rng, Seat};
use crate::stratego::belief::Beliefs;
use crate::stratego::board::Board;
use crate::stratego::network::input::Input;
use crate::stratego::network::simd::vectorized;
use crate::stratego::network::{Memory, policy, ranks, sigmoid, softmax, value};

/// The λ of the advantages.
const LAMBDA: f32 = 0.6;

/// The least chance that a move is learned from, however small its advantage.
const LEAST_CHANCE: f32 = 0.12;

/// The shares of plies that the value learns from, and that the policy does of the teacher's.
const VALUED: f32 = 0.2;
const IMITATED: f32 = 0.15;

/// Gathers a gradient.
pub(super) struct Student<'a> {
    pub models: &'a Models,
    pub gradient: &'a mut Models,
    /// The weight of the pull toward playing every piece alike.
    pub temperature: f32,
    /// The λ of the value's targets.
    pub lambda: f32,
    /// See [`Episode::returns`].
    pub adjudication: f32,
    /// A move with this advantage is always learned from.
    pub large_advantage: f32,
    pub tally: Tally,
    pub input: Input,
}

impl Student<'_> {
    /// Replays a game, and learns from some of its plies: neighbouring ones teach much the same.
    pub fn study(&mut self, episode: &Episode, rng: &mut Rng) {
        let learners = episode.actors.map(|actor| actor == Actor::Learner);
        let (imitates, is_even) = (learners == [false; 2], learners[0] == learners[1]);
        let [for_policy, for_value] =
            [LAMBDA, self.lambda].map(|lambda| episode.returns(lambda, self.adjudication));
        let (mut board, mut memory) = (episode.start.clone(), Memory::default());
        for (ply, step) in episode.steps.iter().enumerate() {
            let (seat, mut picks) = (board.turn(), |chance: f32| (rng.unit() as f32) < chance);
            // Importance sampling: most moves change little, and one stands for several.
            let advantage = sign(seat) * (for_policy[ply] - step.value);
            let chance = (advantage.abs() / self.large_advantage).clamp(LEAST_CHANCE, 1.0);
            if imitates && picks(IMITATED) {
                // A fixed advantage makes the policy gradient that of the cross-entropy.
                self.learn_move((&board, &memory), step, (0.1, 0.0));
            } else if learners[seat.index()] {
                self.tally.entropy.push(step.surprisal, 1.0);
                if step.rivals.len() > 1 && picks(chance) {
                    self.learn_move(
                        (&board, &memory),
                        step,
                        (advantage / chance, self.temperature / chance),
                    );
                }
            }
            if is_even && picks(VALUED) {
                self.learn_value(&board, f32::midpoint(sign(seat) * for_value[ply], 1.0));
            }
            // Other players' games are few, and the beliefs must fit them too.
            if picks(if learners[seat.index()] || imitates { 0.015 } else { 0.25 }) {
                self.learn_ranks(&board, seat, &memory);
            }
            memory.observe(&board, step.played);
            board.play(step.played, board.judge(step.played, &board));
        }
        self.count(episode);
    }

    fn count(&mut self, episode: &Episode) {
        self.tally.games += 1;
        self.tally.draws.push(f32::from(episode.result == 0.0), 1.0);
        self.tally.plies += episode.steps.len() as u64;
        for seat in Seat::BOTH {
            let sides = [seat, seat.other()].map(|side| episode.actors[side.index()]);
            if sides == [Actor::Learner, Actor::Teacher] {
                self.tally.sparring.push(f32::midpoint(sign(seat) * episode.result, 1.0), 1.0);
            }
        }
    }

    /// The policy gradient, regularised by the divergence from a magnet that picks a piece at random
    /// and then one of its moves.
    fn learn_move(
        &mut self,
        (board, memory): (&Board, &Memory),
        Step { played, rivals: moves, .. }: &Step,
        (advantage, temperature): (f32, f32),
    ) {
        let Self { models, gradient, input, .. } = self;
        let slopes = |outputs: &mut [[f32; 1]]| {
            let chances = outputs.as_flattened_mut();
            softmax(chances);
            let pieces = moves.chunk_by(|one, other| one.from == other.from);
            let shares = pieces.flat_map(|own| own.iter().map(|_| own.len() as f32));
            let excess: Vec<f32> = chances
                .iter()
                .zip(shares)
                .map(|(chance, share)| (chance * share + 1e-9).ln())
                .collect();
            let divergence: f32 = chances.iter().zip(&excess).map(|(chance, it)| chance * it).sum();
            for ((chance, excess), rival) in chances.iter_mut().zip(excess).zip(moves) {
                *chance = advantage * (*chance - f32::from(rival == played))
                    + temperature * *chance * (excess - divergence);
            }
        };
        vectorized(
            #[inline(always)]
            |_| {
                policy::describe(board, memory, moves, input);
                models.policy.learn_each(input, &mut gradient.policy, slopes);
            },
        );
    }

    /// Cross-entropy with the mover's return.
    fn learn_value(&mut self, board: &Board, target: f32) {
        let Self { models, gradient, input, .. } = self;
        let (first, slope) = (board.side(board.turn()).len(), |output| sigmoid(output) - target);
        vectorized(
            #[inline(always)]
            |_| {
                value::describe(board, input);
                models.value.learn_pooled((input, first), &mut gradient.value, slope);
            },
        );
    }

    /// Cross-entropy with the true rank of each hidden piece of `seat`.
    fn learn_ranks(&mut self, board: &Board, seat: Seat, memory: &Memory) {
        let Self { models, gradient, tally, input, .. } = self;
        let mut seen = board.clone();
        seen.hide(seat);
        let counted = Beliefs::counted(&seen, seat);
        let slopes = |outputs: &mut [[f32; _]]| {
            for (chances, square) in outputs.iter_mut().zip(counted.counts().hidden()) {
                let (priors, truth) = (counted.at(square), board.own_rank(square).index());
                chances.iter_mut().zip(priors).for_each(|(it, &prior)| *it += (prior as f32).ln());
                softmax(chances);
                tally.surprise.push(-chances[truth].log2(), 1.0);
                tally.counting.push(-priors[truth].log2() as f32, 1.0);
                chances[truth] -= 1.0;
            }
        };
        ranks::describe(board, seat, memory, input);
        vectorized(
            #[inline(always)]
            |_| models.ranks.learn_each(input, &mut gradient.ranks, slopes),
        );
    }
}
