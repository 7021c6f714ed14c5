//! Fits the weights of the score, by natural policy gradient.
//!
//! A round plays games in which squares that score nearly the best are sometimes fired at instead.
//! It then regresses the misses that followed on how each shot's terms differed from the usual ones,
//! and moves the weights toward the result.

mod fit;
mod gauges;

use self::fit::Fit;
use self::gauges::{ANSWER, FINDS, Forecast, Gauges, POSITION};
use super::score::{CERTAIN, FACTORS, MAPS, Outlook, Weights};
use super::weights;
use crate::game::{Prior, Purpose, Rng, Seed, SquareIndex};
use crate::seabattle::budget::Budget;
use crate::seabattle::outcome::Outcome;
use crate::seabattle::solver::{Belief, Puzzle};
use crate::seabattle::{Fleets, Practice, Rules};

/// A square that scores this much under another is fired at e times less often.
const TEMPERATURE: f32 = 0.007;
/// The share of a result that is passed back to the shot before. The rest is the position's forecast.
const TRACE: f64 = 0.98;
/// How far a round moves the weights toward its own fit.
const PACE: f32 = 0.2;
/// How firmly a round holds on to the weights, for each game that it plays.
const CAUTION: f64 = 0.008;

// A case has the position, the luck from this shot on, the later detours, and the shot's terms.
const LUCK: usize = ANSWER + FINDS;
const DETOURS: usize = POSITION + LUCK;
const TERMS: usize = DETOURS + 1;
const INPUTS: usize = TERMS + MAPS * FACTORS;

/// One shot of a game.
struct Record {
    case: [f64; INPUTS + 1],
    /// How much its score was above the usual one.
    detour: f64,
    missed: bool,
}

/// Tunes the table of weights that one set of rules uses.
pub(crate) struct Tuner {
    game: Rules,
    weights: Weights,
    fit: Fit,
    /// What the last round found each input to be worth. `None` in the first.
    worth: Option<Vec<f64>>,
    played: usize,
}

impl Tuner {
    /// Starts from the built-in weights.
    pub fn new(game: Rules) -> Self {
        let weights = *weights::under(&game);
        Self { game, weights, fit: Fit::new(INPUTS), worth: None, played: 0 }
    }

    /// Plays a game, and gives its shots with the luck taken out.
    pub fn play(&mut self, seed: Seed) -> f64 {
        let mut practice = Practice::new(&self.game, Fleets::Uniform, seed);
        let records =
            explore(&mut practice, &self.weights, &mut seed.stream(Purpose::Search, 0, 0));
        self.played += 1;
        practice.moves() as f64 + self.learn(records)
    }

    /// Ends a round. The first only learns what positions and luck are worth.
    pub fn step(&mut self) {
        let mut fit = std::mem::replace(&mut self.fit, Fit::new(INPUTS));
        let weights = self.weights.as_flattened_mut();
        (0..TERMS).for_each(|at| fit.anchor(at, 0.0, 0.01));
        for (at, &weight) in (TERMS..).zip(&*weights) {
            fit.anchor(at, weight.into(), CAUTION * self.played as f64);
        }
        let worth = fit.solve();
        if self.worth.is_some() {
            for (weight, &fitted) in weights.iter_mut().zip(&worth[TERMS..]) {
                *weight += PACE * (fitted as f32 - *weight);
            }
        }
        (self.worth, self.played) = (Some(worth), 0);
    }

    /// The rows of the table, as source code.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.weights.iter().map(|row| format!("{row:.3?},"))
    }

    /// Adds a game's shots to the fit, and gives the shots that luck saved in it.
    fn learn(&mut self, records: Vec<Record>) -> f64 {
        let (trace, known) = self.worth.as_deref().map_or((1.0, &[][..]), |known| (TRACE, known));
        let worth = |inputs: &[f64], from: usize| -> f64 {
            inputs.iter().zip(known.iter().skip(from)).map(|(input, weight)| input * weight).sum()
        };
        let (mut result, mut forecast, mut saved) = (0.0, 0.0, 0.0);
        let (mut luck, mut detours) = ([0.0; LUCK], 0.0);
        for Record { mut case, detour, missed } in records.into_iter().rev() {
            result = trace * result + (1.0 - trace) * forecast - f64::from(missed);
            forecast = worth(&case[..POSITION], 0);
            saved += worth(&case[POSITION..DETOURS], POSITION);
            for (sum, own) in luck.iter_mut().zip(&mut case[POSITION..DETOURS]) {
                *sum = trace * *sum + *own;
                *own = *sum;
            }
            (case[DETOURS], case[INPUTS]) = (detours, result);
            detours = trace * (detours + detour);
            self.fit.add(&case);
        }
        saved
    }
}

/// Plays a game, and records each shot that was a choice.
fn explore(practice: &mut Practice, weights: &Weights, rng: &mut Rng) -> Vec<Record> {
    let (mut records, mut forecasts): (Vec<Record>, Vec<Forecast>) = Default::default();
    let settle = |records: &mut [Record], finds: [f32; FINDS]| {
        records
            .last_mut()
            .into_iter()
            .for_each(|last| put(&mut last.case, POSITION + ANSWER, &finds));
    };
    while !practice.is_over()
        && let Some(puzzle) = Puzzle::new(&practice.evidence)
    {
        if let Some(square) = puzzle.certain().first() {
            practice.fire(&[square]);
            continue;
        }
        let belief = Belief::new(&puzzle, Prior::Uniform, &mut Budget::new(u64::MAX));
        let Ok(Some(belief)) = belief else { break };
        let outlook = Outlook::new(&puzzle, &belief);
        settle(&mut records, gauges::finds(&forecasts, &outlook.hunts));
        let scores = outlook.scores(weights);
        let (square, multiples) = draw(&puzzle, &outlook, &scores, rng);
        let (outcome, gauges) = (practice.fire(&[square]), Gauges::new(&outlook, &belief));
        let mut case = [0.0; INPUTS + 1];
        put(&mut case, 0, &gauges.position());
        put(&mut case, POSITION, &gauges.answer(square, outcome));
        put(&mut case, TERMS, outlook.gradient(&multiples).as_flattened());
        let detour =
            multiples.iter().map(|(at, times)| f64::from(scores[at.index()] * times)).sum();
        records.push(Record { case, detour, missed: outcome == Outcome::Miss });
        forecasts = gauges.forecast(square);
    }
    settle(&mut records, gauges::finds(&forecasts, &[]));
    records
}

fn put(case: &mut [f64], from: usize, inputs: &[f32]) {
    case[from..].iter_mut().zip(inputs).for_each(|(own, &input)| *own = input.into());
}

/// Picks a square by its score. With it come the multiples that take the average pick from this one.
fn draw(
    puzzle: &Puzzle,
    outlook: &Outlook,
    scores: &[f32],
    rng: &mut Rng,
) -> (SquareIndex, Vec<(SquareIndex, f32)>) {
    let is_certain = |at: &SquareIndex| f64::from(outlook.wounded[at.index()]) > CERTAIN;
    let any_certain = puzzle.unfired.into_iter().any(|at| is_certain(&at));
    let squares = puzzle.unfired.into_iter();
    let squares =
        squares.filter(|at| outlook.chance[at.index()] > 0.0 && is_certain(at) == any_certain);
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
            let judge = tuner.worth.clone();
            let built_in = round(&mut tuner, 250, 2);
            (tuner.weights, tuner.worth) = (greedy(), judge);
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
