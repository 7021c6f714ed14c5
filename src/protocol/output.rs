//! Writes replies, and the lines between them, as text or JSON.

use serde::Serialize;

use super::{Format, Reply};
use crate::game::{Fields, Keyword, Result, keywords, printable};

keywords! {
    /// A line that is not part of a reply.
    pub(crate) enum Notice {
        Info = "info",
        Event = "event",
    }
}

#[derive(Serialize)]
struct JsonReply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    ok: bool,
    #[serde(flatten)]
    content: JsonContent<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonContent<'a> {
    Success {
        #[serde(flatten)]
        fields: &'a Fields,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        text: &'a [String],
    },
    Failure {
        error: &'a str,
        message: &'a str,
    },
}

impl Format {
    /// Appends the lines of one reply to `out`.
    pub(crate) fn write_reply(self, id: Option<&str>, reply: &Result<Reply>, out: &mut String) {
        let start_line = |out: &mut String, text| {
            if let Some(id) = id {
                out.extend(["@", id, " "]);
            }
            out.push_str(text);
        };
        match (self, reply) {
            (Self::Text, Ok(Reply { body, fields, .. })) => {
                for line in body {
                    start_line(out, if line.is_empty() { "|" } else { "| " });
                    out.extend([line, "\n"]);
                }
                start_line(out, "ok");
                fields.push_text(out);
            }
            (Self::Text, Err(error)) => {
                start_line(out, "error ");
                out.extend([error.code().word(), " ", &printable(error.message())]);
            }
            (Self::Json, Ok(Reply { body, fields, .. })) => {
                let content = JsonContent::Success { fields, text: body };
                push_json(&JsonReply { id, ok: true, content }, out);
            }
            (Self::Json, Err(error)) => {
                let message = &printable(error.message());
                let content = JsonContent::Failure { error: error.code().word(), message };
                push_json(&JsonReply { id, ok: false, content }, out);
            }
        }
        out.push('\n');
    }

    /// Appends an `info` or `event` line to `out`.
    pub(crate) fn write_notice(self, notice: Notice, fields: Fields, out: &mut String) {
        match self {
            Self::Text => {
                out.push_str(notice.word());
                fields.push_text(out);
            }
            Self::Json => push_json(&Fields::new().with(notice.word(), fields), out),
        }
        out.push('\n');
    }
}

fn push_json(value: &impl Serialize, out: &mut String) {
    out.push_str(&serde_json::to_string(value).expect("every key of a reply is a string"));
}
