//! Matches between engines: who plays, the referee, the statistics, and the compliance suite.

mod check;
mod entrant;
mod plan;
mod players;
mod referee;
mod results;
mod runner;
mod stats;
mod ucc;

pub(crate) use check::{Candidate, Check, Finding, Rule, Tier};
pub(crate) use entrant::Entrant;
pub(crate) use plan::{Plan, Rules, Shard};
pub(crate) use players::Log;
pub(crate) use results::{Report, Results};
pub(crate) use runner::Runner;
pub(crate) use stats::Sprt;
pub(crate) use ucc::serve_manager;

use crate::game::{Code, Error, Result, did_you_mean, one_of, shown};
use crate::protocol::split;

/// Reads an argument made of `key=value` pairs, quoted as in a request. Keys come in lower case.
fn read_pairs(text: &str) -> Result<Vec<(String, String)>> {
    let words = split(text)?;
    if let Some(word) = words.head.iter().chain(&words.words).next() {
        let hint = "a value with spaces goes in double quotes";
        return Err(refuse(format!("{} is not key=value: {hint}", shown(word))));
    }
    let mut pairs: Vec<(String, String)> = Vec::new();
    for (key, value) in words.keys {
        if pairs.iter().any(|(known, _)| known.eq_ignore_ascii_case(key)) {
            let message = format!("{} is given twice: give it once", shown(key));
            return Err(refuse(message));
        }
        pairs.push((key.to_ascii_lowercase(), value.into_owned()));
    }
    Ok(pairs)
}

fn unknown_key<T>(key: &str, known: &[&str]) -> Result<T> {
    let (guess, all) = (did_you_mean(key, known.iter().copied()), one_of(known.iter().copied()));
    Err(refuse(format!("there is no key {}{guess}: use {all}", shown(key))))
}

fn refuse(message: impl Into<String>) -> Error {
    Code::BadArgument.because(message)
}
