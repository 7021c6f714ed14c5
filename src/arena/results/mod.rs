//! The counts of a match. They add up over shards, and every statistic follows from them.

mod merge;
mod report;
mod table;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use report::Report;

use super::Plan;
use super::players::Exchange;
use super::referee::Played;
use super::stats::Sample;
use crate::game::{Keyword, Reason, Seat};

/// The version of the JSON form.
const FORMAT: u32 = 1;

/// How many fouls are described for each engine. All forfeits are counted.
const MAX_INCIDENTS: usize = 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Results {
    format: u32,
    #[serde(flatten)]
    terms: Terms,
    /// The shards that are counted here.
    shards: Vec<u64>,
    engines: Vec<Contender>,
    pairings: Vec<Pairing>,
    /// How many games ended for each reason.
    reasons: BTreeMap<String, u64>,
    /// The pairing, round and result of the last game, which the next may make a pair with.
    #[serde(skip)]
    last: Option<(usize, u64, usize)>,
}

/// What all shards of a match have in common.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Terms {
    game: String,
    seed: String,
    paired: bool,
    /// The games of each pairing, over all shards.
    planned: u64,
    shard_count: u64,
    /// What [`Contender::to_win`] counts.
    unit: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Contender {
    name: String,
    keys: String,
    forfeits: u64,
    moves: u64,
    seconds: f64,
    slowest_seconds: f64,
    /// How long its wins on the board were.
    to_win: Moments,
    incidents: Vec<Incident>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Moments {
    count: u64,
    sum: f64,
    squares: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Incident {
    game: u64,
    forfeit: bool,
    what: String,
    sent: Option<String>,
    reply: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Pairing {
    /// Places in [`Results::engines`]. The score is the first one's.
    engines: [usize; 2],
    #[serde(flatten)]
    score: Score,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Score {
    wins: u64,
    draws: u64,
    losses: u64,
    /// Pairs of games with the seats swapped, by their half points.
    pentanomial: [u64; 5],
}

impl Results {
    pub(super) fn new(plan: &Plan) -> Self {
        let contender = |entrant: &super::Entrant| Contender {
            name: entrant.name.clone(),
            keys: entrant.keys.clone(),
            ..Contender::default()
        };
        let pairing = |&engines| Pairing { engines, score: Score::default() };
        Self {
            format: FORMAT,
            terms: Terms {
                game: plan.rules.to_string(),
                seed: plan.seed.0.to_string(),
                paired: plan.paired,
                planned: plan.games,
                shard_count: plan.shard.of,
                unit: plan.rules.unit.to_owned(),
            },
            shards: vec![plan.shard.index],
            engines: plan.entrants.iter().map(contender).collect(),
            pairings: plan.pairings.iter().map(pairing).collect(),
            reasons: BTreeMap::new(),
            last: None,
        }
    }

    /// Counts a game. Games must come in the order of the plan.
    pub(super) fn add(&mut self, played: &Played) {
        let Played { fixture, ending, .. } = played;
        let score = &mut self.pairings[fixture.pairing].score;
        let half_points =
            ending.winner.map_or(1, |seat| 2 * usize::from(seat == fixture.first_sits));
        *[&mut score.losses, &mut score.draws, &mut score.wins][half_points] += 1;
        if let Some((pairing, round, earlier)) =
            self.last.replace((fixture.pairing, fixture.round, half_points))
            && (pairing, round) == (fixture.pairing, fixture.round)
        {
            score.pentanomial[earlier + half_points] += 1;
        }
        *self.reasons.entry(ending.reason.word().to_owned()).or_default() += 1;
        for seat in Seat::BOTH {
            self.engines[fixture.engines[seat.index()]].add(played, seat);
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
    fn score(&self, engine: usize) -> Score {
        self.pairings.iter().fold(Score::default(), |total, pairing| match pairing.engines {
            [first, _] if first == engine => total.plus(pairing.score),
            [_, second] if second == engine => total.plus(pairing.score.reversed()),
            _ => total,
        })
    }

    pub(super) fn sample(&self, engine: usize) -> Sample {
        self.score(engine).sample(self.terms.paired)
    }
}

impl Contender {
    fn add(&mut self, played: &Played, seat: Seat) {
        let effort = played.efforts[seat.index()];
        self.moves += effort.moves;
        self.seconds += effort.time.as_secs_f64();
        self.slowest_seconds = self.slowest_seconds.max(effort.slowest.as_secs_f64());
        let on_the_board =
            !matches!(played.ending.reason, Reason::Resign | Reason::Time | Reason::Forfeit);
        if played.ending.winner == Some(seat) && on_the_board {
            let parts = effort.parts as f64;
            self.to_win =
                self.to_win.plus(Moments { count: 1, sum: parts, squares: parts * parts });
        }
        for foul in played.fouls.iter().filter(|foul| foul.seat == seat) {
            self.forfeits += u64::from(foul.forfeits);
            if self.incidents.len() < MAX_INCIDENTS {
                let exchange = foul.exchange.as_ref();
                self.incidents.push(Incident {
                    game: played.fixture.number,
                    forfeit: foul.forfeits,
                    what: foul.deed.clone(),
                    sent: exchange.map(|exchange| Exchange::excerpt(&exchange.sent)),
                    reply: exchange.and_then(|last| last.reply.as_deref()).map(Exchange::excerpt),
                });
            }
        }
    }
}

impl Moments {
    fn plus(self, other: Self) -> Self {
        let (sum, squares) = (self.sum + other.sum, self.squares + other.squares);
        Self { count: self.count + other.count, sum, squares }
    }

    fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    fn standard_error(self) -> Option<f64> {
        let (count, mean) = (self.count as f64, self.mean()?);
        let variance = (self.squares / count - mean * mean).max(0.0);
        (self.count > 1).then(|| (variance / (count - 1.0)).sqrt())
    }
}

impl Score {
    fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn plus(self, other: Self) -> Self {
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
    fn sample(self, paired: bool) -> Sample {
        if paired {
            Sample::Pairs(self.pentanomial)
        } else {
            Sample::Games([self.losses, self.draws, self.wins])
        }
    }
}
