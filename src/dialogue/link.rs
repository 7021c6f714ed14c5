//! Where a dialogue's requests go.

use std::num::NonZero;
use std::thread;

use super::Options;
use super::remote::Remote;
use crate::game::{Fields, Level, Result, Seat, quoted};
use crate::protocol::{Engine, Reply};
use crate::session::State;

/// More threads than this would gain a person nothing that could be noticed.
const MOST_THREADS: usize = 4;

pub(super) enum Link {
    Local(Box<Local>),
    Table(Box<Remote>),
}

impl Link {
    pub fn table(&mut self) -> Option<&mut Remote> {
        match self {
            Self::Local(_) => None,
            Self::Table(remote) => Some(remote),
        }
    }

    pub fn send(&mut self, line: &str) -> Result<Reply> {
        match self {
            Self::Local(local) => local.engine.send(line),
            Self::Table(remote) => remote.send(line),
        }
    }

    pub fn state(&mut self) -> Result<State> {
        match self {
            Self::Local(local) => state_of(local.engine.send("status")?.fields()),
            Self::Table(remote) => remote.state(),
        }
    }

    /// Plays a move that was typed, with `keys` such as its answer.
    pub fn play(&mut self, typed: &str, keys: &str) -> Result<Reply> {
        let request = format!("move {} {keys}", quoted(typed));
        match self {
            Self::Local(local) => local.engine.send(&request),
            Self::Table(remote) => remote.play(&request),
        }
    }
}

pub(super) fn state_of(fields: &Fields) -> Result<State> {
    fields.read::<crate::session::StateReply>()?.try_into()
}

/// An engine in this process.
pub(super) struct Local {
    pub engine: Engine,
}

impl Local {
    pub fn new(color: bool) -> Result<Self> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        let mut engine = Engine::new();
        engine.send(&format!(
            "set {}",
            Fields::new().with("color", color).with("threads", threads)
        ))?;
        Ok(Self { engine })
    }

    /// The engine faces a person, though the person's hints and review do not.
    pub fn engine_move(&mut self, level: Level, among: Option<String>) -> Result<Fields> {
        let among = among.map_or_else(String::new, |moves| format!("moves={moves}"));
        self.engine.send("set prior=human")?;
        let played = self.engine.send(&format!("auto level={level} {among}"));
        self.engine.send("set prior=uniform")?;
        Ok(played?.fields)
    }
}

impl Options {
    /// The keys of `new` and `host` that the flags give. Each of `usual` yields to a `--rule`.
    pub(super) fn game_keys(&self, usual: &[(&str, &str)]) -> String {
        let given = self.rules.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let usual = usual.iter().filter(|(key, _)| given.clone().all(|rule| rule.0 != *key));
        let variant = self.variant.as_deref().map(|variant| ("variant", variant));
        let keys = variant.into_iter().chain(usual.copied()).chain(given.clone());
        let keys = keys.map(|(key, value)| format!("{key}={}", quoted(value)));
        let seed = self.seed.map(|seed| format!("seed={}", seed.0));
        keys.chain(seed).collect::<Vec<_>>().join(" ")
    }

    /// The request that gives `seat` the layout of `--layout`.
    pub(super) fn layout_request(&self, seat: Seat) -> Option<String> {
        self.layout.as_ref().map(|layout| format!("setup seat={seat} layout={}", quoted(layout)))
    }
}
