//! `fogline tune`: improves the Stratego player's weights by self-play.

use std::io::{self, Write};

use indicatif::ProgressIterator;

use super::{Failure, Outcome};
use crate::bench::{Report, Sample};
use crate::game::Seed;
use crate::stratego::Tuner;

/// Tune the Stratego player's weights by self-play, and print them
#[derive(clap::Args)]
#[command(after_help = "Example:
  fogline tune --pairs 1000 > weights.txt
  fogline tune --verify --seed 2 $(cat weights.txt)")]
pub(super) struct Arguments {
    /// Weights to start from, in place of the built-in ones
    #[arg(value_name = "NAME=VALUE")]
    weights: Vec<String>,
    /// The variant to play
    #[arg(long, value_name = "V", default_value = "classic")]
    variant: String,
    /// Pairs of games; 0 prints the weights as they are
    #[arg(long, value_name = "N", default_value_t = 100)]
    pairs: u32,
    /// Nodes a move
    #[arg(long, value_name = "N", default_value_t = 1000)]
    nodes: u64,
    /// The seed from which every game follows
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u128,
    /// Change nothing, and print how the given weights score against the built-in ones
    #[arg(long)]
    verify: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { weights, variant, pairs, nodes, seed, verify } = arguments;
    let mut tuner = Tuner::new(variant, *nodes, Seed(*seed), weights)
        .map_err(|error| Failure::Usage(error.to_string()))?;
    let numbers = (0..*pairs).progress().map(u64::from);
    if *verify {
        let games: Vec<[f32; 2]> = numbers.map(|pair| tuner.verify(pair)).collect();
        let scores: Sample =
            games.iter().map(|[one, other]| f64::from(one + other) * 50.0).collect();
        let mut report = Report::default();
        report.add("games", 2 * games.len(), "");
        report.add(
            "draws",
            games.as_flattened().iter().filter(|&&points| points == 0.5).count(),
            "",
        );
        report.add_mean("score", &scores, "%");
        write!(io::stdout(), "{report}")?;
    } else {
        numbers.for_each(|pair| tuner.step(pair));
        writeln!(io::stdout(), "{}", tuner.settings().join("\n"))?;
    }
    Ok(())
}
