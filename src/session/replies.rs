//! What a session reports. The writer of a reply and its readers share these structs, so that a
//! misspelt field does not compile.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Salt;
use crate::game::Seat;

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
    pub line: Option<Vec<String>>,
    pub why: Option<Cow<'static, str>>,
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
}

pub(crate) struct Review {
    pub seat: Seat,
    pub moves: Vec<ReviewedMove>,
    /// What cost and luck count. Unknown until a move has been judged.
    pub unit: Option<&'static str>,
    /// The first ply that a `stop` left unjudged.
    pub resume: Option<usize>,
}
