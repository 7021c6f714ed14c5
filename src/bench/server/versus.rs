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
    Ask {
        request: &'static str,
        reply: &'static str,
    },
    Moves,
    /// What a move would take in Redis: a durable write, and a message to the opponent.
    Relay,
}

enum Worker {
    Asker { client: Client, request: String, reply: &'static str },
    Players(Pair),
    Relay { writer: Client, request: String, subscriber: Client },
}

impl Worker {
    async fn connect(address: SocketAddr, load: Load, number: usize) -> io::Result<Self> {
        Ok(match load {
            Load::Ask { request, reply } => {
                let request = request.replace('#', &number.to_string());
                Self::Asker { client: Client::connect(address).await?, request, reply }
            }
            Load::Moves => Self::Players(Pair::sit_down(address).await?),
            Load::Relay => {
                let mut subscriber = Client::connect(address).await?;
                subscriber.send(&format!("SUBSCRIBE table:{number}")).await?;
                subscriber.skip_to(":1").await?;
                let request = format!("SET table:{number} E5\r\nPUBLISH table:{number} E5");
                Self::Relay { writer: Client::connect(address).await?, request, subscriber }
            }
        })
    }

    async fn step(&mut self) -> io::Result<()> {
        match self {
            Self::Asker { client, request, reply } => {
                client.send(request).await?;
                client.expect(reply).await.map(drop)
            }
            Self::Players(pair) => pair.play().await,
            Self::Relay { writer, request, subscriber } => {
                writer.send(request).await?;
                writer.expect("+OK").await?;
                writer.expect(":").await?;
                subscriber.skip_to("E5").await
            }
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
    compare(bench, ours, &[("redis", theirs)], &[50, 1000]).await
}

pub(super) async fn moves(bench: &Bench) -> io::Result<Report> {
    let set = Load::Ask { request: "SET table:# E5", reply: "+OK" };
    compare(bench, Load::Moves, &[("redis", set), ("redis-publish", Load::Relay)], &[50]).await
}

/// Measures our `load` and each of Redis's `rivals`, for each of the numbers of clients in `sizes`.
async fn compare(
    bench: &Bench,
    load: Load,
    rivals: &[(&str, Load)],
    sizes: &[usize],
) -> io::Result<Report> {
    let (folder, mut report) = (tempfile::tempdir()?, Report::default());
    let (fogline, redis) = (Daemon::fogline(folder.path())?, Daemon::redis(folder.path())?);
    for &clients in sizes {
        let mut ours = Tally::default();
        let rivals = redis.iter().flat_map(|redis| rivals.iter().map(move |rival| (redis, rival)));
        let mut theirs: Vec<_> = rivals.map(|rival| (rival, Tally::default())).collect();
        for _ in bench.steps(&format!("{clients} at once"), bench.games) {
            ours.round(&fogline, load, clients).await?;
            for ((redis, (_, load)), tally) in &mut theirs {
                tally.round(redis, *load, clients).await?;
            }
        }
        ours.add_to(&mut report, &format!("{clients}-fogline"));
        for ((_, (name, _)), tally) in &theirs {
            tally.add_to(&mut report, &format!("{clients}-{name}"));
            let ratio = ours.rate.mean() / tally.rate.mean();
            report.add(format!("{clients}-{name}-ratio"), ratio, "our rate over that");
        }
    }
    if redis.is_none() {
        report.add("redis", "not on the PATH", "");
    }
    Ok(report)
}
