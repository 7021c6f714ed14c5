//! What a match has shown: its counts, their sum over shards, and the report.

mod merge;
mod report;
mod table;
mod tally;
mod totals;

pub(crate) use report::Report;
pub(super) use tally::TableResult;
pub(crate) use tally::Tally;
pub(crate) use totals::Results;
