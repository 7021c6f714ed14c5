//! What a session reports. The writer of a reply and its readers share these structs, so that a
//! misspelt field does not compile.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Salt;
use crate::game::{Fields, Seat};

/// Which game it is: part of the replies to `new`, `load` and `view`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Names {
    pub game: Cow<'static, str>,
    pub variant: Cow<'static, str>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SetupReply {
    pub seat: Seat,
    pub layout: String,
}

/// The start of the reply to `move`. The game's answer and the state follow it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MoveReply {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub played: String,
}

/// As `Fields::of`, but without a copy of the move, since every move's reply is made this way.
impl From<MoveReply> for Fields {
    fn from(reply: MoveReply) -> Self {
        Self::new().with("seat", reply.seat).with("move", reply.played)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MovesReply {
    pub moves: Vec<String>,
}

/// The start of the reply to `go`. With `explain=yes`, the player's reasons follow it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GoReply {
    #[serde(rename = "move")]
    pub best: String,
}

/// Those reasons. See [`Choice`](crate::game::Choice), whose notes follow them.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Explanation {
    pub nodes: u64,
    pub depth: Option<u32>,
    pub score: Option<f64>,
    pub chance: Option<f64>,
    pub win: Option<f64>,
    pub line: Option<Vec<String>>,
    pub why: Option<Cow<'static, str>>,
}

/// What `multipv` adds. Within an item, spaces part the squares of a salvo and the moves of a line.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Candidates {
    pub candidates: Vec<String>,
    pub scores: Vec<f64>,
    pub lines: Option<Vec<String>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CommitReply {
    pub commitment: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RevealReply {
    pub layout: String,
    pub salt: Salt,
}

/// One move beside the engine's choice. See [`Appraisal`](crate::game::Appraisal).
pub(crate) struct ReviewedMove {
    pub ply: usize,
    pub played: String,
    pub result: String,
    pub best: String,
    pub cost: f64,
    pub luck: f64,
    pub why: Option<Cow<'static, str>>,
    /// The chance of winning before the move.
    pub win: Option<f64>,
    /// What happened from this move up to the seat's next, a sentence for each move of note.
    pub events: Vec<String>,
}

pub(crate) struct Review {
    pub seat: Seat,
    pub moves: Vec<ReviewedMove>,
    /// What cost and luck count. Unknown until a move has been judged.
    pub unit: Option<&'static str>,
    /// The first ply that a `stop` left unjudged.
    pub resume: Option<usize>,
    /// What the seat scored, if the game ended with no move of its own after those judged.
    pub score: Option<f64>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_converts_to_the_fields_that_it_serializes_to() {
        let reply = MoveReply { seat: Seat::Two, played: "E5".into() };
        assert_eq!(Fields::of(&reply), Fields::from(reply));
    }
}
