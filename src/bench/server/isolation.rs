//! What greedy clients and deserted tables cost the server, and a player who comes from elsewhere.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::{runtime, time};

use super::clients::{EndlessGame, join_request, parse_request, read, try_join_all};
use super::greedy::{self, CROWD, REFUSED, SERVED, Target};
use super::process::ServerProcess;
use crate::bench::{Bench, Report, Sample};
use crate::client::AsyncClient;
use crate::protocol::table_replies::StatsReply;
use crate::protocol::{Reply, Request, TableRequest};
use crate::server::lower_thread_priority;
use crate::session::Play;

const MEMORY_CAP: u64 = 1 << 30;

const PLAYER: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
const GAMES_PER_SECOND: u32 = 5;

/// The most seconds for which the player has the server to itself first.
const MAX_IDLE_SECONDS: usize = 30;

/// How many tables are opened at once.
const RAMP_STEP: usize = 100;

/// In milliseconds.
#[derive(Default)]
struct Latencies {
    host: Sample,
    join: Sample,
    play: Sample,
}

impl Latencies {
    /// Plays short games for so many seconds. Any refusal is an error.
    async fn measure(
        bench: &Bench,
        label: &str,
        server: SocketAddr,
        seconds: usize,
    ) -> io::Result<Self> {
        let (mut latencies, mut pace) =
            (Self::default(), time::interval(Duration::from_secs(1) / GAMES_PER_SECOND));
        for _ in bench.steps(label, seconds * GAMES_PER_SECOND as usize) {
            pace.tick().await;
            latencies.play_game(server).await?;
        }
        Ok(latencies)
    }

    async fn play_game(&mut self, server: SocketAddr) -> io::Result<()> {
        let connect = || AsyncClient::connect_from(PLAYER, server);
        let mut players = [connect().await?, connect().await?];
        let hosted =
            timed(&mut self.host, &mut players[0], parse_request("host seabattle")?).await?;
        timed(&mut self.join, &mut players[1], join_request(read(&hosted)?).into()).await?;
        for player in &mut players {
            player.request(TableRequest::Ready).await?;
        }
        for (ply, square) in ["A1", "A1", "B2", "B2"].into_iter().enumerate() {
            timed(&mut self.play, &mut players[ply % 2], Request::Move(Play::new(square))).await?;
        }
        players[0].request(Request::Resign(None)).await.map(drop)
    }

    fn add_to(&self, report: &mut Report, load: &str) {
        for (request, sample) in [("host", &self.host), ("join", &self.join), ("move", &self.play)]
        {
            for (name, share) in [("median", 0.5), ("p99", 0.99), ("worst", 1.0)] {
                report.add(format!("{load}-{request}-{name}"), sample.quantile(share), "ms");
            }
        }
    }
}

async fn timed(
    sample: &mut Sample,
    client: &mut AsyncClient,
    request: Request,
) -> io::Result<Reply> {
    let (started, reply) = (Instant::now(), client.request(request).await);
    sample.push(started.elapsed().as_secs_f64() * 1e3);
    reply
}

/// Lets all the greedy clients loose for `--games` seconds.
pub(super) async fn greedy(bench: &Bench) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let (server, page) = ServerProcess::with_page(folder.path())?;
    let is_capped = server.cap_memory(MEMORY_CAP)?;
    let idle =
        Latencies::measure(bench, "alone", server.address, bench.games.min(MAX_IDLE_SECONDS))
            .await?;

    // On a thread of their own, which gives way as if they were on another machine.
    let (target, (stop, stopped)) =
        (Target { lines: server.address, page }, oneshot::channel::<()>());
    let clients = runtime::Builder::new_current_thread().enable_all().build()?;
    let crowd = thread::Builder::new().spawn(move || {
        lower_thread_priority(10);
        clients.block_on(async {
            let _crowd = greedy::unleash(target);
            _ = stopped.await;
        });
    })?;
    let loaded = Latencies::measure(bench, "in the crowd", server.address, bench.games).await;
    let stats = stats(server.address).await;
    drop(stop);
    _ = crowd.join();

    let (mut report, stats) = (Report::default(), stats?);
    let connections = CROWD.iter().map(|(_, connections, addresses)| connections * addresses.len());
    report.add("greedy", connections.sum::<usize>(), "clients");
    report.add("served", SERVED.load(Relaxed), "of their requests");
    report.add("refused", REFUSED.load(Relaxed), "of their requests");
    report.add("unfinished", stats.unfinished, "tables at the end");
    report.add("charged", stats.memory as f64 / f64::from(1 << 20), "MiB at the end");
    report.add("capped", is_capped, "at 1 GiB of writable memory");
    server.peak_memory().into_iter().for_each(|peak| report.add("memory", peak, "MiB at the peak"));
    idle.add_to(&mut report, "idle");
    loaded?.add_to(&mut report, "crowd");
    Ok(report)
}

/// Leaves `--games` tables in the middle of a game, each with its clock running.
pub(super) async fn deserted(bench: &Bench) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let server = ServerProcess::fogline(folder.path())?;
    let (address, before) = (server.address, server.memory());
    for step in bench.steps("leaving", bench.games.div_ceil(RAMP_STEP)) {
        let leave = |_| async move {
            let mut game = EndlessGame::start(address, "clock=86400").await?;
            for _ in 0..10 {
                game.play().await?;
            }
            io::Result::Ok(())
        };
        try_join_all((step * RAMP_STEP..bench.games).take(RAMP_STEP).map(leave)).await?;
    }
    // Until it has seen the last connections close.
    time::sleep(Duration::from_secs(1)).await;
    let (mut report, stats) = (Report::default(), stats(address).await?);
    report.add("unfinished", stats.unfinished, "tables");
    report.add("loaded", stats.loaded, "tables");
    if let Some((before, after)) = before.zip(server.memory()) {
        report.add("added", after - before, "MiB");
    }
    Ok(report)
}

async fn stats(server: SocketAddr) -> io::Result<StatsReply> {
    read(&AsyncClient::connect_from(PLAYER, server).await?.request(TableRequest::Stats).await?)
}
