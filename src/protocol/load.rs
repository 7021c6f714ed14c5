//! Reads a record back, through the same parser and engine as any other request.

use super::{Engine, Request, parse};
use crate::game::{Code, Result};
use crate::session::{NEWEST_FORMAT, RECORD_TITLE};

impl Engine {
    /// Replaces the game with that of a record, or fails with the line at fault and keeps it.
    pub(crate) fn replay(&mut self, lines: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let mut scratch = self.without_game();
        for (number, line) in (1..).zip(lines) {
            let replayed = scratch.replay_line(line.as_ref());
            replayed.map_err(|error| error.at(format_args!("line {number}")))?;
        }
        let empty = || Code::BadArgument.because("this is not a record: it has no new line");
        self.replace_session(scratch.into_session().ok_or_else(empty)?);
        Ok(())
    }

    fn replay_line(&mut self, line: &str) -> Result<()> {
        let started = self.session().is_ok();
        let Some(parsed) = parse(line) else {
            return if started { Ok(()) } else { check_version(line) };
        };
        match parsed.request? {
            Request::New(_) if started => {
                Err(Code::Denied.because("a record holds one game, and this starts a second"))
            }
            request @ (Request::New(_)
            | Request::Setup(..)
            | Request::SetPosition(..)
            | Request::Commit(..)
            | Request::Move(_)
            | Request::Resign(_)
            | Request::End(_)) => self.execute(request).map(drop),
            _ => Err(Code::Denied
                .because("a record has only new, setup, position, commit, move, resign and end")),
        }
    }
}

/// Refuses a header of a version that this release does not know.
fn check_version(comment: &str) -> Result<()> {
    match comment.trim().strip_prefix(RECORD_TITLE).map(|version| version.trim().parse::<u32>()) {
        Some(Ok(version)) if !(1..=NEWEST_FORMAT).contains(&version) => Err(Code::Unsupported
            .because(format!(
                "this record has format {version}; this release reads 1 to {NEWEST_FORMAT}"
            ))),
        _ => Ok(()),
    }
}
