//! Line framing: splits a stream of bytes into lines of text, in bounded memory.

use std::borrow::Cow;
use std::iter;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::MAX_LINE;
use crate::game::Error;

/// How many bytes of text are decoded at a time.
const CHUNK: usize = 1024;

/// Bytes go in as they arrive, and whole lines come out. It does no I/O.
///
/// The input is UTF-8, or UTF-16 with a byte-order mark. A malformed byte becomes NUL, which the
/// parser refuses outside comments, and not U+FFFD, which is valid in a request. Of an overlong
/// line only enough is kept to show that it is.
#[derive(Debug)]
pub(crate) struct Lines {
    /// `None` after the end of input.
    decoder: Option<Decoder>,
    /// Everything before `start` has been handed out.
    text: String,
    start: usize,
    /// How far past `start` there is known to be no line feed.
    searched: usize,
}

impl Default for Lines {
    fn default() -> Self {
        Self { decoder: Some(UTF_8.new_decoder()), text: String::new(), start: 0, searched: 0 }
    }
}

impl Lines {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.text.drain(..std::mem::take(&mut self.start));
        self.append(bytes, false);
    }

    /// Marks the end of input, which also ends a line.
    pub fn end(&mut self) {
        self.append(&[], true);
        self.decoder = None;
    }

    /// The next whole line, without its ending.
    pub fn next_line(&mut self) -> Option<Cow<'_, str>> {
        let (start, from) = (self.start, self.start + self.searched);
        let end = match memchr::memchr(b'\n', &self.text.as_bytes()[from..]) {
            Some(offset) => from + offset,
            None if self.decoder.is_none() && start < self.text.len() => self.text.len(),
            None => {
                let kept = self.text.ceil_char_boundary(start + MAX_LINE + "\r\n".len());
                self.text.truncate(kept);
                self.searched = kept - start;
                return None;
            }
        };
        (self.start, self.searched) = ((end + 1).min(self.text.len()), 0);
        let line = &self.text[start..end];
        Some(line.strip_suffix('\r').unwrap_or(line).into())
    }

    #[cfg(feature = "server")]
    pub fn capacity(&self) -> usize {
        self.text.capacity()
    }

    fn append(&mut self, mut bytes: &[u8], last: bool) {
        let Some(decoder) = &mut self.decoder else { return };
        // Not straight into `text`: each call touches all the spare capacity of its output, and
        // there is a call for each malformed sequence.
        let mut chunk = String::with_capacity(CHUNK);
        self.text.reserve(bytes.len());
        loop {
            let (result, read) =
                decoder.decode_to_string_without_replacement(bytes, &mut chunk, last);
            self.text.push_str(&chunk);
            chunk.clear();
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(length, _) => {
                    self.text.extend(iter::repeat_n('\0', length.into()));
                }
            }
        }
    }
}

/// The cause to name if a line is really several, with a carriage return alone between them.
pub(crate) fn lone_cr(line: &str) -> Option<&'static str> {
    let cause = "the line has a CR alone inside it: end each line with LF or CRLF";
    line.trim().contains('\r').then_some(cause)
}

/// The error of a line, led by that cause if it applies and is not named yet.
#[cold]
pub(super) fn blame_lone_cr(line: &str, error: Error) -> Error {
    match lone_cr(line).filter(|_| !error.message().contains("CRLF")) {
        Some(cause) => error.code().because(format!("{cause} (read as one request: {error})")),
        None => error,
    }
}

/// The lines of a whole file. In one that has no line feed, a carriage return ends a line.
pub(crate) fn decode(bytes: &[u8]) -> impl Iterator<Item = String> + use<> {
    let mut lines = Lines::default();
    lines.feed(bytes);
    lines.end();
    if !lines.text.contains('\n') {
        lines.text = lines.text.replace('\r', "\n");
    }
    iter::from_fn(move || lines.next_line().map(Cow::into_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_pieces(bytes: &[u8], size: usize) -> Vec<String> {
        let (mut lines, mut found) = (Lines::default(), Vec::new());
        for piece in bytes.chunks(size) {
            lines.feed(piece);
            found.extend(iter::from_fn(|| lines.next_line().map(Cow::into_owned)));
            assert!(lines.text.len() <= MAX_LINE + 2 + 2 * size);
        }
        lines.end();
        found.extend(lines.next_line().map(Cow::into_owned));
        found
    }

    #[test]
    fn every_encoding_gives_the_same_lines_however_it_is_cut() {
        let text = "\u{feff}one\r\n\ntwo \u{1f6a2}\nthree";
        let units = || text.encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            for size in [1, 2, 3, 100] {
                assert_eq!(in_pieces(bytes, size), ["one", "", "two \u{1f6a2}", "three"]);
            }
        }
    }

    #[test]
    fn an_overlong_line_stays_overlong_but_is_not_kept() {
        for character in ["x", "\u{1f6a2}"] {
            let text = character.repeat(50 * MAX_LINE) + "\nnext";
            let lines = in_pieces(text.as_bytes(), 4095);
            assert!(lines[0].len() > MAX_LINE);
            assert_eq!(lines[1..], ["next"]);
        }
    }

    #[test]
    fn invalid_bytes_become_nul() {
        assert_eq!(decode(b"a\xff\xc3b\n\xff").collect::<Vec<_>>(), ["a\0\0b", "\0"]);
        assert_eq!(in_pieces(b"\xef\xbf\xbd\n\xe2\x82", 1), ["\u{fffd}", "\0\0"]);
        assert_eq!(in_pieces(b"\xff\xfe\x00\xd8\n\0a\0b", 1), ["\0\0", "a\0"]);
    }

    #[test]
    fn a_line_is_given_as_soon_as_it_ends() {
        for bytes in [&b"\n"[..], b"a\n", b"\xef\n", b"\xff\n", b"a\xc3\n", b"\xff\xfe\n\0"] {
            let mut lines = Lines::default();
            lines.feed(bytes);
            assert!(lines.next_line().is_some(), "{bytes:?}");
        }
    }
}
