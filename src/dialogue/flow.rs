//! How a prompt, or any other step of a dialogue, ends early.

use std::io;

use crate::game::Error;

/// Why a dialogue cannot go on.
#[derive(Debug)]
pub(crate) enum PlayError {
    /// The flags make no sense.
    Usage(String),
    /// The game, a file or the server failed.
    Game(Error),
    Terminal(io::Error),
}

/// Unwinds from any depth of prompts to the game loop.
#[derive(Debug)]
pub(super) enum Interrupt {
    /// The game may have changed: draw it, and start the turn again.
    Redraw,
    /// The player wants to change the setup.
    EditSetup,
    /// The next game is at the seat of this token.
    Rematch(String),
    Quit,
    Error(PlayError),
}

pub(super) type Flow<T = ()> = Result<T, Interrupt>;

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Self::Error(PlayError::Game(error))
    }
}

impl From<io::Error> for Interrupt {
    fn from(error: io::Error) -> Self {
        Self::Error(PlayError::Terminal(error))
    }
}

pub(super) fn usage_error(message: impl ToString) -> Interrupt {
    Interrupt::Error(PlayError::Usage(message.to_string()))
}
