//! Golden transcripts: replays them against a program, and reports or rewrites what differs.

mod alignment;
mod blessing;
mod dialogue;
mod diff;
mod discovery;
mod document;
mod engine;
mod exchanges;
mod notation;
mod pattern;
mod recording;
mod replay;
mod reply;
mod screen;
mod turn;
mod typist;
mod wildcard;

pub(crate) use blessing::Blessing;
pub(crate) use diff::{Comparison, Difference};
pub(crate) use discovery::{find, has_extension};
pub(crate) use engine::EngineUnderTest;
pub(crate) use pattern::Strictness;
pub(crate) use recording::record;
pub(crate) use replay::Replay;
#[cfg(any(test, fuzzing))]
pub(crate) use {
    diff::Output,
    engine::{Engine, Run},
    screen::Screen,
    turn::Turn,
};
