//! Standard output, with colour where it is wanted.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use rustyline::error::ReadlineError;

use crate::game::{Picture, Tint};

/// Where everything for the person is written.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Screen {
    pub color: bool,
}

impl Screen {
    pub fn new() -> Self {
        let out = io::stdout();
        Self { color: out.is_terminal() && AutoStream::choice(&out) != ColorChoice::Never }
    }

    /// Writes text as it is, at once.
    pub fn write(self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes())?;
        out.flush()
    }

    pub fn line(self, text: impl AsRef<str>) -> io::Result<()> {
        self.write(&format!("{}\n", text.as_ref()))
    }

    /// Writes a blank line, and then the lines. With no lines it writes nothing.
    pub fn paragraph(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let text: String = lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect();
        if text.is_empty() { Ok(()) } else { self.write(&format!("\n{text}")) }
    }

    /// `text` in the colour that pictures use for `tint`.
    pub fn tinted(self, text: &str, tint: Tint) -> String {
        let mut picture = Picture::new();
        picture.push(text, tint);
        picture.render(self.color).concat()
    }
}

/// A failure of the line editor, as one of input or output.
pub(crate) fn editor_failure(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        other => io::Error::other(other),
    }
}
