//! What a match has shown: its counts, their sum over shards, and the report.

mod merge;
mod report;
mod table;
mod totals;

pub(crate) use report::Report;
pub(crate) use totals::Results;
