//! `fogline check`: the compliance suite, on any engine.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use super::{Failure, Outcome};
use crate::arena::{
    CheckFailure, ComplianceLevel, EngineUnderTest, GameConfig, SpecSection, suite,
};
use crate::game::{Keyword, Result, read_keyword};
use crate::process::Program;
use crate::session::Catalog;
use crate::signal;

/// Test whether a program speaks the protocol
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fogline check --level bot python3 bot.py\n  fogline check fogline"
)]
pub(super) struct Arguments {
    /// bot: what a match needs; full: that, and the whole protocol
    #[arg(long, default_value = "full")]
    #[arg(value_parser = |text: &str| read_keyword::<ComplianceLevel>("level", text))]
    level: ComplianceLevel,
    /// Play the matches in this game only; may be repeated [default: all that hello names]
    #[arg(long = "game", value_name = "GAME")]
    games: Vec<String>,
    /// How long a reply may take. A move may overrun its limit by a tenth of this
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    timeout: u64,
    /// The program, and its arguments
    #[arg(value_name = "CMD", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

#[derive(Default, Clone, Copy)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
}

pub(super) fn run(arguments: &Arguments, catalog: &Catalog) -> Outcome {
    let usage = |error: crate::game::Error| Failure::Usage(error.to_string());
    let games = arguments.games.iter().map(|game| GameConfig::parse(catalog, game));
    let checks = suite(arguments.level, catalog, games.collect::<Result<_>>().map_err(usage)?)?;
    let tested = EngineUnderTest {
        program: program(&arguments.command).map_err(usage)?,
        timeout: Duration::from_millis(arguments.timeout),
        stop: signal::stop_flag(),
    };
    let hello = tested.handshake();
    let (title, failure) = ("hello is answered", hello.as_ref().err());
    print_result(&tested, ComplianceLevel::Bot, title, SpecSection::BOT, failure)?;
    let offered = hello.map_err(|_| Failure::Reported)?;
    if !checks.iter().any(|check| check.is_match() && check.applies(offered.as_deref())) {
        return Err(Failure::Job("the engine's hello names none of the games to play".to_owned()));
    }
    let mut tallies = [Tally { passed: 1, ..Tally::default() }, Tally::default()];
    for check in checks {
        let tally = &mut tallies[check.level as usize];
        if check.applies(offered.as_deref()) {
            let failure = check.run(&tested).err();
            print_result(&tested, check.level, &check.title, check.section, failure.as_ref())?;
            *(if failure.is_some() { &mut tally.failed } else { &mut tally.passed }) += 1;
        } else {
            tally.skipped += 1;
        }
    }
    _ = print_summary(&tallies[..=arguments.level as usize]);
    if tallies.iter().all(|tally| tally.failed == 0) { Ok(()) } else { Err(Failure::Reported) }
}

/// A single word may be a whole command line, as in `cmd=`.
fn program(command: &[OsString]) -> Result<Program> {
    match command.first().and_then(|word| word.to_str()) {
        Some(line) if command.len() == 1 => Program::parse(line),
        _ => Ok(Program::new(&command[0], &command[1..])),
    }
}

fn print_result(
    tested: &EngineUnderTest,
    level: ComplianceLevel,
    title: &str,
    section: SpecSection,
    failure: Option<&CheckFailure>,
) -> Outcome {
    if tested.stop.is_raised() {
        return Err(Failure::Job("interrupted".to_owned()));
    }
    // The status must tell of a failure even when nobody reads the report to its end.
    _ = match failure {
        None => writeln!(io::stdout(), "ok    {level:<4}  {title}"),
        Some(failure) => {
            writeln!(io::stdout(), "FAIL  {level:<4}  {title}\n{failure}\n    rule:  {section}")
        }
    };
    Ok(())
}

fn print_summary(tallies: &[Tally]) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out)?;
    for (level, Tally { passed, failed, skipped }) in ComplianceLevel::ALL.iter().zip(tallies) {
        write!(out, "{level} level: {passed} passed, {failed} failed")?;
        if *skipped > 0 {
            write!(out, ", {skipped} skipped for games that hello does not name")?;
        }
        writeln!(out)?;
    }
    if let [Tally { failed: 0, .. }, Tally { failed: 1.., .. }] = tallies {
        writeln!(out, "It can play in matches. --level bot checks only that.")?;
    }
    Ok(())
}
