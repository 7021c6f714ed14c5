//! Where a game stands, and the fields that say so in most replies.

use serde::{Deserialize, Serialize};

use crate::game::{Code, Ending, Error, Reason, Result, Seat};

/// Where a game stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// The game goes on.
    #[non_exhaustive]
    Playing {
        /// How many moves have been played.
        ply: usize,
        /// Who moves next.
        turn: Seat,
    },
    /// The game has ended.
    #[non_exhaustive]
    Over {
        /// How many moves were played.
        ply: usize,
        /// Who won, and why.
        ending: Ending,
    },
}

impl State {
    /// How many moves have been played.
    pub fn ply(self) -> usize {
        match self {
            Self::Playing { ply, .. } | Self::Over { ply, .. } => ply,
        }
    }
}

/// A [`State`] as the protocol has it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct StateReply {
    ply: usize,
    state: Phase,
    turn: Option<Seat>,
    /// 1, 2, or 0 for a draw.
    winner: Option<usize>,
    reason: Option<Reason>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    Playing,
    Over,
}

impl From<State> for StateReply {
    fn from(state: State) -> Self {
        let (ply, state, turn, ending) = match state {
            State::Playing { ply, turn } => (ply, Phase::Playing, Some(turn), None),
            State::Over { ply, ending } => (ply, Phase::Over, None, Some(ending)),
        };
        let (winner, reason) = ending.map(|ending| (ending.winner_number(), ending.reason)).unzip();
        Self { ply, state, turn, winner, reason }
    }
}

impl TryFrom<StateReply> for State {
    type Error = Error;

    fn try_from(reply: StateReply) -> Result<Self> {
        let StateReply { ply, state, turn, winner, reason } = reply;
        let state = match state {
            Phase::Playing => turn.map(|turn| Self::Playing { ply, turn }),
            Phase::Over => reason.zip(winner).map(|(reason, number)| {
                let winner = Seat::BOTH.into_iter().find(|seat| seat.index() + 1 == number);
                Self::Over { ply, ending: Ending { winner, reason } }
            }),
        };
        state.ok_or_else(|| Code::Syntax.because("the reply has no turn, or no winner and reason"))
    }
}
