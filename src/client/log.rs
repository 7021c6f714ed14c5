//! A file of every line exchanged with child processes, and of their stderr, for debugging.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::game::{Code, Error, Result, printable};
use crate::sync::lock;

/// How much of an engine's stderr is kept for one game, so that it cannot fill the disk.
const MAX_STDERR: usize = 16 << 20;

/// Any number of threads may share it.
#[derive(Clone)]
pub(crate) struct TrafficLog {
    path: PathBuf,
    file: Arc<Mutex<File>>,
}

impl TrafficLog {
    pub fn create(path: &Path) -> Result<Self> {
        Self::of(path, File::create(path))
    }

    /// Keeps what the file has.
    pub fn append(path: &Path) -> Result<Self> {
        Self::of(path, File::options().create(true).append(true).open(path))
    }

    fn of(path: &Path, file: io::Result<File>) -> Result<Self> {
        let file = file.map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), file: Arc::new(Mutex::new(file)) })
    }

    /// Unbuffered, so that the file shows where a conversation hangs.
    fn write(&self, label: &str, mark: char, lines: &str) -> Result<()> {
        let entry = |line| format!("{label} {mark} {}\n", printable(line));
        let text: String = lines.lines().map(entry).collect();
        let written = lock(&self.file).write_all(text.as_bytes());
        written.map_err(|error| cannot_write(&self.path, &error))
    }
}

/// One engine's part of the log.
pub(super) struct EngineLog {
    log: TrafficLog,
    name: String,
    /// The number of its game, or 0 before the first.
    game: u64,
    stderr_bytes: usize,
}

impl EngineLog {
    pub fn new(log: &TrafficLog, name: &str) -> Self {
        Self { log: log.clone(), name: name.to_owned(), game: 0, stderr_bytes: 0 }
    }

    pub fn start_game(&mut self, number: u64) {
        (self.game, self.stderr_bytes) = (number, 0);
    }

    pub fn write(&self, mark: char, lines: &str) -> Result<()> {
        self.log.write(&format!("{} {}", self.game, self.name), mark, lines)
    }

    /// A log that cannot be written fails the next request, so no error is needed here.
    pub fn write_stderr(&mut self, line: &str) {
        if self.stderr_bytes <= MAX_STDERR {
            self.stderr_bytes += self.name.len() + line.len();
            _ = self.write('!', &line.replace('\t', "    "));
            if self.stderr_bytes > MAX_STDERR {
                let note =
                    format!("(over {} MiB in one game: the rest is left out)", MAX_STDERR >> 20);
                _ = self.write('!', &note);
            }
        }
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Code::Io.because(format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stderr_is_cut_off_for_the_rest_of_a_game() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut log = EngineLog::new(&TrafficLog::create(file.path()).unwrap(), "bot");
        log.stderr_bytes = MAX_STDERR;
        ["\tat main\r\n", "lost\n"].into_iter().for_each(|line| log.write_stderr(line));
        log.start_game(1);
        log.write_stderr("kept");
        let cut = "0 bot !     at main\n0 bot ! (over 16 MiB in one game: the rest is left out)\n";
        assert_eq!(std::fs::read_to_string(file.path()).unwrap(), format!("{cut}1 bot ! kept\n"));
    }
}
