//! What must not be guessed: tokens and private ids.

use sha2::{Digest, Sha256};

use crate::game::Result;
use crate::protocol::{Host, System};

/// All that is kept of a token. With 128 random bits behind it, it needs no salt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

/// A token, or the id of a private table.
pub(super) fn new_secret(system: &System) -> Result<String> {
    Ok(format!("{:032x}", system.entropy()?))
}
