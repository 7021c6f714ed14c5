//! The Sea Battle parts.

use std::time::Duration;

use super::{Bench, Part, Report, Sample, Signature, timed};
use crate::game::{Level, Prior, Result, SquareIndex};
use crate::seabattle::{FleetStyle, Rules, Solitaire, Strategy, Tuner, Variant};

const HARD: Strategy = Strategy::Engine(Level::Hard, Prior::Uniform);
const HARD_HUMAN_PRIOR: Strategy = Strategy::Engine(Level::Hard, Prior::Human);

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "seabattle-standard",
        summary: "shots to sink nine ships, against plain density",
        games: 60,
        run: |bench| strength(bench, Variant::Standard, "shots"),
    },
    Part {
        name: "seabattle-classic",
        summary: "shots to sink five ships, against plain density",
        games: 100,
        run: |bench| strength(bench, Variant::Classic, "shots"),
    },
    Part {
        name: "seabattle-russian",
        summary: "shots to sink ten ships that may not touch, against plain density",
        games: 60,
        run: |bench| strength(bench, Variant::Russian, "shots"),
    },
    Part {
        name: "seabattle-salvo",
        summary: "salvoes of five to sink five ships, against plain density",
        games: 200,
        run: |bench| strength(bench, Variant::Salvo, "turns"),
    },
    Part {
        name: "seabattle-levels",
        summary: "shots of the weaker levels",
        games: 100,
        run: levels,
    },
    Part {
        name: "seabattle-solver",
        summary: "the time that count and odds take",
        games: 21,
        run: solver,
    },
    Part {
        name: "seabattle-placer",
        summary: "the extra shots that style=strong costs",
        games: 20,
        run: placement,
    },
    Part {
        name: "seabattle-prior",
        summary: "the shots that prior=human saves",
        games: 15,
        run: prior,
    },
];

pub(super) const TUNING: &[Part] = &[Part {
    name: "tune-seabattle",
    summary: "fits the shooter's weights anew, in 20 rounds of so many games",
    games: 5_000,
    run: tune,
}];

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// One strategy's games against one style of fleet.
#[derive(Default)]
struct Series {
    /// By game.
    moves: Sample,
    /// By move.
    times: Sample,
    signature: Signature,
}

impl Series {
    fn play(bench: &Bench, variant: Variant, fleets: FleetStyle, strategy: Strategy) -> Self {
        let (rules, mut series) = (Rules::from(variant), Self::default());
        for number in bench.steps(&format!("{variant}, {fleets:?} fleets"), bench.games) {
            let mut solitaire = Solitaire::new(&rules, fleets, bench.seed(number));
            while !solitaire.is_over() {
                let (squares, time) = timed(|| solitaire.play(strategy));
                series.times.push(milliseconds(time));
                squares.iter().for_each(|at| series.signature.add(&at.index().to_string()));
            }
            series.moves.push(solitaire.moves() as f64);
        }
        series
    }
}

fn strength(bench: &Bench, variant: Variant, unit: &'static str) -> Result<Report> {
    let hard = Series::play(bench, variant, FleetStyle::Uniform, HARD);
    let baseline = Series::play(bench, variant, FleetStyle::Uniform, Strategy::Density);
    let mut report = Report::default();
    report.add("games", bench.games, "");
    report.add_mean("mean", &hard.moves, unit);
    report.add_mean("baseline", &baseline.moves, unit);
    report.add_mean("saved", &baseline.moves.minus(&hard.moves), unit);
    report.add("mean-time", hard.times.mean(), "ms a move");
    report.add("worst-time", hard.times.quantile(1.0), "ms");
    report.add("signature", hard.signature.finish(), "");
    report.add_histogram("histogram", &hard.moves);
    Ok(report)
}

fn levels(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    report.add("games", bench.games, "");
    for variant in [Variant::Standard, Variant::Classic] {
        for level in [Level::Easy, Level::Medium] {
            let strategy = Strategy::Engine(level, Prior::Uniform);
            let series = Series::play(bench, variant, FleetStyle::Uniform, strategy);
            report.add_mean(format!("{variant}-{level}"), &series.moves, "shots");
        }
    }
    Ok(report)
}

fn solver(bench: &Bench) -> Result<Report> {
    const SHOTS: usize = 25;
    let (mut report, standard, classic) =
        (Report::default(), Rules::from(Variant::Standard), Rules::from(Variant::Classic));
    for (name, rules) in [("classic", &classic), ("standard", &standard)] {
        let empty = Solitaire::new(rules, FleetStyle::Uniform, bench.seed(0));
        let (count, time) = timed(|| empty.count());
        report.add(format!("{name}-count"), count?.to_string(), "layouts");
        report.add(format!("{name}-count-time"), milliseconds(time), "ms");
        let (exact, time) = timed(|| empty.odds());
        report.add(format!("{name}-odds-exact"), exact?, "");
        report.add(format!("{name}-odds-time"), milliseconds(time), "ms");
    }
    let (mut counts, mut odds) = (Sample::default(), Sample::default());
    for number in bench.steps("positions", bench.games) {
        let mut solitaire = Solitaire::new(&standard, FleetStyle::Uniform, bench.seed(number));
        (0..SHOTS).for_each(|_| _ = solitaire.play(HARD));
        let ((count, counting), (exact, weighing)) =
            (timed(|| solitaire.count()), timed(|| solitaire.odds()));
        count.and(exact)?;
        counts.push(milliseconds(counting));
        odds.push(milliseconds(weighing));
    }
    report.add("positions", bench.games, "of standard after 25 shots");
    for (name, times) in [("count", counts), ("odds", odds)] {
        report.add(format!("midgame-{name}-median"), times.quantile(0.5), "ms");
        report.add(format!("midgame-{name}-worst"), times.quantile(1.0), "ms");
    }
    Ok(report)
}

fn placement(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    report.add("games", bench.games, "");
    for variant in [Variant::Standard, Variant::Classic] {
        for (prior, strategy) in [(Prior::Uniform, HARD), (Prior::Human, HARD_HUMAN_PRIOR)] {
            let plain = Series::play(bench, variant, FleetStyle::Uniform, strategy).moves;
            let strong = Series::play(bench, variant, FleetStyle::Strong, strategy).moves;
            report.add_mean(format!("{variant}-{prior}-extra"), &strong.minus(&plain), "shots");
        }
        let (least, most) = occupancy(bench, variant);
        report.add(format!("{variant}-rarest-square"), least, "% of fleets");
        report.add(format!("{variant}-busiest-square"), most, "% of fleets");
    }
    Ok(report)
}

/// The least and the greatest share of strong fleets that have a ship on any one square.
fn occupancy(bench: &Bench, variant: Variant) -> (f64, f64) {
    const FLEETS: usize = 5_000;
    let (rules, mut shares) = (Rules::from(variant), [0.0; SquareIndex::LIMIT]);
    for number in 0..FLEETS {
        let solitaire = Solitaire::new(&rules, FleetStyle::Strong, bench.seed(number));
        solitaire.occupied().for_each(|square| shares[square.index()] += 100.0 / FLEETS as f64);
    }
    let shares: Sample = shares.into_iter().take(rules.grid().area()).collect();
    (shares.quantile(0.0), shares.quantile(1.0))
}

fn prior(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    report.add("games", bench.games, "");
    let fleets = [
        ("uniform", FleetStyle::Uniform),
        ("edges", FleetStyle::Edges),
        ("spaced", FleetStyle::Spaced),
    ];
    for variant in [Variant::Standard, Variant::Classic] {
        for (name, fleets) in fleets {
            let uniform = Series::play(bench, variant, fleets, HARD).moves;
            let human = Series::play(bench, variant, fleets, HARD_HUMAN_PRIOR).moves;
            report.add_mean(format!("{variant}-{name}-saved"), &uniform.minus(&human), "shots");
        }
    }
    Ok(report)
}

fn tune(bench: &Bench) -> Result<Report> {
    const ROUNDS: usize = 20;
    let mut report = Report::default();
    for variant in [Variant::Standard, Variant::Classic] {
        let (mut tuner, mut shots) = (Tuner::new(Rules::from(variant)), Sample::default());
        for round in 0..=ROUNDS {
            let games = bench.steps(&format!("{variant}, round {round}"), bench.games);
            let play = |number| tuner.play(bench.seed(round * bench.games + number));
            shots = games.map(play).collect();
            tuner.step();
        }
        report.add_mean(format!("{variant}-last-round"), &shots, "shots");
        for (at, row) in tuner.rows().enumerate() {
            report.add(format!("{variant}-{at}"), row, "");
        }
    }
    Ok(report)
}
