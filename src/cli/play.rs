//! `fogline play`: a game as a dialogue.

use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::dialogue::{self, Options, PlayError, TableOptions};
use crate::game::{Level, Numbering, Result, Seed, read_keyword, read_number};
use crate::protocol::Opponent;

const AT_A_TABLE: &str = "At a table";

/// Play a game at the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fogline play seabattle --opponent engine --level easy
  fogline play seabattle --variant classic --advise
  fogline play stratego --variant classic --save game.fog
  fogline play --resume game.fog
  fogline play --connect localhost --name Ann

At any prompt, help lists what can be typed.")]
pub(super) struct Arguments {
    /// seabattle or stratego; without it, a menu
    game: Option<String>,
    /// Sea Battle: standard, classic, salvo, russian. Stratego: solo, mini, classic, barrage, duel
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// A rule key of the game, such as size=8x8; may be repeated
    #[arg(long = "rule", value_name = "KEY=VALUE", value_parser = read_rule)]
    rules: Vec<(String, String)>,
    /// human (the default in Sea Battle) or engine (the default in Stratego)
    #[arg(long, value_name = "WHO", value_parser = |text: &str| read_keyword::<Opponent>("it", text))]
    opponent: Option<Opponent>,
    /// The engine's strength: random, easy, medium or hard (the default)
    #[arg(long, value_name = "L", value_parser = |text: &str| read_keyword::<Level>("it", text))]
    level: Option<Level>,
    /// Makes the deal and the engine's moves repeatable
    #[arg(long, value_name = "N", value_parser = read_seed)]
    seed: Option<Seed>,
    /// Your own setup, such as A:B10-F10,B:G5-G8,... or 4B8S6/B1F5B
    #[arg(long, value_name = "L")]
    layout: Option<String>,
    /// Sea Battle: name your shots in a game that you play on paper or in another app
    #[arg(long)]
    #[arg(conflicts_with_all = ["opponent", "level", "layout", "auto_sink", "fair", "connect"])]
    advise: bool,
    /// Stratego: classic (the Marshal is 1, the default) or modern (the Marshal is 10)
    #[arg(long, value_name = "N", value_parser = |text: &str| read_keyword::<Numbering>("it", text))]
    numbering: Option<Numbering>,
    /// Sea Battle: do not ask whether a hit sank a ship
    #[arg(long)]
    auto_sink: bool,
    /// Stratego: keep showing the enemy ranks that you have seen
    #[arg(long)]
    recall: bool,
    /// Sea Battle: swap short codes before and after, which expose a false answer
    #[arg(long)]
    fair: bool,
    /// Save the game in this file after every turn
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, any record, or a Gravon or UCC file. The file decides the rules and the setups
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Play at a table of `fogline serve`, at HOST or HOST:PORT
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["seed", "fair"], help_heading = AT_A_TABLE)]
    connect: Option<String>,
    /// The name that others see
    #[arg(long, requires = "connect", help_heading = AT_A_TABLE)]
    name: Option<String>,
    /// Take the free seat of this table
    #[arg(long, value_name = "TABLE", requires = "connect", help_heading = AT_A_TABLE)]
    #[arg(conflicts_with_all = ["rejoin", "resume", "clock", "private", "assist", "rules"])]
    join: Option<String>,
    /// Return to the seat that this token holds
    #[arg(long, value_name = "TOKEN", requires = "connect", help_heading = AT_A_TABLE)]
    #[arg(conflicts_with = "resume")]
    rejoin: Option<String>,
    /// With --rejoin, before the start: remove your table, or give up a guest's seat
    #[arg(long, requires = "rejoin", help_heading = AT_A_TABLE)]
    cancel: bool,
    /// Host a table with a clock: seconds for each side, and seconds gained with a move
    #[arg(long, value_name = "SECONDS+INCREMENT", requires = "connect", help_heading = AT_A_TABLE)]
    clock: Option<String>,
    /// Host a table that is not listed
    #[arg(long, requires = "connect", help_heading = AT_A_TABLE)]
    private: bool,
    /// Host a table at which both players may ask for hints
    #[arg(long, requires = "connect", help_heading = AT_A_TABLE)]
    assist: bool,
}

fn read_seed(text: &str) -> Result<Seed> {
    read_number("it", text, 0..=u128::MAX).map(Seed)
}

fn read_rule(text: &str) -> Result<(String, String), &'static str> {
    let is_key = |key: &str| key.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    match text.split_once('=').map(|(key, value)| (key.to_lowercase(), value.to_owned())) {
        Some((key, _)) if key == "seat" => Err("the seat is not a rule: the dialogue settles it"),
        Some(rule) if !rule.0.is_empty() && is_key(&rule.0) => Ok(rule),
        _ => Err("a rule is a key and a value, such as size=8x8"),
    }
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let options = Options {
        game: arguments.game,
        variant: arguments.variant,
        rules: arguments.rules,
        opponent: arguments.opponent,
        level: arguments.level,
        seed: arguments.seed,
        layout: arguments.layout,
        advise: arguments.advise,
        numbering: arguments.numbering,
        auto_sink: arguments.auto_sink,
        recall: arguments.recall,
        fair: arguments.fair,
        save: arguments.save,
        resume: arguments.resume,
        connect: arguments.connect,
        table: TableOptions {
            name: arguments.name,
            join: arguments.join,
            rejoin: arguments.rejoin,
            cancel: arguments.cancel,
            clock: arguments.clock,
            private: arguments.private,
            assist: arguments.assist,
        },
    };
    dialogue::run(options).map_err(|error| match error {
        PlayError::Usage(message) => Failure::Usage(message),
        PlayError::Game(error) => error.into(),
        PlayError::Terminal(error) => error.into(),
    })
}
