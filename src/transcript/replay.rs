//! Plays a transcript against an engine, and blesses it.

use std::path::Path;

use super::diff::{Comparison, Difference};
use super::document::Document;
use super::engine::{EngineUnderTest, Run};
use super::matching::Strictness;
use super::{dialogue, exchanges};
use crate::game::{Code, Result};
use crate::protocol::{Host, System};

/// A transcript that has been played against an engine.
pub(crate) struct Replay {
    document: Document,
    comparison: Comparison,
}

impl Replay {
    pub fn from_file(
        path: &Path,
        engine: &EngineUnderTest,
        strictness: Strictness,
    ) -> Result<Self> {
        Self::new(
            &System::default().read(path)?,
            |document| engine.start(&document.arguments),
            strictness,
        )
    }

    /// Plays `transcript` against the run that `start` makes for it.
    pub fn new<R: Run>(
        transcript: &[u8],
        start: impl FnOnce(&Document) -> Result<R>,
        strictness: Strictness,
    ) -> Result<Self> {
        let document = Document::from_bytes(transcript)?;
        let run = start(&document)?;
        let comparison = if document.is_dialogue() {
            dialogue::replay(&document, run, strictness)
        } else {
            exchanges::replay(&document, run, strictness)?
        };
        Ok(Self { document, comparison })
    }

    pub fn differences(&self) -> &[Difference] {
        &self.comparison.differences
    }

    pub fn fault(&self) -> Option<&str> {
        self.comparison.fault.as_deref()
    }

    /// The transcript with its expectations rewritten, unless the run had a fault.
    pub fn blessed(&self) -> Result<String> {
        if let Some(fault) = self.fault() {
            return Err(Code::Io.because(format!("not rewritten, because {fault}")));
        }
        self.document.edited(&self.comparison.edits)
    }

    pub fn bless(&self, path: &Path) -> Result<()> {
        System::default().replace(path, &self.blessed()?)
    }
}
