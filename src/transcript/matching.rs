//! Matches actual output against expected output with wildcards.

use crate::client::{Line, Output, line_matches};

/// The text of a body line that matches any number of them.
const ANY_BODY: &str = "...";

/// How closely output must match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Allows what a later release may change: more fields, other messages, any `info` lines.
    Lenient,
    /// Byte for byte.
    Exact,
}

/// What a line of protocol output is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Body,
    /// The last line of a reply, or a line that has no place in the protocol.
    Final,
    Info,
    Event,
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        match Line::parse(line).map(|line| line.output) {
            Ok(Output::Body(_)) => Self::Body,
            Ok(Output::Info(_)) => Self::Info,
            Ok(Output::Event(_)) => Self::Event,
            _ => Self::Final,
        }
    }
}

impl Strictness {
    pub(super) fn skips(self, line: &str) -> bool {
        self == Self::Lenient && LineKind::of(line) == LineKind::Info
    }

    pub(super) fn accepts(self, expected: &[&str], actual: &[String]) -> bool {
        match self {
            Self::Exact => expected == actual,
            Self::Lenient => lines_match(expected, actual),
        }
    }
}

fn lines_match(expected: &[&str], actual: &[String]) -> bool {
    // Glob matching: only the last wildcard ever has to backtrack.
    let (mut wanted, mut given, mut retry) = (0, 0, None);
    while given < actual.len() || wanted < expected.len() {
        match (expected.get(wanted), actual.get(given)) {
            (Some(line), _) if is_any_body(line) => {
                wanted += 1;
                retry = Some((wanted, given));
            }
            (Some(line), Some(received)) if line_matches(line, received) => {
                (wanted, given) = (wanted + 1, given + 1);
            }
            _ => {
                let is_body =
                    |at: usize| actual.get(at).is_some_and(|l| LineKind::of(l) == LineKind::Body);
                let Some((after, taken)) = retry.filter(|&(_, at)| is_body(at)) else {
                    return false;
                };
                (wanted, given) = (after, taken + 1);
                retry = Some((wanted, given));
            }
        }
    }
    true
}

fn is_any_body(line: &str) -> bool {
    Line::parse(line.trim_end()).is_ok_and(|line| line.output == Output::Body(ANY_BODY.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_stand_for_any_body_lines_and_nothing_else() {
        let actual = ["| a", "| b", "| a", "| c", "ok"].map(str::to_owned);
        assert!(lines_match(&["| ...", "ok"], &actual));
        assert!(lines_match(&["| ...", "| a", "| c", "| ...", "ok"], &actual));
        assert!(!lines_match(&["| b", "| ...", "ok"], &actual));
        assert!(!lines_match(&["| ..."], &actual));
        assert!(!lines_match(&["ok"], &actual));
    }
}
