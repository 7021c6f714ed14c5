//! The other end of the protocol: running someone's program, and reading what an engine writes.

mod output;
mod process;
mod program;

#[cfg_attr(unix, path = "pipes_unix.rs")]
#[cfg_attr(not(unix), path = "pipes_portable.rs")]
mod pipes;

pub(crate) use output::{Line, Output};
pub(crate) use process::{Fault, Process};
pub(crate) use program::Program;
