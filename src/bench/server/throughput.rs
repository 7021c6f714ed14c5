//! Closed-loop throughput beside Redis, or another build. Rounds alternate, so that all meet the same noise.

use std::io;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::clients::{EndlessGame, expect, try_join_all};
use super::process::ServerProcess;
use crate::bench::{Bench, Report, Sample};
use crate::client::AsyncClient;

const ROUND: Duration = Duration::from_secs(1);

/// What each client does over and over, waiting for the answer each time.
#[derive(Clone, Copy)]
enum Workload {
    RoundTrip {
        request: &'static str,
        reply: &'static str,
    },
    Moves,
    /// What a move would take in Redis: a durable write, and a message to the opponent.
    Publish,
}

enum VirtualUser {
    RoundTrip { client: AsyncClient, request: String, reply: &'static str },
    Moves(EndlessGame),
    Publish { writer: AsyncClient, request: String, subscriber: AsyncClient },
}

impl VirtualUser {
    async fn connect(address: SocketAddr, workload: Workload, number: usize) -> io::Result<Self> {
        Ok(match workload {
            Workload::RoundTrip { request, reply } => {
                let request = request.replace('#', &number.to_string());
                Self::RoundTrip { client: AsyncClient::connect(address).await?, request, reply }
            }
            Workload::Moves => Self::Moves(EndlessGame::start(address, "").await?),
            Workload::Publish => {
                let mut subscriber = AsyncClient::connect(address).await?;
                subscriber.send_line(&format!("SUBSCRIBE table:{number}")).await?;
                skip_to(&mut subscriber, ":1").await?;
                let request = format!("SET table:{number} E5\r\nPUBLISH table:{number} E5");
                Self::Publish { writer: AsyncClient::connect(address).await?, request, subscriber }
            }
        })
    }

    async fn step(&mut self) -> io::Result<()> {
        match self {
            Self::RoundTrip { client, request, reply } => {
                client.send_line(request).await?;
                expect(client, reply).await
            }
            Self::Moves(game) => game.play().await,
            Self::Publish { writer, request, subscriber } => {
                writer.send_line(request).await?;
                expect(writer, "+OK").await?;
                expect(writer, ":").await?;
                skip_to(subscriber, "E5").await
            }
        }
    }
}

/// Reads the lines of a Redis array, up to its last.
async fn skip_to(client: &mut AsyncClient, last: &str) -> io::Result<()> {
    while client.receive_line().await? != last {}
    Ok(())
}

/// One server's figures, round by round.
#[derive(Default)]
struct Measurements {
    rate: Sample,
    cpu_micros: Sample,
}

impl Measurements {
    async fn round(
        &mut self,
        server: &ServerProcess,
        workload: Workload,
        clients: usize,
    ) -> io::Result<()> {
        let mut users = Vec::new();
        for number in 0..clients {
            let mut user = VirtualUser::connect(server.address, workload, number).await?;
            user.step().await?;
            users.push(user);
        }
        let (spent, started) = (server.cpu_time(), Instant::now());
        let work = |mut user: VirtualUser| async move {
            let mut steps = 0.0;
            while started.elapsed() < ROUND {
                user.step().await?;
                steps += 1.0;
            }
            Ok((steps, user))
        };
        // The users are kept, so that closing them is not part of the round.
        let done = try_join_all(users.into_iter().map(work)).await?;
        let steps: f64 = done.iter().map(|(steps, _)| steps).sum();
        self.rate.push(steps / started.elapsed().as_secs_f64());
        if let Some((before, after)) = spent.zip(server.cpu_time()) {
            self.cpu_micros.push((after - before).as_secs_f64() * 1e6 / steps);
        }
        Ok(())
    }

    fn add_to(&self, report: &mut Report, name: &str) {
        report.add_mean(format!("{name}-rate"), &self.rate, "a second");
        if self.cpu_micros.mean() > 0.0 {
            report.add_mean(format!("{name}-cpu"), &self.cpu_micros, "µs each");
        }
    }
}

pub(super) async fn ping(bench: &Bench) -> io::Result<Report> {
    let ours = Workload::RoundTrip { request: "isready", reply: "ok" };
    let theirs = Workload::RoundTrip { request: "PING", reply: "+PONG" };
    compare(bench, ours, &[("redis", theirs)], &[50, 1000]).await
}

pub(super) async fn moves(bench: &Bench) -> io::Result<Report> {
    let set = Workload::RoundTrip { request: "SET table:# E5", reply: "+OK" };
    let baselines = [("redis", set), ("redis-publish", Workload::Publish)];
    compare(bench, Workload::Moves, &baselines, &[50]).await
}

/// Measures our `workload` and each of Redis's `baselines`, with each of `client_counts`.
async fn compare(
    bench: &Bench,
    workload: Workload,
    baselines: &[(&str, Workload)],
    client_counts: &[usize],
) -> io::Result<Report> {
    let (folder, mut report) = (tempfile::tempdir()?, Report::default());
    let (fogline, redis) =
        (ServerProcess::fogline(folder.path())?, ServerProcess::redis(folder.path())?);
    let other = bench
        .baseline
        .as_deref()
        .map(|it| ServerProcess::build(it, &folder.path().join("baseline")));
    let other = other.transpose()?;
    let of_redis = redis.iter().flat_map(|redis| baselines.iter().map(move |&it| (redis, it)));
    let baselines: Vec<_> =
        other.iter().map(|it| (it, ("baseline", workload))).chain(of_redis).collect();
    for &clients in client_counts {
        let mut ours = Measurements::default();
        let mut theirs: Vec<_> =
            baselines.iter().map(|baseline| (baseline, Measurements::default())).collect();
        for _ in bench.steps(&format!("{clients} at once"), bench.games) {
            ours.round(&fogline, workload, clients).await?;
            for ((server, (_, workload)), measured) in &mut theirs {
                measured.round(server, *workload, clients).await?;
            }
        }
        ours.add_to(&mut report, &format!("{clients}-fogline"));
        for ((_, (name, _)), measured) in &theirs {
            measured.add_to(&mut report, &format!("{clients}-{name}"));
            let ratio = ours.rate.mean() / measured.rate.mean();
            report.add(format!("{clients}-{name}-ratio"), ratio, "our rate over that");
        }
    }
    if redis.is_none() {
        report.add("redis", "not on the PATH", "");
    }
    Ok(report)
}
