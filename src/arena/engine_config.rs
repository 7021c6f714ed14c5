//! One `--engine` of a match: what runs, and under which limits.

use std::path::Path;
use std::time::Duration;

use super::arguments::{bad_argument, read_pairs, unknown_key};
use crate::client::RequestLine;
use crate::game::{
    Clock, Fields, Level, Result, TimeControl, keywords, printable, read_flag, read_keyword,
    read_number, shown,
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

/// The keys that say which engine it is, and not how it plays. Its name leaves them out.
const IDENTITY_KEYS: [&str; 3] = ["name", "cmd", "dir"];

/// The longest time that a key may give, in milliseconds: a week.
const MAX_TIME: u64 = 7 * 24 * 3_600_000;

const DEFAULT_GRACE: Duration = Duration::from_secs(1);
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
const SEARCH_TIMEOUT: Duration = Duration::from_secs(60);

keywords! {
    /// What an external engine speaks.
    pub(super) enum Protocol {
        Fogline = "fogline",
        Ucc = "ucc",
    }
}

keywords! {
    /// Where an engine's setup comes from.
    pub(super) enum SetupStyle {
        Strong = "strong",
        Random = "random",
        Dealt = "dealt",
    }
}

/// An engine as a match knows it.
#[derive(Debug, Clone)]
pub(crate) struct EngineConfig {
    pub(super) name: String,
    /// The keys that affect its play, as given.
    pub(super) keys: String,
    /// All its keys, in the order of the alphabet.
    pub(super) all_keys: String,
    /// `None` for the built-in engine.
    pub(super) program: Option<Program>,
    pub(super) protocol: Protocol,
    /// The keys of its `go`, but for those of the clock.
    pub(super) limits: Limits,
    pub(super) clock: Option<TimeControl>,
    /// The keys of its `set`.
    pub(super) options: Fields,
    pub(super) style: SetupStyle,
    /// Its time margin: how far it may overrun a move time, or the clock of a game.
    grace: Duration,
    timeout: Option<Duration>,
    /// Whether each game gets a new process.
    pub(super) restart: bool,
}

impl EngineConfig {
    /// Reads the keys of one engine, on top of those that `shared` gives to all.
    pub fn parse(own: &str, shared: &str) -> Result<Self> {
        let own = read_pairs(own)?;
        let mut pairs = read_pairs(shared)?;
        pairs.retain(|(key, _)| own.iter().all(|(known, _)| known != key));
        pairs.extend(own);

        let play_keys = pairs.iter().filter(|(key, _)| !IDENTITY_KEYS.contains(&key.as_str()));
        let keys = play_keys.cloned().collect::<Fields>().to_string();
        let mut config = Self::built_in(keys);
        let (mut name, mut folder, mut style) = (None, None, None);
        for (key, value) in &pairs {
            match key.as_str() {
                "name" => name = Some(value),
                "dir" => folder = Some(value),
                "style" => style = Some(read_keyword(key, value)?),
                _ => config.set(key, value)?,
            }
        }
        config.style = style.unwrap_or(match config.limits.level {
            Some(Level::Random) => SetupStyle::Random,
            _ => SetupStyle::Strong,
        });
        if let Some(folder) = folder {
            if !Path::new(folder).is_dir() {
                return Err(bad_argument(format!("dir must be a folder, and {folder} is none")));
            }
            config.program = config.program.map(|program| program.in_folder(folder));
        }
        config.name = match (name, &config.program) {
            (Some(name), _) => name.to_owned(),
            (None, Some(program)) => program.short_name(),
            (None, None) if config.keys.is_empty() => "fogline".to_owned(),
            (None, None) => config.keys.clone(),
        };
        config.name = printable(&shown(&config.name)).into_owned();
        config.check_applicable(folder.is_some())?;
        pairs.sort_unstable();
        config.all_keys = pairs.into_iter().collect::<Fields>().to_string();
        Ok(config)
    }

    fn built_in(keys: String) -> Self {
        Self {
            name: String::new(),
            keys,
            all_keys: String::new(),
            program: None,
            protocol: Protocol::Fogline,
            limits: Limits::default(),
            clock: None,
            options: Fields::new(),
            style: SetupStyle::Strong,
            grace: DEFAULT_GRACE,
            timeout: None,
            restart: false,
        }
    }

    /// The same keys, for an external engine.
    pub fn with_program(self, program: Program) -> Self {
        Self { name: program.short_name(), program: Some(program), ..self }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let time = |least| read_number(key, value, least..=MAX_TIME).map(Duration::from_millis);
        match key {
            "cmd" => self.program = Some(Program::parse(value)?),
            "proto" => self.protocol = read_keyword(key, value)?,
            "level" => self.limits.level = Some(read_keyword(key, value)?),
            "movetime" => self.limits.movetime = Some(time(1)?),
            "nodes" => self.limits.nodes = Some(read_number(key, value, 1..=MAX_EXACT)?),
            "clock" => self.clock = Some(value.parse()?),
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
    fn check_applicable(&self, has_folder: bool) -> Result<()> {
        match (&self.program, self.protocol) {
            (None, Protocol::Ucc) => Err(bad_argument("proto=ucc needs cmd, the bot to run")),
            (None, _) if has_folder => Err(bad_argument("dir needs cmd")),
            (None, _) => self.settings().map(drop),
            (Some(_), Protocol::Ucc) if self.style == SetupStyle::Dealt => {
                Err(bad_argument("a UCC bot cannot be dealt a setup"))
            }
            (Some(_), _) => Ok(()),
        }
    }

    /// The options, as the built-in engine reads them.
    pub(super) fn settings(&self) -> Result<Settings> {
        match self.set_request().map(|line| line.as_str().parse()).transpose()? {
            Some(Request::Set(settings)) => Ok(settings),
            _ => Ok(Settings::default()),
        }
    }

    pub(super) fn set_request(&self) -> Option<RequestLine> {
        self.options.iter().next().map(|_| RequestLine::set(&self.options))
    }

    /// How long a reply may take when it is not a search.
    pub(super) fn reply_timeout(&self) -> Duration {
        self.timeout.unwrap_or(REPLY_TIMEOUT)
    }

    /// How long a move may take. The grace counts once for each move time, but only once for a
    /// whole game's clock.
    pub(super) fn time_allowed(&self, clock: Option<Clock>) -> Duration {
        let by_clock = clock.map(|clock| clock.left_with(self.grace));
        let by_move = self.limits.movetime.map(|movetime| movetime + self.grace);
        by_clock.into_iter().chain(by_move).min().unwrap_or_else(|| self.search_timeout())
    }

    /// How long a search may take when it has no limit of time. The built-in engine cannot hang.
    fn search_timeout(&self) -> Duration {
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
        let config = EngineConfig::parse("NODES=5 clock=2+0.25", "nodes=9 level=easy").unwrap();
        assert_eq!((config.limits.nodes, config.limits.level), (Some(5), Some(Level::Easy)));
        assert_eq!(config.clock.unwrap().increment, Duration::from_millis(250));
        assert_eq!(config.name, "level=easy nodes=5 clock=2+0.25");
    }

    #[test]
    fn a_clock_gains_its_increments_and_has_one_grace() {
        let after = |keys, moves, millis| {
            let config = EngineConfig::parse(keys, "grace=50").unwrap();
            let clock = config.clock.map(|control| {
                let spent = Clock::new(control).run_for(Duration::from_millis(millis));
                (0..moves).fold(spent, |clock, _| clock.press())
            });
            (clock.map(|clock| clock.left().as_millis()), config.time_allowed(clock).as_millis())
        };
        assert_eq!(after("clock=2+0.125", 0, 0), (Some(2000), 2050));
        assert_eq!(after("clock=2+0.125", 4, 1000), (Some(1500), 1550));
        assert_eq!(after("clock=2", 9, 2030), (Some(0), 20));
        assert_eq!(after("clock=2 movetime=100", 0, 0), (Some(2000), 150));
        assert_eq!(after("movetime=100", 9, 5000), (None, 150));
        assert_eq!(after("cmd=bot nodes=1", 0, 0), (None, 60_000));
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
            let error = EngineConfig::parse(keys, "").unwrap_err();
            assert!(error.message().contains(complaint), "{keys}: {error}");
        }
    }
}
