//! Gathers lines into replies, and sets `info` and `event` lines aside. It does no I/O.

use std::collections::VecDeque;

use super::output::{Line, Output, is_chatter};
use crate::game::{Code, Error, Fields, Keyword};
use crate::protocol::Reply;

/// How much a peer may write before the line that ends a reply. It bounds the reader's memory.
pub(crate) const MAX_BYTES_BEFORE_REPLY: usize = 4 << 20;

/// An `error` reply.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{code} {message}")]
pub(crate) struct Refusal {
    /// As written: another engine may know more codes than this one.
    code: String,
    message: String,
}

/// An unknown code becomes `io`.
impl From<Refusal> for Error {
    fn from(Refusal { code, message }: Refusal) -> Self {
        Self::new(Code::find(&code).unwrap_or(Code::Io), message)
    }
}

/// Why the lines make no successful reply.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum ReplyError {
    /// The only one after which the client can go on.
    #[error(transparent)]
    Refused(Refusal),
    #[error("broke the protocol: {0}")]
    Malformed(Error),
    #[error("flooded its output: {} MiB and no reply", MAX_BYTES_BEFORE_REPLY >> 20)]
    Flood,
}

#[derive(Debug, Default)]
pub(crate) struct ReplyReader {
    body: Vec<String>,
    events: VecDeque<Fields>,
    /// Read since the last reply ended, or the last event was taken.
    bytes: usize,
    /// Whether a program has been started, and has not replied yet.
    is_early: bool,
}

impl ReplyReader {
    /// For a new process, which may print a banner before its first reply.
    pub fn for_new_process() -> Self {
        Self { is_early: true, ..Self::default() }
    }

    /// Takes one line of text or JSON, and gives the reply if this line ends one. Blank lines and
    /// `info` lines are skipped.
    pub fn feed(&mut self, line: &str) -> Result<Option<Reply>, ReplyError> {
        // Some runtimes start their output with a byte-order mark.
        let line = if self.is_early { line.trim_start_matches('\u{feff}') } else { line };
        match Line::parse(line).map(|line| line.output) {
            Ok(Output::Ok(mut reply)) => {
                reply.body.append(&mut self.end_reply());
                return Ok(Some(reply));
            }
            Ok(Output::Error { code, message }) => {
                self.end_reply();
                return Err(ReplyError::Refused(Refusal { code, message }));
            }
            Ok(Output::Body(text)) => self.body.push(text),
            Ok(Output::Event(fields)) => self.events.push_back(fields),
            Err(error) if !is_chatter(line, self.is_early) => {
                return Err(ReplyError::Malformed(error));
            }
            Ok(Output::Info(_)) | Err(_) => {}
        }
        self.bytes += line.len() + 1;
        if self.bytes > MAX_BYTES_BEFORE_REPLY { Err(ReplyError::Flood) } else { Ok(None) }
    }

    /// The oldest event that has been set aside.
    pub fn take_event(&mut self) -> Option<Fields> {
        self.events.pop_front().inspect(|_| self.bytes = 0)
    }

    /// Forgets the events that nobody has taken, which would otherwise pile up.
    pub fn drop_events(&mut self) {
        self.events.clear();
    }

    fn end_reply(&mut self) -> Vec<String> {
        (self.bytes, self.is_early) = (0, false);
        std::mem::take(&mut self.body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_has_its_body_and_none_of_the_lines_between() {
        let mut reader = ReplyReader::default();
        for line in ["event ply=1", "| a", "", "info depth=2", r#"{"event":{"ply":2}}"#, "| b"] {
            assert_eq!(reader.feed(line), Ok(None));
        }
        let reply = Reply::new(vec!["a".into(), "b".into()], Fields::new().with("move", "E5"));
        assert_eq!(reader.feed("ok move=E5"), Ok(Some(reply)));
        let events = std::iter::from_fn(|| reader.take_event()).map(|event| event.to_string());
        assert_eq!(events.collect::<Vec<_>>(), ["ply=1", "ply=2"]);
    }

    #[test]
    fn a_refusal_keeps_an_unknown_code_and_leaves_nothing_behind() {
        let mut reader = ReplyReader::default();
        assert_eq!(reader.feed("| a"), Ok(None));
        let Err(ReplyError::Refused(refusal)) = reader.feed("error tired not now") else {
            panic!("it was refused");
        };
        assert_eq!(refusal.to_string(), "tired not now");
        assert_eq!(Error::from(refusal), Code::Io.because("not now"));
        assert_eq!(reader.feed("ok"), Ok(Some(Reply::default())));
    }

    #[test]
    fn the_limit_on_output_is_for_each_reply() {
        let (mut reader, half) = (ReplyReader::default(), " ".repeat(MAX_BYTES_BEFORE_REPLY / 2));
        assert_eq!(reader.feed(&half), Ok(None));
        assert_eq!(reader.feed("ok"), Ok(Some(Reply::default())));
        assert_eq!(reader.feed(&half), Ok(None));
        assert_eq!(reader.feed(&half), Err(ReplyError::Flood));
    }
}
