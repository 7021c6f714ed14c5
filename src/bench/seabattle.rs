//! The Sea Battle parts.

use super::{Bench, Part, Report, Sample, Signature, timed};
use crate::game::Result;
use crate::protocol::Engine;

pub(super) const PARTS: &[Part] = &[Part {
    name: "seabattle-classic",
    summary: "plies of a game between two engines",
    games: 20,
    run: classic,
}];

fn classic(bench: &Bench) -> Result<Report> {
    let (mut engine, mut report) = (Engine::new(), Report::default());
    let (mut plies, mut times) = (Sample::default(), Sample::default());
    let mut signature = Signature::default();
    for game in bench.steps("playing", bench.games) {
        engine.send(&format!("new seabattle variant=classic seed={}", bench.seed(game).0))?;
        let (reply, time) = timed(|| engine.send("auto plies=all"));
        let reply = reply?;
        plies.push(reply.fields().number("ply").unwrap_or_default() as f64);
        times.push(time.as_secs_f64() * 1e3);
        signature.add(&reply.fields().to_string());
    }
    report.add_mean("plies", &plies, "plies");
    report.add("worst-time", times.quantile(1.0), "ms");
    report.add("signature", signature.finish(), "");
    report.add_histogram("histogram", &plies);
    Ok(report)
}
