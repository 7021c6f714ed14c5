//! Plays a transcript against an engine.

use super::diff::Comparison;
use super::document::{Document, Kind};
use super::engine::Engine;
use super::pattern::Strictness;
use super::{dialogue, exchanges};
use crate::game::Result;

/// A transcript that has been played against an engine.
pub(crate) struct Replay {
    pub(super) document: Document,
    pub comparison: Comparison,
}

impl Replay {
    pub fn new(transcript: &[u8], engine: &impl Engine, strictness: Strictness) -> Result<Self> {
        let document = Document::from_bytes(transcript)?;
        let comparison = match document.kind {
            Kind::Protocol => exchanges::replay(&document, engine, strictness)?,
            Kind::Subcommand | Kind::Program => dialogue::replay(&document, engine, strictness)?,
        };
        Ok(Self { document, comparison })
    }
}
