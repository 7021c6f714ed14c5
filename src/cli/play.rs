//! `fogline play`: a game as a dialogue.

use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::game::{Keyword, Level, Result, Seed, read_number};
use crate::repl::play::{self, Opponent, Options, Trouble};

/// Play a game at the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fogline play seabattle --opponent engine --level easy
  fogline play stratego --variant classic --save game.fog
  fogline play --resume game.fog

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
    #[arg(long, value_name = "WHO", value_parser = read_keyword::<Opponent>)]
    opponent: Option<Opponent>,
    /// The engine's strength: random, easy, medium or hard (the default)
    #[arg(long, value_name = "L", value_parser = read_keyword::<Level>)]
    level: Option<Level>,
    /// Makes the deal and the engine's moves repeatable
    #[arg(long, value_name = "N", value_parser = read_seed)]
    seed: Option<Seed>,
    /// Your own setup, such as A:B10-F10,B:G5-G8,... or 4B8S6/B1F5B
    #[arg(long, value_name = "L")]
    layout: Option<String>,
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
    /// Go on with a saved game, or any record. The file decides the rules and the setups
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

fn read_keyword<K: Keyword>(text: &str) -> Result<K> {
    K::read("it", text)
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
        auto_sink: arguments.auto_sink,
        recall: arguments.recall,
        fair: arguments.fair,
        save: arguments.save,
        resume: arguments.resume,
    };
    play::run(options).map_err(|trouble| match trouble {
        Trouble::Usage(message) => Failure::Usage(message),
        Trouble::Request(error) => error.into(),
        Trouble::Terminal(error) => error.into(),
    })
}
