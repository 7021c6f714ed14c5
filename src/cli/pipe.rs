//! `fogline` with no subcommand: the protocol on stdin and stdout.

use std::io;

use super::{Failure, Outcome};
use crate::protocol::{Engine, Exit, Format, Request, Settings, converse};
use crate::session::Catalog;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Write each reply as one JSON object
    #[arg(long)]
    json: bool,
    /// Exit with status 1 at the first error reply
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(arguments: &Arguments, catalog: Catalog) -> Outcome {
    let mut engine = Engine::with_catalog(catalog);
    let format = arguments.json.then_some(Format::Json);
    engine.execute(Request::Set(Settings { format, ..Settings::default() }))?;
    match converse(&mut engine, io::stdin(), io::stdout().lock(), arguments.strict)? {
        Exit::Done => Ok(()),
        Exit::Failed => Err(Failure::Reported),
    }
}
