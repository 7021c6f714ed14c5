//! Games that start from a position. `random_play.rs` holds them to the invariants of any game.

mod brute_force;
mod seabattle;
mod stratego;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use fogline::Code;

use crate::support::refusal;

/// Each row is the keys of a `position`, and words of the message with which it is refused.
fn assert_refused(script: &str, code: Code, rows: &[(&str, &str)]) {
    for (keys, words) in rows {
        let message = refusal(script, &format!("position {keys}"), code);
        assert!(message.contains(words), "{keys}: {message}");
    }
}

fn assert_reads_back<T: Debug + Display + FromStr<Err: Debug> + PartialEq>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}
