//! Child processes: command lines, pipes with timeouts, and killing a process tree.

mod child;
mod program;
mod reading;
mod stderr;
mod tree;

// The tests compile both, so that a Unix machine checks the other systems' too.
#[cfg(any(not(unix), test))]
mod pipes_portable;
#[cfg(unix)]
mod pipes_unix;
#[cfg(not(unix))]
mod pty_missing;
#[cfg(unix)]
mod pty_unix;

#[cfg(not(unix))]
use pipes_portable as pipes;
#[cfg(unix)]
use pipes_unix as pipes;

pub(crate) use child::{Fault, Process};
pub(crate) use program::Program;
#[cfg(not(unix))]
pub(crate) use pty_missing::Pty;
#[cfg(unix)]
pub(crate) use pty_unix::Pty;
pub(crate) use reading::Reading;
pub(crate) use stderr::StderrSink;
