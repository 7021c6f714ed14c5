//! Tuning the player's weights by self-play, with simultaneous perturbation (SPSA).

use super::player::judgement::Judgement;
use super::player::pair::play_pair;
use super::player::weights::Weights;
use super::variant::Variant;
use crate::game::{Code, Purpose, Result, Seed, did_you_mean, shown};

/// How far each weight is moved either way for a pair of games, as a logarithm.
const PERTURBATION: f32 = 0.45;

/// How far a pair that one side wins twice moves each weight, as a logarithm.
const LEARNING_RATE: f32 = 0.025;

/// A run of self-play. Pairs of games share their setups, and the players change colours.
pub(crate) struct Tuner {
    variant: Variant,
    nodes: u64,
    seed: Seed,
    /// The current point. The luck of single games keeps it jittering.
    iterate: Weights,
    /// The start, and later the mean of the iterates (Polyak averaging), in which luck cancels out.
    weights: Weights,
}

impl Tuner {
    /// Starts from the built-in weights, changed by `NAME=VALUE` settings.
    pub fn new(variant: &str, nodes: u64, seed: Seed, settings: &[String]) -> Result<Self> {
        let variant: Variant = variant.parse()?;
        if variant == Variant::Solo {
            return Err(Code::BadArgument.because("solo has no weights: choose another variant"));
        }
        let mut weights = Weights::of(variant);
        settings.iter().try_for_each(|setting| set(&mut weights, setting))?;
        Ok(Self { variant, nodes, seed, iterate: weights, weights })
    }

    /// Plays pair number `pair` between two opposite perturbations, and follows the winner.
    pub fn step(&mut self, pair: u64) {
        let mut rng = self.seed.stream(Purpose::Part, pair, 1);
        let signs: Vec<f32> =
            self.weights.entries().iter().map(|_| [-1.0, 1.0][rng.below(2)]).collect();
        let shifted = |mut weights: Weights, by: f32| {
            for ((_, weight), sign) in weights.entries().into_iter().zip(&signs) {
                *weight *= (by * sign).exp();
            }
            weights
        };
        let players = [PERTURBATION, -PERTURBATION].map(|by| shifted(self.iterate, by));
        let margin = self.play_pair(pair, &players).iter().sum::<f32>() - 1.0;
        self.iterate = shifted(self.iterate, LEARNING_RATE * margin);
        // Each step counts in proportion to its number, so that the start is forgotten.
        let share = 2.0 / (pair + 2) as f32;
        for ((_, mean), (_, step)) in self.weights.entries().into_iter().zip(self.iterate.entries())
        {
            *mean = mean.powf(1.0 - share) * step.powf(share);
        }
    }

    /// The points, 1 for a win and a half for a draw, of a pair against the built-in weights.
    pub fn verify(&self, pair: u64) -> [f32; 2] {
        self.play_pair(pair, &[self.weights, Weights::of(self.variant)])
    }

    /// The weights as [`Self::new`] reads them.
    pub fn settings(&self) -> Vec<String> {
        let mut weights = self.weights;
        weights.entries().into_iter().map(|(name, weight)| format!("{name}={weight:.4}")).collect()
    }

    fn play_pair(&self, pair: u64, players: &[Weights; 2]) -> [f32; 2] {
        let seed = self.seed.derive(Purpose::Part, pair, 0);
        let players = players.map(|weights| Judgement { weights, ..Judgement::of(self.variant) });
        play_pair(self.variant, &players, self.nodes, seed)
    }
}

fn set(weights: &mut Weights, setting: &str) -> Result<()> {
    let refuse = |fault: String| Code::BadArgument.because(format!("{}: {fault}", shown(setting)));
    let (name, value) = setting.split_once('=').ok_or_else(|| refuse("give NAME=VALUE".into()))?;
    let mut entries = weights.entries();
    let guess = did_you_mean(name, entries.iter().map(|&(name, _)| name));
    let (_, weight) = (entries.iter_mut().find(|(known, _)| *known == name))
        .ok_or_else(|| refuse(format!("there is no such weight{guess}")))?;
    **weight = (value.parse().ok().filter(|value| (0.0..=100_000.0).contains(value)))
        .ok_or_else(|| refuse("a weight is a number from 0 to 100000".into()))?;
    Ok(())
}
