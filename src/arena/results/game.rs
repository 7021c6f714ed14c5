//! All that counts of one finished game. A resume file has it as a line of JSON.

use serde::{Deserialize, Serialize};

use crate::arena::referee::FinishedGame;
use crate::client::excerpt;
use crate::game::{Reason, Seat};

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::arena) struct GameResult {
    /// Its number in the match.
    pub game: u64,
    /// Null for a draw. It must be there, so that a damaged line is not taken for one.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) winner: Option<Seat>,
    pub(super) reason: Reason,
    pub(super) seats: [SeatResult; 2],
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct SeatResult {
    pub moves: u32,
    /// The parts of those moves: a salvo has several.
    pub parts: u32,
    pub nanos: u64,
    pub slowest_nanos: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Incident {
    pub game: u64,
    pub forfeit: bool,
    pub what: String,
    pub sent: Option<String>,
    pub reply: Option<String>,
}

impl From<&FinishedGame> for GameResult {
    fn from(finished: &FinishedGame) -> Self {
        let FinishedGame { scheduled, ending, stats, violations, .. } = finished;
        let seats = Seat::BOTH.map(|seat| {
            let (stats, own) =
                (stats[seat.index()], violations.iter().filter(|it| it.seat == seat));
            let incidents = own.map(|violation| {
                let exchange = violation.exchange.as_ref();
                Incident {
                    game: scheduled.number,
                    forfeit: violation.forfeits,
                    what: violation.description.clone(),
                    sent: exchange.map(|exchange| excerpt(&exchange.sent)),
                    reply: exchange.and_then(|last| last.reply.as_deref()).map(excerpt),
                }
            });
            SeatResult {
                moves: stats.moves,
                parts: stats.parts,
                nanos: stats.time.as_nanos() as u64,
                slowest_nanos: stats.slowest.as_nanos() as u64,
                incidents: incidents.collect(),
            }
        });
        Self { game: scheduled.number, winner: ending.winner, reason: ending.reason, seats }
    }
}
