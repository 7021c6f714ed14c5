//! `fogline bot`: an engine at a server's tables.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::{Failure, Outcome};
use crate::arena::{Bot, EngineConfig, Seek, Tally};
use crate::client::{Server, TrafficLog};
use crate::game::{Code, Result, Seed, TimeControl, printable};
use crate::protocol::{Host, System};
use crate::session::Catalog;
use crate::signal;

const HELP: &str = r#"With neither --join nor --game, it joins any open table whose game the engine can set up.
Ctrl-C resigns the game under way, and prints the results.

Examples:
  fogline bot --connect localhost --game "seabattle variant=classic" --engine 'cmd="python3 bot.py"'
  fogline bot --connect localhost --game "stratego variant=duel" --clock 300+2 --games 10
  fogline bot --connect localhost --join t7 --engine level=easy --name Sparring"#;

/// Seat an engine at a server's tables, game after game
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(super) struct Arguments {
    /// The server: HOST or HOST:PORT
    #[arg(long, value_name = "ADDR")]
    connect: String,
    /// The engine, by the keys of `fogline match --help` [default: the built-in one]
    #[arg(long, value_name = "KEYS")]
    engine: Option<String>,
    /// Play one game, at this table
    #[arg(long, value_name = "TABLE", conflicts_with_all = ["game", "clock"])]
    join: Option<String>,
    /// Join an open table of this game, or else host one: "stratego variant=classic"
    #[arg(long)]
    game: Option<String>,
    /// Stop after so many games [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The clock of the tables that it hosts, such as 300+5
    #[arg(long, value_name = "SECONDS+INCREMENT", requires = "game")]
    clock: Option<TimeControl>,
    /// After each game, ask for a rematch and wait so long for the answer
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    rematch: Option<u32>,
    /// Accept offers of a draw [default: decline them]
    #[arg(long)]
    accept_draws: bool,
    /// What the other players see [default: the engine's name]
    #[arg(long)]
    name: Option<String>,
    /// Write every line exchanged with an outside engine, and its stderr, to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments, catalog: &Catalog) -> Outcome {
    let bot = arguments.bot(catalog).map_err(|error| Failure::Usage(error.to_string()))?;
    let games = arguments.games.or(arguments
        .join
        .as_ref()
        .filter(|_| arguments.rematch.is_none())
        .map(|_| 1));
    let log = arguments.log.as_deref().map(TrafficLog::create).transpose()?;
    let server = Server {
        address: arguments.connect.clone(),
        is_unattended: true,
        stop: signal::stop_flag(),
        // The game goes on whether or not anybody reads of it.
        notify: |news| _ = writeln!(io::stdout(), "{}", printable(news)),
    };
    let (seed, mut tally) = (Seed(System::default().entropy()?), Tally::default());
    let played = bot.run(&server, games.unwrap_or(u64::MAX), seed, log.as_ref(), &mut tally);
    let is_stopped = server.stop.is_raised();
    if played.is_ok() || is_stopped || tally.games() > 0 {
        _ = write!(io::stdout(), "\n{tally}");
    }
    match (played, games) {
        (Err(_), None) if is_stopped => Ok(()),
        (Err(_), Some(_)) if is_stopped => Err(Failure::Job("interrupted".to_owned())),
        (played, _) => Ok(played?),
    }
}

impl Arguments {
    fn bot<'a>(&self, catalog: &'a Catalog) -> Result<Bot<'a>> {
        let engine = EngineConfig::parse(self.engine.as_deref().unwrap_or_default(), "");
        let seek = match (&self.join, &self.game) {
            (Some(_), _) if self.rematch.is_none() && self.games.is_some_and(|games| games > 1) => {
                return Err(Code::BadArgument
                    .because("a table has one game: for more, give --game or --rematch"));
            }
            (Some(table), _) => Seek::Table(table.clone()),
            (None, Some(game)) => {
                Seek::game(catalog, game, self.clock).map_err(|error| error.at("--game"))?
            }
            (None, None) => Seek::Any,
        };
        let engine = engine.map_err(|error| error.at("--engine"))?;
        let mut bot = Bot::new(catalog, engine, seek, self.name.clone())?;
        bot.accepts_draws = self.accept_draws;
        bot.rematch = self.rematch.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(bot)
    }
}
