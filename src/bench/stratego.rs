//! The Stratego parts.

use std::time::Duration;

use super::{Bench, Part, Report, Sample, Signature, timed};
use crate::game::{Keyword, Level, Player, Purpose, Result, Search, Seat, Seed};
use crate::session::MAX_PLIES;
use crate::stratego::{BuiltIn, Layout, Position, Variant, solo_is_winnable};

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

/// The length of a random playout of `classic`, through the public API.
fn playout(seed: Seed) -> Result<usize> {
    let (mut position, mut rng) =
        (Position::deal(Variant::Classic, seed), Search::new(seed).rng(0));
    while let Some(chosen) = position.random_move(&mut rng) {
        position.play(chosen)?;
    }
    Ok(position.ply())
}

fn moves(bench: &Bench) -> Result<Report> {
    let games = bench.steps("playing", bench.games);
    let (plies, time) =
        timed(|| games.map(|game| playout(bench.seed(game))).sum::<Result<usize>>());
    let (plies, mut report) = (plies?, Report::default());
    report.add("plies", plies, "");
    report.add("random-moves", millions(plies, time), "million a second");

    let position = Position::deal(Variant::Classic, bench.seed(0));
    let (nodes, time) = timed(|| position.perft(6));
    let nodes = nodes? as usize;
    report.add("perft-6", nodes, "nodes");
    report.add("perft-speed", millions(nodes, time), "million a second");
    Ok(report)
}

fn search(bench: &Bench) -> Result<Report> {
    let (mut player, mut signature) = (BuiltIn::new(Level::Hard), Signature::default());
    let (mut nodes, mut spent) = (0, Duration::ZERO);
    let (mut depths, mut times) = (Sample::default(), Sample::default());
    for game in bench.steps("playing", bench.games) {
        let seed = bench.seed(game);
        // What `setup style=strong` gives after `new`.
        let strong = |seat| {
            Layout::strong(
                Variant::Classic,
                seat,
                &mut seed.stream(Purpose::Deploy, seat as u64, 1),
            )
        };
        let mut position = Position::new(Variant::Classic, Seat::BOTH.map(strong))?;
        while position.ending().is_none() {
            let view = position.view(position.turn());
            let (choice, time) =
                timed(|| player.choose(view, &view.legal_moves(), &Search::new(seed)));
            let choice = choice?;
            (nodes, spent) = (nodes + choice.nodes as usize, spent + time);
            choice.depth.into_iter().for_each(|depth| depths.push(depth.into()));
            times.push(time.as_secs_f64() * 1e3);
            signature.add(&choice.best.to_string());
            position.play(choice.best)?;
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

fn wins_solo(mut player: BuiltIn, seed: Seed) -> Result<bool> {
    let mut position = Position::deal(Variant::Solo, seed);
    // `solo` has no limit of its own, and a random walk may never end.
    while position.ending().is_none() && position.ply() < MAX_PLIES {
        position.play(player.best_move(position.view(Seat::One), &Search::new(seed))?)?;
    }
    Ok(position.ending().is_some_and(|ending| ending.winner == Some(Seat::One)))
}

fn solo(bench: &Bench) -> Result<Report> {
    let (percent, mut report) = (|won: bool| 100.0 * f64::from(won), Report::default());
    for &level in Level::ALL {
        let games = bench.steps(level.word(), bench.games);
        let wins = games.map(|game| wins_solo(BuiltIn::new(level), bench.seed(game)).map(percent));
        report.add_mean(level.word(), &wins.collect::<Result<_>>()?, "% won");
    }
    let is_winnable =
        |seed| solo_is_winnable(&Position::deal(Variant::Solo, seed), &Search::new(seed));
    let wins =
        bench.steps("seeing all", bench.games).map(|game| percent(is_winnable(bench.seed(game))));
    report.add_mean("all-seeing", &wins.collect(), "% won");
    Ok(report)
}
