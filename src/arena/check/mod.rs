//! The compliance suite: does a program speak the protocol well enough for a match, or in full?

mod bot;
mod compared;
mod probe;
mod script;

use std::fmt;
use std::time::Duration;

use self::probe::Probe;
use super::Rules;
use super::players::Exchange;
use crate::game::{Error, Result, Stop, keywords, printable};
use crate::process::Program;
use crate::session::Catalog;

keywords! {
    /// How much of the protocol is asked for.
    #[derive(PartialOrd, Ord)]
    pub(crate) enum Tier {
        Bot = "bot",
        Full = "full",
    }
}

/// A section of the manual.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rule {
    page: &'static str,
    heading: &'static str,
}

impl Rule {
    const fn of_protocol(heading: &'static str) -> Self {
        Self { page: "protocol.md", heading }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "spec/{}, \"{}\"", self.page, self.heading)
    }
}

/// The program under test.
pub(crate) struct Candidate {
    pub program: Program,
    /// How long one reply may take.
    pub timeout: Duration,
    pub stop: Stop,
}

/// What a program did wrong.
pub(crate) struct Finding {
    /// The rest of a sentence about the engine.
    deed: String,
    exchange: Exchange,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}    fault: {}", self.exchange, printable(&self.deed))
    }
}

impl From<Error> for Finding {
    fn from(error: Error) -> Self {
        Self { deed: error.to_string(), exchange: Exchange::default() }
    }
}

type Trial = Box<dyn Fn(&Candidate) -> Result<(), Finding>>;

/// One thing to try, on a process of its own.
pub(crate) struct Check {
    pub tier: Tier,
    /// What should hold, as a sentence.
    pub claim: String,
    pub rule: Rule,
    /// The game that it needs, if it needs one.
    game: Option<String>,
    trial: Trial,
}

impl Check {
    /// The checks of a tier and those below. Matches are of `games`, or else of every variant.
    pub fn all(tier: Tier, catalog: &Catalog, games: Vec<Rules>) -> Result<Vec<Self>> {
        let mut checks = bot::checks(catalog, games)?;
        checks.extend(script::checks().chain(compared::checks()));
        checks.retain(|check| check.tier <= tier);
        Ok(checks)
    }

    /// Whether an engine that offers `games` has to pass it.
    pub fn applies(&self, games: Option<&[String]>) -> bool {
        self.game.as_ref().zip(games).is_none_or(|(game, games)| games.contains(game))
    }

    /// Whether it is one of the short matches.
    pub fn is_match(&self) -> bool {
        self.tier == Tier::Bot && self.game.is_some()
    }

    pub fn run(&self, candidate: &Candidate) -> Result<(), Finding> {
        (self.trial)(candidate)
    }
}

impl Candidate {
    /// The rule of [`Self::greet`].
    pub const GREETING: Rule = bot::DRIVING;

    /// Sends `hello`, without which nothing else is worth trying, and gives the games it names.
    pub fn greet(&self) -> Result<Option<Vec<String>>, Finding> {
        let reply = Probe::start(self)?.ask("hello", "ok protocol=1")?;
        let games = reply.fields().get("games").map(ToString::to_string);
        Ok(games.map(|games| games.split(',').map(str::to_owned).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_is_a_heading_of_the_manual() {
        let checks = Check::all(Tier::Full, &Catalog::default(), Vec::new()).unwrap();
        assert!(checks.len() > 50);
        for Check { rule, claim, .. } in checks {
            let path = format!("{}/spec/{}", env!("CARGO_MANIFEST_DIR"), rule.page);
            let page = std::fs::read_to_string(path).unwrap();
            let is_it = |line: &str| {
                line.starts_with('#') && line.trim_start_matches(['#', ' ']) == rule.heading
            };
            assert!(page.lines().any(is_it), "{rule} is cited by: {claim}");
        }
    }
}
