//! The parts that measure analysis: positions and samples.

use std::time::Duration;

use super::{Bench, Part, Report, Sample, timed};
use crate::game::Result;
use crate::protocol::Engine;

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "analysis-position",
        summary: "position and odds, beside odds on the same board reached by moves",
        games: 20,
        run: position,
    },
    Part {
        name: "analysis-sample",
        summary: "10,000 samples in the classic variant of each game",
        games: 3,
        run: sample,
    },
];

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// A referee whose game has been played for so many plies, or to its end.
fn played(rules: &str, plies: usize, bench: &Bench, game: usize) -> Result<Engine> {
    let mut engine = Engine::new();
    engine.send(&format!("new {rules} seed={}", bench.seed(game)))?;
    if plies > 0 {
        engine.send(&format!("auto plies={plies} nodes=1000"))?;
    }
    Ok(engine)
}

fn time_of(engine: &mut Engine, requests: &[&str]) -> Result<f64> {
    let (sent, time) = timed(|| requests.iter().try_for_each(|line| engine.send(line).map(drop)));
    sent.map(|()| milliseconds(time))
}

fn position(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    for variant in ["classic", "standard", "russian"] {
        let rules = format!("seabattle variant={variant} solo=yes");
        let (mut by_moves, mut by_position) = (Sample::default(), Sample::default());
        for game in bench.steps(variant, bench.games) {
            let mut referee = played(&rules, 10 + game % 25, bench, game)?;
            let line = format!("position {}", referee.send("position")?.fields());
            let mut seat = Engine::new();
            seat.send(&format!("new {rules} seat=1 seed=1"))?;
            by_moves.push(time_of(&mut referee, &["odds"])?);
            by_position.push(time_of(&mut seat, &[&line, "odds"])?);
        }
        report.add_mean(format!("{variant}-by-moves"), &by_moves, "ms");
        report.add_mean(format!("{variant}-by-position"), &by_position, "ms");
        report.add(format!("{variant}-ratio"), by_position.mean() / by_moves.mean(), "");
    }
    Ok(report)
}

fn sample(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    for game in ["seabattle", "stratego"] {
        for plies in [0, 40] {
            let time = |number| {
                let mut engine = played(&format!("{game} variant=classic"), plies, bench, number)?;
                time_of(&mut engine, &["sample n=10000"])
            };
            let times = bench.steps(game, bench.games).map(time).collect::<Result<_>>()?;
            report.add_mean(format!("{game}-ply-{plies}"), &times, "ms");
        }
    }
    Ok(report)
}
