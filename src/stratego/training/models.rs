//! The three models together, and their optimiser.

use super::model::Model;
use crate::game::Rng;
use crate::stratego::network::inference::WIDTH;
use crate::stratego::network::{Networks, policy, ranks, value, vectorized};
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
        const DECAYS: [f32; 2] = [0.9, 0.995];
        /// Gradients are sums over a batch. This keeps a rare row from leaping at its one example.
        const EPSILON: f32 = 1e-3;
        const WEIGHT_DECAY: f32 = 0.01;
        let decay = 1.0 - rate * WEIGHT_DECAY;
        let [first, second] = DECAYS.map(|decay| 1.0 - decay.powf(step as f32));
        let share = (20.0 / (step as f32 + 19.0)).max(0.002);
        let limits = Model::<WIDTH, 1>::LIMITS.into_iter().cycle();
        let [weights, average, momentum, variance] = self.state_mut().map(Models::parts_mut);
        let parts = weights.zip(average).zip(momentum.zip(variance)).zip(gradient.parts_mut());
        for ((((weights, average), (momentum, variance)), gradient), limit) in parts.zip(limits) {
            let means = momentum.iter_mut().zip(variance);
            let each = weights.iter_mut().zip(average).zip(means).zip(gradient);
            vectorized(
                #[inline(always)]
                || {
                    for (((weight, average), (momentum, variance)), slope) in each {
                        // The tiny term keeps unused rows out of the slow subnormal numbers.
                        let slope = std::mem::take(slope) + 1e-12;
                        *momentum += (1.0 - DECAYS[0]) * (slope - *momentum);
                        *variance += (1.0 - DECAYS[1]) * (slope * slope - *variance);
                        let spread = (*variance * second.recip()).sqrt() + EPSILON;
                        *weight = (decay * *weight - rate / first * *momentum / spread)
                            .clamp(-limit, limit);
                        *average += share * (*weight - *average);
                    }
                },
            );
        }
    }
}
