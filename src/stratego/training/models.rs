//! The three models together, and their optimiser.

use super::model::Model;
use crate::game::Rng;
use crate::stratego::network::simd::{WIDTH, vectorized};
use crate::stratego::network::{Networks, policy, ranks, value};
use crate::stratego::rank::Rank;

#[derive(Clone)]
pub(super) struct Models {
    pub policy: Model<WIDTH, 1>,
    pub value: Model<{ 2 * WIDTH }, 1>,
    pub ranks: Model<WIDTH, { Rank::COUNT }>,
}

impl Models {
    pub fn zero() -> Self {
        Self {
            policy: Model::zero(policy::FEATURES),
            value: Model::zero(value::FEATURES),
            ranks: Model::zero(ranks::FEATURES),
        }
    }

    pub fn random(rng: &mut Rng) -> Self {
        Self {
            policy: Model::random(policy::FEATURES, rng),
            value: Model::random(value::FEATURES, rng),
            ranks: Model::random(ranks::FEATURES, rng),
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &[f32]> {
        [self.policy.parts(), self.value.parts(), self.ranks.parts()].into_iter().flatten()
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        [self.policy.parts_mut(), self.value.parts_mut(), self.ranks.parts_mut()]
            .into_iter()
            .flatten()
    }

    /// Readies the weights for learning, after they have changed.
    pub fn transpose(&mut self) {
        self.policy.transpose();
        self.value.transpose();
        self.ranks.transpose();
    }

    /// Adds `other` to these, and clears it.
    pub fn absorb(&mut self, other: &mut Self) {
        for (sums, terms) in self.parts_mut().zip(other.parts_mut()) {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += std::mem::take(term));
        }
    }

    /// The file that [`Networks::read`] reads.
    pub fn export(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.policy.export(&mut file);
        self.value.export(&mut file);
        self.ranks.export(&mut file);
        file
    }

    pub fn quantized(&self) -> Networks {
        Networks::read(self.export().into()).expect("both have the same features")
    }
}

/// Adam's decays of the gradient's mean and of its square's.
const DECAYS: [f32; 2] = [0.9, 0.995];

/// Gradients are sums over a batch. This keeps a rare row from leaping at its one example.
const EPSILON: f32 = 1e-3;

/// So many weights are updated at a time, in registers. It divides the size of every part.
const LANES: usize = 8;

/// AdamW, with a running mean of the weights (Polyak averaging), which plays better than the last.
#[derive(Clone)]
pub(super) struct Optimizer {
    pub weights: Models,
    pub average: Models,
    momentum: Models,
    variance: Models,
}

impl Optimizer {
    pub fn new(weights: Models) -> Self {
        Self {
            average: weights.clone(),
            weights,
            momentum: Models::zero(),
            variance: Models::zero(),
        }
    }

    pub fn state(&self) -> [&Models; 4] {
        [&self.weights, &self.average, &self.momentum, &self.variance]
    }

    pub fn state_mut(&mut self) -> [&mut Models; 4] {
        [&mut self.weights, &mut self.average, &mut self.momentum, &mut self.variance]
    }

    /// Makes step number `step`, counted from 1, down `gradient`, and clears that.
    pub fn descend(&mut self, gradient: &mut Models, step: u32, rate: f32) {
        const WEIGHT_DECAY: f32 = 0.01;
        // Not `powi`, whose last digit depends on the platform.
        let [first, second] = DECAYS
            .map(|decay| 1.0 - (0..step.min(5_000)).fold(1.0, |it, _| (it * decay).max(1e-9)));
        let (decay, share) = (1.0 - rate * WEIGHT_DECAY, (20.0 / (step as f32 + 19.0)).max(0.002));
        let limits = Model::<WIDTH, 1>::LIMITS.into_iter().cycle();
        let [weights, average, momentum, variance] = self.state_mut().map(Models::parts_mut);
        let parts = weights.zip(average).zip(momentum.zip(variance)).zip(gradient.parts_mut());
        for ((((weights, average), (momentum, variance)), gradient), limit) in parts.zip(limits) {
            let parts = [weights, average, momentum, variance, gradient];
            let [weights, average, momentum, variance, gradient] =
                parts.map(|it| it.as_chunks_mut::<LANES>().0);
            vectorized(
                #[inline(always)]
                |_| {
                    for at in 0..weights.len() {
                        let (slopes, mut new) = (std::mem::take(&mut gradient[at]), weights[at]);
                        let (mut means, mut squares, mut mean) =
                            (momentum[at], variance[at], average[at]);
                        for lane in 0..LANES {
                            // The tiny term keeps unused rows out of the slow subnormal numbers.
                            let slope = slopes[lane] + 1e-12;
                            means[lane] += (1.0 - DECAYS[0]) * (slope - means[lane]);
                            squares[lane] += (1.0 - DECAYS[1]) * (slope * slope - squares[lane]);
                            let spread = (squares[lane] * second.recip()).sqrt() + EPSILON;
                            let moved = decay * new[lane] - rate / first * means[lane] / spread;
                            new[lane] = moved.max(-limit).min(limit);
                            mean[lane] += share * (new[lane] - mean[lane]);
                        }
                        (weights[at], momentum[at], variance[at], average[at]) =
                            (new, means, squares, mean);
                    }
                },
            );
        }
    }
}
