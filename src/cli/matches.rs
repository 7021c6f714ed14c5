//! `fogline match`: games between engines, and what they show.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Outcome};
use crate::arena::{
    EngineConfig, GameConfig, Report, Results, ResumeFile, Runner, Schedule, Shard, Sprt,
};
use crate::client::TrafficLog;
use crate::game::{Error, Result, Seed};
use crate::protocol::{Host, System};
use crate::session::Catalog;
use crate::signal;

const DEFAULT_GAMES: u64 = 100;

/// Without `--games`, a test goes on until it is decided, or for this long.
const SPRT_GAMES: u64 = 1_000_000;

const MAX_GAMES: u64 = 1_000_000_000;

const HELP: &str = r#"Engine keys:
  cmd="PROGRAM ARGS"   an outside engine; without it, the built-in one
  proto=ucc            it is a UCC Stratego bot
  dir=FOLDER           where it runs
  name=NAME            what the report calls it
  level=LEVEL          random, easy, medium or hard
  movetime=MS  nodes=N  clock=SECONDS+INCREMENT
                       its limits
  grace=MS             how far it may overrun them [default: 1000]
  timeout=MS           the wait for any other reply [default: 10000; 60000 for a move]
  style=STYLE          its setups: strong, random, or dealt by the match
  prior=PRIOR  threads=N  option.KEY=VALUE
                       its options
  restart=yes          a new process for each game

Examples:
  fogline match --game "seabattle variant=classic" --engine level=medium --engine level=easy
  fogline match --game "stratego variant=duel" --each movetime=50 --paired \
      --engine 'cmd="python3 bot.py"' --engine level=easy --sprt "elo0=0 elo1=10""#;

/// Play games between engines, and measure their strength
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(super) struct Arguments {
    /// The game, as it would follow `new`: "stratego variant=classic"
    #[arg(long, required_unless_present = "merge")]
    game: Option<String>,
    /// An engine, by the keys below. Give two, or more for a round robin
    #[arg(long = "engine", value_name = "KEYS", required_unless_present = "merge")]
    engines: Vec<String>,
    /// Keys for every engine that does not have them itself
    #[arg(long, value_name = "KEYS")]
    each: Option<String>,
    /// Games between each two engines [default: 100; with --sprt, until it is decided]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// The seed from which every game follows [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u128>,
    /// Deal the setups, and play each deal twice with the seats swapped
    #[arg(long)]
    paired: bool,
    /// Deal from this file of layouts, one a line, as seat 1 writes them
    #[arg(long, value_name = "FILE", requires = "paired")]
    setups: Option<PathBuf>,
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Stop when a sequential test is decided: "elo0=0 elo1=10 [alpha=0.05] [beta=0.05]"
    #[arg(long, value_name = "KEYS", conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Play only part I of N, for --merge
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// Play nothing, and add up the --json output of shards
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = [
        "game", "engines", "each", "games", "seed", "paired", "concurrency", "shard", "records", "log",
        "setups", "resume",
    ])]
    merge: Vec<PathBuf>,
    /// Keep each result in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Write the record of each game into this folder
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Write every line exchanged with outside engines, and their stderr, to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, catalog: &Catalog) -> Outcome {
    let usage = |error: Error| Failure::Usage(error.to_string());
    let Some(game) = &arguments.game else {
        let results = Results::merged(&arguments.merge)?;
        Report::check_sprt(arguments.sprt, results.engine_count()).map_err(usage)?;
        return print(&Report::new(&results, arguments.sprt), arguments.json);
    };
    let resumed = || Some(ResumeFile::seed_in(arguments.resume.as_ref()?)?.0);
    let seed = arguments.seed.or_else(resumed).map_or_else(|| System::default().entropy(), Ok)?;
    let schedule = arguments.schedule(catalog, game, Seed(seed)).map_err(usage)?;
    let (results, failure) = play(arguments, &schedule)?;
    let report = Report::new(&results, arguments.sprt);
    if failure.is_none() || results.played() > 0 {
        print(&report, arguments.json)?;
    }
    match failure {
        Some(error) => Err(error.into()),
        None if results.played() == schedule.len() || report.is_decided() => Ok(()),
        None => {
            let hint = if arguments.resume.is_some() { ": the same command goes on" } else { "" };
            Err(Failure::Job(format!("interrupted after {} games{hint}", results.played())))
        }
    }
}

impl Arguments {
    fn schedule(&self, catalog: &Catalog, game: &str, seed: Seed) -> Result<Schedule> {
        let game = GameConfig::parse(catalog, game).map_err(|error| error.at("--game"))?;
        let config = |(number, keys): (usize, &String)| {
            let config = EngineConfig::parse(keys, self.each.as_deref().unwrap_or_default());
            config.map_err(|error| error.at(format_args!("engine {number}")))
        };
        let engines = (1..).zip(&self.engines).map(config).collect::<Result<_>>()?;
        Report::check_sprt(self.sprt, self.engines.len())?;
        let games = self.games.unwrap_or(self.sprt.map_or(DEFAULT_GAMES, |_| SPRT_GAMES));
        let mut schedule = Schedule::new(game, engines, games, seed)?;
        if self.paired {
            schedule = schedule.paired()?;
        }
        if let Some(path) = &self.setups {
            schedule = schedule.with_setups(path)?;
        }
        Ok(schedule.sharded(self.shard.unwrap_or(Shard::WHOLE)))
    }
}

fn play(arguments: &Arguments, schedule: &Schedule) -> Outcome<(Results, Option<Error>)> {
    let records = arguments.records.as_deref();
    if let Some(folder) = records {
        let failed = |error| Failure::Job(format!("cannot make {}: {error}", folder.display()));
        fs::create_dir_all(folder).map_err(failed)?;
    }
    let resume = arguments.resume.as_deref();
    let open_log = if resume.is_some() { TrafficLog::append } else { TrafficLog::create };
    let log = arguments.log.as_deref().map(open_log).transpose()?;
    let bar = progress_bar(schedule.len(), arguments.sprt.is_some() && arguments.games.is_none());
    let started = Once::new();
    let progress = |results: &Results| {
        if !bar.is_hidden() {
            bar.set_position(results.played());
            // The games of a resumed match took no time here.
            started.call_once(|| bar.reset_eta());
            bar.set_message(Report::new(results, arguments.sprt).headline());
        }
    };
    let outcome = Runner {
        schedule,
        concurrency: arguments.concurrency.into(),
        sprt: arguments.sprt,
        records,
        resume,
        log: log.as_ref(),
        stop: &signal::stop_flag(),
        progress: &progress,
    }
    .run();
    bar.finish_and_clear();
    Ok(outcome)
}

/// It shows only when stderr is a terminal.
fn progress_bar(games: u64, open_ended: bool) -> ProgressBar {
    let template = if open_ended {
        "{spinner} {pos} games in {elapsed}  {msg}"
    } else {
        // Not the whole width: an echoed ^C would wrap the line, and it would not be cleared.
        "{bar:16} {pos}/{len}, {eta} left  {msg}"
    };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(games).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

fn print(report: &Report, json: bool) -> Outcome {
    let text = if json { report.json() + "\n" } else { report.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
