//! `fogline bench`: measurements of strength and speed, in named parts.

mod analysis;
mod arena;
mod import;
mod model;
mod part;
mod registry;
mod report;
mod review;
mod seabattle;
#[cfg(feature = "server")]
mod server;
mod stratego;
mod transcript;
mod win;

pub(crate) use model::Model;
pub(crate) use part::{Bench, Part, timed};
pub(crate) use report::{Report, Sample, Signature};
