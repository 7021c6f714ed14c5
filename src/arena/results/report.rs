//! Results with their statistics, as JSON and as a line of progress.

use serde::Serialize;

use super::totals::{Results, Score};
use crate::arena::stats::Sprt;
use crate::game::{Code, Keyword, Result};

/// What is said of a match. It prints as a table.
pub(crate) struct Report<'a> {
    pub(super) results: &'a Results,
    pub(super) sprt: Option<Sprt>,
}

/// One engine's score, and what follows from it.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Standing {
    pub games: u64,
    #[serde(flatten)]
    pub counts: Score,
    pub score: f64,
    pub elo: f64,
    pub elo_error: Option<f64>,
    pub los: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct JsonReport<'a> {
    #[serde(flatten)]
    first: Standing,
    forfeits: Vec<u64>,
    #[serde(flatten)]
    mean_to_win: std::collections::BTreeMap<String, Vec<Option<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtStatus>,
    complete: bool,
    standings: Vec<Standing>,
    #[serde(flatten)]
    results: &'a Results,
}

#[derive(Serialize)]
pub(super) struct SprtStatus {
    #[serde(flatten)]
    pub sprt: Sprt,
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<&'static str>,
}

impl<'a> Report<'a> {
    pub fn new(results: &'a Results, sprt: Option<Sprt>) -> Self {
        Self { results, sprt }
    }

    /// Refuses a test of more than two engines.
    pub fn check_sprt(sprt: Option<Sprt>, engines: usize) -> Result<()> {
        if sprt.is_some() && engines > 2 {
            return Err(Code::BadArgument.because("--sprt compares two engines, and no more"));
        }
        Ok(())
    }

    /// Whether every game was played, or the test was decided.
    pub(super) fn is_complete(&self) -> bool {
        let results = self.results;
        results.played() == results.config.planned * results.pairings.len() as u64
            || self.is_decided()
    }

    pub fn is_decided(&self) -> bool {
        self.sprt_status().is_some_and(|status| status.accepted.is_some())
    }

    pub(super) fn standing(&self, counts: Score) -> Standing {
        let sample = counts.sample(self.results.config.paired);
        Standing {
            games: counts.games(),
            counts,
            score: counts.sample(false).score(),
            elo: sample.elo(),
            elo_error: sample.elo_error(),
            los: sample.los(),
        }
    }

    pub(super) fn sprt_status(&self) -> Option<SprtStatus> {
        let (sprt, sample) = (self.sprt?, self.results.sample(0));
        let ((lower, upper), accepted) = (sprt.bounds(), sprt.verdict(&sample).map(Keyword::word));
        Some(SprtStatus { sprt, llr: sprt.llr(&sample), lower, upper, accepted })
    }

    /// One object on one line, which [`Results::merged`] reads back.
    pub fn json(&self) -> String {
        let results = self.results;
        let (engines, standing) = (&results.engines, |at| self.standing(results.score(at)));
        let means = engines.iter().map(|engine| engine.to_win.mean()).collect();
        let json = JsonReport {
            first: standing(0),
            forfeits: engines.iter().map(|engine| engine.forfeits).collect(),
            mean_to_win: [(format!("mean-{}", results.config.unit), means)].into(),
            sprt: self.sprt_status(),
            complete: self.is_complete(),
            standings: (0..engines.len()).map(standing).collect(),
            results,
        };
        serde_json::to_string(&json).expect("every key is a string")
    }

    /// How the first engine is doing, in a few words.
    pub fn headline(&self) -> String {
        let standing = self.standing(self.results.score(0));
        let Score { wins, draws, losses, .. } = standing.counts;
        let llr = self
            .sprt_status()
            .map_or_else(String::new, |status| format!("  LLR {:+.2}", status.llr));
        format!("+{wins} ={draws} -{losses}  Elo {}{llr}", standing.elo_text())
    }
}

impl Standing {
    pub fn elo_text(&self) -> String {
        format!("{:+.1} ± {:.1}", self.elo, self.elo_error.unwrap_or(f64::INFINITY))
    }
}
