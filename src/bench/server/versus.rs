//! Throughput beside Redis. The two take turns, so that both meet the same noise.

use std::io;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::client::{Client, Pair, together};
use super::daemon::Daemon;
use crate::bench::{Bench, Report, Sample};

const ROUND: Duration = Duration::from_secs(1);

/// What each client does over and over, waiting for the answer each time.
#[derive(Clone, Copy)]
enum Load {
    Ask { request: &'static str, reply: &'static str },
    Moves,
}

enum Worker {
    Asker { client: Client, request: String, reply: &'static str },
    Players(Pair),
}

impl Worker {
    async fn connect(address: SocketAddr, load: Load, number: usize) -> io::Result<Self> {
        let Load::Ask { request, reply } = load else {
            return Pair::sit_down(address).await.map(Self::Players);
        };
        let request = request.replace('#', &number.to_string());
        Ok(Self::Asker { client: Client::connect(address).await?, request, reply })
    }

    async fn step(&mut self) -> io::Result<()> {
        match self {
            Self::Asker { client, request, reply } => {
                client.send(request).await?;
                client.expect(reply).await.map(drop)
            }
            Self::Players(pair) => pair.play().await,
        }
    }
}

/// One server's figures, round by round.
#[derive(Default)]
struct Tally {
    rate: Sample,
    cost: Sample,
}

impl Tally {
    async fn round(&mut self, daemon: &Daemon, load: Load, clients: usize) -> io::Result<()> {
        let mut workers = Vec::new();
        for number in 0..clients {
            let mut worker = Worker::connect(daemon.address, load, number).await?;
            worker.step().await?;
            workers.push(worker);
        }
        let (spent, started) = (daemon.processor_time(), Instant::now());
        let work = |mut worker: Worker| async move {
            let mut steps = 0.0;
            while started.elapsed() < ROUND {
                worker.step().await?;
                steps += 1.0;
            }
            Ok((steps, worker))
        };
        // The workers are kept, so that closing them is not part of the round.
        let done = together(workers.into_iter().map(work)).await?;
        let steps: f64 = done.iter().map(|(steps, _)| steps).sum();
        self.rate.push(steps / started.elapsed().as_secs_f64());
        if let Some((before, after)) = spent.zip(daemon.processor_time()) {
            self.cost.push((after - before).as_secs_f64() * 1e6 / steps);
        }
        Ok(())
    }

    fn add_to(&self, report: &mut Report, name: &str) {
        report.add_mean(format!("{name}-rate"), &self.rate, "a second");
        if self.cost.mean() > 0.0 {
            report.add_mean(format!("{name}-cpu"), &self.cost, "µs each");
        }
    }
}

pub(super) async fn ping(bench: &Bench) -> io::Result<Report> {
    let ours = Load::Ask { request: "isready", reply: "ok" };
    let theirs = Load::Ask { request: "PING", reply: "+PONG" };
    compare(bench, [ours, theirs], &[50, 1000]).await
}

pub(super) async fn moves(bench: &Bench) -> io::Result<Report> {
    compare(bench, [Load::Moves, Load::Ask { request: "SET table:# E5", reply: "+OK" }], &[50])
        .await
}

async fn compare(
    bench: &Bench,
    [our_load, their_load]: [Load; 2],
    sizes: &[usize],
) -> io::Result<Report> {
    let (folder, mut report) = (tempfile::tempdir()?, Report::default());
    let (fogline, redis) = (Daemon::fogline(folder.path())?, Daemon::redis(folder.path())?);
    for &clients in sizes {
        let (mut ours, mut theirs) = (Tally::default(), Tally::default());
        for _ in bench.steps(&format!("{clients} at once"), bench.games) {
            ours.round(&fogline, our_load, clients).await?;
            if let Some(redis) = &redis {
                theirs.round(redis, their_load, clients).await?;
            }
        }
        ours.add_to(&mut report, &format!("{clients}-fogline"));
        if redis.is_some() {
            theirs.add_to(&mut report, &format!("{clients}-redis"));
            report.add(
                format!("{clients}-ratio"),
                ours.rate.mean() / theirs.rate.mean(),
                "of Redis's rate",
            );
        }
    }
    if redis.is_none() {
        report.add("redis", "not on the PATH", "");
    }
    Ok(report)
}
