//! What is known of one command: its usage, and how its arguments become a request.

use super::arguments::Arguments;
use super::{Request, Words};
use crate::game::Result;

/// One command of the protocol.
pub(crate) struct Command {
    pub name: &'static str,
    /// What follows the name. The keys, and the keywords that each takes, are read from it.
    pub usage: &'static str,
    pub summary: &'static str,
    /// Whether it also takes keys that only the game knows.
    pub(super) has_game_keys: bool,
    build: fn(&mut Arguments) -> Result<Request>,
}

pub(super) const fn command(
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    build: fn(&mut Arguments) -> Result<Request>,
) -> Command {
    Command { name, usage, summary, has_game_keys: false, build }
}

impl Command {
    pub(super) const fn with_game_keys(self) -> Self {
        Self { has_game_keys: true, ..self }
    }

    /// Builds the request, which must use up every word and key of `line`.
    pub(crate) fn read(&self, line: Words) -> Result<Request> {
        let mut arguments = Arguments::new(self.name, self.usage, line)?;
        let request = (self.build)(&mut arguments);
        // A misspelt key explains more than the missing one that it was meant to be.
        if arguments.has_keys() && !self.has_game_keys {
            arguments.other_keys().refuse_unknown(self.name, self.keys())?;
        }
        let request = request?;
        arguments.refuse_extra_word().map(|()| request)
    }

    /// Each `key=VALUE` of the usage.
    fn pairs(&self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let pairs = self.usage.split([' ', '[', ']']).filter_map(|part| part.split_once('='));
        pairs.filter(|(key, _)| is_literal(key))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.pairs().map(|(key, _)| key)
    }

    /// The keywords that `key` takes.
    #[cfg(feature = "cli")]
    pub fn choices(&self, key: &str) -> impl Iterator<Item = &'static str> {
        let values = self.pairs().filter(move |(known, _)| *known == key);
        values.flat_map(|(_, values)| values.split('|')).filter(|value| is_literal(value))
    }
}

/// In a usage, capitals stand for something and the rest is typed as it is.
fn is_literal(part: &str) -> bool {
    !part.contains(char::is_uppercase)
}
