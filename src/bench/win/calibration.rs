//! Calibration: forecasts beside what came of them, in each fifth of their range.

use crate::game::Example;

/// The letter for each result, and its score in percent.
const RESULTS: [(char, u8); 3] = [('l', 0), ('d', 50), ('w', 100)];

/// A chance of winning, and what the mover went on to score, both in percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Forecast {
    win: u8,
    score: u8,
}

impl Forecast {
    /// The forecasts of each game.
    pub fn of(games: &[Vec<Example>]) -> Vec<Vec<Self>> {
        let percent = |share: f64| (100.0 * share).round() as u8;
        let new = |it: &Example| Self { win: percent(it.forecast), score: percent(it.score) };
        games.iter().map(|game| game.iter().map(new).collect()).collect()
    }
}

/// Games parted by commas, each forecast as `62w`: 62%, and won.
pub(super) fn write_games(games: &[Vec<Forecast>]) -> String {
    let write = |it: &Forecast| format!("{}{}", it.win, RESULTS[usize::from(it.score / 50)].0);
    games.iter().map(|game| game.iter().map(write).collect()).collect::<Vec<String>>().join(",")
}

/// The forecasts that fall in one fifth of the range.
#[derive(Debug)]
pub(super) struct Fifth {
    /// Its least forecast.
    pub start: u8,
    /// The games that have any.
    pub games: usize,
    /// The points by which the share won exceeds the mean forecast.
    pub gap: f64,
    /// The standard error of the gap, with each game as one cluster.
    pub error: f64,
}

impl Fifth {
    /// Those that have a forecast.
    pub fn all(games: &[Vec<Forecast>]) -> impl Iterator<Item = Self> {
        (0..100).step_by(20).map(|start| Self::new(games, start)).filter(|fifth| fifth.games > 0)
    }

    fn new(games: &[Vec<Forecast>], start: u8) -> Self {
        let sums = |game: &Vec<Forecast>| {
            let inside = game.iter().filter(|it| it.win.min(99) / 20 == start / 20);
            let gaps = inside.map(|it| f64::from(it.score) - f64::from(it.win));
            gaps.fold((0.0, 0.0), |(count, sum), gap| (count + 1.0, sum + gap))
        };
        let games: Vec<(f64, f64)> = games.iter().map(sums).filter(|sums| sums.0 > 0.0).collect();
        let count: f64 = games.iter().map(|(count, _)| count).sum();
        let gap = games.iter().map(|(_, sum)| sum).sum::<f64>() / count;
        let squares: f64 = games.iter().map(|(count, sum)| (sum - count * gap).powi(2)).sum();
        Self { start, games: games.len(), gap, error: squares.sqrt() / count }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Model;
    use crate::game::{Purpose, Seed};

    const REMAKE: &str = "fogline bench win-forecasts --seed 202 --json --variant";
    const SEED: Seed = Seed(202);

    const TOLERANCE: f64 = 5.0;

    /// In `solo` RED nearly always knows that it will win, so most fifths are all but empty.
    const FEWEST_GAMES: usize = 100;

    fn read_games(text: &str) -> Vec<Vec<Forecast>> {
        let read = |word: &str| {
            let (win, result) = word.split_at(word.len() - 1);
            let (_, score) = RESULTS.into_iter().find(|it| result.starts_with(it.0)).unwrap();
            Forecast { win: win.parse().unwrap(), score }
        };
        let game = |text: &str| text.split_inclusive(char::is_alphabetic).map(read).collect();
        text.split(',').map(game).collect()
    }

    /// It takes about a thousand games to tell 5 points from chance, so they are played beforehand.
    fn held_out(model: Model) -> Vec<Vec<Forecast>> {
        let file =
            format!("{}/fixtures/win-forecasts/{}.json", env!("CARGO_MANIFEST_DIR"), model.name());
        let json: serde_json::Value =
            serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
        read_games(json["parts"]["win-forecasts"][model.name()]["value"].as_str().unwrap())
    }

    fn misses(games: &[Vec<Forecast>]) -> Vec<Fifth> {
        Fifth::all(games)
            .filter(|it| it.games >= FEWEST_GAMES && it.gap.abs() > TOLERANCE)
            .collect()
    }

    #[test]
    fn the_held_out_forecasts_are_those_of_the_present_player() {
        for model in Model::all() {
            let (stored, numbers) = (held_out(model), [0, 374, 749]);
            let seeds = numbers.map(|game| SEED.derive(Purpose::Part, game as u64, 0));
            let played = Forecast::of(&model.play(seeds.into_iter()).unwrap());
            assert_eq!(
                played,
                numbers.map(|game| stored[game].clone()),
                "run {REMAKE} {}",
                model.name()
            );
        }
    }

    #[test]
    fn win_is_within_five_points_in_each_fifth_of_each_variant() {
        for model in Model::all() {
            let misses = misses(&held_out(model));
            assert!(misses.is_empty(), "{model:?}: {misses:?}");
        }
    }

    #[test]
    fn a_forecast_that_is_six_points_off_is_a_miss() {
        let games = |win| [vec![format!("{win}w"); 70], vec![format!("{win}l"); 30]].concat();
        let gaps = |win| -> Vec<f64> {
            misses(&read_games(&games(win).join(","))).iter().map(|fifth| fifth.gap).collect()
        };
        assert_eq!([64, 66, 74, 76].map(gaps), [vec![6.0], vec![], vec![], vec![-6.0]]);
    }
}
