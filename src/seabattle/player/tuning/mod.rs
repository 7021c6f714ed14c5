//! Fits the weights of the evaluation, by natural policy gradient.
//!
//! A round plays games with a softmax policy over the scores. It then regresses the returns on the
//! policy's compatible features (how each shot's terms differed from their mean), and moves the
//! weights toward the result.

mod control_variates;

use self::control_variates::{ANSWER, ControlVariates, DETECTION, Forecast, POSITION};
use super::evaluation::{CERTAIN, FACTORS, Features, MAPS, Weights};
use super::weights;
use crate::game::LeastSquares;
use crate::game::{Prior, Purpose, Rng, Seed, SquareIndex};
use crate::seabattle::budget::Budget;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::solver::{CoverProblem, Posterior};
use crate::seabattle::{FleetStyle, Rules, Solitaire};

/// A square that scores this much under another is fired at e times less often.
const TEMPERATURE: f32 = 0.007;
/// Of the lambda-return: the share that is passed back to the shot before. The rest is the
/// baseline.
const LAMBDA: f64 = 0.98;
/// How far a round moves the weights toward its own fit.
const STEP_SIZE: f32 = 0.2;
/// The ridge penalty on changing a weight, for each game of a round.
const RIDGE: f64 = 0.008;

// A sample has the position, the luck from this shot on, the later deviations, and the shot's
// terms.
const LUCK: usize = ANSWER + DETECTION;
const DEVIATIONS: usize = POSITION + LUCK;
const TERMS: usize = DEVIATIONS + 1;
const INPUTS: usize = TERMS + MAPS * FACTORS;

/// One shot of a game.
struct Step {
    sample: [f64; INPUTS + 1],
    /// How far its score was above the policy's mean.
    deviation: f64,
    missed: bool,
}

/// Tunes the table of weights that one set of rules uses.
pub(crate) struct Tuner {
    rules: Rules,
    weights: Weights,
    fit: LeastSquares,
    /// The last round's regression coefficients. `None` in the first.
    coefficients: Option<Vec<f64>>,
    played: usize,
}

impl Tuner {
    /// Starts from the built-in weights.
    pub fn new(rules: Rules) -> Self {
        let weights = *weights::for_rules(&rules);
        Self { rules, weights, fit: LeastSquares::new(INPUTS), coefficients: None, played: 0 }
    }

    /// Plays a game, and gives its shots with the luck taken out.
    pub fn play(&mut self, seed: Seed) -> f64 {
        let mut solitaire = Solitaire::new(&self.rules, FleetStyle::Uniform, seed);
        let steps = explore(&mut solitaire, &self.weights, &mut seed.stream(Purpose::Search, 0, 0));
        self.played += 1;
        solitaire.moves() as f64 + self.learn(steps)
    }

    /// Ends a round. The first only fits the baseline and the control variates.
    pub fn step(&mut self) {
        let mut fit = std::mem::replace(&mut self.fit, LeastSquares::new(INPUTS));
        let weights = self.weights.as_flattened_mut();
        (0..TERMS).for_each(|at| fit.regularize(at, 0.0, 0.01));
        for (at, &weight) in (TERMS..).zip(&*weights) {
            fit.regularize(at, weight.into(), RIDGE * self.played as f64);
        }
        let coefficients = fit.solve();
        if self.coefficients.is_some() {
            for (weight, &fitted) in weights.iter_mut().zip(&coefficients[TERMS..]) {
                *weight += STEP_SIZE * (fitted as f32 - *weight);
            }
        }
        (self.coefficients, self.played) = (Some(coefficients), 0);
    }

    /// The rows of the table, as source code.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.weights.iter().map(|row| format!("{row:.3?},"))
    }

    /// Adds a game's shots to the fit, and gives the shots that luck saved in it.
    fn learn(&mut self, steps: Vec<Step>) -> f64 {
        let (lambda, known) =
            self.coefficients.as_deref().map_or((1.0, &[][..]), |known| (LAMBDA, known));
        let predict = |inputs: &[f64], from: usize| -> f64 {
            inputs.iter().zip(known.iter().skip(from)).map(|(input, weight)| input * weight).sum()
        };
        let (mut lambda_return, mut baseline, mut saved) = (0.0, 0.0, 0.0);
        let (mut luck, mut deviations) = ([0.0; LUCK], 0.0);
        for Step { mut sample, deviation, missed } in steps.into_iter().rev() {
            lambda_return = lambda * lambda_return + (1.0 - lambda) * baseline - f64::from(missed);
            baseline = predict(&sample[..POSITION], 0);
            saved += predict(&sample[POSITION..DEVIATIONS], POSITION);
            for (sum, own) in luck.iter_mut().zip(&mut sample[POSITION..DEVIATIONS]) {
                *sum = lambda * *sum + *own;
                *own = *sum;
            }
            (sample[DEVIATIONS], sample[INPUTS]) = (deviations, lambda_return);
            deviations = lambda * (deviations + deviation);
            self.fit.add(&sample);
        }
        saved
    }
}

/// Plays a game, and records each shot that was a choice.
fn explore(solitaire: &mut Solitaire, weights: &Weights, rng: &mut Rng) -> Vec<Step> {
    let (mut steps, mut forecasts): (Vec<Step>, Vec<Forecast>) = Default::default();
    let add_detection = |steps: &mut [Step], detection: [f32; DETECTION]| {
        if let Some(last) = steps.last_mut() {
            put(&mut last.sample, POSITION + ANSWER, &detection);
        }
    };
    while !solitaire.is_over()
        && let Some(problem) = CoverProblem::new(&solitaire.evidence)
    {
        if let Some(square) = problem.certain().first() {
            solitaire.fire(&[square]);
            continue;
        }
        let posterior = Posterior::new(&problem, Prior::Uniform, &mut Budget::new(u64::MAX));
        let Ok(Some(posterior)) = posterior else { break };
        let features = Features::new(&problem, &posterior);
        add_detection(&mut steps, control_variates::detection(&forecasts, &features.hunts));
        let scores = features.scores(weights);
        let (square, multiples) = sample_softmax(&problem, &features, &scores, rng);
        let (outcome, controls) =
            (solitaire.fire(&[square]), ControlVariates::new(&features, &posterior));
        let mut sample = [0.0; INPUTS + 1];
        put(&mut sample, 0, &controls.position());
        put(&mut sample, POSITION, &controls.answer(square, outcome));
        put(&mut sample, TERMS, features.gradient(&multiples).as_flattened());
        let deviation =
            multiples.iter().map(|(at, times)| f64::from(scores[at.index()] * times)).sum();
        steps.push(Step { sample, deviation, missed: outcome == Outcome::Miss });
        forecasts = controls.forecast(square);
    }
    add_detection(&mut steps, control_variates::detection(&forecasts, &[]));
    steps
}

fn put(sample: &mut [f64], from: usize, inputs: &[f32]) {
    sample[from..].iter_mut().zip(inputs).for_each(|(own, &input)| *own = input.into());
}

/// Samples a square from the softmax of the scores. With it come the multiples of squares' scores
/// that give its own score less the policy's mean.
fn sample_softmax(
    problem: &CoverProblem,
    features: &Features,
    scores: &[f32],
    rng: &mut Rng,
) -> (SquareIndex, Vec<(SquareIndex, f32)>) {
    let is_certain = |at: &SquareIndex| f64::from(features.damaged[at.index()]) > CERTAIN;
    let any_certain = problem.unfired.into_iter().any(|at| is_certain(&at));
    let squares = problem.unfired.into_iter();
    let squares =
        squares.filter(|at| features.chance[at.index()] > 0.0 && is_certain(at) == any_certain);
    let best = squares.clone().map(|at| scores[at.index()]).fold(f32::MIN, f32::max);
    let odds = squares.map(|at| (at, (scores[at.index()] - best) / TEMPERATURE));
    let mut odds: Vec<_> =
        odds.filter(|odds| odds.1 > -7.0).map(|(at, log)| (at, log.exp())).collect();
    let total: f32 = odds.iter().map(|odds| odds.1).sum();
    let mut spare = rng.unit() as f32 * total;
    let picked = odds.iter().position(|odds| {
        spare -= odds.1;
        spare <= 0.0
    });
    let picked = picked.unwrap_or(0);
    odds.iter_mut().for_each(|odds| odds.1 /= -total);
    odds[picked].1 += 1.0;
    (odds[picked].0, odds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seabattle::tests::game;

    fn round(tuner: &mut Tuner, games: u128, number: u128) -> f64 {
        let shots = (0..games).map(|game| tuner.play(Seed(number * games + game)));
        let mean = shots.sum::<f64>() / games as f64;
        tuner.step();
        mean
    }

    /// Weights that fire at the likeliest square.
    fn greedy() -> Weights {
        let mut weights = [[0.0; FACTORS]; MAPS];
        (weights[0][0], weights[3][0]) = (10.0, 10.0);
        weights
    }

    #[test]
    #[ignore = "plays 2,000 games"]
    fn the_built_in_weights_beat_the_likeliest_square() {
        for (variant, gain) in [("standard", 0.7), ("classic", 0.5)] {
            let mut tuner = Tuner::new(game(variant));
            round(&mut tuner, 500, 0);
            let judge = tuner.coefficients.clone();
            let built_in = round(&mut tuner, 250, 2);
            (tuner.weights, tuner.coefficients) = (greedy(), judge);
            let greedy = round(&mut tuner, 250, 2);
            assert!(built_in < greedy - gain, "{variant}: {built_in} against {greedy}");
        }
    }

    #[test]
    fn tuning_improves_on_firing_at_random() {
        let mut tuner = Tuner::new(game("classic size=5x5 fleet=C3,P2"));
        tuner.weights = [[0.0; FACTORS]; MAPS];
        let shots: Vec<_> = (0..3).map(|number| round(&mut tuner, 150, number)).collect();
        assert!(shots[2] < shots[0] - 2.0, "{shots:?}");
    }
}
