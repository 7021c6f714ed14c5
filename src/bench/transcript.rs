//! What `fogline test` itself costs, by the wall clock.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::{Bench, Part, Report, Sample};
use crate::game::{Code, Result};

const PROMPTS: usize = 200;
const SLOW_FILES: usize = 8;

pub(super) const PARTS: &[Part] = &[
    Part {
        name: "transcript-prompts",
        summary: "a dialogue of 200 prompts with a shell script, beside the script alone",
        games: 9,
        run: |bench| in_folder(bench, prompts),
    },
    Part {
        name: "transcript-jobs",
        summary: "eight slow transcripts with one job, and with two",
        games: 3,
        run: |bench| in_folder(bench, jobs),
    },
];

fn in_folder(bench: &Bench, measure: fn(&Bench, &Path) -> io::Result<Report>) -> Result<Report> {
    let report = tempfile::tempdir().and_then(|folder| measure(bench, folder.path()));
    report.map_err(|error| Code::Io.because(error.to_string()))
}

fn prompts(bench: &Bench, folder: &Path) -> io::Result<Report> {
    let each = |text: fn(usize) -> String| (0..PROMPTS).map(text).collect::<String>();
    let script =
        each(|_| "printf 'Number? '; read -r n; echo \"Twice that is $((2 * n)).\"\n".into());
    let turns = each(|n| format!("Number? «{n}»\nTwice that is {}.\n", 2 * n));
    fs::write(folder.join("double.sh"), script)?;
    fs::write(folder.join("entries"), each(|n| format!("{n}\n")))?;
    fs::write(folder.join("double.transcript"), format!("$ program double.sh\n{turns}"))?;

    let (mut alone, mut tested) = (Sample::default(), Sample::default());
    for _ in bench.steps("running", bench.games) {
        let entries = File::open(folder.join("entries"))?;
        alone.push(millis(Command::new("sh").arg("double.sh").stdin(entries), folder)?);
        tested.push(millis(test_command()?.args(["--engine", "sh"]), folder)?);
    }
    let mut report = Report::default();
    report.add("alone", alone.quantile(0.5), "ms");
    report.add("tested", tested.quantile(0.5), "ms");
    report.add("added", tested.minus(&alone).quantile(0.5), "ms");
    Ok(report)
}

fn jobs(bench: &Bench, folder: &Path) -> io::Result<Report> {
    let slow = "> new stratego variant=classic seed=1\nok\n> perft 7\nok\n";
    for file in 0..SLOW_FILES {
        fs::write(folder.join(format!("{file}.transcript")), slow)?;
    }
    let (mut one, mut two) = (Sample::default(), Sample::default());
    for _ in bench.steps("running", bench.games) {
        one.push(millis(test_command()?.args(["--jobs", "1"]), folder)?);
        two.push(millis(test_command()?.args(["--jobs", "2"]), folder)?);
    }
    let mut report = Report::default();
    report.add("one-job", one.quantile(0.5), "ms");
    report.add("two-jobs", two.quantile(0.5), "ms");
    report.add("speed-up", one.quantile(0.5) / two.quantile(0.5), "times");
    Ok(report)
}

/// `fogline test` of the current folder.
fn test_command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["test", "."]);
    Ok(command)
}

fn millis(command: &mut Command, folder: &Path) -> io::Result<f64> {
    let started = Instant::now();
    if !command.current_dir(folder).stdout(Stdio::null()).status()?.success() {
        return Err(io::Error::other("a run failed, so the figure would mean nothing"));
    }
    Ok(1000.0 * started.elapsed().as_secs_f64())
}
