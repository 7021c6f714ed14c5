//! How a subcommand fails, and the exit status of each way.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::game::{Error, printable};

/// The result of a subcommand.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The arguments make no sense: status 2.
    Usage(String),
    /// The job could not be done: status 1.
    Job(String),
    /// The job failed, and its output has said why: status 1.
    Reported,
    /// The reader closed the output, as `head` does: status 0.
    BrokenPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        if let Self::Usage(message) | Self::Job(message) = &self {
            _ = writeln!(io::stderr(), "fogline: {}", printable(message));
        }
        ExitCode::from(match self {
            Self::BrokenPipe => 0,
            Self::Job(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::BrokenPipe,
            _ => Self::Job(error.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Job(error.to_string())
    }
}
