//! What the match runner itself costs.

use std::time::Duration;

use super::{Bench, Part, Report, timed};
use crate::arena::{EngineConfig, GameConfig, Results, Runner, Schedule};
use crate::game::{Code, Result, Stop};
use crate::process::Program;
use crate::session::Catalog;

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "match-built-in",
        summary: "classic Sea Battle games a second between two built-in random players",
        games: 10_000,
        run: built_in,
    },
    Part {
        name: "match-outside",
        summary: "the runner's time for a move between two outside engines",
        games: 40,
        run: external,
    },
];

fn built_in(bench: &Bench) -> Result<Report> {
    let (results, time) = play(bench, "seabattle", EngineConfig::parse("level=random", "")?)?;
    let mut report = Report::default();
    report.add("games", results.played() as f64 / time.as_secs_f64(), "a second");
    report.add("move", micros_per_move(&results, time), "µs");
    Ok(report)
}

fn external(bench: &Bench) -> Result<Report> {
    let config = EngineConfig::parse("level=random", "")?.with_program(Program::current_exe()?);
    let mut report = Report::default();
    for game in bench.steps("playing", 2).map(|at| ["seabattle", "stratego"][at]) {
        let (results, time) = play(bench, game, config.clone())?;
        report.add(format!("{game}-move"), micros_per_move(&results, time), "µs");
    }
    Ok(report)
}

/// A match of `config` against itself. One game at a time is played on the calling thread, so
/// the time has all of the runner's work, system calls included, and none of an external engine's.
fn play(bench: &Bench, game: &str, config: EngineConfig) -> Result<(Results, Duration)> {
    let game = GameConfig::of_variant(&Catalog::default(), game, "classic")?;
    let schedule = Schedule::new(game, vec![config; 2], bench.games as u64, bench.seed(0))?;
    match timed(|| Runner::new(&schedule, &Stop::default()).run()) {
        ((_, Some(error)), _) => Err(error),
        ((results, None), _) if results.forfeits() > 0 => {
            Err(Code::Io.because("an engine forfeited, so the figure would mean nothing"))
        }
        ((results, None), time) => Ok((results, time)),
    }
}

fn micros_per_move(results: &Results, time: Duration) -> f64 {
    1e6 * time.as_secs_f64() / results.moves().max(1) as f64
}
