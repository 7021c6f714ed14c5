//! The flags of `fogline play`.

use std::path::PathBuf;

use super::flow::{Interrupt, usage_error};
use crate::game::{Level, Numbering, Result, Seed};
use crate::protocol::{Command, Opponent, Request, Words};
use crate::session::Setup;

#[derive(Debug, Default)]
pub(crate) struct Options {
    pub game: Option<String>,
    pub variant: Option<String>,
    pub rules: Vec<(String, String)>,
    pub opponent: Option<Opponent>,
    pub level: Option<Level>,
    pub seed: Option<Seed>,
    pub layout: Option<String>,
    pub advise: bool,
    pub numbering: Option<Numbering>,
    pub auto_sink: bool,
    pub recall: bool,
    pub fair: bool,
    pub save: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub connect: Option<String>,
    pub table: TableOptions,
}

/// The flags that mean something only with `--connect`.
#[derive(Debug, Default)]
pub(crate) struct TableOptions {
    pub name: Option<String>,
    pub join: Option<String>,
    pub rejoin: Option<String>,
    pub cancel: bool,
    pub clock: Option<String>,
    pub private: bool,
    pub assist: bool,
}

/// A key of a request, and its value if it has one.
pub(super) type Key<'a> = (&'a str, Option<String>);

impl Options {
    pub(super) fn is_solo(&self) -> bool {
        self.variant.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("solo"))
    }

    /// The opponent, if the flags tell: a level or `solo` means the engine.
    pub(super) fn implied_opponent(&self) -> Option<Opponent> {
        self.opponent.or((self.level.is_some() || self.is_solo()).then_some(Opponent::Engine))
    }

    /// The setup of `--layout`.
    pub(super) fn setup(&self) -> Option<Setup> {
        self.layout.clone().map(|layout| match self.numbering {
            Some(Numbering::Modern) => Setup::Numbered(layout, Numbering::Modern),
            _ => Setup::Layout(layout),
        })
    }

    /// The keys of `new` and `host` that the flags give. A `--rule` overrides one of `defaults`.
    pub(super) fn game_keys<'a>(&'a self, defaults: &[(&'a str, &'a str)]) -> Vec<Key<'a>> {
        let given = self.rules.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let defaults = defaults.iter().filter(|(key, _)| given.clone().all(|rule| rule.0 != *key));
        let mut keys = vec![("variant", self.variant.clone())];
        let rules = defaults.copied().chain(given.clone());
        keys.extend(rules.map(|(key, value)| (key, Some(value.to_owned()))));
        keys.push(("seed", self.seed.map(|seed| seed.0.to_string())));
        keys
    }
}

/// Reads flags as the arguments of a command, so that they have the protocol's grammar and errors.
pub(super) fn read_request(command: &str, word: &str, keys: Vec<Key>) -> Result<Request> {
    let keys = keys.into_iter().filter_map(|(key, value)| Some((key, value?.into()))).collect();
    Command::find(command)?.read(Words { head: None, words: vec![word.into()], keys })
}

pub(super) fn fair_needs_two() -> Interrupt {
    usage_error("--fair is for Sea Battle between two workstations, with no referee")
}
