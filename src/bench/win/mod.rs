//! The chance of winning: fits its models on games of self-play, and measures their calibration.

mod calibration;
mod selfplay;

use self::calibration::{Fifth, Forecast, write_games};
use super::{Bench, Model, Part, Report};
use crate::game::{Example, Result, fit_logistic};

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "tune-win",
        summary: "fits the weights of win anew, on so many games of each variant",
        games: 1_500,
        run: tune,
    },
    Part {
        name: "win-calibration",
        summary: "win beside the share won, in each fifth of its range",
        games: 1_500,
        run: calibration,
    },
    Part {
        name: "win-forecasts",
        summary: "every forecast of those games, with its result",
        games: 1_500,
        run: forecasts,
    },
];

/// Plays each variant, and lets `note` report on its games.
fn play_all(bench: &Bench, note: fn(&mut Report, String, Vec<Vec<Example>>)) -> Result<Report> {
    let mut report = Report::default();
    for model in Model::all().filter(|&model| bench.variant.is_none_or(|only| only == model)) {
        let seeds =
            bench.steps(&model.name(), model.games(bench.games)).map(|game| bench.seed(game));
        note(&mut report, model.name(), model.play(seeds)?);
    }
    Ok(report)
}

fn tune(bench: &Bench) -> Result<Report> {
    play_all(bench, |report, name, games| {
        let examples: Vec<Example> = games.into_iter().flatten().collect();
        report.add(name, format!("{:.3?}", fit_logistic(&examples)), "");
    })
}

fn calibration(bench: &Bench) -> Result<Report> {
    play_all(bench, |report, name, games| {
        for Fifth { start, games, gap, error } in Fifth::all(&Forecast::of(&games)) {
            let label = format!("{name}-{start}");
            report.add_estimate(&label, gap, error, "points more won than forecast");
            report.add(format!("{label}-games"), games, "");
        }
    })
}

fn forecasts(bench: &Bench) -> Result<Report> {
    play_all(bench, |report, name, games| report.add(name, write_games(&Forecast::of(&games)), ""))
}
