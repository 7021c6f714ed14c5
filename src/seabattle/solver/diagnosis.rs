//! Why no layout fits a position: the square or the ship to look at again.

use super::cover::CoverProblem;
use super::evidence::Evidence;
use super::queries::{has_solution, is_impossible};
use crate::game::{Code, Result, SquareIndex};
use crate::seabattle::budget::Budget;

/// The steps for trying the position without one of its shots.
const TRIAL_STEPS: u64 = 100_000;

/// Fails with `contradiction` if it can be proved that no layout fits.
pub(in crate::seabattle) fn check(evidence: &Evidence) -> Result<()> {
    if is_impossible(evidence) {
        let fleet = evidence.rules.fleet();
        let message = format!("no layout of the fleet {fleet} fits: {}", cause(evidence));
        return Err(Code::Contradiction.because(message));
    }
    Ok(())
}

/// A hit on which no ship can lie, once those with only one place have taken it.
pub(in crate::seabattle) fn uncovered(evidence: &Evidence) -> Option<SquareIndex> {
    CoverProblem::unpropagated(evidence).propagate_until_stuck()
}

fn cause(evidence: &Evidence) -> String {
    let (rules, damage) = (evidence.rules, evidence.damage());
    let (mut problem, name) = (CoverProblem::unpropagated(evidence), |at| rules.grid().named(at));
    if let Some(slot) = problem.homeless() {
        let code = rules.fleet().ships()[slot].code;
        let is_sunk = evidence.findings.unplaced.contains(&code)
            || evidence.naming(code).intersects(damage.sinks);
        return match is_sunk {
            true => format!("no line of hits can be the sunk {}", code.described()),
            false if rules.sinks() && !damage.hits.is_empty() => {
                format!(
                    "the {} has no room left; if it has sunk, it belongs in sunk",
                    code.described()
                )
            }
            false => format!("the {} has no room left", code.described()),
        };
    }
    match problem.propagate_until_stuck() {
        Some(sink) if damage.sinks.contains(sink) => {
            format!("no ship that is left can have sunk at {}", name(sink))
        }
        Some(hit) if rules.sinks() => {
            format!(
                "no ship can lie on the hit at {}; if one sank there, it belongs in sunk",
                name(hit)
            )
        }
        Some(hit) => format!("no ship can lie on the hit at {}", name(hit)),
        None => match (culprit(evidence), problem.lengths().next()) {
            (Some(shot), _) if damage.hits.contains(shot) => {
                format!("one would without the hit at {}", name(shot))
            }
            (Some(shot), _) => format!("one would without the miss at {}", name(shot)),
            (None, longest) => {
                let ship = rules.fleet().ships().iter().find(|ship| Some(ship.length) == longest);
                let ship = ship.map_or("ships".to_owned(), |ship| ship.code.described());
                format!("the {ship} and the others cannot all lie on the hits and the open squares")
            }
        },
    }
}

/// A shot without which some layout fits.
fn culprit(evidence: &Evidence) -> Option<SquareIndex> {
    let damage = evidence.damage();
    let hits = damage.hits - damage.sinks - evidence.named();
    hits.into_iter().chain(damage.fired - damage.hits).find(|square| {
        let mut without = evidence.clone();
        without.findings.damage.fired = damage.fired - square.bit();
        without.findings.damage.hits = damage.hits - square.bit();
        CoverProblem::new(&without).is_some_and(|problem| {
            has_solution(&problem, &mut Budget::new(TRIAL_STEPS)) == Ok(true)
        })
    })
}
