//! Games of self-play, with the player's forecast at moves that are picked at random.

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::bench::Model;
use crate::game::{Example, Player, Prior, Purpose, Result, Rng, Search, Seat, Seed};
use crate::{seabattle, stratego};

/// The limit for the moves between two forecasts, which have the usual one. More gains little.
const NODES: u64 = 1_000;

impl Model {
    /// How many games stand for so many: one of classic Stratego takes longer than all the others.
    pub(super) fn games(self, asked: usize) -> usize {
        if matches!(self, Self::Stratego(stratego::Variant::Classic)) {
            asked.div_ceil(2)
        } else {
            asked
        }
    }

    /// The examples of each game, on all cores.
    pub(super) fn play(self, seeds: impl Iterator<Item = Seed>) -> Result<Vec<Vec<Example>>> {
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
    let stride = if variant == seabattle::Variant::Salvo { 2 } else { 8 };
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
        stratego::Variant::Solo => (3, None),
        stratego::Variant::Mini => (12, Some(NODES)),
        stratego::Variant::Classic => (64, Some(NODES)),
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
