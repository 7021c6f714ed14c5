//! The command line: arguments, and wiring them to the front ends.

mod bench;
mod bot;
mod check;
mod completions;
mod failure;
#[cfg(feature = "server")]
mod gui;
mod man;
mod matches;
mod pipe;
mod play;
mod results;
mod review;
#[cfg(feature = "server")]
mod serve;
mod test;
mod test_report;
#[cfg(feature = "train")]
mod train;
mod tune;
mod ucc;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub(crate) use failure::{Failure, Outcome};

use crate::session::Catalog;

/// An engine for Sea Battle and Stratego, and the line protocol that it speaks.
///
/// With no command it answers requests on stdin and stdout; on a terminal that is a REPL.
#[derive(Parser)]
#[command(name = "fogline", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  printf 'new seabattle\\nauto plies=all\\nboard\\n' | fogline")]
struct Cli {
    #[command(flatten)]
    pipe: pipe::Arguments,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(Box<play::Arguments>),
    Test(test::Arguments),
    Bench(bench::Arguments),
    Tune(tune::Arguments),
    #[cfg(feature = "train")]
    Train(train::Arguments),
    Match(Box<matches::Arguments>),
    Bot(bot::Arguments),
    Check(check::Arguments),
    Ucc(ucc::Arguments),
    Review(review::Arguments),
    #[cfg(feature = "server")]
    Serve(Box<serve::Arguments>),
    Completions(completions::Arguments),
    Man(man::Arguments),
    #[cfg(feature = "server")]
    Gui(gui::Arguments),
}

/// Runs the `fogline` program for the games of `catalog`. The first argument is its name.
///
/// The status is 0 for success, 1 when the job failed, and 2 for a usage error.
///
/// It must be the whole of `main`. It takes over Ctrl-C and `SIGTERM` for good, it may end the
/// process without returning, and `test` and `bench` start the running program again as an engine.
///
/// The protocol, the REPL, `match`, `bot`, `check`, `review`, `ucc`, `serve` and `gui` take their games
/// from `catalog`, and `test` has them through that second process. `play`, `bench` and `tune`
/// know only the built-in games, and the web page draws only those.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     fogline::run(fogline::Catalog::default(), std::env::args_os())
/// }
/// ```
pub fn run(catalog: Catalog, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let arguments = match Cli::try_parse_from(arguments.into_iter().map(Into::into)) {
        Ok(arguments) => arguments,
        Err(error) => {
            _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let outcome = match arguments.command {
        Some(Command::Play(arguments)) => play::run(*arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Match(arguments)) => matches::run(&arguments, &catalog),
        Some(Command::Bot(arguments)) => bot::run(&arguments, &catalog),
        Some(Command::Check(arguments)) => check::run(&arguments, &catalog),
        Some(Command::Ucc(arguments)) => ucc::run(&arguments, &catalog),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Tune(arguments)) => tune::run(&arguments),
        #[cfg(feature = "train")]
        Some(Command::Train(arguments)) => train::run(&arguments),
        Some(Command::Review(arguments)) => review::run(arguments, catalog),
        #[cfg(feature = "server")]
        Some(Command::Serve(arguments)) => serve::run(*arguments, catalog),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Cli::command()),
        Some(Command::Man(arguments)) => man::run(&arguments, Cli::command()),
        None => pipe::run(&arguments.pipe, catalog),
        #[cfg(feature = "server")]
        Some(Command::Gui(arguments)) => gui::run(&arguments, catalog),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_has_an_example_that_parses() {
        for command in Cli::command().get_subcommands() {
            let call = format!("fogline {}", command.get_name());
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let help = help.replace("\\\n", " ");
            let examples = help.lines().filter(|line| line.starts_with("  "));
            let examples: Vec<_> =
                examples.filter_map(|line| Some(&line[line.find(&call)?..])).collect();
            assert!(!examples.is_empty(), "{call} has no example");
            for example in examples {
                let own = example.split(['|', '>', ')', '#']).next().unwrap();
                let words =
                    shlex::split(own).or_else(|| shlex::split(own.trim_end_matches(['"', '\''])));
                let parsed = Cli::try_parse_from(words.unwrap());
                assert!(parsed.is_ok(), "{example}");
            }
        }
    }
}
