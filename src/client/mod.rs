//! The other end of the protocol: running someone's program, and reading what an engine writes.

mod expectation;
mod output;
mod process;
mod program;

// The tests compile both, so that a Unix machine checks the other systems' too.
#[cfg(any(not(unix), test))]
mod pipes_portable;
#[cfg(unix)]
mod pipes_unix;

#[cfg(not(unix))]
use pipes_portable as pipes;
#[cfg(unix)]
use pipes_unix as pipes;

pub(crate) use expectation::{line_matches, with_wildcards_of};
pub(crate) use output::{Line, Output};
pub(crate) use process::{Fault, Process};
pub(crate) use program::Program;
