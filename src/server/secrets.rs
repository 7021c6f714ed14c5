//! What must not be guessed or reached from outside: tokens, private ids, and files.

use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::game::{Clock, Result};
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
pub(super) struct Sandbox(System);

impl Default for Sandbox {
    fn default() -> Self {
        Self(System::without_files())
    }
}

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

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.0.read(path)
    }

    fn replace(&self, path: &Path, text: &str) -> Result<()> {
        self.0.replace(path, text)
    }

    fn has_tables(&self) -> bool {
        true
    }
}
