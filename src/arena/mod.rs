//! Engines at play: matches with their schedule, referee and statistics, the compliance suite, and
//! a bot at a server.

mod arguments;
mod bot;
mod check;
mod engine_config;
mod engines;
mod game_config;
mod referee;
mod results;
mod resume;
mod runner;
mod schedule;
mod scoreboard;
mod setups;
mod stats;
mod ucc;

pub(crate) use bot::{Bot, Seek};
pub(crate) use check::{Check, CheckFailure, ComplianceLevel, EngineUnderTest, SpecSection, suite};
pub(crate) use engine_config::EngineConfig;
pub(crate) use game_config::GameConfig;
pub(crate) use results::{Report, Results, Tally};
pub(crate) use resume::ResumeFile;
pub(crate) use runner::Runner;
pub(crate) use schedule::{Schedule, Shard};
pub(crate) use stats::Sprt;
#[cfg(feature = "train")]
pub(crate) use stats::{Hypothesis, Sample};
pub(crate) use ucc::play_as_bot;
