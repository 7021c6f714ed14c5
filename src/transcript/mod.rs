//! Golden transcripts: replays them against an engine, and reports or rewrites what differs.

mod dialogue;
mod diff;
mod discovery;
mod document;
mod engine;
mod exchanges;
mod matching;
mod replay;

pub(crate) use diff::Difference;
pub(crate) use discovery::find;
pub(crate) use engine::EngineUnderTest;
pub(crate) use matching::Strictness;
pub(crate) use replay::Replay;
#[cfg(any(test, fuzzing))]
pub(crate) use {document::Document, engine::Run};
