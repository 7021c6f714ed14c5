//! The counts of a match. They add up over shards, and every statistic follows from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::game::{GameResult, Incident, SeatResult};
use crate::arena::engine_config::EngineConfig;
use crate::arena::schedule::{Schedule, ScheduledGame};
use crate::arena::setups::SetupsId;
use crate::arena::stats::Sample;
use crate::game::{Keyword, Reason, Seat};

/// The version of the JSON form.
pub(super) const FORMAT: u32 = 1;

/// How many violations are described for each engine. All forfeits are counted.
pub(super) const MAX_INCIDENTS: usize = 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Results {
    format: u32,
    #[serde(flatten)]
    pub(super) config: MatchConfig,
    /// The shards that are counted here.
    pub(super) shards: Vec<u64>,
    pub(super) engines: Vec<EngineStats>,
    pub(super) pairings: Vec<Pairing>,
    /// How many games ended for each reason.
    pub(super) reasons: BTreeMap<String, u64>,
    /// The pairing, round and result of the last game, which the next may make a pair with.
    #[serde(skip)]
    last: Option<(usize, u64, usize)>,
}

/// What all shards of a match have in common.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct MatchConfig {
    pub game: String,
    pub seed: String,
    pub paired: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setups: Option<SetupsId>,
    /// The games of each pairing, over all shards.
    pub planned: u64,
    pub shard_count: u64,
    /// What [`EngineStats::to_win`] counts.
    pub unit: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct EngineStats {
    pub name: String,
    pub keys: String,
    pub forfeits: u64,
    pub moves: u64,
    pub seconds: f64,
    pub slowest_seconds: f64,
    /// How long its wins on the board were.
    pub to_win: Moments,
    pub incidents: Vec<Incident>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Moments {
    count: u64,
    sum: f64,
    squares: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Pairing {
    /// Places in [`Results::engines`]. The score is the first one's.
    pub engines: [usize; 2],
    #[serde(flatten)]
    pub score: Score,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Pairs of games with the seats swapped, by their half points.
    pub pentanomial: [u64; 5],
}

impl Results {
    pub(in crate::arena) fn new(schedule: &Schedule) -> Self {
        let engine = |config: &EngineConfig| EngineStats {
            name: config.name.clone(),
            keys: config.keys.clone(),
            ..EngineStats::default()
        };
        let pairing = |&engines| Pairing { engines, score: Score::default() };
        Self {
            format: FORMAT,
            config: MatchConfig {
                game: schedule.game_config.to_string(),
                seed: schedule.seed.0.to_string(),
                paired: schedule.paired,
                setups: schedule.setups.as_ref().map(|setups| setups.id.clone()),
                planned: schedule.games,
                shard_count: schedule.shard.of,
                unit: schedule.game_config.unit.to_owned(),
            },
            shards: vec![schedule.shard.index],
            engines: schedule.engines.iter().map(engine).collect(),
            pairings: schedule.pairings.iter().map(pairing).collect(),
            reasons: BTreeMap::new(),
            last: None,
        }
    }

    /// Counts a game. Games must come in the order of the schedule.
    pub(in crate::arena) fn add(&mut self, scheduled: &ScheduledGame, game: &GameResult) {
        let score = &mut self.pairings[scheduled.pairing].score;
        let half_points = Score::half_points(game.winner, scheduled.first_engine_seat);
        score.add(half_points);
        if let Some((pairing, round, earlier)) =
            self.last.replace((scheduled.pairing, scheduled.round, half_points))
            && (pairing, round) == (scheduled.pairing, scheduled.round)
        {
            score.pentanomial[earlier + half_points] += 1;
        }
        *self.reasons.entry(game.reason.word().to_owned()).or_default() += 1;
        for seat in Seat::BOTH {
            self.engines[scheduled.engines[seat.index()]].add(game, seat);
        }
    }

    /// How many games have been played, in all pairings.
    pub fn played(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.score.games()).sum()
    }

    pub fn engine_count(&self) -> usize {
        self.engines.len()
    }

    /// How many games were forfeited, by all engines.
    pub fn forfeits(&self) -> u64 {
        self.engines.iter().map(|engine| engine.forfeits).sum()
    }

    /// How many moves were made, by all engines.
    pub fn moves(&self) -> u64 {
        self.engines.iter().map(|engine| engine.moves).sum()
    }

    /// One engine's score against all the others.
    pub(super) fn score(&self, engine: usize) -> Score {
        self.pairings.iter().fold(Score::default(), |total, pairing| match pairing.engines {
            [first, _] if first == engine => total.plus(pairing.score),
            [_, second] if second == engine => total.plus(pairing.score.reversed()),
            _ => total,
        })
    }

    pub(in crate::arena) fn sample(&self, engine: usize) -> Sample {
        self.score(engine).sample(self.config.paired)
    }
}

impl EngineStats {
    fn add(&mut self, game: &GameResult, seat: Seat) {
        let SeatResult { moves, parts, nanos, slowest_nanos, incidents } =
            &game.seats[seat.index()];
        self.moves += u64::from(*moves);
        self.seconds += *nanos as f64 / 1e9;
        self.slowest_seconds = self.slowest_seconds.max(*slowest_nanos as f64 / 1e9);
        let on_the_board = !matches!(game.reason, Reason::Resign | Reason::Time | Reason::Forfeit);
        if game.winner == Some(seat) && on_the_board {
            let parts = f64::from(*parts);
            self.to_win =
                self.to_win.plus(Moments { count: 1, sum: parts, squares: parts * parts });
        }
        self.forfeits += incidents.iter().filter(|incident| incident.forfeit).count() as u64;
        let room = MAX_INCIDENTS.saturating_sub(self.incidents.len());
        self.incidents.extend(incidents.iter().take(room).cloned());
    }
}

impl Moments {
    pub fn plus(self, other: Self) -> Self {
        let (sum, squares) = (self.sum + other.sum, self.squares + other.squares);
        Self { count: self.count + other.count, sum, squares }
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn standard_error(self) -> Option<f64> {
        let (count, mean) = (self.count as f64, self.mean()?);
        let variance = (self.squares / count - mean * mean).max(0.0);
        (self.count > 1).then(|| (variance / (count - 1.0)).sqrt())
    }
}

impl Score {
    /// What `seat` gets: 2 for a win, and 1 for a draw.
    pub fn half_points(winner: Option<Seat>, seat: Seat) -> usize {
        winner.map_or(1, |winner| 2 * usize::from(winner == seat))
    }

    pub fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pentanomial: std::array::from_fn(|at| self.pentanomial[at] + other.pentanomial[at]),
        }
    }

    fn reversed(mut self) -> Self {
        self.pentanomial.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// Two games of the same deal are not independent, so paired games count by the pair.
    pub fn sample(self, paired: bool) -> Sample {
        if paired {
            Sample::Pairs(self.pentanomial)
        } else {
            Sample::Games([self.losses, self.draws, self.wins])
        }
    }
}
