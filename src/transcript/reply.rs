//! Lines of the protocol's output: their kinds, and the wildcards in their values.

use super::wildcard::{ANY_TEXT, fits};
use crate::client::{Line, Output, line_matches};
use crate::game::{Fields, Value};

/// The value of a field, or the code of an error, that matches any.
const ANY_VALUE: &str = "*";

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

/// Whether `actual` says all that `expected` does, wildcards allowed.
pub(super) fn matches(expected: &str, actual: &str) -> bool {
    line_matches(expected, actual) || line_matches(expected, &with_wildcards_of(expected, actual))
}

/// `actual`, with each wildcard of `expected` in place of the value that it matches.
pub(super) fn with_wildcards_of(expected: &str, actual: &str) -> String {
    let masked = || {
        let (old, new) = (all_fields(expected)?, all_fields(actual)?);
        let fields = Some(mask_fields(&old, &new)).filter(|fields| *fields != new)?;
        if is_json(actual) {
            return serde_json::to_string(&fields).ok();
        }
        let Line { id, output } = Line::parse(actual).ok()?;
        let id = id.map(|id| format!("@{id} ")).unwrap_or_default();
        Some(match output {
            Output::Error { .. } => format!("{id}error {}", fields.text("error")?),
            Output::Event(_) => format!("{id}event {fields}"),
            _ => format!("{id}ok {fields}"),
        })
    };
    masked().unwrap_or_else(|| actual.to_owned())
}

/// `expected` with any seed, if `actual` has another.
pub(super) fn with_any_seed(expected: &str, actual: &str) -> Option<String> {
    let differs = all_fields(expected)?.get("seed")? != all_fields(actual)?.get("seed")?;
    Some(with_wildcards_of("ok seed=*", expected)).filter(|line| differs && line != expected)
}

fn is_json(line: &str) -> bool {
    line.starts_with('{')
}

/// The members of a line of JSON, or what a line of text has that a wildcard can stand for.
fn all_fields(line: &str) -> Option<Fields> {
    match Line::parse(line).ok()?.output {
        _ if is_json(line) => serde_json::from_str(line).ok(),
        Output::Ok(reply) => Some(reply.fields),
        Output::Event(fields) => Some(fields),
        Output::Error { code, .. } => Some(Fields::new().with("error", code)),
        Output::Body(_) | Output::Info(_) => None,
    }
}

fn mask_fields(expected: &Fields, actual: &Fields) -> Fields {
    let masked = |(key, value): (&str, &Value)| {
        (key.to_owned(), expected.get(key).map_or_else(|| value.clone(), |old| mask(old, value)))
    };
    actual.iter().map(masked).collect()
}

fn mask(expected: &Value, actual: &Value) -> Value {
    match (expected, actual) {
        (Value::Text(pattern), _) if stands_for(pattern, actual) => expected.clone(),
        (Value::Map(old), Value::Map(new)) => Value::Map(mask_fields(old, new)),
        (Value::List(old), Value::List(new)) => {
            let masked =
                |(at, new)| old.get(at).map_or_else(|| Value::clone(new), |old| mask(old, new));
            Value::List(new.iter().enumerate().map(masked).collect())
        }
        _ => actual.clone(),
    }
}

fn stands_for(pattern: &str, value: &Value) -> bool {
    let text = || value.as_text().map_or_else(|| value.to_string(), str::to_owned);
    pattern == ANY_VALUE || pattern.contains(ANY_TEXT) && fits(pattern, &text())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_stand_for_values_and_codes() {
        let json = r#"{"ok":true,"ply":12,"text":["a 1","b"]}"#;
        for (expected, actual, fits) in [
            ("ok name=\"a [..]\"", "ok ply=1 name=\"a b c\"", true),
            ("ok move=E[..]", "ok move=D5", false),
            ("ok move=[..]", "ok ply=1", false),
            ("@4 error *", "@4 error syntax words", true),
            ("error bad-[..]", "error bad-square words", true),
            ("error *", "@4 error syntax words", false),
            ("error *", "ok error=1", false),
            ("event move=E[..]", "event move=E5 seat=1", true),
            (r#"{"ok":false,"error":"*"}"#, r#"{"ok":false,"error":"io","message":"m"}"#, true),
            (r#"{"ok":true,"ply":"1[..]","text":["a [..]","b"]}"#, json, true),
            (r#"{"ok":true,"text":["a [..]"]}"#, json, false),
        ] {
            assert_eq!(matches(expected, actual), fits, "{expected} against {actual}");
        }
    }

    #[test]
    fn a_rewritten_line_keeps_the_wildcards_that_match() {
        let text = with_wildcards_of("ok a=* b=1 c=* d=x[..] e=x[..]", "@x ok a=5 b=2 d=xy e=z");
        assert_eq!(text, "@x ok a=* b=2 d=x[..] e=z");
        assert_eq!(with_wildcards_of("ok a=*", "error io a=5"), "error io a=5");
        let json = with_wildcards_of(r#"{"ok":true,"a":"*"}"#, r#"{"ok":true,"z":[1],"a":5}"#);
        assert_eq!(json, r#"{"ok":true,"z":[1],"a":"*"}"#);
    }
}
