//! One game in progress, whichever game it is: turns, undo, endings, records and fair play.
//!
//! [`GameState`](game_state::GameState) does the work for any [`Game`](crate::game::Game), and
//! [`Session`] hides which game that is from the protocol.

mod arguments;
mod catalog;
mod display;
mod endings;
mod fair_play;
mod game_state;
mod interface;
mod length;
mod moves;
mod params;
mod position;
mod record;
mod replies;
mod review;
mod salt;
mod search;
mod setup;
mod state;
#[cfg(feature = "cli")]
mod typed;

pub use arguments::{
    Amendment, Autoplay, Drawing, Inquiry, Inspection, Limits, MoveFilter, NewGame, Play,
    PositionQuery, Proof, Sampling, Scope, Setup, Undo, Viewer,
};
pub use catalog::Catalog;
pub use salt::Salt;
pub use state::State;

pub(crate) use interface::Session;
pub(crate) use length::Length;
pub(crate) use params::SearchParams;
pub(crate) use record::{NEWEST_FORMAT, RECORD_TITLE};
pub(crate) use replies::{
    Candidates, CommitReply, Explanation, GoReply, MoveReply, MovesReply, Names, RevealReply,
    Review, ReviewedMove, SetupReply,
};
pub(crate) use state::StateReply;
#[cfg(feature = "cli")]
pub(crate) use {
    fair_play::commitment_hash,
    game_state::{GameState, Ply},
    interface::{AnyMove, Endings, FairPlay, Moves, Positions, Reviews, Setups, Views},
    length::MAX_PLIES,
    typed::MoveLister,
};
