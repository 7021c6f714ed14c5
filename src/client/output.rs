//! Reads the lines that an engine writes, as text or as JSON.

use crate::game::{Code, Error, Fields, Result, Value, shown};
use crate::protocol::{Reply, split};

/// One line of an engine's output.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Line {
    /// The id of the request that it answers, without the `@`.
    pub id: Option<String>,
    pub output: Output,
}

/// What a line says. Text does not show types, so there every value is [`Value::Text`].
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Output {
    /// A line of the reply that is under way.
    Body(String),
    /// The end of a reply. Only in JSON does this line have the body too.
    Ok(Reply),
    /// The code is as written: another engine may know more of them.
    Error {
        code: String,
        message: String,
    },
    Info(Fields),
    Event(Fields),
}

impl Line {
    /// Reads a line in either format. One that is neither is a `syntax` error.
    pub fn parse(line: &str) -> Result<Self> {
        if line.starts_with('{') { from_json(line) } else { from_text(line) }
    }
}

/// Whether a line of a bot's that is not of the protocol may be skipped: a blank one, an `info` line
/// with free text, or a banner. `is_early` says that the bot has not replied yet.
pub(crate) fn is_chatter(line: &str, is_early: bool) -> bool {
    let is_json_info =
        || serde_json::from_str::<Fields>(line).is_ok_and(|it| it.get("info").is_some());
    match first_word(line.trim()).0 {
        "" | "info" => true,
        // A reply with a slip in it is better refused at once than waited for.
        "ok" => false,
        _ => is_early || is_json_info(),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).unwrap_or((text, ""))
}

fn from_text(line: &str) -> Result<Line> {
    let (id, rest) = match line.strip_prefix('@').map(first_word) {
        Some((id, rest)) => (Some(id.to_owned()), rest),
        None => (None, line),
    };
    let output = match first_word(rest) {
        ("|", text) => Output::Body(text.to_owned()),
        ("ok", fields) => Output::Ok(text_fields(fields)?.into()),
        ("info", fields) => Output::Info(text_fields(fields)?),
        ("event", fields) => Output::Event(text_fields(fields)?),
        ("error", rest) if !rest.trim().is_empty() => {
            let (code, message) = first_word(rest.trim_start());
            Output::Error { code: code.to_owned(), message: message.to_owned() }
        }
        _ => return Err(unreadable(line, "does not start with ok, error CODE, info, event or |")),
    };
    Ok(Line { id, output })
}

fn text_fields(text: &str) -> Result<Fields> {
    let words = split(text)?;
    if let Some(word) = words.head.iter().chain(&words.words).next() {
        return Err(unreadable(word, "is not key=value"));
    }
    Ok(words.keys.into_iter().map(|(key, value)| (key.to_owned(), value.into_owned())).collect())
}

fn from_json(line: &str) -> Result<Line> {
    let object: Fields = serde_json::from_str(line)
        .map_err(|error| unreadable(line, &format!("is not a JSON reply ({error})")))?;
    let text = |name| object.text(name).map(str::to_owned);
    let notice = |name| object.get(name).and_then(Value::as_map).cloned();
    let output = match object.get("ok").and_then(Value::as_flag) {
        Some(true) => Some(Output::Ok(json_reply(&object))),
        Some(false) => text("error")
            .map(|code| Output::Error { code, message: text("message").unwrap_or_default() }),
        None => notice("info").map(Output::Info).or_else(|| notice("event").map(Output::Event)),
    };
    let output = output.ok_or_else(|| unreadable(line, "has no ok, error, info or event"))?;
    Ok(Line { id: text("id"), output })
}

fn json_reply(object: &Fields) -> Reply {
    let body = object.get("text").and_then(Value::as_list).unwrap_or_default();
    let fields = object.iter().filter(|(name, _)| !matches!(*name, "id" | "ok" | "text"));
    Reply::new(
        body.iter().map(Value::to_string).collect(),
        fields.map(|(name, value)| (name.to_owned(), value.clone())).collect(),
    )
}

fn unreadable(text: &str, fault: &str) -> Error {
    Code::Syntax.because(format!("{} {fault}", shown(text)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Format;

    #[test]
    fn what_the_engine_writes_reads_back() {
        let fields = Fields::new().with("name", "A \"b\"").with("move", "E5");
        let reply = Reply::from(fields);
        let error = Output::Error { code: "bad-square".into(), message: "K11 is \"off".into() };
        let cases = [
            (Ok(reply.clone()), Output::Ok(reply)),
            (Err(Code::BadSquare.because("K11 is \"off")), error),
        ];
        for format in [Format::Text, Format::Json] {
            for (reply, output) in &cases {
                let mut text = String::new();
                format.write_reply(Some("a=1"), reply, &mut text);
                let line = Line::parse(text.trim_end()).unwrap();
                assert_eq!((line.id.as_deref(), &line.output), (Some("a=1"), output));
            }
        }
    }

    #[test]
    fn bodies_and_notices_are_told_apart() {
        let output = |line| Line::parse(line).unwrap().output;
        assert_eq!(output("@4 |  ok"), Output::Body(" ok".into()));
        assert_eq!(output("|"), Output::Body(String::new()));
        assert_eq!(output("info ply=1"), Output::Info(Fields::new().with("ply", "1")));
        assert_eq!(
            output(r#"{"event":{"ply":1}}"#),
            Output::Event(Fields::new().with("ply", 1u32))
        );
        let body = Reply::new(vec!["a".into()], Fields::new());
        assert_eq!(output(r#"{"ok":true,"text":["a"]}"#), Output::Ok(body));
    }

    #[test]
    fn a_banner_is_chatter_only_before_the_first_reply() {
        for (line, early, late) in [
            ("info string hash is 16 MB", true, true),
            ("info \"unclosed", true, true),
            (r#"{"info":"thinking"}"#, true, true),
            (" ", true, true),
            ("MyBot 1.0, ok?", true, false),
            ("information", true, false),
            ("ok my bot", false, false),
        ] {
            assert!(Line::parse(line).is_err(), "{line}");
            assert_eq!([true, false].map(|it| is_chatter(line, it)), [early, late], "{line}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for line in ["", "okay", "ok E5", "error", "|x", "ok a=\"", "{}", "{", r#"{"ok":false}"#] {
            assert!(Line::parse(line).is_err(), "{line}");
        }
    }
}
