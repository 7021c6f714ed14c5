//! `fogline review`: judges the moves of a saved game.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use super::Outcome;
use crate::game::{Code, Seat, Stop, read_keyword};
use crate::protocol::{Engine, Format, Reply, Request, Settings};
use crate::session::{Catalog, Limits, Scope};

/// Judge the moves of a saved game beside the engine's choices
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fogline review game.fog --seat 1")]
pub(super) struct Arguments {
    /// A record, as `save` writes it
    file: PathBuf,
    /// Whose moves to judge [default: each seat that the record holds]
    #[arg(long, value_name = "1|2", value_parser = |text: &str| read_keyword::<Seat>("a seat", text))]
    seat: Option<Seat>,
    /// The most time for each move
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// The most work for each move
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// Write each seat's review as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments, catalog: Catalog) -> Outcome {
    let mut engine = Engine::with_catalog(catalog);
    let threads = std::thread::available_parallelism().ok().map(NonZero::get);
    engine.execute(Request::Set(Settings { threads, ..Settings::default() }))?;
    engine.execute(Request::Load(arguments.file))?;
    let limits = Limits {
        movetime: arguments.movetime.map(|time| Duration::from_millis(time.into())),
        nodes: arguments.nodes.map(NonZero::get),
        ..Limits::default()
    };
    let (session, stop) = (engine.session()?, Stop::default());
    let params = engine.options().search_params(&limits, &stop);
    let mut separator = "";
    for seat in arguments.seat.map_or(Seat::BOTH.to_vec(), |seat| vec![seat]) {
        let scope = Scope { seat: Some(seat), ..Scope::default() };
        let reply = match session.review(&scope, &params) {
            Err(error) if error.code() == Code::Hidden && arguments.seat.is_none() => continue,
            review => Reply::from(review?),
        };
        let mut text = String::new();
        if arguments.json {
            Format::Json.write_reply(None, &Ok(reply), &mut text);
        } else {
            text = format!("{separator}{}\n", reply.body().join("\n"));
            separator = "\n";
        }
        io::stdout().write_all(text.as_bytes())?;
    }
    Ok(())
}
