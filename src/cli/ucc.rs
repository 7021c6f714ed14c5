//! `fogline ucc`: this engine under the manager of the UCC Stratego competition.

use std::io;
use std::time::Duration;

use super::Outcome;
use crate::arena::play_as_bot;
use crate::game::{Level, Seed, read_keyword};
use crate::protocol::{Host, System};
use crate::session::{Catalog, Limits};

/// A tenth of what the manager allows, which leaves room for a busy machine.
const DEFAULT_MOVETIME: u32 = 200;

/// Play one game of Stratego as a bot of the UCC 2012 protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'RED rival 10 10' | fogline ucc --movetime 500")]
pub(super) struct Arguments {
    /// How well to play: random, easy, medium or hard [default: hard]
    #[arg(long, value_parser = |text: &str| read_keyword::<Level>("level", text))]
    level: Option<Level>,
    /// The time for a move, in milliseconds [default: 200, unless --nodes is given]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// The work for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The seed of the setup and the searches [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u128>,
}

pub(super) fn run(arguments: &Arguments, catalog: &Catalog) -> Outcome {
    let &Arguments { level, movetime, nodes, seed } = arguments;
    let movetime = movetime.or(nodes.is_none().then_some(DEFAULT_MOVETIME));
    let movetime = movetime.map(|millis| Duration::from_millis(millis.into()));
    let limits = Limits { level, movetime, nodes, ..Limits::default() };
    let seed = Seed(seed.map_or_else(|| System::default().entropy(), Ok)?);
    Ok(play_as_bot(catalog, &limits, seed, &mut io::stdin().lock(), &mut io::stdout().lock())?)
}
