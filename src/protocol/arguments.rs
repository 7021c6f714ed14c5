//! Takes the words and keys of a request one at a time, as typed values.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::Words;
use crate::game::{
    Code, Ending, Error, Keys, Keyword, MAX_MULTIPV, Reason, Result, Seat, Seed, read_flag,
    read_keyword, read_number, shown,
};
use crate::session::{Limits, NewGame, Scope, Setup, Undo, Viewer};

/// The most keys in one request: several times what any command takes.
const MAX_KEYS: usize = 64;

/// The longest time in a request, in milliseconds: more than a year.
const MAX_TIME: u64 = 1 << 35;

/// The largest whole number that every JSON reader holds exactly.
pub(crate) const MAX_EXACT: u64 = (1 << 53) - 1;

/// What has not yet been taken of a request.
pub(crate) struct Arguments<'a> {
    command: &'static str,
    usage: &'static str,
    words: std::vec::IntoIter<Cow<'a, str>>,
    keys: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(command: &'static str, usage: &'static str, line: Words<'a>) -> Result<Self> {
        let Words { words, keys, .. } = line;
        if keys.len() > MAX_KEYS {
            return Err(bad(format!("a request has at most {MAX_KEYS} keys")));
        }
        for (index, (key, _)) in keys.iter().enumerate() {
            if keys[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(key)) {
                return Err(bad(format!("{} is given twice: give it once", shown(key))));
            }
        }
        Ok(Self { command, usage, words: words.into_iter(), keys })
    }

    pub(super) fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub(super) fn refuse_extra_word(&mut self) -> Result<()> {
        let Some(extra) = self.words.next() else { return Ok(()) };
        Err(self.misuse(format_args!("has no use for {}", shown(&extra))))
    }

    pub fn misuse(&self, fault: impl Display) -> Error {
        let Self { command: name, usage, .. } = self;
        bad(format!("{name} {fault}: write {}", format!("{name} {usage}").trim_end()))
    }

    pub fn optional_word(&mut self) -> Option<String> {
        self.words.next().map(Cow::into_owned)
    }

    pub fn word(&mut self, name: &str) -> Result<String> {
        let word = self.optional_word().filter(|word| !word.is_empty());
        self.needed(name, word)
    }

    /// All the words that are left, joined by spaces.
    pub fn phrase(&mut self, name: &str) -> Result<String> {
        let first = self.word(name)?;
        Ok(self.words.by_ref().fold(first, |phrase, word| phrase + " " + &word))
    }

    pub fn needed<T>(&self, name: &str, given: Option<T>) -> Result<T> {
        given.ok_or_else(|| self.misuse(format_args!("needs {name}")))
    }

    fn take(&mut self, key: &str) -> Option<Cow<'a, str>> {
        let index = self.keys.iter().position(|(given, _)| given.eq_ignore_ascii_case(key))?;
        Some(self.keys.remove(index).1)
    }

    pub fn text(&mut self, key: &str) -> Option<String> {
        self.take(key).map(Cow::into_owned)
    }

    pub fn needed_text(&mut self, key: &str) -> Result<String> {
        let text = self.text(key);
        self.needed(key, text)
    }

    pub fn keyword<K: Keyword>(&mut self, key: &str) -> Result<Option<K>> {
        self.take(key).map(|text| read_keyword(key, &text)).transpose()
    }

    pub fn flag(&mut self, key: &str) -> Result<Option<bool>> {
        self.take(key).map(|text| read_flag(key, &text)).transpose()
    }

    pub fn number<N>(&mut self, key: &str, range: RangeInclusive<N>) -> Result<Option<N>>
    where
        N: FromStr + PartialOrd + Display,
    {
        self.take(key).map(|text| read_number(key, &text, range)).transpose()
    }

    /// The keys that are left, for the game to read.
    pub fn other_keys(&mut self) -> Keys {
        let mut keys = Keys::default();
        self.keys.drain(..).for_each(|(key, value)| keys.set(key, value));
        keys
    }

    pub fn seat(&mut self) -> Result<Option<Seat>> {
        self.keyword("seat")
    }

    pub fn viewer(&mut self) -> Result<Option<Viewer>> {
        let read = |text: Cow<str>| match Seat::find(&text) {
            Some(seat) => Ok(Viewer::Seat(seat)),
            None if text.eq_ignore_ascii_case("public") => Ok(Viewer::Public),
            None => Err(bad(format!("seat must be 1, 2 or public, not {}", shown(&text)))),
        };
        self.take("seat").map(read).transpose()
    }

    /// Takes every key that is left, so a command's own must be taken first.
    pub fn new_game(&mut self, game: String) -> Result<NewGame> {
        Ok(NewGame {
            game,
            variant: self.text("variant"),
            seat: self.seat()?,
            first: self.keyword("first")?.unwrap_or(Seat::One),
            seed: self.number("seed", 0..=u128::MAX)?.map(Seed),
            rules: self.other_keys(),
        })
    }

    pub fn setup(&mut self) -> Result<Setup> {
        let numbering = self.keyword("numbering")?;
        match (self.text("layout"), self.take("style")) {
            (None, None) => Ok(Setup::Report),
            (Some(layout), None) => Ok(match numbering {
                Some(numbering) => Setup::Numbered(layout, numbering),
                None => Setup::Layout(layout),
            }),
            (None, Some(style)) if style.eq_ignore_ascii_case("random") => Ok(Setup::Random),
            (None, Some(style)) if style.eq_ignore_ascii_case("strong") => Ok(Setup::Strong),
            (None, Some(style)) => {
                Err(bad(format!("style must be random or strong, not {}", shown(&style))))
            }
            (Some(_), Some(_)) => Err(self.misuse("takes layout or style, not both")),
        }
    }

    pub fn undo(&mut self) -> Result<Undo> {
        match (self.words.next(), self.seat()?) {
            (None, None) => Ok(Undo::Steps(1)),
            (Some(steps), None) => read_count("undo's N", &steps).map(Undo::Steps),
            (None, Some(seat)) => Ok(Undo::ToTurnOf(seat)),
            (Some(_), Some(_)) => Err(self.misuse("takes a number or a seat, not both")),
        }
    }

    pub fn ending(&mut self) -> Result<Ending> {
        let winner = self.number("winner", 0..=2usize)?;
        let reason: Option<Reason> = self.keyword("reason")?;
        let winner = self.needed("winner", winner)?.checked_sub(1).map(|index| Seat::BOTH[index]);
        Ok(Ending { winner, reason: self.needed("reason", reason)? })
    }

    pub fn plies(&mut self) -> Result<usize> {
        match self.take("plies") {
            None => Ok(1),
            Some(text) if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
            Some(text) => read_count("plies", &text),
        }
    }

    pub fn scope(&mut self) -> Result<Scope> {
        let from = self.number("from", 1..=u32::MAX as usize)?.unwrap_or(1);
        let to = self.number("to", from..=u32::MAX as usize)?.unwrap_or(usize::MAX);
        Ok(Scope { seat: self.seat()?, plies: from..=to })
    }

    fn time(&mut self, key: &str) -> Result<Option<Duration>> {
        Ok(self.number(key, 0..=MAX_TIME)?.map(Duration::from_millis))
    }

    /// The limits that bound one search whatever the clocks say.
    pub fn work(&mut self) -> Result<Limits> {
        let (movetime, nodes) = (self.time("movetime")?, self.number("nodes", 1..=MAX_EXACT)?);
        Ok(Limits { movetime, nodes, ..Limits::default() })
    }

    /// The number of a ply, from 0.
    pub fn ply(&mut self) -> Result<Option<usize>> {
        self.number("ply", 0..=u32::MAX as usize)
    }

    /// The limits of a search whose best few moves can be listed.
    pub fn analysis(&mut self) -> Result<Limits> {
        Ok(Limits { multipv: self.number("multipv", 1..=MAX_MULTIPV)?, ..self.limits()? })
    }

    pub fn limits(&mut self) -> Result<Limits> {
        let list = |text: Cow<str>| {
            text.split(',').filter(|item| !item.is_empty()).map(str::to_owned).collect()
        };
        Ok(Limits {
            time: self.time("time")?,
            increment: self.time("inc")?,
            level: self.keyword("level")?,
            moves: self.take("moves").map(list),
            explain: self.flag("explain")?.unwrap_or(false),
            ..self.work()?
        })
    }
}

/// Reads a number of plies, or the number of one.
pub(super) fn read_count(name: &str, text: &str) -> Result<usize> {
    read_number(name, text, 1..=u32::MAX as usize)
}

fn bad(message: String) -> Error {
    Code::BadArgument.because(message)
}
