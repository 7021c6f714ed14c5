//! The other end of the protocol: reading what an engine writes.

mod expectation;
mod from_fields;
mod output;

pub(crate) use expectation::{line_matches, with_wildcards_of};
pub(crate) use output::{Line, Output};
