//! `fogline` with no subcommand: the protocol on stdin and stdout.

use std::io::{self, IsTerminal};

use super::{Failure, Outcome};
use crate::protocol::{Engine, Exit, Format, Request, Settings, serve_streams};
use crate::repl;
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
    let format = if arguments.json { Format::Json } else { Format::Text };
    let exit = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        repl::run(catalog, format, arguments.strict)?
    } else {
        let mut engine = Engine::with_catalog(catalog);
        engine.execute(Request::Set(Settings { format: Some(format), ..Settings::default() }))?;
        serve_streams(engine, io::stdin(), &mut io::stdout().lock(), arguments.strict)?
    };
    match exit {
        Exit::Done => Ok(()),
        Exit::Failed => Err(Failure::Reported),
    }
}
