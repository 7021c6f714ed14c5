//! The options that `set` changes.

use super::Reply;
use crate::game::{Fields, Keyword, Level, MAX_THREADS, Prior, Stop, Value, keywords};
use crate::session::{Limits, SearchParams};

keywords! {
    /// How replies are written.
    #[derive(Default)]
    pub(crate) enum Format {
        /// Body lines, then `ok key=value ...`.
        #[default]
        Text = "text",
        /// One JSON object on one line.
        Json = "json",
    }
}

/// The arguments of `set`. An option that is `None` keeps its value.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Only a stream or a server writes replies.
    pub(crate) format: Option<Format>,
    /// How well the engine plays when a request does not say.
    pub level: Option<Level>,
    /// How it expects the other side to have set up.
    pub prior: Option<Prior>,
    /// How many threads a search may use.
    pub threads: Option<usize>,
    /// Whether pictures have ANSI colours.
    pub color: Option<bool>,
}

/// The value of every option.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Options {
    pub format: Format,
    pub level: Level,
    pub prior: Prior,
    pub threads: usize,
    pub color: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (format, level, prior) = Default::default();
        Self { format, level, prior, threads: 1, color: false }
    }
}

impl Options {
    pub fn apply(&mut self, settings: &Settings) {
        *self = Self {
            format: settings.format.unwrap_or(self.format),
            level: settings.level.unwrap_or(self.level),
            prior: settings.prior.unwrap_or(self.prior),
            threads: settings.threads.unwrap_or(self.threads).clamp(1, MAX_THREADS),
            color: settings.color.unwrap_or(self.color),
        };
    }

    pub fn search_params<'a>(&self, limits: &'a Limits, stop: &'a Stop) -> SearchParams<'a> {
        let Self { level, prior, threads, .. } = *self;
        SearchParams { limits, level, prior, threads, open_ended: false, stop }
    }

    /// The reply to `options`.
    pub fn describe(&self) -> Reply {
        let options: [(_, Value, _); 5] = [
            ("format", self.format.word().into(), "how replies are written: text or json"),
            ("level", self.level.word().into(), "strength: random, easy, medium or hard"),
            ("prior", self.prior.word().into(), "how enemy fleets are laid: uniform or human"),
            ("threads", self.threads.into(), "how many threads a search may use"),
            ("color", self.color.into(), "whether pictures have terminal colours"),
        ];
        let line = |(name, value, summary): &(&str, Value, &str)| {
            format!("{name:<8} {value:<8} {summary}")
        };
        let body = options.iter().map(line).collect();
        let mut fields = Fields::new().with("options", Value::list(options.iter().map(|o| o.0)));
        for (name, value, _) in options {
            fields.add(name, value);
        }
        fields.add("formats", Value::list(Format::words()));
        fields.add("levels", Value::list(Level::words()));
        fields.add("priors", Value::list(Prior::words()));
        fields.add("max-threads", MAX_THREADS);
        Reply::new(body, fields)
    }
}
