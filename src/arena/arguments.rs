//! Reads the `key=value` arguments of `fogline match`, and compares the terms of two matches.

use std::fmt::Display;

use crate::game::{Code, Error, Result, did_you_mean, one_of, shown};
use crate::protocol::split;

/// Reads an argument made of `key=value` pairs, quoted as in a request. Keys come in lower case.
pub(super) fn read_pairs(text: &str) -> Result<Vec<(String, String)>> {
    let words = split(text)?;
    if let Some(word) = words.head.iter().chain(&words.words).next() {
        let hint = "a value with spaces goes in double quotes";
        return Err(bad_argument(format!("{} is not key=value: {hint}", shown(word))));
    }
    let mut pairs: Vec<(String, String)> = Vec::new();
    for (key, value) in words.keys {
        if pairs.iter().any(|(known, _)| known.eq_ignore_ascii_case(key)) {
            let message = format!("{} is given twice: give it once", shown(key));
            return Err(bad_argument(message));
        }
        pairs.push((key.to_ascii_lowercase(), value.into_owned()));
    }
    Ok(pairs)
}

pub(super) fn unknown_key<T>(key: &str, known: &[&str]) -> Result<T> {
    let (guess, all) = (did_you_mean(key, known.iter().copied()), one_of(known.iter().copied()));
    Err(bad_argument(format!("there is no key {}{guess}: use {all}", shown(key))))
}

/// Fails at the first term, given by name and value, in which a file differs from the match.
pub(super) fn check_same_terms<N: Display>(
    ours: impl IntoIterator<Item = (N, String)>,
    theirs: impl IntoIterator<Item = (N, String)>,
) -> Result<()> {
    for ((term, ours), (_, theirs)) in ours.into_iter().zip(theirs) {
        if ours != theirs {
            let (ours, theirs) = (difference(&ours, &theirs), difference(&theirs, &ours));
            let message = format!("it is of another match: its {term} is {theirs}, not {ours}");
            return Err(bad_argument(message));
        }
    }
    Ok(())
}

/// `text` for a message. A long one is shown from the first word in which `other` differs.
fn difference(text: &str, other: &str) -> String {
    let words = text.split_inclusive(' ').zip(other.split_inclusive(' '));
    let start: usize = words.take_while(|(ours, theirs)| ours == theirs).map(|it| it.0.len()).sum();
    match shown(text) {
        whole if start == 0 || whole == text => whole,
        _ => format!("... {}", shown(&text[start..])),
    }
}

pub(super) fn bad_argument(message: impl Into<String>) -> Error {
    Code::BadArgument.because(message)
}
