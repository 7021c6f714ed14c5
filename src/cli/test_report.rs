//! What `fogline test` says about one file.

use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use similar::ChangeTag;

use super::results::Status;
use crate::game::printable;
use crate::transcript::{Blessing, Comparison, Difference};

/// After one wrong move everything differs, so a file's report is cut short.
const DIFFERENCES_SHOWN: usize = 5;
const LINES_SHOWN: usize = 60;
const CHARACTERS_SHOWN: usize = 2000;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

pub(super) struct Report {
    pub status: Status,
    name: String,
    lines: Vec<(Style, String)>,
}

impl Report {
    pub fn new(path: &Path, status: Status) -> Self {
        Self { status, name: path.to_string_lossy().into_owned(), lines: Vec::new() }
    }

    pub fn of_error(path: &Path, error: &crate::Error) -> Self {
        let mut report = Self::new(path, Status::Failed);
        report.say(None, &error.to_string());
        report
    }

    pub fn of_comparison(path: &Path, comparison: &Comparison) -> Self {
        let status = if comparison.passed() { Status::Passed } else { Status::Failed };
        let mut report = Self::new(path, status);
        report.describe(comparison);
        report
    }

    pub fn of_blessing(path: &Path, Blessing { freed_seeds, trial, .. }: &Blessing) -> Self {
        let status = if trial.passed() { Status::Blessed } else { Status::Failed };
        let mut report = Self::new(path, status);
        if trial.fault.is_some() {
            report.say(None, "written, but it does not pass");
        } else if !trial.passed() {
            let text = "written, but the output differs from run to run: \
                        give the program a fixed seed, or put wildcards here";
            report.say(None, text);
        }
        for &line in freed_seeds {
            let text = "the seed differs from run to run, so it is now *. \
                        Give seed=N if later replies depend on it";
            report.say(Some(line), text);
        }
        report.describe(trial);
        report
    }

    /// Adds a line about the file, or about one of its lines.
    pub fn say(&mut self, line: Option<usize>, text: &str) {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        self.push(Style::new(), &format!("{}{line}: {text}", self.name));
    }

    /// The whole of it, in colour. `blessed` is the word for a file that was written.
    pub fn styled(&self, blessed: &str) -> String {
        let (style, word) = match self.status {
            Status::Passed => (GOOD, "ok"),
            Status::Blessed => (GOOD, blessed),
            Status::Failed => (BAD, "FAILED"),
            Status::Skipped => (Style::new(), "skipped"),
        };
        let lines = self.lines.iter().map(|(style, text)| format!("\n{style}{text}{style:#}"));
        format!("{style}{word:<7}{style:#} {}{}", printable(&self.name), lines.collect::<String>())
    }

    /// What stands under its first line, as plain text.
    pub fn details(&self) -> String {
        self.lines.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n")
    }

    fn describe(&mut self, Comparison { differences, fault, .. }: &Comparison) {
        for Difference { line, after, diff } in differences.iter().take(DIFFERENCES_SHOWN) {
            self.say(Some(*line), &format!("after {after}"));
            for (sign, text) in diff.iter().take(LINES_SHOWN) {
                let style = match sign {
                    ChangeTag::Delete => BAD,
                    ChangeTag::Insert => GOOD,
                    ChangeTag::Equal => Style::new(),
                };
                self.push(style, &format!("{sign} {text}"));
            }
            self.count_rest(diff.len(), LINES_SHOWN, "lines");
        }
        self.count_rest(differences.len(), DIFFERENCES_SHOWN, "differences");
        if let Some(fault) = fault {
            self.say(None, fault);
        }
    }

    fn count_rest(&mut self, count: usize, shown: usize, things: &str) {
        if count > shown {
            self.push(Style::new(), &format!("... and {} more {things}", count - shown));
        }
    }

    fn push(&mut self, style: Style, text: &str) {
        let end = text.char_indices().nth(CHARACTERS_SHOWN).map_or(text.len(), |(end, _)| end);
        let columns: Vec<_> = text[..end].split('\t').map(printable).collect();
        self.lines.push((style, columns.join("\t") + if end < text.len() { " ..." } else { "" }));
    }
}
