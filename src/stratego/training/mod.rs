//! The trainer: imitation of the alpha-beta player, and then actor-critic self-play.

mod episode;
mod gate;
mod lesson;
mod model;
mod models;
mod setups;
mod tally;
#[cfg(test)]
mod tests;

use rayon::iter::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};

use self::episode::{Actor, Episode};
pub(crate) use self::gate::Gate;
use self::lesson::Student;
use self::models::{Models, Optimizer};
use self::setups::Dealer;
pub(crate) use self::tally::Tally;
use super::network::{Input, Networks};
use super::variant::Variant;
use crate::game::{Code, Level, Purpose, Result, Rng, Seed};

/// A batch is played in so many parts, whatever the threads, so that its sums never differ.
const SHARDS: usize = 2;

/// Adam's first rate, and the first weight of the pull toward even play. Both fall with the square
/// root of the steps, so a run need not know its length.
const RATE: f32 = 0.002;
const TEMPERATURE: f32 = 0.01;

/// All that decides a run.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Recipe {
    pub variant: Variant,
    pub seed: Seed,
    /// The first steps, which learn from the alpha-beta player's games.
    pub imitation: u32,
    /// The least plies in a step of self-play. One of imitation has an eighth.
    pub batch: u32,
}

impl Recipe {
    /// Now and then the alpha-beta player, or the beliefs would fit nobody but the learner.
    fn actors(&self, step: u32, rng: &mut Rng) -> [Actor; 2] {
        let opponent = match rng.below(64) {
            _ if step < self.imitation => return [Actor::Engine(Level::Hard); 2],
            0 => Actor::Engine(Level::Hard),
            1 => Actor::Engine([Level::Random, Level::Easy, Level::Medium][rng.below(3)]),
            _ => Actor::Learner,
        };
        let mut actors = [Actor::Learner, opponent];
        rng.shuffle(&mut actors);
        actors
    }

    /// Plays one shard of a step, for a student to learn from.
    fn teach(&self, student: &mut Student, networks: &Networks, (step, shard): (u32, usize)) {
        let seed = self.seed.derive(Purpose::Part, step.into(), shard as u64);
        // The two armies are so alike that one set of networks serves both.
        let mut dealer = Dealer::new(match self.variant {
            Variant::Barrage | Variant::Duel => [Variant::Barrage, Variant::Duel][shard % 2],
            other => other,
        });
        let batch = if step < self.imitation { self.batch.div_ceil(8) } else { self.batch };
        let mut rng = Rng::new(seed);
        while student.tally.plies < u64::from(batch).div_ceil(SHARDS as u64) {
            let (start, actors) = (dealer.deal(&mut rng), self.actors(step, &mut rng));
            let seed = seed.derive(Purpose::Part, student.tally.games, 0);
            student.study(&Episode::play(start, actors, networks, seed), &mut rng);
        }
    }
}

/// A run of training. Each step follows from the recipe and the steps before it.
pub(crate) struct Trainer {
    recipe: Recipe,
    steps: u32,
    optimizer: Optimizer,
    gradients: [Models; SHARDS],
}

impl Trainer {
    pub fn new(recipe: Recipe) -> Self {
        let optimizer = Optimizer::new(Models::random(&mut Rng::new(recipe.seed)));
        Self { recipe, steps: 0, optimizer, gradients: [(); _].map(|()| Models::zero()) }
    }

    /// The steps that have been made.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Plays a batch of games with the quantised weights, and learns from it.
    pub fn step(&mut self) -> Tally {
        let decay = (1.0 + self.steps as f32 / 1_000.0).sqrt().recip();
        let (models, networks) = (&self.optimizer.weights, self.optimizer.weights.quantized());
        let study = |(shard, gradient): (usize, &mut Models)| {
            let (temperature, tally, input) =
                (TEMPERATURE * decay, Tally::default(), Input::default());
            let mut student = Student { models, gradient, temperature, tally, input };
            self.recipe.teach(&mut student, &networks, (self.steps, shard));
            student.tally
        };
        let tallies: Vec<Tally> = self.gradients.par_iter_mut().enumerate().map(study).collect();
        let [total, others @ ..] = &mut self.gradients;
        others.iter_mut().for_each(|other| total.absorb(other));
        self.steps += 1;
        self.optimizer.descend(total, self.steps, RATE * decay);
        tallies.into_iter().sum()
    }

    /// The file of the networks.
    pub fn export(&self) -> Vec<u8> {
        self.optimizer.average.export()
    }

    fn header(&self) -> String {
        let Recipe { variant, seed, imitation, batch } = self.recipe;
        format!(
            "fogline checkpoint variant={variant} seed={seed} imitate={imitation} batch={batch}\n"
        )
    }

    /// All that is needed to go on as if there had been no break.
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut file = self.header().into_bytes();
        file.extend(self.steps.to_le_bytes());
        for part in self.optimizer.state().into_iter().flat_map(Models::parts) {
            file.extend(part.iter().flat_map(|number| number.to_le_bytes()));
        }
        file
    }

    /// Goes on from a checkpoint of the same recipe.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        let (header, size) = (self.header(), self.checkpoint().len());
        let body = checkpoint.strip_prefix(header.as_bytes()).filter(|_| checkpoint.len() == size);
        let Some([steps, numbers @ ..]) = body.map(|body| body.as_chunks().0) else {
            return Err(Code::BadArgument.because(format!(
                "this is not a whole {}: give the flags of the run that wrote it, or another file",
                header.trim_end()
            )));
        };
        self.steps = u32::from_le_bytes(*steps);
        let state = self.optimizer.state_mut().into_iter().flat_map(Models::parts_mut).flatten();
        state.zip(numbers).for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
        Ok(())
    }
}
