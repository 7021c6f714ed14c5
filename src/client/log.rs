//! A file of every line exchanged with child processes, for debugging.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::game::{Code, Error, Result, printable};
use crate::sync::lock;

/// Any number of threads may share it.
pub(crate) struct TrafficLog {
    path: PathBuf,
    file: Mutex<File>,
}

impl TrafficLog {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), file: Mutex::new(file) })
    }

    /// Unbuffered, so that the file shows where a conversation hangs.
    pub(super) fn write(&self, label: &str, direction: char, lines: &str) -> Result<()> {
        let entry = |line| format!("{label} {direction} {}\n", printable(line));
        let text: String = lines.lines().map(entry).collect();
        let written = lock(&self.file).write_all(text.as_bytes());
        written.map_err(|error| cannot_write(&self.path, &error))
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Code::Io.because(format!("cannot write {}: {error}", path.display()))
}
