//! Results with their statistics, as JSON and as a line of progress.

use serde::Serialize;

use super::{Results, Score};
use crate::arena::Sprt;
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
struct Json<'a> {
    #[serde(flatten)]
    first: Standing,
    forfeits: Vec<u64>,
    #[serde(flatten)]
    mean_to_win: std::collections::BTreeMap<String, Vec<Option<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
    complete: bool,
    standings: Vec<Standing>,
    #[serde(flatten)]
    results: &'a Results,
}

#[derive(Serialize)]
pub(super) struct Test {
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
    pub fn check_test(sprt: Option<Sprt>, engines: usize) -> Result<()> {
        if sprt.is_some() && engines > 2 {
            return Err(Code::BadArgument.because("--sprt compares two engines, and no more"));
        }
        Ok(())
    }

    /// Whether every game was played, or the test was decided.
    pub(super) fn is_complete(&self) -> bool {
        let results = self.results;
        results.played() == results.terms.planned * results.pairings.len() as u64
            || self.is_decided()
    }

    pub fn is_decided(&self) -> bool {
        self.test().is_some_and(|test| test.accepted.is_some())
    }

    pub(super) fn standing(&self, counts: Score) -> Standing {
        let sample = counts.sample(self.results.terms.paired);
        Standing {
            games: counts.games(),
            counts,
            score: counts.sample(false).score(),
            elo: sample.elo(),
            elo_error: sample.elo_error(),
            los: sample.los(),
        }
    }

    pub(super) fn test(&self) -> Option<Test> {
        let (sprt, sample) = (self.sprt?, self.results.sample(0));
        let ((lower, upper), accepted) = (sprt.bounds(), sprt.verdict(&sample).map(Keyword::word));
        Some(Test { sprt, llr: sprt.llr(&sample), lower, upper, accepted })
    }

    /// One object on one line, which [`Results::merged`] reads back.
    pub fn json(&self) -> String {
        let results = self.results;
        let (engines, standing) = (&results.engines, |at| self.standing(results.score(at)));
        let means = engines.iter().map(|engine| engine.to_win.mean()).collect();
        let json = Json {
            first: standing(0),
            forfeits: engines.iter().map(|engine| engine.forfeits).collect(),
            mean_to_win: [(format!("mean-{}", results.terms.unit), means)].into(),
            sprt: self.test(),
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
        let llr = self.test().map_or_else(String::new, |test| format!("  LLR {:+.2}", test.llr));
        format!("+{wins} ={draws} -{losses}  Elo {}{llr}", standing.elo_text())
    }
}

impl Standing {
    pub fn elo_text(&self) -> String {
        format!("{:+.1} ± {:.1}", self.elo, self.elo_error.unwrap_or(f64::INFINITY))
    }
}
