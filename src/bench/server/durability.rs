//! A crash test: kills the server during play, and checks that a restart has all it acknowledged.

use std::io;
use std::time::Duration;

use tokio::task::JoinSet;

use super::clients::try_join_all;
use super::process::ServerProcess;
use super::witness::{Tally, Witness};
use crate::bench::{Bench, Report};
use crate::game::Purpose;

const TABLES: usize = 20;

/// The longest that a server lives once play has resumed, in microseconds.
const MAX_UPTIME: usize = 150_000;

pub(super) async fn run(bench: &Bench) -> io::Result<Report> {
    let folder = tempfile::tempdir()?;
    let rng = |part| bench.seed(part).stream(Purpose::Part, 0, 0);
    let (mut users, mut kill_times) =
        ((0..TABLES).map(rng).map(Witness::new).collect::<Vec<_>>(), rng(TABLES));
    for restart in bench.steps("killing", bench.games + 1) {
        let server = ServerProcess::impatient(folder.path())?;
        let address = server.address;
        users = try_join_all(users.into_iter().map(|user| user.check(address))).await?;
        if restart < bench.games {
            let playing: JoinSet<_> = users.into_iter().map(|user| user.play(address)).collect();
            tokio::time::sleep(Duration::from_micros(kill_times.below(MAX_UPTIME) as u64)).await;
            drop(server);
            users = playing.join_all().await.into_iter().collect::<io::Result<_>>()?;
        }
    }
    let total =
        |count: &dyn Fn(&Tally) -> usize| users.iter().map(|it| count(&it.tally)).sum::<usize>();
    let acknowledged =
        |command| total(&|tally| tally.acknowledged.get(command).copied().unwrap_or(0));
    let mut report = Report::default();
    report.add("kills", bench.games, "kills");
    report.add("acknowledged", acknowledged("move"), "moves");
    for command in ["draw", "undo", "claim", "cancel", "rematch"] {
        report.add(command, acknowledged(command), "acknowledged");
    }
    report.add("finished", total(&|tally| tally.finished), "games");
    report.add("lost-moves", total(&|tally| tally.lost_moves), "moves");
    report.add("lost-tokens", total(&|tally| tally.lost_tokens), "tokens");
    report.add("lost-changes", total(&|tally| tally.lost_changes), "tables that differ in any way");
    Ok(report)
}
