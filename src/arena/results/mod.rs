//! What a match has shown: its counts, their sum over shards, and the report.

mod game;
mod merge;
mod report;
mod table;
mod tally;
mod totals;

pub(super) use game::GameResult;
pub(crate) use report::Report;
pub(super) use tally::TableResult;
pub(crate) use tally::Tally;
pub(crate) use totals::Results;
