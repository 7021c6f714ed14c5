//! The Stratego parts.

use std::time::Duration;

use super::{Bench, Part, Report, Sample, Signature, timed};
use crate::game::Result;
use crate::protocol::Engine;
use crate::stratego::trials;

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "stratego-moves",
        summary: "random classic games, and perft",
        games: 5_000,
        run: moves,
    },
    Part {
        name: "stratego-search",
        summary: "the player's speed in classic",
        games: 1,
        run: search,
    },
    Part {
        name: "stratego-solo",
        summary: "games of solo that each level wins",
        games: 20,
        run: solo,
    },
];

fn millions(count: usize, time: Duration) -> f64 {
    count as f64 / time.as_secs_f64() / 1e6
}

fn moves(bench: &Bench) -> Result<Report> {
    let games = bench.steps("playing", bench.games);
    let (plies, time) = timed(|| games.map(|game| trials::random_game(bench.seed(game))).sum());
    let mut report = Report::default();
    report.add("plies", plies, "");
    report.add("random-moves", millions(plies, time), "million a second");

    let mut engine = Engine::new();
    engine.send(&format!("new stratego variant=classic seed={}", bench.seed(0).0))?;
    let (reply, time) = timed(|| engine.send("perft 6"));
    let nodes = reply?.fields().number("nodes").unwrap_or_default() as usize;
    report.add("perft-6", nodes, "nodes");
    report.add("perft-speed", millions(nodes, time), "million a second");
    Ok(report)
}

fn search(bench: &Bench) -> Result<Report> {
    let (mut engine, mut signature) = (Engine::new(), Signature::default());
    let (mut nodes, mut spent) = (0, Duration::ZERO);
    let (mut depths, mut times) = (Sample::default(), Sample::default());
    for game in bench.steps("playing", bench.games) {
        engine.send(&format!("new stratego variant=classic seed={}", bench.seed(game).0))?;
        engine.send("setup seat=1 style=strong")?;
        engine.send("setup seat=2 style=strong")?;
        while engine.send("status")?.fields().text("state") == Some("playing") {
            let (reply, time) = timed(|| engine.send("go explain=yes"));
            let reply = reply?;
            let number = |name| reply.fields().number(name).unwrap_or_default();
            let chosen = reply.fields().text("move").unwrap_or_default();
            (nodes, spent) = (nodes + number("nodes") as usize, spent + time);
            depths.push(number("depth") as f64);
            times.push(time.as_secs_f64() * 1e3);
            signature.add(chosen);
            engine.send(&format!("move {chosen}"))?;
        }
    }
    let mut report = Report::default();
    report.add("nodes", millions(nodes, spent), "million a second");
    report.add("median-depth", depths.quantile(0.5), "plies");
    report.add_mean("time", &times, "ms a move");
    report.add("worst-time", times.quantile(1.0), "ms");
    report.add("signature", signature.finish(), "");
    Ok(report)
}

fn solo(bench: &Bench) -> Result<Report> {
    let (mut engine, mut report) = (Engine::new(), Report::default());
    let percent = |won: bool| 100.0 * f64::from(won);
    for level in ["random", "easy", "medium", "hard"] {
        let wins = bench.steps(level, bench.games).map(|game| {
            engine.send(&format!("new stratego variant=solo seed={}", bench.seed(game).0))?;
            let reply = engine.send(&format!("auto plies=all level={level}"))?;
            Ok(percent(reply.fields().number("winner") == Some(1)))
        });
        report.add_mean(level, &wins.collect::<Result<_>>()?, "% won");
    }
    let games = bench.steps("seeing all", bench.games);
    let wins = games.map(|game| percent(trials::solo_is_winnable(bench.seed(game))));
    report.add_mean("all-seeing", &wins.collect(), "% won");
    Ok(report)
}
