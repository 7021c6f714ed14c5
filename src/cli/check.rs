//! `fogline check`: the compliance suite, on any engine.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::results::{self, Case, Results, Status};
use super::{Failure, Outcome};
use crate::arena::{
    Check, CheckFailure, ComplianceLevel, EngineUnderTest, GameConfig, SpecSection, suite,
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
    #[command(flatten)]
    results: results::Arguments,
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
    let mut results = Results::open("fogline check", &arguments.results)?;
    let outcome = run_checks(&tested, &checks, arguments.level, &mut results);
    if let Err(Failure::Job(cause)) = &outcome {
        results.add(Case::new("the suite runs", Status::Failed, Duration::ZERO, cause.clone()));
    }
    outcome.and(results.finish())
}

fn run_checks(
    tested: &EngineUnderTest,
    checks: &[Check],
    level: ComplianceLevel,
    results: &mut Results,
) -> Outcome {
    let started = Instant::now();
    let hello = tested.handshake();
    let about = (ComplianceLevel::Bot, "hello is answered", SpecSection::BOT);
    report(tested, about, started, hello.as_ref().err(), results)?;
    let offered = hello.map_err(|_| Failure::Reported)?;
    if !checks.iter().any(|check| check.is_match() && check.applies(offered.as_deref())) {
        return Err(Failure::Job("the engine's hello names none of the games to play".to_owned()));
    }
    let mut tallies = [Tally { passed: 1, ..Tally::default() }, Tally::default()];
    for check in checks {
        let tally = &mut tallies[check.level as usize];
        if check.applies(offered.as_deref()) {
            let (started, failure) = (Instant::now(), check.run(tested).err());
            let about = (check.level, check.title.as_str(), check.section);
            report(tested, about, started, failure.as_ref(), results)?;
            *(if failure.is_some() { &mut tally.failed } else { &mut tally.passed }) += 1;
        } else {
            let name = format!("{}: {}", check.level, check.title);
            let reason = "hello does not name the game".to_owned();
            results.add(Case::new(name, Status::Skipped, Duration::ZERO, reason));
            tally.skipped += 1;
        }
    }
    results.print(&summary(&tallies[..=level as usize]));
    Ok(())
}

/// A single word may be a whole command line, as in `cmd=`.
fn program(command: &[OsString]) -> Result<Program> {
    match command.first().and_then(|word| word.to_str()) {
        Some(line) if command.len() == 1 => Program::parse(line),
        _ => Ok(Program::new(&command[0], &command[1..])),
    }
}

fn report(
    tested: &EngineUnderTest,
    (level, title, section): (ComplianceLevel, &str, SpecSection),
    started: Instant,
    failure: Option<&CheckFailure>,
    results: &mut Results,
) -> Outcome {
    if tested.stop.is_raised() {
        return Err(Failure::Job("interrupted".to_owned()));
    }
    let (word, status, details) = match failure {
        None => ("ok", Status::Passed, String::new()),
        Some(failure) => ("FAIL", Status::Failed, format!("{failure}\n    rule:  {section}")),
    };
    results.print(format!("{word:<4}  {level:<4}  {title}\n{details}").trim_end());
    results.add(Case::new(format!("{level}: {title}"), status, started.elapsed(), details));
    Ok(())
}

fn summary(tallies: &[Tally]) -> String {
    let mut text = String::new();
    for (level, Tally { passed, failed, skipped }) in ComplianceLevel::ALL.iter().zip(tallies) {
        text += &format!("\n{level} level: {passed} passed, {failed} failed");
        if *skipped > 0 {
            text += &format!(", {skipped} skipped for games that hello does not name");
        }
    }
    if let [Tally { failed: 0, .. }, Tally { failed: 1.., .. }] = tallies {
        text += "\nIt can play in matches. --level bot checks only that.";
    }
    text
}
