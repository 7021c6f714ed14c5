//! When the output that came counts as the output that was expected.

use crate::client::{Line, Output};
use crate::game::{Fields, Value};

/// The value of a field that matches any.
const ANY_VALUE: &str = "*";

/// The text of a body line that matches any number of them.
const ANY_BODY: &str = "...";

/// How closely output must match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// As loosely as a later release needs: more fields, other messages, any `info` lines.
    Lasting,
    /// Byte for byte.
    Exact,
}

/// What a line of protocol output is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Body,
    /// The last line of a reply, or a line that has no place in the protocol.
    Final,
    Info,
    Event,
}

impl Role {
    pub fn of(line: &str) -> Self {
        match Line::parse(line).map(|line| line.output) {
            Ok(Output::Body(_)) => Self::Body,
            Ok(Output::Info(_)) => Self::Info,
            Ok(Output::Event(_)) => Self::Event,
            _ => Self::Final,
        }
    }
}

impl Rigour {
    pub(super) fn skips(self, line: &str) -> bool {
        self == Self::Lasting && Role::of(line) == Role::Info
    }

    pub(super) fn accepts(self, expected: &[&str], actual: &[String]) -> bool {
        match self {
            Self::Exact => expected == actual,
            Self::Lasting => lines_match(expected, actual),
        }
    }
}

fn lines_match(expected: &[&str], actual: &[String]) -> bool {
    // As in a file name pattern, only the last wildcard ever has to take more.
    let (mut wanted, mut given, mut retry) = (0, 0, None);
    while given < actual.len() || wanted < expected.len() {
        match (expected.get(wanted), actual.get(given)) {
            (Some(line), _) if is_any_body(line) => {
                wanted += 1;
                retry = Some((wanted, given));
            }
            (Some(line), Some(came)) if line_matches(line, came) => {
                (wanted, given) = (wanted + 1, given + 1);
            }
            _ => {
                let is_body = |at: usize| actual.get(at).is_some_and(|l| Role::of(l) == Role::Body);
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

pub(crate) fn line_matches(expected: &str, actual: &str) -> bool {
    let (expected, actual) = (expected.trim_end(), actual.trim_end());
    let (Ok(wanted), Ok(came)) = (Line::parse(expected), Line::parse(actual)) else {
        return expected == actual;
    };
    let says_the_same = match (&wanted.output, &came.output) {
        (Output::Ok(wanted), Output::Ok(came)) => {
            (wanted.body.is_empty() || wanted.body == came.body)
                && fields_match(&wanted.fields, &came.fields)
        }
        (Output::Event(wanted), Output::Event(came)) => fields_match(wanted, came),
        (Output::Error { code: wanted, .. }, Output::Error { code, .. }) => wanted == code,
        (wanted, came) => wanted == came,
    };
    says_the_same && wanted.id == came.id && is_json(expected) == is_json(actual)
}

fn fields_match(expected: &Fields, actual: &Fields) -> bool {
    let has = |(key, wanted)| actual.get(key).is_some_and(|it| is_wildcard(wanted) || wanted == it);
    expected.iter().all(has)
}

fn is_wildcard(value: &Value) -> bool {
    value.as_text() == Some(ANY_VALUE)
}

fn is_json(line: &str) -> bool {
    line.starts_with('{')
}

/// `actual`, with a wildcard for each field that has one in `expected`.
pub(super) fn with_wildcards_of(expected: &str, actual: &str) -> String {
    let merged = || {
        let (old, new) = (all_fields(expected)?, all_fields(actual)?);
        let wildcard = |key| old.get(key).filter(|value| is_wildcard(value));
        new.iter().find_map(|(key, _)| wildcard(key))?;
        let keep = |(key, value)| (String::from(key), wildcard(key).unwrap_or(value).clone());
        let merged: Fields = new.iter().map(keep).collect();
        match Line::parse(actual).ok()?.id {
            _ if is_json(actual) => serde_json::to_string(&merged).ok(),
            Some(id) => Some(format!("@{id} ok {merged}")),
            None => Some(format!("ok {merged}")),
        }
    };
    merged().unwrap_or_else(|| actual.to_owned())
}

/// The fields of an `ok` line, or all the members of a line of JSON.
fn all_fields(line: &str) -> Option<Fields> {
    match Line::parse(line).ok()?.output {
        _ if is_json(line) => serde_json::from_str(line).ok(),
        Output::Ok(reply) => Some(reply.fields),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_leave_things_out_but_not_get_them_wrong() {
        let reply = "@4 ok move=E5 name=\"a b\" ply=1";
        let json = r#"{"id":"4","ok":true,"move":"E5","afloat":[9,9]}"#;
        let failure = r#"{"ok":false,"error":"syntax","message":"new words"}"#;
        for (expected, actual, matches) in [
            ("@4 ok ply=1 move=* name=\"a b\" ", reply, true),
            ("@4 ok ply=2", reply, false),
            ("@4 ok turn=*", reply, false),
            ("@4 ok move E5", reply, false),
            ("@5 ok", reply, false),
            ("ok", reply, false),
            ("error syntax old words", "error syntax \"new", true),
            ("error syntax", "error too-long words", false),
            ("ok", "error syntax words", false),
            ("| a", "| a b=1", false),
            ("ok", r#"{"ok":true}"#, false),
            (r#"{"ok":true,"id":"4","move":"*"}"#, json, true),
            (r#"{"ok":true,"id":"4","afloat":[9]}"#, json, false),
            (r#"{"ok":true}"#, json, false),
            (r#"{"ok":false,"error":"syntax","message":"old"}"#, failure, true),
            (r#"{"ok":false,"error":"io"}"#, failure, false),
            (r#"{"event":{"type":"move"}}"#, r#"{"event":{"type":"move","seat":1}}"#, true),
        ] {
            assert_eq!(line_matches(expected, actual), matches, "{expected} against {actual}");
        }
    }

    #[test]
    fn dots_stand_for_any_body_lines_and_nothing_else() {
        let actual = ["| a", "| b", "| a", "| c", "ok"].map(str::to_owned);
        assert!(lines_match(&["| ...", "ok"], &actual));
        assert!(lines_match(&["| ...", "| a", "| c", "| ...", "ok"], &actual));
        assert!(!lines_match(&["| b", "| ...", "ok"], &actual));
        assert!(!lines_match(&["| ..."], &actual));
        assert!(!lines_match(&["ok"], &actual));
    }

    #[test]
    fn a_rewritten_line_keeps_its_wildcards() {
        assert_eq!(with_wildcards_of("ok a=* b=1 c=*", "@x ok a=5 b=2"), "@x ok a=* b=2");
        assert_eq!(with_wildcards_of("ok a=*", "error io a=5"), "error io a=5");
        let json = with_wildcards_of(r#"{"ok":true,"a":"*"}"#, r#"{"ok":true,"z":[1],"a":5}"#);
        assert_eq!(json, r#"{"ok":true,"z":[1],"a":"*"}"#);
    }
}
