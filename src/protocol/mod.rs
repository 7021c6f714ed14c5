//! The line protocol: bytes, lines, typed requests, the engine, typed replies, text or JSON.

mod arguments;
mod command;
mod commands;
mod engine;
mod help;
mod host;
mod job;
mod lines;
mod load;
mod options;
mod parse;
mod reply;
mod request;
#[cfg(feature = "cli")]
mod request_loop;
mod review;
#[cfg(feature = "cli")]
mod stream;
mod syntax;
mod table_commands;
#[cfg(feature = "cli")]
pub(crate) mod table_replies;
mod tables;

pub use engine::Engine;
pub use options::Settings;
pub use reply::Reply;
pub use request::Request;

pub(crate) use arguments::MAX_EXACT;
pub(crate) use command::Command;
pub(crate) use commands::COMMANDS;
#[cfg(feature = "cli")]
pub(crate) use engine::Step;
pub(crate) use host::{Host, System};
pub(crate) use job::{Analysis, Job, JobOutput};
pub(crate) use lines::{Lines, decode};
pub(crate) use options::Options;
pub(crate) use parse::{Parsed, parse};
pub(crate) use reply::{Format, Notice};
#[cfg(feature = "cli")]
pub(crate) use request_loop::{Event, Exit, Frontend, Interest, RequestLoop, RequestQueue};
#[cfg(feature = "cli")]
pub(crate) use stream::serve_streams;
pub(crate) use syntax::{MAX_LINE, Words, split};
#[cfg(feature = "cli")]
pub(crate) use tables::{DEFAULT_PORT, Stage};
pub(crate) use tables::{NewTable, Opponent, TableFilter, TableRequest};
