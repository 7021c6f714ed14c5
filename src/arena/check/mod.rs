//! The compliance suite: does a program speak the protocol well enough for a match, or in full?

mod case;
mod harness;
mod matches;
mod properties;
mod script;

pub(crate) use case::{Check, ComplianceLevel, SpecSection};
pub(crate) use harness::{CheckFailure, EngineUnderTest};

use super::game_config::GameConfig;
use crate::game::Result;
use crate::session::Catalog;

/// The checks of a level and those below. Matches are of `games`, or else of every variant.
pub(crate) fn suite(
    level: ComplianceLevel,
    catalog: &Catalog,
    games: Vec<GameConfig>,
) -> Result<Vec<Check>> {
    let mut checks = matches::checks(catalog, games)?;
    checks.extend(script::checks().chain(properties::checks()));
    checks.retain(|check| check.level <= level);
    Ok(checks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_cited_is_a_heading_of_the_manual() {
        let checks = suite(ComplianceLevel::Full, &Catalog::default(), Vec::new()).unwrap();
        assert!(checks.len() > 50);
        for Check { section, title, .. } in checks {
            let path = format!("{}/spec/{}", env!("CARGO_MANIFEST_DIR"), section.page);
            let page = std::fs::read_to_string(path).unwrap();
            let is_it = |line: &str| {
                line.starts_with('#') && line.trim_start_matches(['#', ' ']) == section.heading
            };
            assert!(page.lines().any(is_it), "{section} is cited by: {title}");
        }
    }
}
