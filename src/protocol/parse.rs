//! From a line to a typed request: cuts it into words, finds its command, and reads its arguments.

use std::str::FromStr;

use super::lines::blame_lone_cr;
use super::syntax::{split_request, syntax};
use super::{Command, Request, Words};
use crate::game::{Error, Result};

/// A line that must be answered.
#[derive(Debug)]
pub(crate) struct Parsed {
    #[cfg(feature = "cli")]
    pub id: Option<String>,
    pub request: Result<Request>,
}

/// Parses a line. A blank or comment-only line gives `None`.
pub(crate) fn parse(line: &str) -> Option<Parsed> {
    let (id, words) = split_request(line);
    if id.is_none() && words.as_ref().is_ok_and(|words| *words == Words::default()) {
        return None;
    }
    let request = words.and_then(|words| {
        let name = words.head.as_ref().ok_or_else(|| syntax("a request starts with a command"))?;
        Command::find(name)?.read(words)
    });
    Some(Parsed {
        #[cfg(feature = "cli")]
        id: id.map(str::to_owned),
        request: request.map_err(|error| blame_lone_cr(line, error)),
    })
}

impl Request {
    /// Parses one line, with or without its ending. A blank or comment-only line gives `None`.
    pub(super) fn from_line(line: &str) -> Result<Option<Self>> {
        let line = line.strip_suffix('\n').unwrap_or(line);
        let line = line.strip_suffix('\r').unwrap_or(line);
        // Otherwise a whole record would pass for the comment that it starts with.
        if line.contains('\n') {
            return Err(syntax("this is more than one line: send each on its own"));
        }
        parse(line).map(|parsed| parsed.request).transpose()
    }
}

/// Parses one line, with or without its ending. An id is allowed, and dropped.
impl FromStr for Request {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::from_line(line)?.ok_or_else(|| syntax("the line has no command"))
    }
}
