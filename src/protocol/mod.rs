//! The line protocol: bytes, lines, typed requests, the engine, typed replies, text or JSON.

mod arguments;
mod command;
mod commands;
mod engine;
#[cfg(feature = "server")]
mod footprint;
mod help;
mod host;
mod import;
mod job;
mod lines;
mod load;
mod options;
#[cfg(feature = "cli")]
mod output;
mod parse;
mod replace;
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
mod upload;

pub use engine::Engine;
pub use options::Settings;
pub use reply::Reply;
pub use request::Request;
pub use upload::Upload;

pub(crate) use command::Command;
pub(crate) use host::{Host, System};
pub(crate) use job::{Analysis, Job, JobOutput};
pub(crate) use lines::decode;
pub(crate) use parse::parse;
#[cfg(feature = "train")]
pub(crate) use replace::replace_atomically;
pub(crate) use syntax::{MAX_LINE, Words};
pub(crate) use tables::{NewTable, Opponent, TableFilter, TableRequest};
#[cfg(feature = "cli")]
pub(crate) use {
    arguments::MAX_EXACT,
    commands::COMMANDS,
    engine::Step,
    lines::{Lines, lone_cr},
    options::{Format, Options},
    output::Notice,
    parse::Parsed,
    request_loop::{Event, Exit, Frontend, Interest, RequestLoop, RequestQueue},
    stream::serve_streams,
    syntax::split,
    tables::{DEFAULT_PORT, Stage},
};
