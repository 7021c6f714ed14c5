//! Latency and memory with many tables, each playing at a steady pace.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{self, Instant};

use super::client::{Client, Pair, field, together};
use super::daemon::Daemon;
use crate::bench::{Bench, Report, Sample};

const TABLES: u32 = 5000;
const PACE: Duration = Duration::from_secs(1);

/// How many tables are opened at once.
const WAVE: u32 = 100;

/// Each searcher repeats one of these pairs. The searches run until the server ends them.
const HEAVY: [[&str; 2]; 6] = [
    ["new stratego variant=classic", "go movetime=86400000"],
    ["new seabattle", "go movetime=86400000"],
    ["new stratego variant=classic", "perft 40"],
    ["new seabattle variant=russian size=11x11", "count"],
    ["new stratego variant=classic", "auto plies=all movetime=86400000"],
    ["new seabattle size=8x8 fleet=A5,A5,A5,A5,B4,B4,B4,B4,C3,C3,C3,C3,C3,C3,P2,P2,P2", "odds"],
];

/// Plays for `--games` seconds, beside `searchers` connections that keep the search pool full.
pub(super) async fn run(bench: &Bench, searchers: usize) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let daemon = Daemon::fogline(folder.path())?;
    let mut pairs = Vec::new();
    for _ in bench.steps("sitting down", (TABLES / WAVE) as usize) {
        pairs.extend(together((0..WAVE).map(|_| Pair::sit_down(daemon.address))).await?);
    }
    let heavy = HEAVY.into_iter().cycle().take(searchers);
    let mut searching: JoinSet<_> =
        heavy.map(|requests| search(daemon.address, requests)).collect();

    let (start, moves) = (Instant::now() + PACE, bench.games as u32);
    let games = (0..).zip(pairs).map(|(at, pair)| play(pair, start + PACE * at / TABLES, moves));
    let games: JoinSet<_> = games.collect();
    let (mut monitor, mut searches) = (Client::connect(daemon.address).await?, Sample::default());
    for second in bench.steps("playing", bench.games) {
        time::sleep_until(start + PACE * second as u32).await;
        searches.push(field(&monitor.ask("stats").await?, "searches")?.parse().unwrap_or(0.0));
    }
    let games = games.join_all().await;
    searching.try_join_next().transpose()?.transpose()?;

    let delays: Sample = games.iter().flat_map(|(delays, _)| delays).copied().collect();
    let played: usize = games.iter().map(|(delays, _)| delays.len()).sum();
    let mut report = Report::default();
    report.add("moves", played, "moves");
    report.add(
        "errors",
        TABLES as usize * bench.games - played,
        "moves that failed or were not made",
    );
    for (name, share) in [("median", 0.5), ("p99", 0.99), ("worst", 1.0)] {
        report.add(name, delays.quantile(share), "ms");
    }
    report.add("searches", searches.mean(), "running, on average");
    daemon.peak_memory().into_iter().for_each(|peak| report.add("memory", peak, "MiB at the peak"));
    Ok(report)
}

/// The delay of each move until one fails. It is counted from when the move was due, so that a
/// server that stalls is charged for the moves that it held up. The table is kept open.
async fn play(mut pair: Pair, start: Instant, moves: u32) -> (Vec<f64>, Pair) {
    let mut delays = Vec::new();
    for due in (0..moves).map(|number| start + PACE * number) {
        time::sleep_until(due).await;
        if pair.play().await.is_err() {
            break;
        }
        delays.push(due.elapsed().as_secs_f64() * 1e3);
    }
    (delays, pair)
}

async fn search(address: SocketAddr, [new, search]: [&str; 2]) -> io::Result<()> {
    let mut client = Client::connect(address).await?;
    loop {
        client.ask(new).await?;
        // It may well be `busy`.
        client.reply_to(search).await?;
    }
}
