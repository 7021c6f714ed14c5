//! The one error type: a code for programs and a message for people.

use super::keywords;

keywords! {
    /// The kind of an [`Error`]. It prints as the protocol's error code.
    #[non_exhaustive]
    pub enum Code {
        /// The line is not a request.
        Syntax = "syntax",
        /// The line is over the limit of length.
        TooLong = "too-long",
        /// No command has that name.
        UnknownCommand = "unknown-command",
        /// An unknown or repeated key, or a value out of range.
        BadArgument = "bad-argument",
        /// A square in a move is not on the board.
        BadSquare = "bad-square",
        /// Anything wrong in a layout.
        BadLayout = "bad-layout",
        /// No game has been started.
        NoGame = "no-game",
        /// The other seat is on turn.
        NotYourTurn = "not-your-turn",
        /// The game has ended.
        GameOver = "game-over",
        /// The rules forbid it.
        IllegalMove = "illegal-move",
        /// The seat must be told something that it cannot work out.
        ResultNeeded = "result-needed",
        /// No legal setup could have given that answer.
        Contradiction = "contradiction",
        /// The seat may not know it.
        Hidden = "hidden",
        /// This game does not have it.
        Unsupported = "unsupported",
        /// A file or connection failed.
        Io = "io",
        /// No such table or token.
        NotFound = "not-found",
        /// Not allowed here.
        Denied = "denied",
        /// A limit of work or rate was reached.
        Busy = "busy",
    }
}

/// Why a request failed. It prints as its message.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: Code,
    message: String,
}

/// The result of anything that input can make fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The message should say what was wrong and what would be right.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
    }

    /// The kind of failure, for programs.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The cause, for people. Its wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The same message, as another kind of error.
    pub(crate) fn recoded(self, code: Code) -> Self {
        Self { code, ..self }
    }

    /// The same error, with the place where it happened put first.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self::new(self.code, format!("{place}: {}", self.message))
    }
}

impl Code {
    /// An error of this kind.
    pub(crate) fn because(self, message: impl Into<String>) -> Error {
        Error::new(self, message)
    }
}
