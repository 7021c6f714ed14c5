//! One check of the suite, and the section of the manual that asks for it.

use std::fmt;

use super::harness::{CheckFailure, EngineUnderTest};
use crate::game::keywords;

keywords! {
    /// How much of the protocol is asked for.
    #[derive(PartialOrd, Ord)]
    pub(crate) enum ComplianceLevel {
        Bot = "bot",
        Full = "full",
    }
}

/// A section of the manual.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SpecSection {
    pub(super) page: &'static str,
    pub(super) heading: &'static str,
}

impl SpecSection {
    /// What the bot level asks for.
    pub const BOT: Self = Self { page: "bots.md", heading: "How a match drives an engine" };

    pub(super) const fn of_protocol(heading: &'static str) -> Self {
        Self { page: "protocol.md", heading }
    }
}

impl fmt::Display for SpecSection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "spec/{}, \"{}\"", self.page, self.heading)
    }
}

type TestFn = Box<dyn Fn(&EngineUnderTest) -> Result<(), CheckFailure>>;

/// One thing to try, on a process of its own.
pub(crate) struct Check {
    pub level: ComplianceLevel,
    /// What should hold, as a sentence.
    pub title: String,
    pub section: SpecSection,
    /// The game that it needs, if it needs one.
    pub(super) game: Option<String>,
    pub(super) test: TestFn,
}

impl Check {
    /// Whether an engine that offers `games` has to pass it.
    pub fn applies(&self, games: Option<&[String]>) -> bool {
        self.game.as_ref().zip(games).is_none_or(|(game, games)| games.contains(game))
    }

    /// Whether it is one of the short matches.
    pub fn is_match(&self) -> bool {
        self.level == ComplianceLevel::Bot && self.game.is_some()
    }

    pub fn run(&self, tested: &EngineUnderTest) -> Result<(), CheckFailure> {
        (self.test)(tested)
    }
}
