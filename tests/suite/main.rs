//! The integration tests, as one program so that it is linked once.
#![cfg(feature = "cli")]

mod analysis;
mod arena;
#[cfg(unix)]
mod console;
mod fair_play;
mod imports;
mod layouts;
mod library;
mod manual;
mod positions;
#[cfg(feature = "server")]
mod proxy;
mod random_play;
mod records;
mod review;
mod rulebook;
mod rules;
mod schema;
mod seabattle_library;
#[cfg(feature = "server")]
mod server;
mod signature;
mod stratego_library;
mod stream;
mod support;
mod terminal;
mod transcripts;
mod web;
