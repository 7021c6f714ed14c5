//! A transcript file: its lines, its arguments, and writing it back.

use std::ops::Range;

use super::notation::{is_comment, is_conflict_marker};
use crate::game::{Code, Result, one_of};
use crate::protocol::decode;

/// Those that a `$` line may name. The others can start any program, or never end.
const SUBCOMMANDS: [&str; 3] = ["play", "review", "ucc"];

/// A line of a document, with its index.
pub(super) type Line<'a> = (usize, &'a str);

/// A change to a document: one line or none, and what replaces it.
pub(super) type Edit = (Range<usize>, Option<String>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Requests with their replies.
    Protocol,
    /// The screen of one of [`SUBCOMMANDS`], which echo what a pipe gives them.
    Subcommand,
    /// The screen of any program, on a pseudo-terminal.
    Program,
}

pub(super) struct Document {
    pub lines: Vec<String>,
    pub kind: Kind,
    /// What follows `fogline` or `program` on the `$` line.
    pub arguments: Vec<String>,
    /// The index of the first line after the `$` line, or 0 without one.
    start: usize,
    newline: &'static str,
}

impl Document {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let lines: Vec<String> = decode(bytes).collect();
        if let Some(at) = lines.iter().position(|line| is_conflict_marker(line)) {
            let message = "this is the mark of a merge conflict: resolve that first";
            return Err(Code::Syntax.because(message).at(format_args!("line {}", at + 1)));
        }
        let first = lines.iter().position(|line| !is_comment(line) && !line.trim().is_empty());
        let command = first.and_then(|at| Some((at, lines[at].strip_prefix('$')?)));
        let (start, (kind, arguments)) = match command {
            None => (0, (Kind::Protocol, Vec::new())),
            Some((at, command)) => {
                let place = format_args!("line {}", at + 1);
                (at + 1, read_command(command).map_err(|error| error.at(place))?)
            }
        };
        let newline = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        Ok(Self { lines, kind, arguments, start, newline })
    }

    /// The lines after the `$` line that are not comments.
    pub fn content(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.lines.iter().map(String::as_str).enumerate().skip(self.start);
        lines.filter(|(_, line)| !is_comment(line))
    }

    /// The text after `edits`, which are in order and do not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Result<String> {
        if self.lines.iter().any(|line| line.contains('\0')) {
            let message = "rewriting would lose its bytes that are not text: save it as UTF-8";
            return Err(Code::Syntax.because(message));
        }
        let (mut lines, mut next) = (Vec::new(), 0);
        for (replaced, replacement) in edits {
            lines.extend(self.lines[next..replaced.start].iter().chain(replacement));
            next = replaced.end;
        }
        lines.extend(&self.lines[next..]);
        Ok(lines.into_iter().flat_map(|line| [line, self.newline]).collect())
    }
}

fn read_command(command: &str) -> Result<(Kind, Vec<String>)> {
    let words = shlex::split(&command.replace('\u{a0}', " "))
        .ok_or_else(|| Code::Syntax.because("the $ line has a quote that is never closed"))?;
    let subcommand = words.get(1).map(String::as_str).filter(|word| !word.starts_with('-'));
    let kind = match (words.first().map(String::as_str), subcommand) {
        (Some("program"), _) => Kind::Program,
        (Some("fogline"), None) => Kind::Protocol,
        (Some("fogline"), Some(name)) if SUBCOMMANDS.contains(&name) => Kind::Subcommand,
        (Some("fogline"), Some(_)) => {
            let message = format!("a transcript can run only {}", one_of(SUBCOMMANDS));
            return Err(Code::Denied.because(message));
        }
        _ => {
            let message = "a $ line is the word fogline, or the word program for the one that \
                           --engine names, and then its arguments";
            return Err(Code::Syntax.because(message));
        }
    };
    Ok((kind, words[1..].to_vec()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_may_follow_comments_and_names_no_other_program() {
        let document = Document::from_bytes(b"# why\n\n$ fogline play --save 'a b'\nhi").unwrap();
        assert_eq!(document.arguments, ["play", "--save", "a b"]);
        assert_eq!(document.content().collect::<Vec<_>>(), [(3, "hi")]);
        for other in ["$ rm -r x", "$ fogline check rm x", "$"] {
            let refused = Document::from_bytes(other.as_bytes()).map(drop).unwrap_err();
            assert!(refused.message().starts_with("line 1: "), "{refused}");
        }
    }

    #[test]
    fn an_edit_keeps_the_line_endings_and_never_loses_bytes() {
        let edits = [(0..1, None), (2..2, Some("x".to_owned()))];
        let edited = |bytes| Document::from_bytes(bytes).unwrap().edited(&edits);
        assert_eq!(edited(b"a\r\nb\r\nc").unwrap(), "b\r\nx\r\nc\r\n");
        assert!(edited(b"a\nb\n# caf\xe9").is_err());
    }
}
