//! The `key=value` pairs of a request, and readers for the common kinds of value.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Code, Keyword, Result, did_you_mean, one_of, shown};

/// Pairs that only a game can read: rule keys, and what is claimed about a move.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Keys(Vec<(String, String)>);

impl Keys {
    /// Sets `key`, replacing an earlier value.
    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        let key = key.to_ascii_lowercase();
        self.0.retain(|(known, _)| *known != key);
        self.0.push((key, value.into()));
    }

    /// Sets `key` to a list with commas.
    pub(crate) fn set_list(&mut self, key: &str, list: impl IntoIterator<Item: Display>) {
        self.set(key, list.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","));
    }

    /// The value of a key, whose name is in lower case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find_map(|(known, value)| (known == key).then_some(value))
    }

    /// The pairs, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Whether no key was given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reads pairs that whitespace separates: the text form of rules, positions and views.
    pub(crate) fn read(text: &str) -> Result<Self> {
        /// More than any text form has, and few enough to search one by one.
        const MOST: usize = 32;
        let mut keys = Self::default();
        for word in text.split_whitespace() {
            let refuse = |fault| Code::BadArgument.because(format!("{} {fault}", shown(word)));
            let (key, value) = word.split_once('=').ok_or_else(|| refuse("is not key=value"))?;
            if keys.get(&key.to_ascii_lowercase()).is_some() {
                return Err(refuse("repeats a key"));
            }
            if keys.0.len() == MOST {
                return Err(refuse("is one key too many"));
            }
            keys.set(key, value);
        }
        Ok(keys)
    }

    /// The same, but a bare first word is the value of `variant`.
    pub(crate) fn read_with_variant(text: &str) -> Result<Self> {
        if text.split_whitespace().next().is_some_and(|word| !word.contains('=')) {
            return Self::read(&format!("variant={}", text.trim_start()));
        }
        Self::read(text)
    }

    /// Removes a key, and gives its value.
    pub(crate) fn take(&mut self, key: &str) -> Option<String> {
        let at = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(at).1)
    }

    /// Like [`Self::take`], for a key that must be there.
    pub(crate) fn require(&mut self, key: &str) -> Result<String> {
        self.take(key).ok_or_else(|| Code::BadArgument.because(format!("{key}= is missing")))
    }

    /// Refuses a key that a request built by hand takes as a field, and would ignore here.
    pub(crate) fn refuse_fields(&self, fields: &[&str]) -> Result<()> {
        match self.iter().find(|(key, _)| fields.contains(key)) {
            None => Ok(()),
            Some((key, _)) => Err(Code::BadArgument
                .because(format!("{key} is not a key of the game: set the request's field {key}"))),
        }
    }

    /// Refuses a key that `owner`, a command or game, does not know.
    pub(crate) fn refuse_unknown<'a>(
        &self,
        owner: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<()> {
        match self.iter().find(|(key, _)| !known.clone().any(|name| name == *key)) {
            None => Ok(()),
            Some((key, _)) => Err(Code::BadArgument.because(format!(
                "{owner} has no key {}{}: it takes {}",
                shown(key),
                did_you_mean(key, known.clone()),
                one_of(known),
            ))),
        }
    }
}

/// `key=value key=value`, for values without spaces.
impl Display for Keys {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let pairs: Vec<_> = self.iter().map(|(key, value)| format!("{key}={value}")).collect();
        f.write_str(&pairs.join(" "))
    }
}

/// The items of a list, which commas or spaces separate.
pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// Reads a whole number in plain digits.
pub(crate) fn read_number<N>(key: &str, text: &str, range: RangeInclusive<N>) -> Result<N>
where
    N: FromStr + PartialOrd + Display,
{
    let plain = text.bytes().all(|byte| byte.is_ascii_digit());
    let number = text.parse().ok().filter(|number| plain && range.contains(number));
    number.ok_or_else(|| {
        let (least, most, text) = (range.start(), range.end(), shown(text));
        Code::BadArgument
            .because(format!("{key} must be a number from {least} to {most}, not {text}"))
    })
}

/// Reads the value of `key`, or says which words it takes.
pub(crate) fn read_keyword<K: Keyword>(key: &str, text: &str) -> Result<K> {
    K::find(text).ok_or_else(|| {
        let message = format!("{key} must be {}, not {}", one_of(K::words()), shown(text));
        Code::BadArgument.because(message)
    })
}

/// Reads `yes` or `no`, or their first letters.
pub(crate) fn read_flag(key: &str, text: &str) -> Result<bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match (is(["yes", "y"]), is(["no", "n"])) {
        (false, false) => {
            let message = format!("{key} must be yes or no, not {}", shown(text));
            Err(Code::BadArgument.because(message))
        }
        (yes, _) => Ok(yes),
    }
}
