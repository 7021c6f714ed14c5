//! Cuts a stream of bytes into lines, in bounded memory, whatever saved or sent it.

use std::borrow::Cow;

use super::MAX_LINE;

/// Bytes go in as they arrive, and whole lines come out. It does no I/O.
///
/// UTF-16 is recognised by its byte-order mark. What is not valid text becomes NUL, which the
/// parser refuses outside comments. Of an overlong line only enough is kept to show that it is.
#[derive(Debug, Default)]
pub(crate) struct Lines {
    /// `None` until enough bytes have come to tell.
    encoding: Option<Encoding>,
    /// Bytes that do not make a whole character yet.
    undecoded: Vec<u8>,
    /// UTF-8, of which everything before `start` has been handed out.
    text: Vec<u8>,
    start: usize,
    /// How far past `start` there is known to be no line feed.
    searched: usize,
    ended: bool,
}

#[derive(Debug, Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Lines {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.text.drain(..std::mem::take(&mut self.start));
        if let Some(Encoding::Utf8) = self.encoding {
            self.text.extend_from_slice(bytes);
            return;
        }
        self.undecoded.extend_from_slice(bytes);
        self.encoding = self.encoding.or_else(|| detect(&mut self.undecoded));
        match self.encoding {
            None => {}
            Some(Encoding::Utf8) => self.text.append(&mut self.undecoded),
            Some(Encoding::Utf16(unit)) => self.decode_utf16(unit),
        }
    }

    /// Marks the end of input, which also ends a line.
    pub fn end(&mut self) {
        if !std::mem::take(&mut self.undecoded).is_empty() {
            self.text.push(0);
        }
        self.ended = true;
    }

    /// The next whole line, without its ending.
    pub fn next_line(&mut self) -> Option<Cow<'_, str>> {
        let (start, from) = (self.start, self.start + self.searched);
        let end = match memchr::memchr(b'\n', &self.text[from..]) {
            Some(offset) => from + offset,
            None if self.ended && start < self.text.len() => self.text.len(),
            None => {
                self.text.truncate(start + MAX_LINE + "\r\n".len());
                self.searched = self.text.len() - start;
                return None;
            }
        };
        (self.start, self.searched) = ((end + 1).min(self.text.len()), 0);
        let line = &self.text[start..end];
        Some(valid_text(line.strip_suffix(b"\r").unwrap_or(line)))
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let (mut pairs, _) = self.undecoded.as_chunks::<2>();
        if let Some((&last, rest)) = pairs.split_last()
            && (0xd800..0xdc00).contains(&unit(last))
        {
            // The first half of a surrogate pair waits for its second.
            pairs = rest;
        }
        let characters = char::decode_utf16(pairs.iter().copied().map(unit));
        let text: String = characters.map(|decoded| decoded.unwrap_or('\0')).collect();
        self.text.extend_from_slice(text.as_bytes());
        self.undecoded.drain(..2 * pairs.len());
    }
}

/// Tells the encoding from the first bytes, and removes any byte-order mark.
fn detect(start: &mut Vec<u8>) -> Option<Encoding> {
    let (encoding, mark) = match start[..] {
        [] | [0xff | 0xfe | 0xef] | [0xef, 0xbb] => return None,
        [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
        [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
        _ => (Encoding::Utf8, 0),
    };
    start.drain(..mark);
    Some(encoding)
}

fn valid_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '\0'));
    }
    text.into()
}

/// The lines of a whole file. In one that has no line feed, a carriage return ends a line.
pub(crate) fn decode(bytes: &[u8]) -> impl Iterator<Item = String> + use<> {
    let mut lines = Lines::default();
    lines.feed(bytes);
    lines.end();
    if !lines.text.contains(&b'\n') {
        lines.text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    std::iter::from_fn(move || lines.next_line().map(Cow::into_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_pieces(bytes: &[u8], size: usize) -> Vec<String> {
        let (mut lines, mut found) = (Lines::default(), Vec::new());
        for piece in bytes.chunks(size) {
            lines.feed(piece);
            found.extend(std::iter::from_fn(|| lines.next_line().map(Cow::into_owned)));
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
        let bytes = [vec![b'x'; 50 * MAX_LINE], b"\nnext".to_vec()].concat();
        let lines = in_pieces(&bytes, 4096);
        assert!(lines[0].len() > MAX_LINE);
        assert_eq!(lines[1..], ["next"]);
    }

    #[test]
    fn invalid_bytes_become_nul() {
        assert_eq!(decode(b"a\xff\xc3b\n\xff").collect::<Vec<_>>(), ["a\0\0b", "\0"]);
    }
}
