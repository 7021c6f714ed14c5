//! All that the engine needs from outside: entropy and files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use rand::TryRng;
use rand::rngs::SysRng;

use super::replace::replace_atomically;
use crate::game::{Code, Error, Result};

/// The largest file that is read or written: twice the record of the longest game without salvoes.
const MAX_FILE: u64 = 16 << 20;

/// The engine's way to the outside, which a test can replace.
pub(crate) trait Host: Send + Sync {
    /// 128 bits that nobody can guess.
    fn entropy(&self) -> Result<u128>;

    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// Replaces a file with all of `text`, or leaves it as it was.
    fn replace(&self, path: &Path, text: &str) -> Result<()>;

    /// Whether the commands of tables are answered here, so that `hello` and `help` list them.
    fn has_tables(&self) -> bool {
        false
    }

    /// How long a file that was sent may take to load. One request must not hold a shared thread.
    fn max_load(&self) -> Option<Duration> {
        None
    }

    /// How many bytes the tables of one search may take, if fewer than usual.
    fn max_search_memory(&self) -> Option<usize> {
        None
    }
}

/// The operating system.
pub(crate) struct System {
    has_files: bool,
    has_tables: bool,
    max_load: Option<Duration>,
    max_search_memory: Option<usize>,
}

impl Default for System {
    fn default() -> Self {
        Self { has_files: true, has_tables: false, max_load: None, max_search_memory: None }
    }
}

impl System {
    pub fn without_files() -> Self {
        Self { has_files: false, ..Self::default() }
    }

    /// As a server offers it to its clients.
    #[cfg(feature = "server")]
    pub fn for_server(max_load: Duration, max_search_memory: usize) -> Self {
        let (max_load, max_search_memory) = (Some(max_load), Some(max_search_memory));
        Self { has_files: false, has_tables: true, max_load, max_search_memory }
    }

    fn allow_files(&self) -> Result<()> {
        let message = "no file can be opened here: use record, and load with data=";
        if self.has_files { Ok(()) } else { Err(Code::Denied.because(message)) }
    }
}

impl Host for System {
    fn entropy(&self) -> Result<u128> {
        let mut bytes = [0; 16];
        let filled = SysRng.try_fill_bytes(&mut bytes);
        filled.map_err(|error| Code::Io.because(format!("the system gave no entropy: {error}")))?;
        Ok(u128::from_le_bytes(bytes))
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.allow_files()?;
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes));
        if read.map_err(|error| failed("read", path, &error))? as u64 > MAX_FILE {
            return Err(too_long(path));
        }
        Ok(bytes)
    }

    fn replace(&self, path: &Path, text: &str) -> Result<()> {
        self.allow_files()?;
        if text.len() as u64 > MAX_FILE {
            return Err(too_long(path));
        }
        replace_atomically(path, text.as_bytes()).map_err(|error| failed("write", path, &error))
    }

    fn has_tables(&self) -> bool {
        self.has_tables
    }

    fn max_load(&self) -> Option<Duration> {
        self.max_load
    }

    fn max_search_memory(&self) -> Option<usize> {
        self.max_search_memory
    }
}

fn too_long(path: &Path) -> Error {
    Code::TooLong.because(format!("{} is over the limit of {} MiB", path.display(), MAX_FILE >> 20))
}

fn failed(action: &str, path: &Path, error: &io::Error) -> Error {
    Code::Io.because(format!("cannot {action} {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn whatever_is_written_can_be_read() {
        let (folder, system) = (tempfile::tempdir().unwrap(), System::default());
        let (path, largest) = (folder.path().join("game.fog"), "#".repeat(MAX_FILE as usize));
        system.replace(&path, &largest).unwrap();
        assert_eq!(system.replace(&path, &(largest + "#")), Err(too_long(&path)));
        assert_eq!(system.read(&path).unwrap().len() as u64, MAX_FILE);
        File::options().append(true).open(&path).unwrap().write_all(b"#").unwrap();
        assert_eq!(system.read(&path), Err(too_long(&path)));
    }
}
