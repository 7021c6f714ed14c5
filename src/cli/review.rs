//! `fogline review`: judges the moves of saved games.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Failure, Outcome};
use crate::game::{Code, Fields, Result, Seat, printable, read_keyword};
use crate::protocol::{Engine, Format, Reply, Request, Settings};
use crate::session::{Catalog, Limits, Scope};

/// Judge the moves of saved games beside the engine's choices
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fogline review game.fog --seat 1\n  fogline review --json *.xml"
)]
pub(super) struct Arguments {
    /// Records as `save` writes them, XML files of the Gravon archive, or logs of the UCC manager
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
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
    let (mut separator, mut outcome) = ("", Ok(()));
    for file in &arguments.files {
        let name = file.display().to_string();
        let replies = match review(&mut engine, file, &arguments) {
            Ok(replies) => replies,
            Err(error) => {
                _ = Failure::from(error).report();
                outcome = Err(Failure::Reported);
                continue;
            }
        };
        let mut text = String::new();
        if !arguments.json && arguments.files.len() > 1 {
            text = format!("{separator}== {} ==\n", printable(&name));
            separator = "\n";
        }
        for Reply { body, fields, .. } in replies {
            if arguments.json {
                let mut named = Fields::new().with("file", name.clone());
                named.append(fields);
                Format::Json.write_reply(None, &Ok(Reply::new(body, named)), &mut text);
            } else {
                text.extend([separator, &body.join("\n"), "\n"]);
                separator = "\n";
            }
        }
        io::stdout().write_all(text.as_bytes())?;
    }
    outcome
}

/// The review of each seat of one file.
fn review(engine: &mut Engine, file: &Path, arguments: &Arguments) -> Result<Vec<Reply>> {
    engine.execute(Request::Load(file.to_owned()))?;
    let limits = Limits {
        movetime: arguments.movetime.map(|time| Duration::from_millis(time.into())),
        nodes: arguments.nodes.map(NonZero::get),
        ..Limits::default()
    };
    let mut replies = Vec::new();
    for seat in arguments.seat.map_or(Seat::BOTH.to_vec(), |seat| vec![seat]) {
        let scope = Scope { seat: Some(seat), ..Scope::default() };
        match engine.execute(Request::Review(scope, limits.clone())) {
            Err(error) if error.code() == Code::Hidden && arguments.seat.is_none() => {}
            reply => replies.push(reply.map_err(|error| error.at(file.display()))?),
        }
    }
    Ok(replies)
}
