//! `fogline train`: trains networks for Stratego, and tries them against the shipped ones.

use std::fs;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::{Failure, Outcome};
use crate::arena::{Hypothesis, Sample, Sprt};
use crate::game::{Result, Seed};
use crate::protocol::replace_atomically;
use crate::stratego::{Gate, Recipe, Tally, Trainer, Variant};

/// The steps between two checkpoints, and the pairs between two looks at the test.
const STEPS_AT_A_TIME: u32 = 100;
const PAIRS_AT_A_TIME: u64 = 10;

/// Train networks for Stratego by self-play, and gate them by SPRT
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("job").args(["steps", "gate"]).required(true).multiple(true))]
#[command(after_help = "Example:\n  fogline train mini.net --variant mini --steps 1000 --gate 100")]
pub(super) struct Arguments {
    /// The networks. A run goes on from FILE.checkpoint, if that is there
    file: PathBuf,
    /// The variant to play. barrage and duel are trained together
    #[arg(long, value_name = "V")]
    variant: Variant,
    /// Train until this step
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// The first steps, which imitate the alpha-beta search
    #[arg(long, value_name = "N", default_value_t = 100)]
    imitate: u32,
    /// The step after which the rate and the entropy are lowered
    #[arg(long, value_name = "N", default_value_t = 3_000)]
    settle: u32,
    /// The plies in a step
    #[arg(long, value_name = "N", default_value_t = 3_000, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The policy's entropy to hold, in nats
    #[arg(long, value_name = "X", default_value_t = 0.8, value_parser = within(0.01..=5.0))]
    entropy: f32,
    /// The share of a game that counts as decided by material, at each ply of the first steps
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = within(0.0..=0.5))]
    adjudicate: f32,
    /// Then play at most this many pairs against the shipped networks, and fail unless these are better
    #[arg(long, value_name = "PAIRS")]
    gate: Option<u32>,
    /// The gate's test, as in match
    #[arg(long, value_name = "KEYS", default_value = "elo0=0 elo1=30")]
    sprt: Sprt,
    /// The nodes for a move at the gate
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,
    /// The seed from which the weights and every game follow
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u128,
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let wanted = || format!("give a number from {} to {}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(wanted)
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    if arguments.variant == Variant::Solo {
        return Err(Failure::Usage("solo is solved by search: choose another variant".into()));
    }
    arguments.steps.map_or(Ok(()), |steps| train(arguments, steps))?;
    arguments.gate.map_or(Ok(()), |pairs| gate(arguments, pairs.into()))
}

fn about<E: ToString>(file: &Path) -> impl Fn(E) -> Failure {
    move |error| Failure::Job(format!("{}: {}", file.display(), error.to_string()))
}

fn train(arguments: &Arguments, steps: u32) -> Outcome {
    let &Arguments { ref file, variant, imitate: imitation, batch, entropy, seed, .. } = arguments;
    let (seed, settling, adjudication) = (Seed(seed), arguments.settle, arguments.adjudicate);
    let mut trainer =
        Trainer::new(Recipe { variant, seed, imitation, settling, batch, entropy, adjudication });
    let checkpoint = &file.with_added_extension("checkpoint");
    if checkpoint.exists() {
        trainer
            .resume(&fs::read(checkpoint).map_err(about(checkpoint))?)
            .map_err(about(checkpoint))?;
    }
    loop {
        replace_atomically(checkpoint, &trainer.checkpoint()).map_err(about(checkpoint))?;
        replace_atomically(file, &trainer.export()).map_err(about(file))?;
        let left = steps.saturating_sub(trainer.steps());
        if left == 0 {
            return Ok(());
        }
        let tally: Tally = (0..left.min(STEPS_AT_A_TIME)).map(|_| trainer.step()).sum();
        writeln!(io::stdout(), "step={} {tally}", trainer.steps())?;
    }
}

fn gate(arguments: &Arguments, pairs: u64) -> Outcome {
    let &Arguments { ref file, variant, sprt, nodes, seed, .. } = arguments;
    let networks = fs::read(file).map_err(about(file))?;
    let gate = Gate::new(variant, networks, nodes, Seed(seed)).map_err(about(file))?;
    let (mut counts, mut played, mut verdict) = ([0; 5], 0, None);
    while played < pairs && verdict.is_none() {
        let numbers = played..pairs.min(played + PAIRS_AT_A_TIME);
        played = numbers.end;
        let results: Vec<_> = numbers.into_par_iter().map(|pair| gate.play_pair(pair)).collect();
        results.into_iter().for_each(|half_points| counts[half_points] += 1);
        let sample = Sample::Pairs(counts);
        let error =
            sample.elo_error().map_or_else(String::new, |error| format!(" error={error:.0}"));
        let (score, elo, llr) = (sample.score(), sample.elo(), sprt.llr(&sample));
        writeln!(
            io::stdout(),
            "games={} score={score:.3} elo={elo:.0}{error} llr={llr:.2}",
            2 * played
        )?;
        verdict = sprt.verdict(&sample);
    }
    match verdict {
        Some(Hypothesis::Alternative) => {
            Ok(writeln!(io::stdout(), "H1 accepted: the networks pass")?)
        }
        Some(Hypothesis::Null) => Err(Failure::Job("H0 accepted: the networks do not pass".into())),
        None => {
            Err(Failure::Job(format!("no verdict after {pairs} pairs: the networks do not pass")))
        }
    }
}
