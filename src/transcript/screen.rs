//! What a terminal shows of a program's output, line by line, as a dialogue's file writes it.

use anstyle_parse::{Params, Parser, Perform};
use encoding_rs::{Decoder, UTF_8};

use super::notation::{entry_line, escape_start, output_line};

/// The furthest that an escape sequence moves the cursor past the end of a short line.
const COLUMNS: usize = 80;

/// A teletype: a line can be overwritten until it ends. Colours and other movements are dropped.
pub(crate) struct Screen {
    /// The parser alone would drop bytes that are not text, and so hide a difference.
    decoder: Decoder,
    parser: Parser,
    page: Page,
}

impl Default for Screen {
    fn default() -> Self {
        let (parser, page) = Default::default();
        Self { decoder: UTF_8.new_decoder_with_bom_removal(), parser, page }
    }
}

#[derive(Default)]
struct Page {
    lines: Vec<String>,
    /// The index of the line after the last entry.
    turn_start: usize,
    current: Vec<char>,
    cursor: usize,
    /// If something was typed on the current line: what stood there then, and the entry.
    typed: Option<(String, String)>,
}

impl Screen {
    pub fn feed(&mut self, bytes: &[u8]) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        _ = self.decoder.decode_to_string(bytes, &mut text, false);
        text.bytes().for_each(|byte| self.parser.advance(&mut self.page, byte));
    }

    /// Marks `entry` as typed at the cursor. Its echo is then left out, if one comes.
    pub fn enter(&mut self, entry: &str) {
        let page = &mut self.page;
        page.lines.push(entry_line(&page.unwritten(), entry));
        page.turn_start = page.lines.len();
        page.typed = Some((page.current.iter().collect(), entry.to_owned()));
    }

    /// The whole lines since the last entry, and the one that is not yet ended.
    pub(super) fn turn(&self) -> (&[String], String) {
        (&self.page.lines[self.page.turn_start..], escape_start(self.page.unwritten()))
    }

    pub(super) fn height(&self) -> usize {
        self.page.lines.len()
    }

    pub fn into_lines(mut self) -> Vec<String> {
        if !self.page.current.is_empty() {
            self.page.end_line();
        }
        self.page.lines
    }
}

impl Page {
    /// The current line, less the prompt and the entry that `lines` has already.
    fn unwritten(&self) -> String {
        let line: String = self.current.iter().collect();
        let Some((prompt, entry)) = &self.typed else { return line };
        // A line editor that scrolls has drawn over its prompt, with nothing but the entry.
        let rest = line.strip_prefix(prompt).unwrap_or_default();
        rest.strip_prefix(entry).unwrap_or(rest).to_owned()
    }

    fn end_line(&mut self) {
        let text = self.unwritten();
        if self.typed.take().is_none() || !text.trim().is_empty() {
            self.lines.push(output_line(text));
        }
        self.current.clear();
        self.cursor = 0;
    }
}

impl Perform for Page {
    fn print(&mut self, character: char) {
        if self.current.len() <= self.cursor {
            self.current.resize(self.cursor + 1, ' ');
        }
        self.current[self.cursor] = character;
        self.cursor += 1;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => self.end_line(),
            b'\r' => self.cursor = 0,
            b'\x08' => self.cursor = self.cursor.saturating_sub(1),
            b'\t' => self.print('\t'),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        let number = usize::from(parameters.iter().flatten().next().copied().unwrap_or(0));
        let (count, edge) = (number.max(1), self.current.len().max(COLUMNS));
        match (action, number) {
            (b'C', _) => self.cursor = (self.cursor + count).min(edge),
            (b'D', _) => self.cursor = self.cursor.saturating_sub(count),
            (b'G', _) => self.cursor = (count - 1).min(edge),
            (b'J' | b'K', 0) => self.current.truncate(self.cursor),
            (b'K', 2) => (self.current, self.cursor) = (Vec::new(), self.cursor.min(COLUMNS)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The screen after `before`, the entry Bo, and `after`.
    fn screen(before: &[u8], after: &str) -> String {
        let mut screen = Screen::default();
        before.chunks(1).for_each(|byte| screen.feed(byte));
        screen.enter("Bo");
        screen.feed(after.as_bytes());
        screen.into_lines().join("\n")
    }

    #[test]
    fn an_entry_reads_the_same_however_it_is_echoed() {
        for echo in ["Bo\r\n", "\r\n", "", "B\r\x1b[KName? Bo\r\x1b[8C\r\r\n", "\r<o    \r\n"] {
            assert_eq!(screen(b"Name? ", &format!("{echo}Hi")), "Name? «Bo»\nHi", "{echo:?}");
        }
    }

    #[test]
    fn a_line_is_what_was_left_on_it() {
        let output =
            b"\x1b]0;title\x07\x1b[1;31m\xc3\xa9\x1b[0m\x07\xff\r\n10%\r99\r\nab\x08c\t!\n# ";
        assert_eq!(screen(output, "Bo\r\n"), "é\u{fffd}\n99%\nac\t!\n\\# «Bo»");
        assert_eq!(screen(b"\xef\xbb\xbfCaf\xe9? ", ""), "Caf\u{fffd}? «Bo»");
    }
}
