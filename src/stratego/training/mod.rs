//! The trainer: imitation of the alpha-beta player, and then actor-critic self-play.

mod episode;
mod gate;
mod lesson;
mod model;
mod models;
mod stock;
mod tally;
#[cfg(test)]
mod tests;

use rayon::iter::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};

use self::episode::{Actor, Episode};
pub(crate) use self::gate::Gate;
use self::lesson::Student;
use self::models::{Models, Optimizer};
use self::stock::Stock;
pub(crate) use self::tally::Tally;
use super::network::Networks;
use super::network::input::Input;
use super::variant::Variant;
use crate::game::{Code, Purpose, Result, Rng, Seed};

/// A batch is played in so many parts, whatever the threads, so that its sums never differ.
const SHARDS: usize = 2;

/// Adam's first rate. It falls with the square root of the steps, so a run need not know its length.
const RATE: f32 = 0.002;

/// What is left of the rate, and of the entropy to hold, once a run settles.
const SETTLED: [f32; 2] = [0.25, 0.7];

/// The first weight of the pull toward even play, and how fast it follows the entropy.
const TEMPERATURE: f32 = 0.01;
const THERMOSTAT: f32 = 0.02;

/// All that decides a run.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Recipe {
    pub variant: Variant,
    pub seed: Seed,
    /// The first steps, which learn from the alpha-beta player's games.
    pub imitation: u32,
    /// The step after which it settles: it learns more slowly, and plays more surely.
    pub settling: u32,
    /// The least plies in a step.
    pub batch: u32,
    /// The policy's entropy to hold, in nats.
    pub entropy: f32,
    /// The share of a game that is at first decided by material at each ply.
    pub adjudication: f32,
}

impl Recipe {
    /// Now and then another player, or the beliefs would fit nobody but the learner.
    fn actors(&self, rng: &mut Rng) -> [Actor; 2] {
        let opponent = match rng.below(96) {
            0 | 1 => Actor::Teacher,
            2 => [Actor::Random, Actor::Novice(25), Actor::Novice(4)][rng.below(3)],
            // With a whole army, self-play alone leaves more mistakes unpunished.
            93.. if self.variant == Variant::Classic => Actor::Teacher,
            _ => Actor::Learner,
        };
        let mut actors = [Actor::Learner, opponent];
        rng.shuffle(&mut actors);
        actors
    }

    /// Two armies are so alike that one set of networks serves both.
    fn variants(&self) -> Vec<Variant> {
        match self.variant {
            Variant::Barrage | Variant::Duel => vec![Variant::Barrage, Variant::Duel],
            other => vec![other],
        }
    }

    /// Plays one shard of a step, for a student to learn from.
    fn teach(
        &self,
        student: &mut Student,
        networks: &Networks,
        stock: &Stock,
        (step, shard): (u32, usize),
    ) {
        let seed = self.seed.derive(Purpose::Part, step.into(), shard as u64);
        let mut rng = Rng::new(seed);
        while student.tally.plies < u64::from(self.batch).div_ceil(SHARDS as u64) {
            if step < self.imitation {
                student.study(stock.lesson(&mut rng), &mut rng);
            } else {
                let (start, actors) = (stock.deal(&mut rng), self.actors(&mut rng));
                let seed = seed.derive(Purpose::Part, student.tally.games, 0);
                student.study(&Episode::play(start, actors, networks, seed), &mut rng);
            }
        }
    }
}

/// A run of training. Each step follows from the recipe and the steps before it.
pub(crate) struct Trainer {
    recipe: Recipe,
    steps: u32,
    temperature: f32,
    optimizer: Optimizer,
    gradients: [Models; SHARDS],
    stocks: Vec<Stock>,
}

impl Trainer {
    pub fn new(recipe: Recipe) -> Self {
        let optimizer = Optimizer::new(Models::random(&mut Rng::new(recipe.seed)));
        let stocks = recipe.variants().into_iter().map(|it| Stock::new(it, recipe.seed)).collect();
        Self {
            recipe,
            steps: 0,
            temperature: TEMPERATURE,
            optimizer,
            gradients: [(); _].map(|()| Models::zero()),
            stocks,
        }
    }

    /// The steps that have been made.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Plays a batch of games with the quantised weights, and learns from it.
    pub fn step(&mut self) -> Tally {
        let decay = (1.0 + self.steps as f32 / 1_000.0).sqrt().recip();
        let [pace, doubt] = if self.steps < self.recipe.settling { [1.0; 2] } else { SETTLED };
        self.optimizer.weights.transpose();
        let (models, networks) = (&self.optimizer.weights, self.optimizer.weights.quantized());
        let study = |(shard, gradient): (usize, &mut Models)| {
            let (temperature, tally, input) =
                (self.temperature, Tally::default(), Input::default());
            // A long game's plies each matter less, and its result lies further off.
            let (lambda, large_advantage) =
                if self.recipe.variant == Variant::Classic { (0.95, 0.04) } else { (0.85, 0.1) };
            let adjudication = self.recipe.adjudication * decay;
            let mut student = Student {
                models,
                gradient,
                temperature,
                lambda,
                adjudication,
                large_advantage,
                tally,
                input,
            };
            self.recipe.teach(
                &mut student,
                &networks,
                &self.stocks[shard % self.stocks.len()],
                (self.steps, shard),
            );
            student.tally
        };
        let tallies: Vec<Tally> = self.gradients.par_iter_mut().enumerate().map(study).collect();
        let [total, others @ ..] = &mut self.gradients;
        others.iter_mut().for_each(|other| total.absorb(other));
        self.steps += 1;
        self.optimizer.descend(total, self.steps, RATE * pace * decay);
        let tally: Tally = tallies.into_iter().sum();
        if let Some(entropy) = tally.entropy.get().filter(|_| self.steps > self.recipe.imitation) {
            let shortfall = 1.0 - entropy as f32 / (self.recipe.entropy * doubt);
            let change = 1.0 + THERMOSTAT * shortfall.clamp(-1.0, 1.0);
            self.temperature = (self.temperature * change).clamp(1e-4, 1.0);
        }
        tally
    }

    /// The file of the networks.
    pub fn export(&self) -> Vec<u8> {
        self.optimizer.average.export()
    }

    fn header(&self) -> String {
        let Recipe { variant, seed, imitation, settling, batch, entropy, adjudication } =
            self.recipe;
        format!(
            "fogline checkpoint variant={variant} seed={seed} imitate={imitation} \
             settle={settling} batch={batch} entropy={entropy} adjudicate={adjudication}\n"
        )
    }

    /// All that is needed to go on as if there had been no break.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut file = self.header().into_bytes();
        file.extend(self.steps.to_le_bytes());
        file.extend(self.temperature.to_le_bytes());
        for part in self.optimizer.state().into_iter().flat_map(Models::parts) {
            file.extend(part.iter().flat_map(|number| number.to_le_bytes()));
        }
        file
    }

    /// Goes on from a checkpoint of the same recipe.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        let (header, size) = (self.header(), self.checkpoint().len());
        let body = checkpoint.strip_prefix(header.as_bytes()).filter(|_| checkpoint.len() == size);
        let Some([steps, temperature, numbers @ ..]) = body.map(|body| body.as_chunks().0) else {
            return Err(Code::BadArgument.because(format!(
                "this is not a whole {}: give the flags of the run that wrote it, or another file",
                header.trim_end()
            )));
        };
        (self.steps, self.temperature) =
            (u32::from_le_bytes(*steps), f32::from_le_bytes(*temperature));
        let state = self.optimizer.state_mut().into_iter().flat_map(Models::parts_mut).flatten();
        state.zip(numbers).for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
        Ok(())
    }
}
