//! `fogline bench`: measures strength and speed.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::bench::{Model, Part};
use crate::game::{Fields, Seed};

const MAX_GAMES: i64 = 10_000_000;

/// Measure the engine's strength and speed
#[derive(clap::Args)]
#[command(after_help = help())]
pub(super) struct Arguments {
    /// The parts to run, or groups such as seabattle [default: all but those of server, tune, win, review and transcript]
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// Games or repetitions in each part [default: a few seconds' worth]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: Option<u32>,
    /// The seed from which every game follows
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u128,
    /// For the parts of win: only this variant, such as stratego-mini
    #[arg(long, value_name = "GAME-VARIANT")]
    variant: Option<Model>,
    /// For server-ping and server-moves: another build of fogline, to measure beside this one
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,
    /// Write all figures as one JSON object
    #[arg(long)]
    json: bool,
}

fn help() -> String {
    let parts = Part::all().map(|part| format!("  {:<20} {}\n", part.name, part.summary));
    let example = "fogline bench seabattle-classic --games 1000 --seed 7";
    format!("Parts:\n{}\nExample:\n  {example}", parts.collect::<String>())
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let parts =
        Part::select(&arguments.parts).map_err(|error| Failure::Usage(error.to_string()))?;
    let (mut out, mut reports) = (io::stdout(), Fields::new());
    for part in parts {
        let games = arguments.games.map(|games| games as usize);
        let report = part.measure(
            games,
            Seed(arguments.seed),
            arguments.variant,
            arguments.baseline.clone(),
        )?;
        if !arguments.json {
            writeln!(out, "{}: {}\n{report}", part.name, part.summary)?;
        }
        reports.add(part.name, report.fields());
    }
    if arguments.json {
        let all = Fields::new()
            .with("version", env!("CARGO_PKG_VERSION"))
            .with("seed", arguments.seed.to_string())
            .with("parts", reports);
        writeln!(out, "{}", serde_json::to_string(&all).map_err(io::Error::from)?)?;
    }
    Ok(())
}
