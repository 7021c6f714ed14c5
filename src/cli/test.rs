//! `fogline test`: replays golden transcripts.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use similar::ChangeTag;

use super::{Failure, Outcome};
use crate::game::printable;
use crate::signal;
use crate::transcript::{self, Difference, EngineUnderTest, Replay, Strictness};

/// After one wrong move everything differs, so a file's report is cut short.
const DIFFERENCES_SHOWN: usize = 5;
const LINES_SHOWN: usize = 60;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

/// Replay golden transcripts, and show where the output differs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '> new stratego seed=1' > my.transcript\n  \
                        fogline test --bless my.transcript\n  fogline test my.transcript")]
pub(super) struct Arguments {
    /// Transcripts, or folders to search for .transcript files
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Rewrite the expected output where it differs, keeping comments and wildcards
    #[arg(long)]
    bless: bool,
    /// Compare every byte
    #[arg(long)]
    exact: bool,
    /// Test another program, given with its arguments and quoted as in a shell
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// How long to wait for each reply
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

enum Verdict {
    Passed,
    Blessed,
    Failed,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let usage = |error: crate::Error| Failure::Usage(error.to_string());
    let timeout = Duration::from_secs(arguments.timeout.into());
    let stop = signal::stop_flag();
    let engine =
        EngineUnderTest::new(arguments.engine.as_deref(), timeout, stop.clone()).map_err(usage)?;
    let found: Result<Vec<_>, _> = arguments.paths.iter().map(|p| transcript::find(p)).collect();
    let mut counts = [0; 3];
    let out = &mut anstream::stdout();
    for path in found.map_err(usage)?.concat() {
        let mut report = Vec::new();
        let verdict = arguments.check(&path, &engine, &mut report).unwrap_or_else(|error| {
            report.push(printable(&format!("{}: {error}", path.display())).into_owned());
            Verdict::Failed
        });
        let (style, word) = match verdict {
            Verdict::Passed => (GOOD, "ok"),
            Verdict::Blessed => (GOOD, "blessed"),
            Verdict::Failed => (BAD, "FAILED"),
        };
        counts[verdict as usize] += 1;
        // The status must tell of a failure even when nobody reads the report to its end.
        _ = writeln!(out, "{style}{word:<7}{style:#} {}", printable(&path.to_string_lossy()));
        _ = report.iter().try_for_each(|line| writeln!(out, "{line}"));
        if stop.is_raised() {
            return Err(Failure::Job("interrupted".into()));
        }
    }
    let [passed, blessed, failed] = counts;
    let blessed = if arguments.bless { format!(", {blessed} blessed") } else { String::new() };
    _ = writeln!(out, "{passed} passed{blessed}, {failed} failed");
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

impl Arguments {
    fn check(
        &self,
        path: &Path,
        engine: &EngineUnderTest,
        report: &mut Vec<String>,
    ) -> Result<Verdict, crate::Error> {
        let strictness = if self.exact { Strictness::Exact } else { Strictness::Lenient };
        let replay = Replay::from_file(path, engine, strictness)?;
        let differences = replay.differences();
        if differences.is_empty() && replay.fault().is_none() {
            return Ok(Verdict::Passed);
        }
        if self.bless {
            return replay.bless(path).map(|()| Verdict::Blessed);
        }
        let name = printable(&path.to_string_lossy()).into_owned();
        for difference in differences.iter().take(DIFFERENCES_SHOWN) {
            describe(&name, difference, report);
        }
        report.extend(more(differences.len(), DIFFERENCES_SHOWN, "differences"));
        report.extend(replay.fault().map(|fault| format!("{name}: {}", printable(fault))));
        Ok(Verdict::Failed)
    }
}

fn describe(file: &str, Difference { line, after, diff }: &Difference, report: &mut Vec<String>) {
    report.push(format!("{file}:{line}: after {}", printable(after)));
    report.extend(diff.iter().take(LINES_SHOWN).map(|(sign, text)| {
        let style = match sign {
            ChangeTag::Delete => BAD,
            ChangeTag::Insert => GOOD,
            ChangeTag::Equal => Style::new(),
        };
        format!("{style}{sign} {}{style:#}", printable(text))
    }));
    report.extend(more(diff.len(), LINES_SHOWN, "lines"));
}

fn more(count: usize, shown: usize, things: &str) -> Option<String> {
    (count > shown).then(|| format!("... and {} more {things}", count - shown))
}
