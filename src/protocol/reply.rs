//! Replies, and how they and the lines between them are written.

use serde::Serialize;

use crate::game::{Choice, Fields, Keyword, Result, keywords, printable};
use crate::session::{Explanation, GoReply, Session, State};

/// A successful reply.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reply {
    pub(crate) body: Vec<String>,
    pub(crate) fields: Fields,
    state: Option<State>,
}

impl Reply {
    /// The body is written as it is, so any user's text in it must be [`printable`] already.
    pub(crate) fn new(body: Vec<String>, fields: Fields) -> Self {
        Self { body, fields, state: None }
    }

    /// A reply whose fields are the members of a struct.
    pub(crate) fn of(members: &impl Serialize) -> Self {
        Fields::of(members).into()
    }

    /// A reply with `fields`, and then the state of `session`.
    pub(crate) fn with_state(mut fields: Fields, session: &dyn Session) -> Self {
        session.add_state(&mut fields);
        Self::stating(fields, session)
    }

    /// A reply whose `fields` have the state of `session` already.
    pub(crate) fn stating(fields: Fields, session: &dyn Session) -> Self {
        Self { body: Vec::new(), fields, state: Some(session.state()) }
    }

    /// The reply to `go`.
    pub(crate) fn choice(choice: Choice<String>, explain: bool) -> Self {
        let Choice { best, nodes, depth, score, chance, line, why, notes } = choice;
        let mut fields = Fields::of(&GoReply { best });
        if explain {
            let line = (!line.is_empty()).then_some(line);
            fields = fields.and(&Explanation { nodes, depth, score, chance, line, why });
            fields.append(notes);
        }
        fields.into()
    }

    /// The lines for people: a picture, a record, help.
    pub fn body(&self) -> &[String] {
        &self.body
    }

    /// The fields for programs.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// Where the game stands, in a reply that says so.
    pub fn state(&self) -> Option<State> {
        self.state
    }
}

impl From<Fields> for Reply {
    fn from(fields: Fields) -> Self {
        Self::new(Vec::new(), fields)
    }
}

keywords! {
    /// How replies are written.
    #[derive(Default)]
    pub(crate) enum Format {
        /// Body lines, then `ok key=value ...`.
        #[default]
        Text = "text",
        /// One JSON object on one line.
        Json = "json",
    }
}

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
