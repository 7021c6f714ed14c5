//! A successful reply.

use serde::Serialize;

use crate::game::{Choice, Fields};
use crate::session::{Candidates, Explanation, GoReply, Session, State};

/// A successful reply.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reply {
    pub(crate) body: Vec<String>,
    pub(crate) fields: Fields,
    state: Option<State>,
}

impl Reply {
    /// The body is written as it is, so any user's text in it must be printable already.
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
        Self::stating(fields, session.state())
    }

    /// A reply whose `fields` have `state` already.
    pub(crate) fn stating(fields: Fields, state: State) -> Self {
        Self { body: Vec::new(), fields, state: Some(state) }
    }

    /// The reply to `go`.
    pub(crate) fn choice(choice: Choice<String>, explain: bool) -> Self {
        let Choice { best, nodes, depth, score, chance, win, line, why, notes, candidates } =
            choice;
        let mut fields = Fields::of(&GoReply { best });
        if explain {
            let line = (!line.is_empty()).then_some(line);
            fields = fields.and(&Explanation { nodes, depth, score, chance, win, line, why });
            fields.append(notes);
        }
        if !candidates.is_empty() {
            let each = || candidates.iter();
            let has_lines = each().any(|candidate| !candidate.line.is_empty());
            fields = fields.and(&Candidates {
                candidates: each().map(|candidate| candidate.played.replace(',', " ")).collect(),
                scores: each().map(|candidate| candidate.score).collect(),
                lines: has_lines.then(|| each().map(|it| it.line.join(" ")).collect()),
            });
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
