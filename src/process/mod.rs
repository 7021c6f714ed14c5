//! Child processes: other people's programs, their pipes, and their end.

mod child;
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

pub(crate) use child::{Fault, Process};
pub(crate) use program::Program;
