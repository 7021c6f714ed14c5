//! Rewrites a transcript to match a run, and finds out whether the next run matches too.

use super::diff::Comparison;
use super::document::{Edit, Kind};
use super::engine::Engine;
use super::pattern::Strictness;
use super::replay::Replay;
use super::reply::with_any_seed;
use crate::game::{Code, Result};

/// A new text for a transcript, which has been tried.
pub(crate) struct Blessing {
    pub text: String,
    /// The lines, counted from 1, that got `seed=*` because their seed is new in each run.
    pub freed_seeds: Vec<usize>,
    /// The text against a run of its own.
    pub trial: Comparison,
}

impl Blessing {
    /// Rewrites what differs in `replay`, unless its run had a fault.
    pub fn new(replay: &Replay, engine: &impl Engine, strictness: Strictness) -> Result<Self> {
        if let Some(fault) = &replay.comparison.fault {
            return Err(Code::Io.because(format!("not rewritten, because {fault}")));
        }
        Self::try_out(replay.document.edited(&replay.comparison.edits)?, engine, strictness)
    }

    pub(super) fn try_out(
        text: String,
        engine: &impl Engine,
        strictness: Strictness,
    ) -> Result<Self> {
        let trial = Replay::new(text.as_bytes(), engine, strictness)?;
        let seeds = free_seeds(&trial);
        if seeds.is_empty() || strictness == Strictness::Exact {
            return Ok(Self { text, freed_seeds: Vec::new(), trial: trial.comparison });
        }
        let text = trial.document.edited(&seeds)?;
        let trial = Replay::new(text.as_bytes(), engine, strictness)?.comparison;
        Ok(Self { text, freed_seeds: seeds.iter().map(|(lines, _)| lines.end).collect(), trial })
    }
}

/// Only a seed is known to be meant to vary. Any other wildcard would be a guess that hides a fault.
fn free_seeds(Replay { document, comparison }: &Replay) -> Vec<Edit> {
    let free = |(replaced, line): &Edit| {
        let line = with_any_seed(document.lines[replaced.clone()].first()?, line.as_ref()?)?;
        Some((replaced.clone(), Some(line)))
    };
    comparison.edits.iter().filter(|_| document.kind == Kind::Protocol).filter_map(free).collect()
}
