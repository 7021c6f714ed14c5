//! Whether a Stratego review tells the weaker side from the stronger.

use super::{Bench, Part, Report, Sample};
use crate::game::{Result, Seat, Value};
use crate::protocol::Engine;
use crate::session::State;

pub(super) const PARTS: &[Part] = &[Part {
    name: "review-stratego",
    summary: "the games of classic in which a review charges easy more than hard",
    games: 40,
    run: charges,
}];

/// The stronger players. The first is the reviewer itself, so the second is the harder test.
const STRONGER: [(&str, &str); 2] = [("hard", "level=hard"), ("hurried", "level=hard nodes=1000")];

fn charges(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    for (name, stronger) in STRONGER {
        let (mut costs, mut right) = ([Sample::default(), Sample::default()], 0_usize);
        for game in bench.steps(name, bench.games) {
            let seats = if game % 2 == 0 { Seat::BOTH } else { [Seat::Two, Seat::One] };
            let mut engine = Engine::new();
            let mut reply =
                engine.send(&format!("new stratego variant=classic seed={}", bench.seed(game)))?;
            while let Some(State::Playing { turn, .. }) = reply.state() {
                let limits = if turn == seats[0] { stronger } else { "level=easy" };
                reply = engine.send(&format!("auto {limits}"))?;
            }
            let mut cost = |seat| {
                let review = engine.send(&format!("review seat={seat}"));
                review.map(|review| {
                    review.fields().get("cost").and_then(Value::as_real).unwrap_or(0.0)
                })
            };
            let charged = [cost(seats[0])?, cost(seats[1])?];
            costs.iter_mut().zip(charged).for_each(|(costs, cost)| costs.push(cost));
            right += usize::from(charged[1] > charged[0]);
        }
        report.add(name, right, "games");
        report.add_mean(format!("{name}-stronger"), &costs[0], "points");
        report.add_mean(format!("{name}-weaker"), &costs[1], "points");
    }
    Ok(report)
}
