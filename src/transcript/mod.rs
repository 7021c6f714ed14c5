//! Golden transcripts: replays them against an engine, and reports or rewrites what differs.

mod dialogue;
mod difference;
mod document;
mod exchanges;
mod pattern;
mod subject;

use std::path::{Path, PathBuf};

pub(crate) use difference::Difference;
pub(crate) use document::Document;
pub(crate) use pattern::Rigour;
pub(crate) use subject::{Run, Subject};

use crate::game::{Code, Result};
use crate::protocol::{Host, System};
use document::Edit;

/// What a folder is searched for.
const EXTENSION: &str = "transcript";

/// A transcript that has been played against an engine.
pub(crate) struct Replay {
    document: Document,
    findings: Findings,
}

#[derive(Default)]
struct Findings {
    differences: Vec<Difference>,
    /// What makes the document say what came.
    edits: Vec<Edit>,
    /// What went wrong that no rewriting can mend, such as a crash.
    fault: Option<String>,
}

impl Replay {
    pub fn of_file(path: &Path, subject: &Subject, rigour: Rigour) -> Result<Self> {
        Self::of(
            &System::default().read(path)?,
            |document| subject.start(&document.arguments),
            rigour,
        )
    }

    /// Plays `transcript` against the run that `start` makes for it.
    pub fn of<R: Run>(
        transcript: &[u8],
        start: impl FnOnce(&Document) -> Result<R>,
        rigour: Rigour,
    ) -> Result<Self> {
        let document = Document::from_bytes(transcript)?;
        let run = start(&document)?;
        let findings = if document.is_dialogue() {
            dialogue::replay(&document, run, rigour)
        } else {
            exchanges::replay(&document, run, rigour)?
        };
        Ok(Self { document, findings })
    }

    pub fn differences(&self) -> &[Difference] {
        &self.findings.differences
    }

    pub fn fault(&self) -> Option<&str> {
        self.findings.fault.as_deref()
    }

    /// The transcript with its expectations rewritten, unless the run had a fault.
    pub fn blessed(&self) -> Result<String> {
        if let Some(fault) = self.fault() {
            return Err(Code::Io.because(format!("not rewritten, because {fault}")));
        }
        self.document.edited(&self.findings.edits)
    }

    pub fn bless(&self, path: &Path) -> Result<()> {
        System::default().replace(path, &self.blessed()?)
    }
}

/// `path` itself, or if it is a folder the transcripts under it, in order of their names.
pub(crate) fn find(path: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| {
            let place = error.path().unwrap_or(path).display();
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Code::Io.because(format!("cannot read {place}: {cause}"))
        })?;
        let extension = entry.path().extension();
        let wanted =
            entry.depth() == 0 || extension.is_some_and(|e| e.eq_ignore_ascii_case(EXTENSION));
        if wanted && !entry.file_type().is_dir() {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() {
        return Err(Code::NotFound.because(format!("{} has no .{EXTENSION} file", path.display())));
    }
    Ok(found)
}
