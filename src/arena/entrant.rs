//! One `--engine` of a match: what runs, and under which limits.

use std::path::Path;
use std::time::Duration;

use super::{read_pairs, refuse, unknown_key};
use crate::game::{
    Fields, Level, Result, TimeControl, keywords, printable, read_flag, read_keyword, read_number,
    shown,
};
use crate::process::Program;
use crate::protocol::{MAX_EXACT, Request, Settings};
use crate::session::Limits;

const KEYS: &[&str] = &[
    "name",
    "cmd",
    "dir",
    "proto",
    "level",
    "movetime",
    "nodes",
    "clock",
    "prior",
    "threads",
    "option.KEY",
    "style",
    "grace",
    "timeout",
    "restart",
];

/// The keys that say where an engine is, and not how it plays. Its name leaves them out.
const WHEREABOUTS: [&str; 3] = ["name", "cmd", "dir"];

/// The longest time that a key may give, in milliseconds: a week.
const MAX_TIME: u64 = 7 * 24 * 3_600_000;

const DEFAULT_GRACE: Duration = Duration::from_secs(1);
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
const SEARCH_TIMEOUT: Duration = Duration::from_secs(60);

keywords! {
    /// What an outside engine speaks.
    pub(super) enum Protocol {
        Fogline = "fogline",
        Ucc = "ucc",
    }
}

keywords! {
    /// Where an engine's setup comes from.
    pub(super) enum Style {
        Strong = "strong",
        Random = "random",
        Dealt = "dealt",
    }
}

/// An engine as a match knows it.
#[derive(Debug, Clone)]
pub(crate) struct Entrant {
    pub(super) name: String,
    /// The keys that affect its play, as given.
    pub(super) keys: String,
    /// `None` for the built-in engine.
    pub(super) program: Option<Program>,
    pub(super) protocol: Protocol,
    /// The keys of its `go`, but for the clock.
    pub(super) limits: Limits,
    pub(super) clock: Option<TimeControl>,
    /// The keys of its `set`.
    pub(super) options: Fields,
    pub(super) style: Style,
    /// How far it may overrun a move time, or the clock of a game.
    pub(super) grace: Duration,
    timeout: Option<Duration>,
    /// Whether each game gets a new process.
    pub(super) restart: bool,
}

impl Entrant {
    /// Reads the keys of one engine, on top of those that `shared` gives to all.
    pub fn parse(own: &str, shared: &str) -> Result<Self> {
        let own = read_pairs(own)?;
        let mut pairs = read_pairs(shared)?;
        pairs.retain(|(key, _)| own.iter().all(|(known, _)| known != key));
        pairs.extend(own);
        let given = |name: &str| pairs.iter().find(|(key, _)| key == name).map(|pair| &*pair.1);

        let playing = pairs.iter().filter(|(key, _)| !WHEREABOUTS.contains(&key.as_str()));
        let keys = playing.cloned().collect::<Fields>().to_string();
        let mut entrant = Self::built_in(keys);
        pairs.iter().try_for_each(|(key, value)| entrant.set(key, value))?;
        if given("style").is_none() && entrant.limits.level == Some(Level::Random) {
            entrant.style = Style::Random;
        }
        if let Some(folder) = given("dir") {
            if !Path::new(folder).is_dir() {
                return Err(refuse(format!("dir must be a folder, and {folder} is none")));
            }
            entrant.program = entrant.program.map(|program| program.in_folder(folder));
        }
        entrant.name = match (given("name"), &entrant.program) {
            (Some(name), _) => name.to_owned(),
            (None, Some(program)) => program.short_name(),
            (None, None) if entrant.keys.is_empty() => "fogline".to_owned(),
            (None, None) => entrant.keys.clone(),
        };
        entrant.name = printable(&shown(&entrant.name)).into_owned();
        entrant.refuse_useless(pairs.iter().map(|(key, _)| key.as_str()))?;
        Ok(entrant)
    }

    fn built_in(keys: String) -> Self {
        Self {
            name: String::new(),
            keys,
            program: None,
            protocol: Protocol::Fogline,
            limits: Limits::default(),
            clock: None,
            options: Fields::new(),
            style: Style::Strong,
            grace: DEFAULT_GRACE,
            timeout: None,
            restart: false,
        }
    }

    /// The same keys, for an outside engine.
    pub fn running(self, program: Program) -> Self {
        Self { name: program.short_name(), program: Some(program), ..self }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let time = |least| read_number(key, value, least..=MAX_TIME).map(Duration::from_millis);
        match key {
            "name" | "dir" => {}
            "cmd" => self.program = Some(Program::parse(value)?),
            "proto" => self.protocol = read_keyword(key, value)?,
            "level" => self.limits.level = Some(read_keyword(key, value)?),
            "movetime" => self.limits.movetime = Some(time(1)?),
            "nodes" => self.limits.nodes = Some(read_number(key, value, 1..=MAX_EXACT)?),
            "clock" => self.clock = Some(value.parse()?),
            "style" => self.style = read_keyword(key, value)?,
            "grace" => self.grace = time(0)?,
            "timeout" => self.timeout = Some(time(1)?),
            "restart" => self.restart = read_flag(key, value)?,
            "prior" | "threads" => self.options.add(key.to_owned(), value.to_owned()),
            _ => match key.strip_prefix("option.") {
                Some(name) if !name.is_empty() => {
                    self.options.add(printable(name).into_owned(), value.to_owned());
                }
                _ => return unknown_key(key, KEYS),
            },
        }
        Ok(())
    }

    /// Refuses what this kind of engine would have to ignore.
    fn refuse_useless<'a>(&self, mut keys: impl Iterator<Item = &'a str>) -> Result<()> {
        match (&self.program, self.protocol) {
            (None, Protocol::Ucc) => Err(refuse("proto=ucc needs cmd, the bot to run")),
            (None, _) if keys.any(|key| key == "dir") => Err(refuse("dir needs cmd")),
            (None, _) => self.settings().map(drop),
            (Some(_), Protocol::Ucc) if self.style == Style::Dealt => {
                Err(refuse("a UCC bot cannot be dealt a setup"))
            }
            (Some(_), _) => Ok(()),
        }
    }

    /// The options, as the built-in engine reads them.
    pub(super) fn settings(&self) -> Result<Settings> {
        match self.set_request().map(|line| line.parse()).transpose()? {
            Some(Request::Set(settings)) => Ok(settings),
            _ => Ok(Settings::default()),
        }
    }

    pub(super) fn set_request(&self) -> Option<String> {
        self.options.iter().next().map(|_| format!("set {}", self.options))
    }

    /// How long a reply may take when it is not a search.
    pub(super) fn reply_timeout(&self) -> Duration {
        self.timeout.unwrap_or(REPLY_TIMEOUT)
    }

    /// How long a search may take when it has no limit of time. The built-in engine cannot hang.
    pub(super) fn search_timeout(&self) -> Duration {
        let default =
            if self.program.is_some() { SEARCH_TIMEOUT } else { Duration::from_millis(MAX_TIME) };
        self.timeout.unwrap_or(default)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engines_own_keys_override_the_shared_ones() {
        let entrant = Entrant::parse("NODES=5 clock=2+0.25", "nodes=9 level=easy").unwrap();
        assert_eq!((entrant.limits.nodes, entrant.limits.level), (Some(5), Some(Level::Easy)));
        assert_eq!(entrant.clock.unwrap().increment, Duration::from_millis(250));
        assert_eq!(entrant.name, "level=easy nodes=5 clock=2+0.25");
    }

    #[test]
    fn each_mistake_is_named() {
        for (keys, complaint) in [
            ("levle=easy", "did you mean level"),
            ("cmd=python3 bot.py", "double quotes"),
            ("nodes=1 nodes=2", "given twice"),
            ("movetime=-1", "movetime must be"),
            ("clock=nan", "clock must be"),
            ("clock=1e300+1", "clock must be"),
            ("threads=0", "threads must be"),
            ("option.hash=16", "no key hash"),
            ("proto=ucc", "needs cmd"),
            ("cmd=", "empty"),
            ("cmd=bot dir=no/such/folder", "must be a folder"),
        ] {
            let error = Entrant::parse(keys, "").unwrap_err();
            assert!(error.message().contains(complaint), "{keys}: {error}");
        }
    }
}
