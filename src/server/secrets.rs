//! What must not be guessed or reached from outside: tokens, private ids, and files.

use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::game::{Clock, Code, Error, Result};
use crate::protocol::{Host, System};

/// All that is kept of a token. With 128 random bits behind it, it needs no salt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

/// The system's time and entropy, without its files.
#[derive(Default)]
pub(super) struct Sandbox(System);

impl Sandbox {
    /// A token, or the id of a private table.
    pub fn secret(&self) -> Result<String> {
        Ok(format!("{:032x}", self.entropy()?))
    }
}

impl Clock for Sandbox {
    fn now(&self) -> Duration {
        self.0.now()
    }
}

impl Host for Sandbox {
    fn entropy(&self) -> Result<u128> {
        self.0.entropy()
    }

    fn read(&self, _path: &Path) -> Result<Vec<u8>> {
        Err(no_files())
    }

    fn replace(&self, _path: &Path, _text: &str) -> Result<()> {
        Err(no_files())
    }

    fn has_tables(&self) -> bool {
        true
    }
}

pub(super) fn no_files() -> Error {
    Code::Denied.because("a server opens no files: use record, and send its lines to load it")
}
