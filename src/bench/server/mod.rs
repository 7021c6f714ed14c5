//! The load generator. Each part starts its own servers, on loopback and in a temporary folder.

mod clients;
mod durability;
mod greedy;
mod isolation;
mod latency;
mod process;
mod throughput;
mod witness;

use std::io;

use super::{Part, Report};
use crate::game::{Code, Result};
use crate::server::raise_open_files;

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "server-ping",
        summary: "isready round trips, beside Redis's PING",
        games: 5,
        run: |bench| block_on(throughput::ping(bench)),
    },
    Part {
        name: "server-moves",
        summary: "durable moves at 50 tables, beside Redis's SET",
        games: 5,
        run: |bench| block_on(throughput::moves(bench)),
    },
    Part {
        name: "server-crowd",
        summary: "10,000 connections, and a move a second at each table",
        games: 30,
        run: |bench| block_on(latency::run(bench, 0)),
    },
    Part {
        name: "server-searches",
        summary: "the same, while 64 more ask for the heaviest searches",
        games: 30,
        run: |bench| block_on(latency::run(bench, 64)),
    },
    Part {
        name: "server-greedy",
        summary: "a player's wait, and the memory, while greedy clients take all they can",
        games: 30,
        run: |bench| block_on(isolation::greedy(bench)),
    },
    Part {
        name: "server-deserted",
        summary: "the memory of tables that everyone has left",
        games: 10_000,
        run: |bench| block_on(isolation::deserted(bench)),
    },
    Part {
        name: "server-kills",
        summary: "acknowledged changes that are lost when the server is killed",
        games: 200,
        run: |bench| block_on(durability::run(bench)),
    },
];

/// Runs all the clients of a part on this thread.
fn block_on(part: impl Future<Output = io::Result<Report>>) -> Result<Report> {
    raise_open_files();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let report = runtime.and_then(|runtime| runtime.block_on(part));
    report.map_err(|error| Code::Io.because(error.to_string()))
}
