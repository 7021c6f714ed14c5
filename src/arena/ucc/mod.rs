//! The protocol of the 2012 UCC Stratego competition, from both ends.

mod bot;
mod manager;
mod rules;

pub(crate) use bot::play_as_bot;
pub(super) use manager::UccEngine;
pub(super) use rules::adapt;
