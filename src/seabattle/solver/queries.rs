//! The solver's questions, each put to the cheapest method that can answer it.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::cover::CoverProblem;
use super::evidence::Evidence;
use super::exact;
use super::importance_sampling::sample;
use super::marginals::Marginals;
use super::mean_field::Posterior;
use crate::game::{Code, Error, Prior, Result, Search};
use crate::seabattle::budget::{Budget, Exhausted};
use crate::seabattle::packing::pack;

/// The steps in which exact odds count as affordable.
pub(super) const EXACT_ODDS_STEPS: u64 = 20_000_000;
/// The effective size of a finished sample. 0.01 is then 4.5 standard errors or more.
const SAMPLE_SIZE: f64 = 50_000.0;
/// The most layouts drawn to reach it.
const MAX_DRAWS: u64 = 4_000_000;
/// The steps spent on finding a layout that fits an answer, and then on proving that none does.
///
/// What these accept is frozen. An answer that they cannot decide is recorded without `force=yes`,
/// and `load` checks it again: a check that proved more would stop old records from opening.
const CHECK_STEPS: [u64; 2] = [500_000, 10_000_000];

/// Exactly how many layouts fit.
pub(in crate::seabattle) fn count(evidence: &Evidence, search: &Search) -> Result<BigUint> {
    let count = exact::count(evidence, &mut Budget::within(search, u64::MAX));
    count.map_err(|Exhausted| exhausted(search))
}

/// The chance of a ship on each square, and whether it is exact.
pub(in crate::seabattle) fn odds(
    evidence: &Evidence,
    search: &Search,
) -> Result<(Marginals, bool)> {
    let problem = &CoverProblem::new(evidence).ok_or_else(no_layout)?;
    let exactly = |steps| -> Result<Result<_>, Exhausted> {
        let chances = exact::marginals(problem, &mut Budget::within(search, steps))?;
        Ok(chances.map(|chances| (chances, true)).ok_or_else(no_layout))
    };
    if search.prior == Prior::Uniform
        && let Ok(odds) = exactly(EXACT_ODDS_STEPS)
    {
        return odds;
    }
    let sampled = sample(problem, search.prior, search, |sums| {
        sums.effective_size() >= SAMPLE_SIZE || sums.drawn >= MAX_DRAWS
    });
    if let Ok(sums) = sampled {
        let sums = sums.ok_or_else(no_layout)?;
        let good_enough = sums.effective_size() >= SAMPLE_SIZE || search.interrupted();
        if let Some(chances) = sums.marginals(problem).filter(|_| good_enough) {
            return Ok((chances, false));
        }
    }
    // The fleet is too tight to sample, and then the prior matters little.
    exactly(u64::MAX).map_err(|Exhausted| exhausted(search))?
}

/// Marginals that are exact if that takes a few milliseconds, and otherwise the mean field's.
pub(in crate::seabattle) fn quick_marginals(
    evidence: &Evidence,
    search: &Search,
) -> Result<Marginals> {
    let problem = &CoverProblem::new(evidence).ok_or_else(no_layout)?;
    if search.prior == Prior::Uniform
        && let Ok(chances) = exact::marginals(problem, &mut Budget::new(EXACT_ODDS_STEPS / 20))
    {
        return chances.ok_or_else(no_layout);
    }
    let posterior = Posterior::new(problem, search.prior, &mut Budget::new(EXACT_ODDS_STEPS));
    Ok(posterior.map_err(|Exhausted| exhausted(search))?.ok_or_else(no_layout)?.marginals())
}

/// Whether it can be proved, within a budget, that no layout fits. It must never come to prove
/// more than it does: see [`CHECK_STEPS`].
pub(in crate::seabattle) fn is_impossible(evidence: &Evidence) -> bool {
    let Some(problem) = CoverProblem::new(evidence) else { return true };
    let [finding, proving] = CHECK_STEPS;
    match has_solution(&problem, &mut Budget::new(finding)) {
        Ok(found) => !found,
        Err(Exhausted) => exact::solutions::<f64>(&problem, &mut Budget::new(proving)) == Ok(0.0),
    }
}

/// Backtracks until it finds a solution.
pub(super) fn has_solution(problem: &CoverProblem, budget: &mut Budget) -> Result<bool, Exhausted> {
    let found = problem.each_cover(budget, &mut |cover, budget| {
        let lengths = cover.lengths().map(|length| length as u8).collect();
        let packed = pack(cover.geometry, cover.open, lengths, budget)?;
        Ok(if packed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    Ok(found?.is_break())
}

pub(super) fn no_layout() -> Error {
    Code::Contradiction
        .because("no layout fits the answers, since one was forced: amend or undo it")
}

pub(super) fn exhausted(search: &Search) -> Error {
    search.proceed().err().unwrap_or_else(|| {
        Code::Busy.because(format!(
            "this fleet has too many kinds of ship, or needs over {} MiB: ask after more shots",
            search.memory >> 20
        ))
    })
}
