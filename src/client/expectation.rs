//! One expected line of output: what it matches, and its wildcards.

use super::{Line, Output};
use crate::game::{Fields, Value};

/// The value of a field that matches any.
const ANY_VALUE: &str = "*";

/// Whether `actual` says all that `expected` does. It may add fields, and reword an error.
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
}
