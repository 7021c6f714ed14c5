//! `fogline test`: replays golden transcripts, blesses them, and records new ones.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::results::{self, Case, Results, Status};
use super::test_report::Report;
use super::{Failure, Outcome};
use crate::game::{Code, Result};
use crate::protocol::{Host, System};
use crate::signal;
use crate::transcript::{self, Blessing, EngineUnderTest, Replay, Strictness};

const MAX_JOBS: i64 = 256;

/// Replay golden transcripts, and show where the output differs
#[derive(clap::Args)]
#[command(override_usage = "fogline test [OPTIONS] <PATH>...\n       \
                            fogline test [OPTIONS] --record <FILE> [-- <ARGS>...]")]
#[command(after_help = "Examples:\n  echo '> new stratego seed=1' > my.transcript\n  \
                        fogline test --bless my.transcript\n  fogline test my.transcript\n  \
                        fogline test --record win.transcript --engine ./game -- --seed 7\n  \
                        fogline test --engine ./game --junit results.xml win.transcript")]
pub(super) struct Arguments {
    /// Transcripts, or folders to search for .transcript files. With --record, the program's arguments
    #[arg(value_name = "PATH", required_unless_present = "record")]
    words: Vec<OsString>,
    /// Rewrite the expected output where it differs, keeping comments and wildcards
    #[arg(long)]
    bless: bool,
    /// Run the program on this terminal or pipe, and write what happens to FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bless", "jobs", "junit", "json"])]
    record: Option<PathBuf>,
    /// Compare every byte
    #[arg(long)]
    exact: bool,
    /// Test another program, given with its arguments and quoted as in a shell
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// How long to wait for each reply or prompt
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// How many files to run at the same time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
    #[command(flatten)]
    results: results::Arguments,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let timeout = Duration::from_secs(arguments.timeout.into());
    let engine = EngineUnderTest::new(arguments.engine.as_deref(), timeout, signal::stop_flag());
    let engine = engine.map_err(usage)?;
    let outcome = match &arguments.record {
        Some(path) => arguments.record(path, &engine),
        None => arguments.replay_all(&engine),
    };
    if engine.stop.is_raised() { Err(Failure::Job("interrupted".into())) } else { outcome }
}

fn usage(error: crate::Error) -> Failure {
    Failure::Usage(error.to_string())
}

impl Arguments {
    fn strictness(&self) -> Strictness {
        if self.exact { Strictness::Exact } else { Strictness::Lenient }
    }

    fn replay_all(&self, engine: &EngineUnderTest) -> Outcome {
        let found: Result<Vec<_>> =
            self.words.iter().map(|it| transcript::find(it.as_ref())).collect();
        let paths = found.map_err(usage)?.concat();
        let mut results = Results::open("fogline test", &self.results)?;
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.jobs.map_or_else(cores, usize::from).min(paths.len());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        pool.map_err(io::Error::other)?.in_place_scope_fifo(|scope| {
            let start = |path| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| _ = sender.send(self.timed_replay(path, engine)));
                receiver
            };
            let running: Vec<_> = paths.iter().map(PathBuf::as_path).map(start).collect();
            for (path, (report, time)) in paths.iter().zip(running.into_iter().flatten()) {
                if report.status != Status::Skipped {
                    results.print(&report.styled("blessed"));
                }
                results.add(Case::new(
                    path.to_string_lossy(),
                    report.status,
                    time,
                    report.details(),
                ));
            }
        });
        if !engine.stop.is_raised() {
            let [passed, blessed, failed] =
                [Status::Passed, Status::Blessed, Status::Failed].map(|it| results.count(it));
            let blessed = if self.bless { format!(", {blessed} blessed") } else { String::new() };
            results.print(&format!("{passed} passed{blessed}, {failed} failed"));
        }
        results.finish()
    }

    fn timed_replay(&self, path: &Path, engine: &EngineUnderTest) -> (Report, Duration) {
        if engine.stop.is_raised() {
            return (Report::new(path, Status::Skipped), Duration::ZERO);
        }
        let started = Instant::now();
        let report =
            self.replay(path, engine).unwrap_or_else(|error| Report::of_error(path, &error));
        (report, started.elapsed())
    }

    fn replay(&self, path: &Path, engine: &EngineUnderTest) -> Result<Report> {
        let replay = Replay::new(&System::default().read(path)?, engine, self.strictness())?;
        if self.bless && replay.comparison.fault.is_none() && !replay.comparison.passed() {
            return write(path, &Blessing::new(&replay, engine, self.strictness())?, engine);
        }
        let mut report = Report::of_comparison(path, &replay.comparison);
        if self.bless && report.status == Status::Failed {
            report.say(None, "not rewritten, because the run did not end well");
        }
        Ok(report)
    }

    fn record(&self, path: &Path, engine: &EngineUnderTest) -> Outcome {
        let not_text = || Failure::Usage("a transcript holds only arguments that are UTF-8".into());
        let arguments = self.words.iter().map(|word| word.to_str().map(str::to_owned));
        let arguments: Vec<_> = arguments.collect::<Option<_>>().ok_or_else(not_text)?;
        check_writable(path)
            .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))?;
        if io::stdin().is_terminal() {
            _ = writeln!(io::stderr(), "Recording. Ctrl-D ends the input, and Ctrl-C gives up.");
        }
        let recording = transcript::record(engine, &arguments, self.strictness())?;
        let report = write(path, &recording, engine)?;
        _ = writeln!(anstream::stdout(), "\n{}", report.styled("recorded"));
        if report.status == Status::Failed { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// Asked before a person has played a whole game for nothing.
fn check_writable(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(old) if old.is_file() && (old.len() == 0 || transcript::has_extension(path)) => {}
        Ok(_) => return Err(io::Error::other("it exists, and is not a .transcript file")),
        Err(_) => {}
    }
    tempfile::tempfile_in(std::path::absolute(path)?.parent().unwrap_or(path)).map(drop)
}

fn write(path: &Path, blessing: &Blessing, engine: &EngineUnderTest) -> Result<Report> {
    if engine.stop.is_raised() {
        return Err(Code::Io.because("not written, because the run was interrupted"));
    }
    // A replacement has the permissions of the file before it, and without one is private.
    _ = File::create_new(path);
    System::default().replace(path, &blessing.text)?;
    Ok(Report::of_blessing(path, blessing))
}
