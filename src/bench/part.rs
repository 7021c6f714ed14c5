//! One benchmark, and what it is given to measure with.

use std::path::PathBuf;
use std::time::Duration;

use cpu_time::ThreadTime;
use indicatif::{ProgressBar, ProgressStyle};

use super::model::Model;
use super::report::Report;
use crate::game::{Purpose, Result, Seed};

/// One set of measurements.
pub(crate) struct Part {
    /// `group` or `group-detail`. Naming a group runs all its parts.
    pub name: &'static str,
    pub summary: &'static str,
    /// The games or repetitions without `--games`: a few seconds' worth.
    pub games: usize,
    pub run: fn(&Bench) -> Result<Report>,
}

impl Part {
    /// Whether `name` is its own or its group's.
    pub(super) fn is(&self, name: &str) -> bool {
        let group = self.name.split_once('-').map_or(self.name, |(group, _)| group);
        [self.name, group].iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Runs the part, with a progress bar if stderr is a terminal.
    pub fn measure(
        &self,
        games: Option<usize>,
        seed: Seed,
        variant: Option<Model>,
        baseline: Option<PathBuf>,
    ) -> Result<Report> {
        let style = ProgressStyle::with_template("{prefix} {msg} {wide_bar} {pos}/{len} {eta}");
        let progress = ProgressBar::new(0)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_prefix(self.name);
        let bench = Bench { games: games.unwrap_or(self.games), variant, baseline, seed, progress };
        let report = (self.run)(&bench);
        bench.progress.finish_and_clear();
        report.map_err(|error| error.at(self.name))
    }
}

/// The settings of one part's run.
pub(crate) struct Bench {
    /// How many games to play, or times to repeat. At least 1.
    pub games: usize,
    /// The only one to play, for the parts that would play all.
    pub variant: Option<Model>,
    /// Another build, for the parts that compare servers.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub baseline: Option<PathBuf>,
    seed: Seed,
    progress: ProgressBar,
}

impl Bench {
    /// The seed of one game. It is the same in every part, so that players meet the same setups.
    pub fn seed(&self, game: usize) -> Seed {
        self.seed.derive(Purpose::Part, game as u64, 0)
    }

    /// Counts from 0 to `steps`, and shows the progress under `label`.
    pub fn steps(&self, label: &str, steps: usize) -> impl Iterator<Item = usize> + use<> {
        self.progress.reset();
        self.progress.set_length(steps as u64);
        self.progress.set_message(label.to_owned());
        self.progress.wrap_iter(0..steps)
    }
}

/// Does `work`, and gives the processor time that this thread spent on it. Other programs on the
/// machine disturb that far less than they do the wall clock.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = ThreadTime::now();
    (work(), started.elapsed())
}
