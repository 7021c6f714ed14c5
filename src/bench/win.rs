//! The chance of winning: fits its models on games of self-play, and measures their calibration.

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::{Bench, Part, Report};
use crate::game::{Example, Player, Prior, Purpose, Result, Rng, Search, Seat, Seed, fit_logistic};
use crate::{seabattle, stratego};

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "tune-win",
        summary: "fits the weights of win anew, on so many games of each variant",
        games: 2_000,
        run: tune,
    },
    Part {
        name: "win-calibration",
        summary: "win beside the share won, in each fifth of its range",
        games: 2_000,
        run: calibration,
    },
];

/// The limit for the moves between two forecasts, which have the usual one. More gains little.
const NODES: u64 = 1_000;

#[derive(Debug, Clone, Copy)]
enum Model {
    SeaBattle(seabattle::Variant),
    Stratego(stratego::Variant),
}

impl Model {
    fn all() -> impl Iterator<Item = Self> {
        let seabattle = seabattle::Variant::all().map(Self::SeaBattle);
        seabattle.chain(stratego::Variant::all().map(Self::Stratego))
    }

    fn name(self) -> String {
        match self {
            Self::SeaBattle(variant) => format!("seabattle-{variant}"),
            Self::Stratego(variant) => format!("stratego-{variant}"),
        }
    }

    /// The examples of each game, on all cores.
    fn play(self, seeds: impl Iterator<Item = Seed>) -> Result<Vec<Vec<Example>>> {
        /// Few enough that a progress bar over `seeds` stays true.
        const BATCH: usize = 64;
        let (mut seeds, mut games) = (seeds.peekable(), Vec::new());
        while seeds.peek().is_some() {
            let batch: Vec<Seed> = seeds.by_ref().take(BATCH).collect();
            let played = batch.into_par_iter().map(|seed| match self {
                Self::SeaBattle(variant) => play_seabattle(variant, seed),
                Self::Stratego(variant) => play_stratego(variant, seed),
            });
            games.extend(played.collect::<Result<Vec<_>>>()?);
        }
        Ok(games)
    }
}

/// A position's mover, features and forecast, until the result is known.
type Forecast = (Seat, Vec<f64>, f64);

fn examples(forecasts: Vec<Forecast>, score: impl Fn(Seat) -> f64) -> Vec<Example> {
    let example = |(seat, features, forecast)| Example { features, forecast, score: score(seat) };
    forecasts.into_iter().map(example).collect()
}

fn play_seabattle(variant: seabattle::Variant, seed: Seed) -> Result<Vec<Example>> {
    let mut position = seabattle::Position::deal(variant, seed);
    let (mut player, mut forecasts) = (seabattle::BuiltIn::default(), Vec::new());
    let (search, mut rng) = (Search::new(seed).with_nodes(NODES), Rng::new(seed));
    let stride = if variant == seabattle::Variant::Salvo { 1 } else { 3 };
    loop {
        if let Some(ending) = position.ending() {
            return Ok(examples(forecasts, |seat| ending.score(seat)));
        }
        let view = position.view(position.turn());
        if rng.below(stride) != 0 {
            position.play(player.best_move(view, &search)?)?;
            continue;
        }
        // The forecast does not depend on the search.
        let choice = player.choose(view, &view.legal_moves(), &search)?;
        let forecast = seabattle::win_features(view, Prior::Uniform).zip(choice.win);
        forecasts.extend(forecast.map(|(features, win)| (view.seat(), features.into(), win)));
        position.play(choice.best)?;
    }
}

fn play_stratego(variant: stratego::Variant, seed: Seed) -> Result<Vec<Example>> {
    let (search, mut rng) = (Search::new(seed), Rng::new(seed));
    let mut position = stratego::Position::deal(variant, seed);
    // People set up with care, and `new` at random. In `solo` BLUE always does.
    if rng.below(2) == 0 && variant != stratego::Variant::Solo {
        let stream = |seat| seed.stream(Purpose::Deploy, seat as u64, 0);
        let strong = |seat| stratego::Layout::strong(variant, seat, &mut stream(seat));
        position = stratego::Position::new(variant, Seat::BOTH.map(strong))?;
    }
    let (mut player, mut forecasts) = (stratego::BuiltIn::default(), Vec::new());
    let (stride, nodes) = match variant {
        // Its strength depends on the nodes.
        stratego::Variant::Solo => (1, None),
        stratego::Variant::Mini => (8, Some(NODES)),
        _ => (32, Some(NODES)),
    };
    loop {
        if let Some(ending) = position.ending() {
            return Ok(examples(forecasts, |seat| ending.score(seat)));
        }
        let view = position.view(position.turn());
        if rng.below(stride) != 0 {
            position.play(player.best_move(view, &search.with_nodes(nodes))?)?;
            continue;
        }
        let choice = player.choose(view, &view.legal_moves(), &search)?;
        let forecast = stratego::win_features(view, &choice).zip(choice.win);
        forecasts.extend(forecast.map(|(features, win)| (view.seat(), features, win)));
        position.play(choice.best)?;
    }
}

/// The forecasts that fall in one fifth of the range.
#[derive(Debug)]
struct Fifth {
    /// The games that have any.
    games: usize,
    forecast: f64,
    won: f64,
    /// The standard error of the difference, with each game as one cluster.
    error: f64,
}

fn fifth(games: &[Vec<Example>], index: usize) -> Fifth {
    let sums = |game: &Vec<Example>| {
        let inside = game.iter().filter(|it| ((it.forecast * 5.0) as usize).min(4) == index);
        inside.fold([0.0; 3], |[count, win, won], it| {
            [count + 1.0, win + it.forecast, won + it.score]
        })
    };
    let games: Vec<[f64; 3]> = games.iter().map(sums).filter(|sums| sums[0] > 0.0).collect();
    let [count, forecast, won] = [0, 1, 2].map(|at| games.iter().map(|sums| sums[at]).sum::<f64>());
    let residual =
        |[n, win, score]: &[f64; 3]| (score - win - n * (won - forecast) / count).powi(2);
    let error = games.iter().map(residual).sum::<f64>().sqrt() / count;
    Fifth { games: games.len(), forecast: forecast / count, won: won / count, error }
}

fn play_all(bench: &Bench, mut note: impl FnMut(String, Vec<Vec<Example>>)) -> Result<()> {
    for model in Model::all() {
        let seeds = bench.steps(&model.name(), bench.games).map(|game| bench.seed(game));
        note(model.name(), model.play(seeds)?);
    }
    Ok(())
}

fn tune(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    play_all(bench, |name, games| {
        let examples: Vec<Example> = games.into_iter().flatten().collect();
        report.add(name, format!("{:.3?}", fit_logistic(&examples)), "");
    })?;
    Ok(report)
}

fn calibration(bench: &Bench) -> Result<Report> {
    let mut report = Report::default();
    play_all(bench, |name, games| {
        for index in 0..5 {
            let Fifth { games, forecast, won, error } = fifth(&games, index);
            let (label, gap) = (format!("{name}-{}", 20 * index), 100.0 * (won - forecast));
            if games > 0 {
                report.add_estimate(&label, gap, 100.0 * error, "points more won than forecast");
            }
            report.add(format!("{label}-games"), games, "");
        }
    })?;
    Ok(report)
}
