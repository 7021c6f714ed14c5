//! A transcript file: its lines, its arguments, and writing it back.

use std::ops::Range;

use crate::game::{Code, Result, one_of};
use crate::protocol::decode;

/// Those that a `$` line may name. The others can start any program, or never end.
const SUBCOMMANDS: [&str; 3] = ["play", "review", "ucc"];

/// A change to a document: a range of lines, and what replaces them.
pub(super) type Edit = (Range<usize>, Vec<String>);

pub(crate) struct Document {
    pub lines: Vec<String>,
    /// What follows `fogline` on the `$` line.
    pub arguments: Vec<String>,
    /// The index of the first line after the `$` line, or 0 without one.
    pub start: usize,
    newline: &'static str,
}

impl Document {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let lines: Vec<String> = decode(bytes).collect();
        let first = lines.iter().position(|line| !is_comment(line) && !line.trim().is_empty());
        let command = first.and_then(|at| Some((at, lines[at].strip_prefix('$')?)));
        let (start, arguments) = match command {
            None => (0, Vec::new()),
            Some((at, command)) => {
                let place = format_args!("line {}", at + 1);
                (at + 1, read_arguments(command).map_err(|error| error.at(place))?)
            }
        };
        let newline = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        Ok(Self { lines, arguments, start, newline })
    }

    /// Whether it shows a subcommand's screen, and not requests with their replies.
    pub fn is_dialogue(&self) -> bool {
        self.arguments.first().is_some_and(|first| !first.starts_with('-'))
    }

    /// The lines after the `$` line that are not comments, each with its index.
    pub fn content(&self) -> impl Iterator<Item = (usize, &str)> {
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

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

fn read_arguments(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(&command.replace('\u{a0}', " "));
    match words.as_deref() {
        Some([_, first, ..]) if !first.starts_with('-') && !SUBCOMMANDS.contains(&&**first) => {
            Err(Code::Denied.because(format!("a transcript can run only {}", one_of(SUBCOMMANDS))))
        }
        Some([program, arguments @ ..]) if program == "fogline" => Ok(arguments.to_vec()),
        Some(_) => Err(Code::Syntax.because("a $ line is fogline and then its arguments")),
        None => Err(Code::Syntax.because("the $ line has a quote that is never closed")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_may_follow_comments_and_names_no_other_program() {
        let document = Document::from_bytes(b"# why\n\n$ fogline play --save 'a b'\nhi").unwrap();
        assert_eq!(document.arguments, ["play", "--save", "a b"]);
        assert_eq!(document.content().collect::<Vec<_>>(), [(3, "hi")]);
        for other in ["$ rm -r x", "$ fogline check rm x"] {
            let refused = Document::from_bytes(other.as_bytes()).map(drop).unwrap_err();
            assert!(refused.message().starts_with("line 1: "), "{refused}");
        }
    }

    #[test]
    fn an_edit_keeps_the_line_endings_and_never_loses_bytes() {
        let edits = [(0..1, vec![]), (2..2, vec!["x".to_owned()])];
        let edited = |bytes| Document::from_bytes(bytes).unwrap().edited(&edits);
        assert_eq!(edited(b"a\r\nb\r\nc").unwrap(), "b\r\nx\r\nc\r\n");
        assert!(edited(b"a\nb\n# caf\xe9").is_err());
    }
}
