//! Latency and memory with many tables, each moving at a constant rate: an open-loop test.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{self, Instant};

use super::clients::{EndlessGame, HEAVY_SEARCHES, parse_request, read, try_join_all};
use super::process::ServerProcess;
use crate::bench::{Bench, Report, Sample};
use crate::client::AsyncClient;
use crate::protocol::TableRequest;
use crate::protocol::table_replies::StatsReply;

const TABLES: u32 = 5000;
const MOVE_INTERVAL: Duration = Duration::from_secs(1);

/// How many tables are opened at once while the load ramps up.
const RAMP_STEP: u32 = 100;

/// Plays for `--games` seconds, beside `searchers` connections that keep the search pool full.
pub(super) async fn run(bench: &Bench, searchers: usize) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let server = ServerProcess::fogline(folder.path())?;
    let mut tables = Vec::new();
    for _ in bench.steps("sitting down", (TABLES / RAMP_STEP) as usize) {
        let starting = (0..RAMP_STEP).map(|_| EndlessGame::start(server.address, ""));
        tables.extend(try_join_all(starting).await?);
    }
    let heavy = HEAVY_SEARCHES.into_iter().cycle().take(searchers);
    let mut searching: JoinSet<_> =
        heavy.map(|requests| search(server.address, requests)).collect();

    let (start, moves) = (Instant::now() + MOVE_INTERVAL, bench.games as u32);
    let staggered = |(at, table)| play(table, start + MOVE_INTERVAL * at / TABLES, moves);
    let games: JoinSet<_> = (0..).zip(tables).map(staggered).collect();
    let mut monitor = AsyncClient::connect(server.address).await?;
    let mut searches = Sample::default();
    for second in bench.steps("playing", bench.games) {
        time::sleep_until(start + MOVE_INTERVAL * second as u32).await;
        let stats: StatsReply = read(&monitor.request(TableRequest::Stats).await?)?;
        searches.push(stats.searches as f64);
    }
    let games = games.join_all().await;
    searching.try_join_next().transpose()?.transpose()?;

    let latencies: Sample = games.iter().flat_map(|(latencies, _)| latencies).copied().collect();
    let played: usize = games.iter().map(|(latencies, _)| latencies.len()).sum();
    let mut report = Report::default();
    report.add("moves", played, "moves");
    let errors = TABLES as usize * bench.games - played;
    report.add("errors", errors, "moves that failed or were not made");
    for (name, share) in [("median", 0.5), ("p99", 0.99), ("worst", 1.0)] {
        report.add(name, latencies.quantile(share), "ms");
    }
    report.add("searches", searches.mean(), "running, on average");
    server.peak_memory().into_iter().for_each(|peak| report.add("memory", peak, "MiB at the peak"));
    Ok(report)
}

/// The latency of each move until one fails. It is counted from when the move was due, which
/// avoids coordinated omission: a server that stalls is charged for the moves that it held up.
/// The table is kept open.
async fn play(mut table: EndlessGame, start: Instant, moves: u32) -> (Vec<f64>, EndlessGame) {
    let mut latencies = Vec::new();
    for due in (0..moves).map(|number| start + MOVE_INTERVAL * number) {
        time::sleep_until(due).await;
        if table.play().await.is_err() {
            break;
        }
        latencies.push(due.elapsed().as_secs_f64() * 1e3);
    }
    (latencies, table)
}

async fn search(address: SocketAddr, [new, search]: [&str; 2]) -> io::Result<()> {
    let mut client = AsyncClient::connect(address).await?;
    let (new, search) = (parse_request(new)?, parse_request(search)?);
    loop {
        client.request(&new).await?;
        // It may well be `busy`.
        _ = client.try_request(&search).await?;
    }
}
