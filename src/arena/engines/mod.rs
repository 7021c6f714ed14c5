//! The engines that the referee can seat, behind one interface. UCC bots are in [`super::ucc`].

mod built_in;
mod external;
mod interface;

pub(super) use built_in::BuiltInEngine;
pub(super) use external::{ExternalEngine, HelloReply};
pub(super) use interface::{Action, EngineError, GameStart, MatchEngine, PublicState, Turn};
